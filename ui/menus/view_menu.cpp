#include "ui/menus/menus.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct View {
    Q_DECLARE_TR_FUNCTIONS(View)
};

void addToneActions(QMenu* menu, const MenuContext& context)
{
    const auto add = [&](const char* id, const QString& text, const char* key, double brightnessStep,
                         double gammaFactor) {
        context.actions.add(menu, {id, text, {key}, OpenVideo}, [=, &context] {
            const Tone was = context.workbench.player.tone();
            const Tone tone = gammaFactor == 0 ? Tone{}
                                               : Tone{std::clamp(was.brightness + brightnessStep, -0.8, 0.8),
                                                      std::clamp(was.gamma * gammaFactor, 0.2, 5.0)};
            context.workbench.player.setTone(tone);
            Q_EMIT context.document.message(View::tr("Brightness %1, gamma %2 (display only)")
                                                .arg(tone.brightness, 0, 'f', 2)
                                                .arg(tone.gamma, 0, 'f', 2));
        });
    };
    add("brighter", View::tr("Brighter"), "B", 0.05, 1);
    add("darker", View::tr("Darker"), "Shift+B", -0.05, 1);
    add("gamma_up", View::tr("Higher Gamma"), "A", 0, 1.2);
    add("gamma_down", View::tr("Lower Gamma"), "Shift+A", 0, 1 / 1.2);
    add("tone_reset", View::tr("As Recorded"), "Ctrl+B", 0, 0);
}

} // namespace

void fillViewMenu(QMenu* menu, const MenuContext& context)
{
    const auto zoomTimeline = [&workbench = context.workbench](double factor) {
        workbench.timeline.zoomAbout(workbench.player.target() + 0.5, factor);
    };
    context.actions.add(menu, {"zoom_in", View::tr("Zoom &In"), {"+", "="}, OpenVideo},
                        [&] { context.canvas.zoomBy(1.5); });
    context.actions.add(menu, {"zoom_out", View::tr("Zoom &Out"), {"-"}, OpenVideo},
                        [&] { context.canvas.zoomBy(1 / 1.5); });
    context.actions.add(menu, {"fit", View::tr("&Fit the Picture"), {"0"}, OpenVideo}, [&] { context.canvas.fit(); });
    context.actions.add(menu, {"timeline_in", View::tr("Zoom the Timeline In"), {"Ctrl++", "Ctrl+="}, OpenVideo},
                        [=] { zoomTimeline(2); });
    context.actions.add(menu, {"timeline_out", View::tr("Zoom the Timeline Out"), {"Ctrl+-"}, OpenVideo},
                        [=] { zoomTimeline(0.5); });
    menu->addSeparator();
    const auto addAid = [&](const Actions::Spec& spec, bool Canvas::Aids::* aid) {
        context.actions.addToggle(
            menu, spec, [=, &context] { return context.canvas.aids().*aid; },
            [=, &context](bool isOn) { context.canvas.setAid(aid, isOn); });
    };
    addAid({"follow", View::tr("Stay &Centred on the Target"), {"Z"}, Nothing}, &Canvas::Aids::followsTarget);
    addAid({"crosshair", View::tr("Cross&hair"), {"X"}, Nothing}, &Canvas::Aids::crosshair);
    addAid({"trails", View::tr("&Trails"), {"W"}, Nothing}, &Canvas::Aids::trails);
    addAid({"response", View::tr("&Response over the Video"), {"U"}, Nothing}, &Canvas::Aids::response);
    addAid({"calibration", View::tr("Ca&libration"), {}, Nothing}, &Canvas::Aids::calibration);
    addToneActions(menu->addMenu(View::tr("&Brightness and Gamma")), context);
}

} // namespace goshawk::ui
