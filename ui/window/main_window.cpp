#include "ui/window/main_window.h"

#include "ui/dialogs/about.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/key_help.h"
#include "ui/dialogs/preferences_dialog.h"
#include "ui/model/convert.h"
#include "ui/timeline/timeline.h"
#include "ui/window/bars.h"
#include "ui/window/theme.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QStatusBar>

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(const EngineOptions& options, const Settings& settings)
    : m_workbench(options), m_canvas(new Canvas(m_workbench)), m_timeline(new Timeline(m_workbench)),
      m_actions(m_workbench, {m_canvas, m_timeline}), m_files(*this, m_workbench, settings),
      m_menuContext{*this, m_workbench, m_workbench.document, m_actions, *m_canvas, m_files}
{
    setAcceptDrops(true);
    setCentralWidget(m_canvas);
    addMenus();
    const Preferences preferences = Preferences::load();
    m_actions.useKeys(preferences.keys);
    applyTheme(preferences.theme);
    fillStatusBar(*statusBar(), m_workbench, *m_actions.find("stop"));
    m_actions.refresh();

    connect(&m_workbench.storage, &Storage::stateChanged, this, &MainWindow::updateTitle);
    connect(&m_files.videos, &VideoFinder::previewed, m_canvas, &Canvas::showPreview);
    connect(&m_workbench.document, &Document::opened, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(
        &m_workbench.tracking, &Tracking::failed, this,
        [this](const QString& cause) {
            showProblem(this, tr("Tracking has stopped: %1.\n\nYour annotations are unharmed. Track › Track All Stale "
                                 "Spans tries again.")
                                  .arg(cause));
        },
        Qt::QueuedConnection);
    updateTitle();
    m_canvas->setFocus();
}

MainWindow::~MainWindow()
{
    // The views are children, and would otherwise outlive the workbench that they show. Qt's own children must stay:
    // its layout goes on using the docks' tab bars.
    qDeleteAll(findChildren<QDockWidget*>());
    delete statusBar();
    delete m_canvas;
}

void MainWindow::addMenus()
{
    fillFileMenu(menuBar()->addMenu(tr("&File")), m_menuContext);
    QMenu* editMenu = menuBar()->addMenu(tr("&Edit"));
    fillEditMenu(editMenu, m_menuContext);
    editMenu->addSeparator();
    m_actions.add(editMenu, {"preferences", tr("&Preferences…"), {"Ctrl+,"}, Nothing}, [this] { editPreferences(); });
    fillTrackMenu(menuBar()->addMenu(tr("&Track")), m_menuContext);
    fillGoMenu(menuBar()->addMenu(tr("&Go")), m_menuContext);
    QMenu* analyseMenu = menuBar()->addMenu(tr("&Analyse"));
    for (const auto addPart : {addMeasuring, addComparing, addTuning}) {
        addPart(analyseMenu, m_menuContext);
        analyseMenu->addSeparator(); // Qt hides the last
    }
    QMenu* viewMenu = menuBar()->addMenu(tr("&View"));
    fillViewMenu(viewMenu, m_menuContext);
    viewMenu->addSeparator();
    m_docks = std::make_unique<Docks>(*this, m_workbench, m_actions, m_timeline, viewMenu);
    QMenu* helpMenu = menuBar()->addMenu(tr("&Help"));
    m_actions.add(helpMenu, {"keys", tr("Mouse and &Keys"), {"F1"}, Nothing}, [this] { showKeyHelp(this, m_actions); });
    m_actions.add(helpMenu, {"about", tr("&About Goshawk"), {}, Nothing},
                  [this] { showAbout(this, m_workbench.tracking); });
}

void MainWindow::editPreferences()
{
    const Preferences before = Preferences::load();
    PreferencesDialog dialog(before, m_actions, this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const Preferences chosen = dialog.preferences();
    applyTheme(chosen.theme);
    m_actions.useKeys(chosen.keys);
    // What the command line chose holds until the user changes that very preference.
    const EngineOptions running = m_workbench.tracking.options();
    m_workbench.tracking.moveTo(chosen.device != before.device ? chosen.device : running.device,
                                chosen.cacheMegabytes != before.cacheMegabytes ? chosen.cacheBytes()
                                                                               : running.cache.budgetBytes);
    if (!chosen.save())
        showProblem(
            this,
            tr("%1 cannot be written, so these preferences last only until you quit.").arg(userSettings().fileName()));
}

void MainWindow::updateTitle()
{
    const std::filesystem::path project = m_workbench.storage.namedPath();
    const std::filesystem::path& video = m_workbench.document.info().path;
    QString name = pathText(!project.empty() ? project.filename()
                                             : (video.has_filename() ? video : video.parent_path()).filename());
    if (name.isEmpty() && m_workbench.document.video())
        name = tr("Demo");
    name.replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")); // one alone is Qt's mark for unsaved changes
    setWindowTitle(name.isEmpty() ? QStringLiteral("Goshawk") : tr("%1 – Goshawk").arg(name));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.saver.mayLeave());
    m_docks->remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    // Later, so that the program it came from is not held up by our questions.
    QTimer::singleShot(0, this, [this, path = toPath(droppedFile(*event))] { m_files.opener.open(path); });
}

} // namespace goshawk::ui
