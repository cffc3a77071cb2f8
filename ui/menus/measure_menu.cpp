#include "ui/dialogs/dialogs.h"
#include "ui/menus/menus.h"
#include "ui/model/track_commands.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/plots_panel.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct Measure {
    Q_DECLARE_TR_FUNCTIONS(Measure)
};

void calibrate(const MenuContext& context, const std::vector<Point>& points)
{
    const QString question =
        points.size() == 2 ? Measure::tr("How long is it? Give the unit too, such as 1.5 m.")
                           : Measure::tr("How long are its first and last sides? Give the unit too, such as 2 x 1 m.");
    askForText(&context.window, question, {}, [&](const std::string& size) {
        const Calibration calibration = makeCalibration(points, size);
        changeMeasurement(context.document, Measure::tr("Calibrate"), [&](Measurement& changed) {
            changed.calibration = calibration;
            changed.isExported = true;
        });
        context.reveal<MeasurePanel>();
    });
}

} // namespace

void addMeasuring(QMenu* menu, const MenuContext& context)
{
    const auto calibrateBy = [&](const QStringList& prompts) {
        return [=, &context] {
            context.canvas.pickPoints({prompts, [&](const std::vector<Point>& points) { calibrate(context, points); }});
        };
    };
    context.actions.add(menu, {"line", Measure::tr("Calibrate by a &Line…"), {}, OpenVideo, Measure::tr("Line…")},
                        calibrateBy({Measure::tr("Drag along something of known length, or click its ends"),
                                     Measure::tr("Click its other end")}));
    context.actions.add(menu,
                        {"plane", Measure::tr("Calibrate by a &Rectangle…"), {}, OpenVideo, Measure::tr("Rectangle…")},
                        calibrateBy({Measure::tr("Click a corner of a rectangle of known size"),
                                     Measure::tr("Click the next corner: this side is x"),
                                     Measure::tr("Click the far corner"), Measure::tr("Click the last corner")}));
    const auto setOrigin = [&](const std::vector<Point>& points) {
        changeMeasurement(context.document, Measure::tr("Set Origin"),
                          [&](Measurement& changed) { changed.origin = points.front(); });
    };
    context.actions.add(menu, {"origin", Measure::tr("Set the &Origin…"), {}, OpenVideo, Measure::tr("Origin…")},
                        [=, &context] { context.canvas.pickPoints({{Measure::tr("Click the origin")}, setOrigin}); });
    context.actions.add(menu, {"type_points", Measure::tr("&Type the Points…"), {}, OpenVideo}, [=, &context] {
        askForText(&context.window,
                   Measure::tr("X, Y for each point: one for the origin, two for a line or four for a rectangle:"), {},
                   [&](const std::string& text) {
                       const std::vector<Point> points = parsePoints(text);
                       if (points.size() != 1 && points.size() != 2 && points.size() != 4)
                           throw Error(Measure::tr("give one, two or four points").toStdString());
                       points.size() == 1 ? setOrigin(points) : calibrate(context, points);
                   });
    });
    context.actions.add(
        menu, {"uncalibrate", Measure::tr("Remove the Calibration"), {}, OpenVideo, Measure::tr("Remove")}, [&] {
            changeMeasurement(context.document, Measure::tr("Remove Calibration"), [](Measurement& changed) {
                changed.calibration = {};
                changed.origin.reset();
            });
        });
    context.actions.add(
        menu, {"save_plots", Measure::tr("Save the &Plots…"), {}, OpenVideo, Measure::tr("Save…")}, [&] {
            auto& panel = context.reveal<PlotsPanel>();
            context.files.exporter.exportPlots(QStringLiteral("-plots.png"),
                                               [&](const std::filesystem::path& path) { panel.saveAs(path); });
        });
}

} // namespace goshawk::ui
