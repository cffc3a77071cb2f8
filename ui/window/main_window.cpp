#include "ui/window/main_window.h"

#include "ui/model/convert.h"
#include "ui/model/history.h"
#include "ui/timeline/timeline.h"
#include "ui/window/about.h"
#include "ui/window/bars.h"
#include "ui/window/dialogs.h"
#include "ui/window/go_menu.h"
#include "ui/window/key_help.h"
#include "ui/window/preferences_dialog.h"
#include "ui/window/theme.h"

#include <QCloseEvent>
#include <QDateTime>
#include <QMenuBar>
#include <QMimeData>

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
      m_exchange(*this, m_workbench, m_files), m_analysis(*this, m_workbench, *m_canvas, m_exchange)
{
    setAcceptDrops(true);
    setCentralWidget(m_canvas);
    fillFileMenu(menuBar()->addMenu(tr("&File")));
    QMenu* editMenu = menuBar()->addMenu(tr("&Edit"));
    m_trackMenus =
        std::make_unique<TrackMenus>(m_workbench, m_actions, *m_canvas, editMenu, menuBar()->addMenu(tr("&Track")));
    editMenu->addSeparator();
    m_actions.add(editMenu, {"preferences", tr("&Preferences…"), {"Ctrl+,"}, Nothing}, [this] { editPreferences(); });
    fillGoMenu(menuBar()->addMenu(tr("&Go")), m_workbench, m_actions);
    m_analysis.fill(menuBar()->addMenu(tr("&Analyse")), m_actions);
    fillViewMenu(menuBar()->addMenu(tr("&View")));
    QMenu* helpMenu = menuBar()->addMenu(tr("&Help"));
    m_actions.add(helpMenu, {"keys", tr("Mouse and &Keys"), {"F1"}, Nothing}, [this] { showKeyHelp(this, m_actions); });
    m_actions.add(helpMenu, {"about", tr("&About Goshawk"), {}, Nothing},
                  [this] { showAbout(this, m_workbench.tracking); });
    const Preferences preferences = Preferences::load();
    m_actions.useKeys(preferences.keys);
    applyTheme(preferences.theme);
    fillStatusBar(*statusBar(), m_workbench, *m_actions.find("stop"));
    m_actions.refresh();

    connect(&m_workbench.storage, &Storage::stateChanged, this, &MainWindow::updateTitle);
    connect(&m_files, &ProjectFiles::previewed, m_canvas, &Canvas::showPreview);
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
    // The views are children, and would otherwise outlive the workbench that they show.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::fillFileMenu(QMenu* menu)
{
    m_actions.add(menu, {"open", tr("&Open…"), {"Ctrl+O"}, Nothing}, [this] { m_files.chooseFile(); });
    m_actions.add(menu, {"open_folder", tr("Open Image &Folder…"), {"Ctrl+Shift+O"}, Nothing},
                  [this] { m_files.chooseFolder(); });
    QMenu* recent = menu->addMenu(tr("Open Re&cent"));
    recent->setObjectName(QStringLiteral("recent"));
    connect(recent, &QMenu::aboutToShow, this, [=, this] { fillRecentMenu(recent); });
    m_actions.add(menu, {"demo", tr("Open &Demo"), {}, Nothing}, [this] { m_files.openDemo(); });
    m_actions.add(menu, {"next_video", tr("&Next Video"), {"Ctrl+PgDown"}, OpenVideo},
                  [this] { m_files.openNeighbour(1); });
    m_actions.add(menu, {"previous_video", tr("&Previous Video"), {"Ctrl+PgUp"}, OpenVideo},
                  [this] { m_files.openNeighbour(-1); });
    menu->addSeparator();
    m_actions.add(menu, {"save", tr("&Save"), {"Ctrl+S"}, OpenVideo}, [this] { m_files.save(); });
    m_actions.add(menu, {"save_as", tr("Save &As…"), {"Ctrl+Shift+S"}, OpenVideo}, [this] { m_files.saveAs(); });
    QMenu* revert = menu->addMenu(tr("&Revert"));
    revert->setObjectName(QStringLiteral("revert"));
    connect(revert, &QMenu::aboutToShow, this, [=, this] { fillRevertMenu(revert); });
    menu->addSeparator();
    m_actions.add(menu, {"import", tr("&Import Annotations…"), {"Ctrl+I"}, OpenVideo},
                  [this] { m_exchange.importAnnotations(); });
    QMenu* exports = menu->addMenu(tr("&Export Annotations"));
    for (const Format& format : formats()) {
        const std::string id = "export_" + std::string(format.name);
        const std::vector<const char*> keys(format.name == "csv" ? 1 : 0, "Ctrl+E");
        if (format.name != "goshawk")
            m_actions.add(exports, {id.c_str(), toText(format.title) + u'…', keys, OpenVideo},
                          [&] { m_exchange.exportAnnotations(format); });
    }
    m_actions.add(menu, {"export_dataset", tr("Export Several Pro&jects…"), {}, Nothing},
                  [this] { m_exchange.exportProjects(); });
    m_actions.add(menu, {"export_frames", tr("Export Annotated Fra&mes…"), {}, OpenVideo},
                  [this] { m_exchange.exportFrames(); });
    m_actions.add(menu, {"render", tr("Export &Video with Boxes…"), {}, OpenVideo},
                  [this] { m_exchange.exportVideo(); });
    m_actions.add(menu, {"export_timings", tr("Export &Timing Log…"), {}, OpenVideo},
                  [this] { m_exchange.exportTimings(); });
    menu->addSeparator();
    m_actions.add(menu, {"load_labels", tr("&Load Labels…"), {}, OpenVideo}, [this] { m_exchange.loadLabels(); });
    m_actions.add(menu, {"save_labels", tr("Save La&bels…"), {}, OpenVideo}, [this] { m_exchange.saveLabels(); });
    menu->addSeparator();
    m_actions.add(menu, {"quit", tr("&Quit"), {"Ctrl+Q"}, Nothing}, [this] { close(); });
}

void MainWindow::fillRecentMenu(QMenu* menu)
{
    menu->clear();
    for (const QString& path : recentFiles()) {
        const QString text = fontMetrics().elidedText(path.simplified(), Qt::ElideLeft, 500);
        menu->addAction(withoutMnemonics(text), this, [=, this] { m_files.open(toPath(path)); });
    }
    const bool hasFiles = !menu->isEmpty();
    menu->addSeparator();
    menu->addAction(tr("&Clear the List"), this, forgetRecentFiles)->setEnabled(hasFiles);
}

void MainWindow::fillRevertMenu(QMenu* menu)
{
    menu->clear();
    for (const Snapshot& snapshot : m_workbench.storage.snapshots()) {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(std::chrono::system_clock::to_time_t(snapshot.time));
        const QString text =
            tr("To %1, %2").arg(time.toString(QStringLiteral("yyyy-MM-dd HH:mm:ss")), toText(snapshot.reason));
        menu->addAction(withoutMnemonics(text), this, [=, this] { m_files.revert(snapshot); });
    }
    if (menu->isEmpty())
        menu->addAction(tr("No snapshots yet"))->setEnabled(false);
}

void MainWindow::fillViewMenu(QMenu* menu)
{
    m_actions.add(menu, {"zoom_in", tr("Zoom &In"), {"+", "="}, OpenVideo}, [this] { m_canvas->zoomBy(1.5); });
    m_actions.add(menu, {"zoom_out", tr("Zoom &Out"), {"-"}, OpenVideo}, [this] { m_canvas->zoomBy(1 / 1.5); });
    m_actions.add(menu, {"fit", tr("&Fit the Picture"), {"0"}, OpenVideo}, [this] { m_canvas->fit(); });
    m_actions.add(menu, {"timeline_in", tr("Zoom the Timeline In"), {"Ctrl++", "Ctrl+="}, OpenVideo},
                  [this] { m_timeline->zoomBy(2); });
    m_actions.add(menu, {"timeline_out", tr("Zoom the Timeline Out"), {"Ctrl+-"}, OpenVideo},
                  [this] { m_timeline->zoomBy(0.5); });
    menu->addSeparator();
    const auto addAid = [&](const Actions::Spec& spec, bool Canvas::Aids::* aid) {
        m_actions.addToggle(
            menu, spec, [=, this] { return m_canvas->aids().*aid; },
            [=, this](bool isOn) { m_canvas->setAid(aid, isOn); });
    };
    addAid({"follow", tr("Stay &Centred on the Target"), {"Z"}, Nothing}, &Canvas::Aids::followsTarget);
    addAid({"crosshair", tr("Cross&hair"), {"X"}, Nothing}, &Canvas::Aids::crosshair);
    addAid({"trails", tr("&Trails"), {"W"}, Nothing}, &Canvas::Aids::trails);
    addAid({"response", tr("&Response over the Video"), {"U"}, Nothing}, &Canvas::Aids::response);
    addAid({"calibration", tr("Ca&libration"), {}, Nothing}, &Canvas::Aids::calibration);
    addToneActions(menu->addMenu(tr("&Brightness and Gamma")));
    menu->addSeparator();
    m_docks = std::make_unique<Docks>(*this, m_workbench, m_actions, m_timeline, menu);
}

void MainWindow::addToneActions(QMenu* menu)
{
    const auto add = [&](const char* id, const QString& text, const char* key, double brightnessStep,
                         double gammaFactor) {
        m_actions.add(menu, {id, text, {key}, OpenVideo}, [=, this] {
            const Tone was = m_workbench.player.tone();
            const Tone tone = gammaFactor == 0 ? Tone{}
                                               : Tone{std::clamp(was.brightness + brightnessStep, -0.8, 0.8),
                                                      std::clamp(was.gamma * gammaFactor, 0.2, 5.0)};
            m_workbench.player.setTone(tone);
            Q_EMIT m_workbench.document.message(tr("Brightness %1, gamma %2 (display only)")
                                                    .arg(tone.brightness, 0, 'f', 2)
                                                    .arg(tone.gamma, 0, 'f', 2));
        });
    };
    add("brighter", tr("Brighter"), "B", 0.05, 1);
    add("darker", tr("Darker"), "Shift+B", -0.05, 1);
    add("gamma_up", tr("Higher Gamma"), "A", 0, 1.2);
    add("gamma_down", tr("Lower Gamma"), "Shift+A", 0, 1 / 1.2);
    add("tone_reset", tr("As Recorded"), "Ctrl+B", 0, 0);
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
    event->setAccepted(m_files.mayLeave());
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
    QTimer::singleShot(0, this, [this, path = toPath(droppedFile(*event))] { m_files.open(path); });
}

} // namespace goshawk::ui
