#pragma once

#include "ui/window/actions.h"

#include <QDockWidget>
#include <QMainWindow>

namespace goshawk::ui {

/// The panels around the picture, and where they stand.
class Docks : public QObject {
    Q_OBJECT

public:
    /// Adds to `viewMenu` an entry for each panel, and those that rearrange and visit them.
    Docks(QMainWindow& window, Workbench& workbench, Actions& actions, QWidget* timeline, QMenu* viewMenu);

    /// For the next window.
    void remember() const;

private:
    void addPanels(Workbench& workbench, const Actions& actions, QWidget* timeline, QMenu* menu);
    QDockWidget* dock(const char* id) const;
    void arrange();
    void focusNextPanel(int direction);

    QMainWindow& m_window;
    QList<QDockWidget*> m_docks;
};

} // namespace goshawk::ui
