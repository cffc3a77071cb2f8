#include "ui/window/analysis_menu.h"

#include "engine/analysis/settings_fit.h"
#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"
#include "ui/panels/compare_panel.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/plots_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/window/dialogs.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

/// Smaller differences are within the noise of a few keyframes.
constexpr double leastGainInIou = 0.005;

QString changesBetween(const Settings& before, const Settings& after)
{
    QStringList lines;
    for (const Parameter& parameter : parameters())
        if (parameter.get(before) != parameter.get(after))
            lines << QStringLiteral("%1: %2 → %3")
                         .arg(toText(parameter.name), toText(parameter.valueText(before)),
                              toText(parameter.valueText(after)));
    return lines.join(u'\n');
}

} // namespace

AnalysisMenu::AnalysisMenu(QWidget& window, Workbench& workbench, Canvas& canvas, Exchange& exchange)
    : m_window(window), m_workbench(workbench), m_document(workbench.document), m_canvas(canvas), m_exchange(exchange)
{
}

template <class Panel>
Panel& AnalysisMenu::reveal() const
{
    auto& panel = *m_window.findChild<Panel*>();
    panel.parentWidget()->show();
    panel.parentWidget()->raise();
    return panel;
}

template <class Panel>
void AnalysisMenu::savePlots(const QString& suffix)
{
    auto& panel = reveal<Panel>();
    const std::filesystem::path path =
        m_exchange.askWhereBeside(tr("Save the Plots"), suffix, {tr("Picture (*.png)"), tr("PDF (*.pdf)")});
    try {
        if (path.empty())
            return;
        m_exchange.requireHarmless(path);
        panel.saveAs(path);
        Q_EMIT m_document.message(tr("Saved %1").arg(pathText(path)));
    } catch (const Error& error) {
        showProblem(&m_window, toText(error.what()));
    }
}

void AnalysisMenu::fill(QMenu* menu, Actions& actions)
{
    addMeasuring(menu, actions);
    menu->addSeparator();
    addComparing(menu, actions);
    menu->addSeparator();
    addTuning(menu, actions);
}

void AnalysisMenu::addMeasuring(QMenu* menu, Actions& actions)
{
    const auto calibrateBy = [this](const QStringList& prompts) {
        return [=, this] {
            m_canvas.pickPoints({prompts, [this](const std::vector<Point>& points) { calibrate(points); }});
        };
    };
    actions.add(
        menu, {"line", tr("Calibrate by a &Line…"), {}, OpenVideo, tr("Line…")},
        calibrateBy({tr("Drag along something of known length, or click its ends"), tr("Click its other end")}));
    actions.add(
        menu, {"plane", tr("Calibrate by a &Rectangle…"), {}, OpenVideo, tr("Rectangle…")},
        calibrateBy({tr("Click a corner of a rectangle of known size"), tr("Click the next corner: this side is x"),
                     tr("Click the far corner"), tr("Click the last corner")}));
    const auto setOrigin = [this](const std::vector<Point>& points) {
        changeMeasurement(m_document, tr("Set Origin"), [&](Measurement& changed) { changed.origin = points.front(); });
    };
    actions.add(menu, {"origin", tr("Set the &Origin…"), {}, OpenVideo, tr("Origin…")},
                [=, this] { m_canvas.pickPoints({{tr("Click the origin")}, setOrigin}); });
    actions.add(menu, {"type_points", tr("&Type the Points…"), {}, OpenVideo}, [=, this] {
        askForText(&m_window, tr("X, Y for each point: one for the origin, two for a line or four for a rectangle:"),
                   {}, [&](const std::string& text) {
                       const std::vector<Point> points = parsePoints(text);
                       if (points.size() != 1 && points.size() != 2 && points.size() != 4)
                           throw Error(tr("give one, two or four points").toStdString());
                       points.size() == 1 ? setOrigin(points) : calibrate(points);
                   });
    });
    actions.add(menu, {"uncalibrate", tr("Remove the Calibration"), {}, OpenVideo, tr("Remove")}, [this] {
        changeMeasurement(m_document, tr("Remove Calibration"), [](Measurement& changed) {
            changed.calibration = {};
            changed.origin.reset();
        });
    });
    actions.add(menu, {"save_plots", tr("Save the &Plots…"), {}, OpenVideo, tr("Save…")},
                [this] { savePlots<PlotsPanel>(QStringLiteral("-plots.png")); });
}

void AnalysisMenu::calibrate(const std::vector<Point>& points)
{
    const QString question = points.size() == 2
                                 ? tr("How long is it? Give the unit too, such as 1.5 m.")
                                 : tr("How long are its first and last sides? Give the unit too, such as 2 x 1 m.");
    askForText(&m_window, question, {}, [&](const std::string& size) {
        const Calibration calibration = makeCalibration(points, size);
        changeMeasurement(m_document, tr("Calibrate"), [&](Measurement& changed) {
            changed.calibration = calibration;
            changed.isExported = true;
        });
        reveal<MeasurePanel>();
    });
}

