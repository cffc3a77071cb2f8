#pragma once

#include "ui/canvas/canvas.h"
#include "ui/window/actions.h"
#include "ui/window/exchange.h"

namespace goshawk::ui {

class SettingsPanel;

/// The Analyse menu: measuring, comparing with a reference, and tuning the tracker.
class AnalysisMenu : public QObject {
    Q_OBJECT

public:
    AnalysisMenu(QWidget& window, Workbench& workbench, Canvas& canvas, Exchange& exchange);

    void fill(QMenu* menu, Actions& actions);

private:
    void addMeasuring(QMenu* menu, Actions& actions);
    void addComparing(QMenu* menu, Actions& actions);
    void addTuning(QMenu* menu, Actions& actions);
    /// Brings it to the front, since what the user has asked for shows there.
    template <class Panel>
    Panel& reveal() const;

    void calibrate(const std::vector<Point>& points);
    void loadReference(const std::filesystem::path& path, float origin);
    void goToWorst();
    void fitSettings();
    void loadSettings();
    void saveSettings();
    template <class Panel>
    void savePlots(const QString& suffix);

    QWidget& m_window;
    Workbench& m_workbench;
    Document& m_document;
    Canvas& m_canvas;
    Exchange& m_exchange;
};

} // namespace goshawk::ui
