#include "ui/window/docks.h"

#include "ui/panels/compare_panel.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/plots_panel.h"
#include "ui/panels/properties_panel.h"
#include "ui/panels/response_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/panels/timings_panel.h"
#include "ui/panels/track_list.h"
#include "ui/timeline/review_strip.h"
#include "ui/window/bars.h"

#include <QApplication>
#include <QScreen>
#include <QToolBar>
#include <QVBoxLayout>

namespace goshawk::ui {
namespace {

constexpr const char* geometryKey = "window/geometry";
constexpr const char* layoutKey = "window/layout";

/// The first widget in `panel` that Tab would reach; null if there is none.
QWidget* firstStopIn(const QWidget& panel)
{
    for (QWidget* widget = panel.nextInFocusChain(); widget != &panel; widget = widget->nextInFocusChain())
        if (panel.isAncestorOf(widget) && widget->isEnabled() && widget->isVisibleTo(&panel) &&
            (widget->focusPolicy() & Qt::TabFocus) != 0)
            return widget;
    return nullptr;
}

} // namespace

Docks::Docks(QMainWindow& window, Workbench& workbench, Actions& actions, QWidget* timeline, QMenu* viewMenu)
    : m_window(window)
{
    using enum Actions::Needs;
    addPanels(workbench, actions, timeline, viewMenu->addMenu(tr("&Panels")));
    actions.add(viewMenu, {"next_panel", tr("Next Panel"), {"F6"}, Nothing}, [this] { focusNextPanel(1); });
    actions.add(viewMenu, {"previous_panel", tr("Previous Panel"), {"Shift+F6"}, Nothing},
                [this] { focusNextPanel(-1); });
    actions.add(viewMenu, {"reset_layout", tr("R&eset Layout"), {}, Nothing}, [this] { arrange(); });

    // Qt 6.4 loses its whole layout if a separator is taken while a dropped panel still glides into place.
    window.setAnimated(false);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.resize(QSize(1440, 900).boundedTo(window.screen()->availableSize() * 0.95));
    arrange();
    const QSettings remembered = userSettings();
    window.restoreGeometry(remembered.value(geometryKey).toByteArray());
    window.restoreState(remembered.value(layoutKey).toByteArray());
}

void Docks::remember() const
{
    QSettings file = userSettings();
    file.setValue(geometryKey, m_window.saveGeometry());
    file.setValue(layoutKey, m_window.saveState());
}

void Docks::addPanels(Workbench& workbench, const Actions& actions, QWidget* timeline, QMenu* menu)
{
    const auto add = [&](const char* id, const QString& title, QWidget* content) {
        m_docks << new QDockWidget(title, &m_window);
        m_docks.back()->setObjectName(QLatin1String(id));
        m_docks.back()->setWidget(content);
        if (content->accessibleName().isEmpty())
            content->setAccessibleName(title);
        menu->addAction(m_docks.back()->toggleViewAction());
    };
    const auto buttons = [&](std::initializer_list<const char*> ids) {
        QList<QAction*> found;
        for (const char* id : ids)
            found << actions.find(id);
        return found;
    };
    auto* properties = new PropertiesPanel(workbench, buttons({"outside", "occluded", "rotated", "locked", "hidden"}));
    connect(properties, &PropertiesPanel::finishedTyping, m_window.centralWidget(), qOverload<>(&QWidget::setFocus));
    auto* transportAndLanes = new QWidget;
    auto* layout = new QVBoxLayout(transportAndLanes);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(makeTransportBar(workbench, actions));
    layout->addWidget(timeline);

    add("tracks", tr("Tracks"), new TrackList(workbench));
    add("properties", tr("Track"), properties);
    add("tracker", tr("Tracker"),
        new SettingsPanel(workbench, buttons({"fit_settings", "load_settings", "save_settings"})));
    add("measure", tr("Measure"), new MeasurePanel(workbench, buttons({"line", "plane", "origin", "uncalibrate"})));
    add("response", tr("Response"), new ResponsePanel(workbench));
    add("plots", tr("Plots"), new PlotsPanel(workbench, actions.find("save_plots")));
    add("timings", tr("Timings"), new TimingsPanel(workbench));
    add("compare", tr("Compare"),
        new ComparePanel(workbench,
                         buttons({"reference", "reference_origin", "worst", "save_scores", "close_reference"})));
    add("timeline", tr("Timeline"), transportAndLanes);
    add("review", tr("Review Strip"), new ReviewStrip(workbench));
    for (const char* id : {"timeline", "review"})
        dock(id)->setTitleBarWidget(new QWidget); // they explain themselves, and the picture needs the room
}

QDockWidget* Docks::dock(const char* id) const
{
    return m_window.findChild<QDockWidget*>(QLatin1String(id));
}

void Docks::arrange()
{
    for (QDockWidget* each : std::as_const(m_docks)) {
        each->setFloating(false);
        m_window.removeDockWidget(each);
    }
    const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<const char*> tabs) {
        QDockWidget* front = dock(*tabs.begin());
        for (const char* id : tabs) {
            m_window.addDockWidget(area, dock(id), Qt::Vertical);
            if (dock(id) != front)
                m_window.tabifyDockWidget(front, dock(id));
            dock(id)->show();
        }
        front->raise();
    };
    place(Qt::LeftDockWidgetArea, {"tracks"});
    place(Qt::LeftDockWidgetArea, {"properties", "tracker", "measure"});
    place(Qt::RightDockWidgetArea, {"response"});
    place(Qt::RightDockWidgetArea, {"plots"});
    place(Qt::RightDockWidgetArea, {"timings", "compare"});
    place(Qt::BottomDockWidgetArea, {"timeline"});
    place(Qt::BottomDockWidgetArea, {"review"});
    m_window.resizeDocks({dock("tracks"), dock("response")}, {250, 380}, Qt::Horizontal);
}

void Docks::focusNextPanel(int direction)
{
    QList<QWidget*> panels{m_window.centralWidget()};
    qsizetype current = 0;
    for (QDockWidget* each : std::as_const(m_docks)) {
        if (each->isAncestorOf(QApplication::focusWidget()))
            current = panels.size();
        if (each->isVisible() && firstStopIn(*each))
            panels << each;
    }
    QWidget* next = panels[(current + direction + panels.size()) % panels.size()];
    next->raise();
    next->activateWindow();
    (next == panels.front() ? next : firstStopIn(*next))->setFocus(Qt::TabFocusReason);
}

} // namespace goshawk::ui
