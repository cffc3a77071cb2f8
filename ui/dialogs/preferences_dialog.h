#pragma once

#include "ui/dialogs/shortcut_editor.h"

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace goshawk::ui {

class PreferencesDialog : public QDialog {
    Q_OBJECT

public:
    /// The keys are those that `actions` have now.
    PreferencesDialog(const Preferences& preferences, const Actions& actions, QWidget* parent);

    Preferences preferences() const;

private:
    void fill(const Preferences& preferences);

    QComboBox* m_device;
    QSpinBox* m_gpuNumber;
    QSpinBox* m_cacheMegabytes;
    QComboBox* m_theme;
    ShortcutEditor* m_shortcuts;
};

} // namespace goshawk::ui
