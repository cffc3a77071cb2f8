#pragma once

#include "ui/menus/menus.h"
#include "ui/window/docks.h"

#include <QMainWindow>

namespace goshawk::ui {

class Timeline;

/// Lays out the views and the menus around one workbench.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `settings` are for new projects.
    explicit MainWindow(const EngineOptions& options = {}, const Settings& settings = {});
    ~MainWindow() override;

    Workbench& workbench() { return m_workbench; }
    ProjectOpener& opener() { return m_files.opener; }
    Canvas& canvas() { return *m_canvas; }
    const Actions& commands() const { return m_actions; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void editPreferences();
    void updateTitle();

    Workbench m_workbench;
    Canvas* m_canvas;
    Timeline* m_timeline;
    Actions m_actions;
    Files m_files;
    MenuContext m_menuContext;
    std::unique_ptr<Docks> m_docks;
};

} // namespace goshawk::ui
