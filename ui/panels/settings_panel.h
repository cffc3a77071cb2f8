#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace goshawk::ui {

/// The tracker's parameters, for the project or for the selected track. Each change tracks again.
class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    /// `commands` get a button each.
    SettingsPanel(Workbench& workbench, const QList<QAction*>& commands);

    bool isForTrack() const;
    /// Those on show.
    const Settings& settings() const;
    void apply(const Settings& changed);

private:
    void addRow(QFormLayout& form, const Parameter& parameter);
    void set(const Parameter& parameter, double value);
    void choosePreset(int index);
    void followSelection();
    void refresh();

    Workbench& m_workbench;
    QComboBox* m_scope;
    QComboBox* m_presets;
    std::vector<std::function<void(const Settings&)>> m_showers;
};

} // namespace goshawk::ui
