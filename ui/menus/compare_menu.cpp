#include "ui/dialogs/dialogs.h"
#include "ui/menus/menus.h"
#include "ui/panels/compare_panel.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct Compare {
    Q_DECLARE_TR_FUNCTIONS(Compare)
};

void loadReference(const MenuContext& context, const std::filesystem::path& path, float origin)
{
    const auto reference = std::make_shared<Comparison::Reference>(Comparison::Reference{path, origin, {}});
    Notes notes;
    const auto read = [&](const ProgressCallback& /*progress*/) {
        reference->project =
            readAnnotations(path, {.origin = origin, .video = &context.document.info()}, notes).project;
        if (reference->project.tracks.empty())
            throw Error(path, "holds no boxes");
    };
    if (!runWithProgress(&context.window, Compare::tr("Reading the reference…"), read))
        return;
    context.workbench.comparison.setReference(reference);
    context.reveal<ComparePanel>();
    showNotes(&context.window, Compare::tr("The reference was loaded."), notes);
}

void goToWorst(const MenuContext& context)
{
    const std::optional<Comparison::Place> worst =
        context.workbench.comparison.nextWorst(context.workbench.player.target());
    if (!worst) {
        Q_EMIT context.document.message(Compare::tr("No more frames of a track that is paired with the reference"));
        return;
    }
    context.workbench.player.stopAt(worst->frame);
    Q_EMIT context.document.message(Compare::tr("Track %1 has an IoU of %2 here; press again for the next worst")
                                        .arg(worst->trackId)
                                        .arg(worst->iou, 0, 'f', 2));
}

} // namespace

void addComparing(QMenu* menu, const MenuContext& context)
{
    Comparison& comparison = context.workbench.comparison;
    context.actions.add(
        menu, {"reference", Compare::tr("Load a Re&ference…"), {"Ctrl+R"}, OpenVideo, Compare::tr("Load…")}, [&] {
            if (const std::filesystem::path path = context.files.chooser.askWhich(
                    Compare::tr("Load a Reference"), Compare::tr("Annotations in any format (*)"));
                !path.empty())
                loadReference(context, path, 0);
        });
    context.actions.addToggle(
        menu,
        {"reference_origin", Compare::tr("The Reference Counts Pixels from 1"), {}, Reference, Compare::tr("From 1")},
        [&] { return comparison.reference()->origin == 1; },
        [&](bool isOn) { loadReference(context, comparison.reference()->path, isOn ? 1 : 0); });
    context.actions.add(menu, {"worst", Compare::tr("Go to the &Worst Frame"), {"J"}, Reference, Compare::tr("Worst")},
                        [&] { goToWorst(context); });
    context.actions.add(
        menu,
        {"save_scores", Compare::tr("Save the Success and Precision Plots…"), {}, Reference, Compare::tr("Save…")},
        [&] {
            auto& panel = context.reveal<ComparePanel>();
            context.files.exporter.exportPlots(QStringLiteral("-scores.png"),
                                               [&](const std::filesystem::path& path) { panel.saveAs(path); });
        });
    context.actions.add(menu,
                        {"close_reference", Compare::tr("&Close the Reference"), {}, Reference, Compare::tr("Close")},
                        [&] { comparison.setReference(nullptr); });
}

} // namespace goshawk::ui
