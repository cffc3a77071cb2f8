#pragma once

#include "ui/model/preferences.h"
#include "ui/model/workbench.h"

#include <QMenu>

namespace goshawk::ui {

/// Without the marks for its key and for a dialog.
QString plainText(QString menuText);
/// Such as "Left or D".
QString keysText(const QList<QKeySequence>& keys);

/// Makes the window's actions, and keeps each one enabled and checked as the state demands.
class Actions : public QObject {
    Q_OBJECT

public:
    enum class Needs { Nothing, OpenVideo, Selection, Reference };

    struct Spec {
        /// Unique. Also the action's object name, and its name in the preferences.
        const char* id = "";
        QString text;
        /// Portable key names. Those without Ctrl, Alt or an F key act only where the focus is on `keyWidgets`.
        std::vector<const char*> keys = {};
        Needs needs = Needs::Selection;
        /// For a button in a panel, where the context says the rest.
        QString shortText = {};
    };

    Actions(Workbench& workbench, QList<QWidget*> keyWidgets);

    QAction* add(QMenu* menu, const Spec& spec, const std::function<void()>& run);
    /// A checkable one. `isOn` is asked whenever something has changed.
    QAction* addToggle(QMenu* menu, const Spec& spec, const std::function<bool()>& isOn,
                       const std::function<void(bool)>& set);
    /// For an action that runs and enables itself.
    void adopt(QMenu* menu, const Spec& spec, QAction* action);
    /// Throws if there is none.
    QAction* find(const char* id) const;
    void refresh();

    /// Each with the way to it through the menus.
    std::vector<std::pair<const QAction*, QString>> listed() const;
    KeyMap defaultKeys() const;
    /// No key works before this. Those that `changed` does not name get their default keys, less any that it has taken.
    void useKeys(const KeyMap& changed);

private:
    struct Entry {
        QAction* action = nullptr;
        const QMenu* menu = nullptr;
        QString text;
        QList<QKeySequence> defaultKeys;
        /// Nothing for an adopted one.
        std::optional<Needs> needs = {};
        std::function<bool()> isOn = {};
    };

    bool isMet(Needs needs) const;
    void setKeys(const Entry& entry, const QList<QKeySequence>& keys);

    Workbench& m_workbench;
    QList<QWidget*> m_keyWidgets;
    std::vector<Entry> m_entries;
};

} // namespace goshawk::ui
