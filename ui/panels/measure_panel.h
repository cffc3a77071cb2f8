#pragma once

#include "ui/model/workbench.h"

#include <QScrollArea>

class QFormLayout;

namespace goshawk::ui {

/// How the project's pixels and frames become lengths and seconds.
class MeasurePanel : public QScrollArea {
    Q_OBJECT

public:
    /// `commands` get a button each.
    MeasurePanel(Workbench& workbench, const QList<QAction*>& commands);

private:
    void addSize(QFormLayout& form);
    void addNumbers(QFormLayout& form);
    void addFlag(QFormLayout& form, const QString& text, const QString& help, bool Measurement::* flag);
    void change(const QString& name, const std::function<void(Measurement&)>& edit);
    void refresh();

    Document& m_document;
    std::vector<std::function<void(const Measurement&)>> m_showers;
};

} // namespace goshawk::ui
