#include "engine/analysis/settings_fit.h"
#include "engine/core/output_file.h"
#include "ui/dialogs/dialogs.h"
#include "ui/menus/menus.h"
#include "ui/model/convert.h"
#include "ui/panels/settings_panel.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct Tune {
    Q_DECLARE_TR_FUNCTIONS(Tune)
};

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

void fitToKeyframes(const MenuContext& context)
{
    auto& panel = context.reveal<SettingsPanel>();
    std::vector<TrackPtr> tracks;
    for (const auto& [id, track] : context.document.project().snapshot().tracks)
        if (panel.isForTrack() ? id == context.document.selectedId() : !track->settings)
            tracks.push_back(track);
    SettingsFit fit;
    const auto search = [&, present = panel.settings(),
                         options = context.workbench.tracking.optionsForSideJob()](const ProgressCallback& progress) {
        fit = fitSettings(tracks, present, context.document.video(), options, progress);
    };
    if (!runWithProgress(&context.window, Tune::tr("Trying settings against your keyframes…"), search))
        return;
    const QString tried =
        Tune::tr(
            "%1 settings were tried on %2 keyframes that they were not given. The present ones reach a mean IoU of %3")
            .arg(fit.settingsTried)
            .arg(fit.keyframesTried)
            .arg(fit.present.meanIou, 0, 'f', 3);
    if (fit.best.meanIou < fit.present.meanIou + leastGainInIou)
        showNotes(&context.window, tried + u'.', {Tune::tr("None of the others is clearly better.").toStdString()});
    else if (ask(&context.window,
                 Tune::tr("%1, and the best %2:\n\n%3")
                     .arg(tried)
                     .arg(fit.best.meanIou, 0, 'f', 3)
                     .arg(changesBetween(fit.present.settings, fit.best.settings)),
                 {Tune::tr("Use the Best")}) == 0)
        panel.apply(fit.best.settings);
}

void loadSettings(const MenuContext& context)
{
    const std::filesystem::path path =
        context.files.chooser.askWhich(Tune::tr("Load Settings"), Tune::tr("Settings (*.txt);;All files (*)"));
    auto& panel = context.reveal<SettingsPanel>();
    Settings settings = panel.settings();
    if (!path.empty() && runWithProgress(&context.window, Tune::tr("Reading the settings…"),
                                         [&](const ProgressCallback& /*progress*/) { assignFile(settings, path); }))
        panel.apply(settings);
}

void saveSettings(const MenuContext& context)
{
    const std::string lines = toLines(context.reveal<SettingsPanel>().settings());
    const std::filesystem::path path = context.files.chooser.askWhereBeside(
        Tune::tr("Save Settings"), QStringLiteral("-settings.txt"), {Tune::tr("Settings (*.txt)")});
    context.files.exporter.exportFile(path, [&](const ProgressCallback& /*progress*/) {
        OutputFile file(path);
        file.write(lines);
        file.commit();
    });
}

} // namespace

void addTuning(QMenu* menu, const MenuContext& context)
{
    context.actions.add(menu, {"settings", Tune::tr("Tracker &Settings"), {}, OpenVideo},
                        [&] { context.reveal<SettingsPanel>(); });
    context.actions.add(menu, {"fit_settings", Tune::tr("Fit to My &Keyframes…"), {}, OpenVideo, Tune::tr("Fit…")},
                        [&] { fitToKeyframes(context); });
    context.actions.add(menu, {"load_settings", Tune::tr("Load Settings…"), {}, OpenVideo, Tune::tr("Load…")},
                        [&] { loadSettings(context); });
    context.actions.add(menu, {"save_settings", Tune::tr("Save Settings…"), {}, OpenVideo, Tune::tr("Save…")},
                        [&] { saveSettings(context); });
    context.actions.add(menu, {"drop_ghosts", Tune::tr("Forget the &Earlier Result"), {}, OpenVideo},
                        [&] { context.workbench.comparison.dropGhosts(); });
}

} // namespace goshawk::ui
