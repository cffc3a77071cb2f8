#pragma once

#include "ui/model/workbench.h"

#include <QMenu>

namespace goshawk::ui {

/// Makes the window's actions, and keeps each one enabled and checked as the state demands.
class Actions : public QObject {
    Q_OBJECT

public:
    enum class Needs { Nothing, OpenVideo, Selection, Reference };

    struct Spec {
        /// Also the action's object name.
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
    /// Throws if there is none.
    QAction* find(const char* id) const;
    void refresh();

private:
    struct Entry {
        QAction* action = nullptr;
        Needs needs = Needs::Nothing;
        std::function<bool()> isOn = {};
    };

    bool isMet(Needs needs) const;

    Workbench& m_workbench;
    QList<QWidget*> m_keyWidgets;
    std::vector<Entry> m_entries;
};

} // namespace goshawk::ui
