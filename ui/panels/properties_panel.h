#pragma once

#include "ui/model/workbench.h"

#include <QScrollArea>

class QFormLayout;

namespace goshawk::ui {

/// The selected track's id, label, flags and attributes at the frame on show.
class PropertiesPanel : public QScrollArea {
    Q_OBJECT

public:
    /// `flags` are checkable actions, which get a check box each.
    PropertiesPanel(Workbench& workbench, QList<QAction*> flags);

Q_SIGNALS:
    /// The keys can go back to the canvas.
    void finishedTyping();

private:
    void rebuild();
    void addIdentityRows(QFormLayout& form);
    void addFlagRows(QFormLayout& form);
    QWidget* makeEditor(const Attribute& attribute);
    void setAttribute(const Attribute& attribute, const QString& value);
    void refresh();

    Workbench& m_workbench;
    QList<QAction*> m_flags;
    /// One for each editor: shows the track's value at a frame.
    std::vector<std::function<void(const Track&, int frame)>> m_showers;
    Throttle m_refresh;
};

} // namespace goshawk::ui