void AnalysisMenu::addComparing(QMenu* menu, Actions& actions)
{
    Comparison& comparison = m_workbench.comparison;
    actions.add(menu, {"reference", tr("Load a Re&ference…"), {"Ctrl+R"}, OpenVideo, tr("Load…")}, [this] {
        if (const std::filesystem::path path =
                m_exchange.askWhich(tr("Load a Reference"), tr("Annotations in any format (*)"));
            !path.empty())
            loadReference(path, 0);
    });
    actions.addToggle(
        menu, {"reference_origin", tr("The Reference Counts Pixels from 1"), {}, Reference, tr("From 1")},
        [&] { return comparison.reference()->origin == 1; },
        [&](bool isOn) { loadReference(comparison.reference()->path, isOn ? 1 : 0); });
    actions.add(menu, {"worst", tr("Go to the &Worst Frame"), {"J"}, Reference, tr("Worst")}, [this] { goToWorst(); });
    actions.add(menu, {"save_scores", tr("Save the Success and Precision Plots…"), {}, Reference, tr("Save…")},
                [this] { savePlots<ComparePanel>(QStringLiteral("-scores.png")); });
    actions.add(menu, {"close_reference", tr("&Close the Reference"), {}, Reference, tr("Close")},
                [&] { comparison.setReference(nullptr); });
}

void AnalysisMenu::loadReference(const std::filesystem::path& path, float origin)
{
    const auto reference = std::make_shared<Comparison::Reference>(Comparison::Reference{path, origin, {}});
    Notes notes;
    const auto read = [&](const ProgressCallback& /*progress*/) {
        reference->project = readAnnotations(path, {.origin = origin, .video = &m_document.info()}, notes).project;
        if (reference->project.tracks.empty())
            throw Error(path, "holds no boxes");
    };
    if (!runWithProgress(&m_window, tr("Reading the reference…"), read))
        return;
    m_workbench.comparison.setReference(reference);
    reveal<ComparePanel>();
    showNotes(&m_window, tr("The reference was loaded."), notes);
}

void AnalysisMenu::goToWorst()
{
    const std::optional<Comparison::Place> worst = m_workbench.comparison.nextWorst(m_workbench.player.target());
    if (!worst) {
        Q_EMIT m_document.message(tr("No more frames of a track that is paired with the reference"));
        return;
    }
    m_workbench.player.setPlaying(false);
    m_workbench.player.seek(worst->frame);
    Q_EMIT m_document.message(tr("Track %1 has an IoU of %2 here; press again for the next worst")
                                  .arg(worst->trackId)
                                  .arg(worst->iou, 0, 'f', 2));
}

void AnalysisMenu::addTuning(QMenu* menu, Actions& actions)
{
    actions.add(menu, {"settings", tr("Tracker &Settings"), {}, OpenVideo}, [this] { reveal<SettingsPanel>(); });
    actions.add(menu, {"fit_settings", tr("Fit to My &Keyframes…"), {}, OpenVideo, tr("Fit…")},
                [this] { fitSettings(); });
    actions.add(menu, {"load_settings", tr("Load Settings…"), {}, OpenVideo, tr("Load…")}, [this] { loadSettings(); });
    actions.add(menu, {"save_settings", tr("Save Settings…"), {}, OpenVideo, tr("Save…")}, [this] { saveSettings(); });
    actions.add(menu, {"drop_ghosts", tr("Forget the &Earlier Result"), {}, OpenVideo},
                [this] { m_workbench.comparison.dropGhosts(); });
}

void AnalysisMenu::fitSettings()
{
    auto& panel = reveal<SettingsPanel>();
    std::vector<TrackPtr> tracks;
    for (const auto& [id, track] : m_document.project().snapshot().tracks)
        if (panel.isForTrack() ? id == m_document.selectedId() : !track->settings)
            tracks.push_back(track);
    SettingsFit fit;
    const auto search = [&, present = panel.settings(),
                         options = m_workbench.tracking.optionsForSideJob()](const ProgressCallback& progress) {
        fit = goshawk::fitSettings(tracks, present, m_document.video(), options, progress);
    };
    if (!runWithProgress(&m_window, tr("Trying settings against your keyframes…"), search))
        return;
    const QString tried =
        tr("%1 settings were tried on %2 keyframes that they were not given. The present ones reach a mean IoU of %3")
            .arg(fit.settingsTried)
            .arg(fit.keyframesTried)
            .arg(fit.present.meanIou, 0, 'f', 3);
    if (fit.best.meanIou < fit.present.meanIou + leastGainInIou)
        showNotes(&m_window, tried + u'.', {tr("None of the others is clearly better.").toStdString()});
    else if (ask(&m_window,
                 tr("%1, and the best %2:\n\n%3")
                     .arg(tried)
                     .arg(fit.best.meanIou, 0, 'f', 3)
                     .arg(changesBetween(fit.present.settings, fit.best.settings)),
                 {tr("Use the Best")}) == 0)
        panel.apply(fit.best.settings);
}

void AnalysisMenu::loadSettings()
{
    const std::filesystem::path path = m_exchange.askWhich(tr("Load Settings"), tr("Settings (*.txt);;All files (*)"));
    auto& panel = reveal<SettingsPanel>();
    Settings settings = panel.settings();
    if (!path.empty() && runWithProgress(&m_window, tr("Reading the settings…"),
                                         [&](const ProgressCallback& /*progress*/) { assignFile(settings, path); }))
        panel.apply(settings);
}

void AnalysisMenu::saveSettings()
{
    const std::filesystem::path path =
        m_exchange.askWhereBeside(tr("Save Settings"), QStringLiteral("-settings.txt"), {tr("Settings (*.txt)")});
    m_exchange.exportTo(path, [&, lines = toLines(reveal<SettingsPanel>().settings())](
                                  const ProgressCallback& /*progress*/, Notes& /*notes*/) {
        m_exchange.requireHarmless(path);
        OutputFile file(path);
        file.write(lines);
        file.commit();
    });
}

} // namespace goshawk::ui
