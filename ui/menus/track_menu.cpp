#include "engine/annotation/track_edits.h"
#include "ui/menus/menus.h"
#include "ui/menus/track_actions.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct TrackMenu {
    Q_DECLARE_TR_FUNCTIONS(TrackMenu)
};

bool isOutsideAt(const Track& track, int frame)
{
    const int index = track.spanAt(frame);
    return index >= 0 && track.key(index).isOutside();
}

void showOrHideTarget(Track& track, int frame, bool isOutside)
{
    if (isOutside)
        setOutside(track, frame);
    else if (!removeKeyframe(track, frame))
        setKeyframe(track, frame, track.nearestBox(frame));
}

/// A merge waits for the user to select the other track.
class PendingMerge : public QObject {
public:
    PendingMerge(QObject* parent, const MenuContext& context) : QObject(parent), m_context(context)
    {
        connect(&context.document, &Document::opened, this, &PendingMerge::cancel);
        connect(&context.document, &Document::selectionChanged, this, &PendingMerge::finish, Qt::QueuedConnection);
    }

    void begin()
    {
        m_keptId = m_context.document.selectedId();
        Q_EMIT m_context.document.message(
            TrackMenu::tr("Now select the track to merge into track %1, or press Esc").arg(m_keptId));
    }

    /// False if none was waiting.
    bool cancel() { return std::exchange(m_keptId, Document::noTrack) != Document::noTrack; }

private:
    void finish()
    {
        if (m_keptId == Document::noTrack || !m_context.document.selected())
            return;
        m_context.canvas.cancelGesture();
        mergeTracks(m_context.document, std::exchange(m_keptId, Document::noTrack), m_context.document.selectedId());
    }

    const MenuContext& m_context;
    int m_keptId = Document::noTrack;
};

void stop(const MenuContext& context, PendingMerge& merge)
{
    if (merge.cancel())
        Q_EMIT context.document.message({});
    else if (!context.canvas.cancelGesture())
        context.workbench.tracking.stop();
}

void addTrackingActions(QMenu* menu, const MenuContext& context, PendingMerge& merge)
{
    const auto lastFrame = [&] { return context.document.info().frames() - 1; };
    addEdit(menu, context, {"forward", TrackMenu::tr("Track &Forward"), {"Return", "Enter"}},
            [=](Track& track, int) { trackForward(track, lastFrame()); });
    addEdit(menu, context, {"backward", TrackMenu::tr("Track &Backward"), {"Shift+Return", "Shift+Enter"}},
            [](Track& track, int) { trackBackward(track, 0); });
    context.actions.add(menu, {"stop", TrackMenu::tr("&Stop"), {"Esc"}, OpenVideo}, [&] { stop(context, merge); });
    context.actions.add(menu, {"resume", TrackMenu::tr("Track All St&ale Spans"), {"Ctrl+Return"}, OpenVideo},
                        [&] { context.workbench.tracking.resume(); });
    addFlag(
        menu, context, {"interpolate", TrackMenu::tr("&Interpolate This Span"), {"I"}},
        [](const Track& track, int frame) { return track.span(track.spanAt(frame)).fill == Fill::Interpolation; },
        [](Track& track, int frame, bool isOn) { setFill(track, frame, isOn ? Fill::Interpolation : Fill::Tracking); });
    QMenu* presets = menu->addMenu(TrackMenu::tr("Trac&ker"));
    for (const std::string& name : presetNames())
        context.actions.addToggle(
            presets, {name.c_str(), toText(name), {}, OpenVideo},
            [=, &context] { return context.document.project().settings == preset(name); },
            [=, &context](bool) { changeSettings(context.document, preset(name)); });
    menu->addSeparator();
}

void addFlags(QMenu* menu, const MenuContext& context)
{
    addFlag(menu, context, {"outside", TrackMenu::tr("&Outside"), {"O"}}, isOutsideAt, showOrHideTarget);
    addFlag(
        menu, context, {"occluded", TrackMenu::tr("O&ccluded"), {"Q"}},
        [](const Track& track, int frame) { return valueAt(track.occluded, frame); },
        [](Track& track, int frame, bool isOn) { setFrom(track.occluded, frame, isOn); });
    addFlag(
        menu, context, {"rotated", TrackMenu::tr("Ro&tated"), {"T"}},
        [](const Track& track, int) { return track.rotated; },
        [](Track& track, int, bool isOn) { setRotated(track, isOn); });
    const auto addPlainFlag = [&](const Actions::Spec& spec, bool Track::* flag) {
        context.actions.addToggle(
            menu, spec, [=, &context] { return (*context.document.selected()).*flag; },
            [=, &context](bool) { toggleSelected(context.document, plainText(spec.text), flag); });
    };
    addPlainFlag({"locked", TrackMenu::tr("&Locked"), {"L"}}, &Track::locked);
    addPlainFlag({"hidden", TrackMenu::tr("&Hidden"), {"H"}}, &Track::hidden);
    menu->addSeparator();
    addEdit(menu, context, {"reviewed", TrackMenu::tr("&Reviewed up to Here"), {"Y"}}, markReviewed);
    addEdit(menu, context, {"unreviewed", TrackMenu::tr("Clear Re&view Marks"), {"Shift+Y"}},
            [](Track& track, int) { clearReview(track); });
    menu->addSeparator();
}

void addSurgery(QMenu* menu, const MenuContext& context, PendingMerge& merge)
{
    context.actions.add(menu, {"merge", TrackMenu::tr("&Merge With…"), {"M"}}, [&] { merge.begin(); });
    context.actions.add(menu, {"split", TrackMenu::tr("S&plit Here"), {"Alt+M"}},
                        [&] { splitSelected(context.document, context.workbench.player.frame()); });
    addEdit(menu, context, {"cut_before", TrackMenu::tr("Cut B&efore Here"), {"["}}, cutBefore);
    addEdit(menu, context, {"cut_after", TrackMenu::tr("C&ut After Here"), {"]"}}, cutAfter);
    menu->addSeparator();
    const auto inBulk = [&](void (*edit)(Track&)) {
        return [&context, edit](Track& track, int) {
            if (std::ranges::none_of(track.keys, [](const Keyframe& key) { return key.after.fill == Fill::Imported; }))
                throw Error(TrackMenu::tr("this track has no imported boxes").toStdString());
            Q_EMIT context.document.aboutToChangeInBulk();
            edit(track);
        };
    };
    addEdit(menu, context, {"release", TrackMenu::tr("Release to Tracker")}, inBulk(releaseToTracker));
    addEdit(menu, context, {"thin", TrackMenu::tr("Thi&n to Keyframes")},
            inBulk([](Track& track) { thinToKeyframes(track); }));
}

} // namespace

void fillTrackMenu(QMenu* menu, const MenuContext& context)
{
    auto* merge = new PendingMerge(menu, context);
    addTrackingActions(menu, context, *merge);
    addFlags(menu, context);
    addSurgery(menu, context, *merge);
}

} // namespace goshawk::ui
