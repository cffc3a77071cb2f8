#pragma once

#include "ui/window/actions.h"

#include <QWidget>

class QKeySequenceEdit;
class QLabel;
class QTreeWidget;

namespace goshawk::ui {

/// A list of the actions, in which each can be given another key.
class ShortcutEditor : public QWidget {
    Q_OBJECT

public:
    explicit ShortcutEditor(const Actions& actions);

    /// Those that differ from the defaults.
    KeyMap changedKeys() const;
    void restoreDefaults();

private:
    /// A key serves one action, so another that has it loses it.
    void assign(const QKeySequence& key);
    void showKeys();

    const KeyMap m_defaults;
    KeyMap m_keys;
    QTreeWidget* m_list;
    QKeySequenceEdit* m_field;
    QLabel* m_note;
};

} // namespace goshawk::ui
