#pragma once

#include "ui/window/analysis_menu.h"
#include "ui/window/docks.h"
#include "ui/window/track_menus.h"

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
    ProjectFiles& files() { return m_files; }
    Canvas& canvas() { return *m_canvas; }
    const Actions& commands() const { return m_actions; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void fillFileMenu(QMenu* menu);
    void fillRecentMenu(QMenu* menu);
    void fillRevertMenu(QMenu* menu);
    void fillViewMenu(QMenu* menu);
    void addToneActions(QMenu* menu);
    void editPreferences();
    void updateTitle();

    Workbench m_workbench;
    Canvas* m_canvas;
    Timeline* m_timeline;
    Actions m_actions;
    ProjectFiles m_files;
    Exchange m_exchange;
    AnalysisMenu m_analysis;
    std::unique_ptr<TrackMenus> m_trackMenus;
    std::unique_ptr<Docks> m_docks;
};

} // namespace goshawk::ui
