#pragma once

#include <QAction>
#include <QHBoxLayout>
#include <QToolButton>

namespace goshawk::ui {

/// A button for each action, with its short text. A click leaves the focus on the picture, where the keys work.
inline QHBoxLayout* makeButtonRow(const QList<QAction*>& actions)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        row->addWidget(button);
    }
    return row;
}

} // namespace goshawk::ui
