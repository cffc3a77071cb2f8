#include "engine/annotation/doubt.h"
#include "ui/menus/menus.h"

#include <QCoreApplication>
#include <QInputDialog>

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct Go {
    Q_DECLARE_TR_FUNCTIONS(Go)
};

/// The last frame that way in which the target was seen or, from there on, the track's very end.
int endAfter(const Track& track, int frame, int direction)
{
    const int end = direction > 0 ? std::max(frame, track.lastFrame()) : std::min(frame, track.firstFrame());
    for (int seen = end; seen != frame; seen -= direction)
        if (track.at(seen).value_or(Sample{}).state != BoxState::Lost)
            return seen;
    return end;
}

void goToKeyframe(Workbench& workbench, int direction)
{
    const Track& track = *workbench.document.selected();
    const int frame = workbench.player.target();
    const int index = direction > 0 ? track.spanAt(frame) + 1 : track.spanAt(frame - 1);
    // Past the last keyframe, the track's end is the next place that needs one.
    if (index >= 0 && index < track.keyCount())
        workbench.player.stopAt(track.key(index).frame);
    else
        workbench.player.stopAt(endAfter(track, frame, direction));
}

void selectNext(Workbench& workbench, int direction)
{
    const std::vector<int>& ids = workbench.timeline.trackIds();
    const auto count = std::ssize(ids);
    const int row = workbench.timeline.selectedRow();
    if (count > 0)
        workbench.document.select(ids[static_cast<size_t>(row < 0 ? 0 : (row + direction + count) % count)]);
}

void goToDoubt(Workbench& workbench, bool inAllTracks)
{
    Document& document = workbench.document;
    std::optional<Advice> best;
    int bestId = Document::noTrack;
    for (const auto& [id, track] : document.project().tracks) {
        if (inAllTracks ? track->hidden : id != document.selectedId())
            continue;
        if (const std::optional<Advice> advice = mostDoubtful(*track); advice && (!best || advice->gain > best->gain)) {
            best = advice;
            bestId = id;
        }
    }
    if (!best) {
        Q_EMIT document.message(Go::tr("No tracked frames are left to check"));
        return;
    }
    document.select(bestId);
    workbench.player.stopAt(best->frame);
}

void addSpeeds(QMenu* menu, Player& player, Actions& actions)
{
    constexpr double slowest = 0.25;
    constexpr double fastest = 16;
    actions.add(menu, {"slower", Go::tr("Slower"), {"Down"}, OpenVideo},
                [&] { player.setSpeed(std::max(+slowest, player.speed() / 2)); });
    actions.add(menu, {"faster", Go::tr("Faster"), {"Up"}, OpenVideo},
                [&] { player.setSpeed(std::min(+fastest, player.speed() * 2)); });
    menu->addSeparator();
    for (const double speed : {slowest, 0.5, 1.0, 2.0, 4.0, 8.0, fastest}) {
        const QByteArray id = "speed_" + QByteArray::number(speed);
        actions.addToggle(
            menu, {id.constData(), QStringLiteral("%1×").arg(speed), {}, OpenVideo},
            [=, &player] { return player.speed() == speed; }, [=, &player](bool) { player.setSpeed(speed); });
    }
}

} // namespace

void fillGoMenu(QMenu* menu, const MenuContext& context)
{
    Workbench& workbench = context.workbench;
    Actions& actions = context.actions;
    Player& player = workbench.player;
    actions.addToggle(
        menu, {"play", Go::tr("&Play"), {"Space"}, OpenVideo}, [&] { return player.isPlaying(); },
        [&](bool plays) { player.setPlaying(plays); });
    addSpeeds(menu->addMenu(Go::tr("&Speed")), player, actions);
    menu->addSeparator();
    const auto addStep = [&](const char* id, const QString& text, const std::vector<const char*>& keys, int frames) {
        actions.add(menu, {id, text, keys, OpenVideo}, [&, frames] {
            player.setPlaying(false);
            player.seek(player.target() + frames); // only now, since stopping moves the target
        });
    };
    addStep("previous", Go::tr("Previous Frame"), {"Left", "D"}, -1);
    addStep("next", Go::tr("Next Frame"), {"Right", "F"}, 1);
    addStep("back_ten", Go::tr("Ten Frames Back"), {"C"}, -10);
    addStep("on_ten", Go::tr("Ten Frames On"), {"V"}, 10);
    addStep("first", Go::tr("First Frame"), {"Home"}, -mostFrames);
    addStep("last", Go::tr("Last Frame"), {"End"}, mostFrames);
    actions.add(menu, {"frame", Go::tr("&Frame…"), {"Ctrl+G"}, OpenVideo}, [&] {
        bool isChosen = false;
        const int frame = QInputDialog::getInt(&context.window, Go::tr("Go to Frame"), Go::tr("Frame"), player.target(),
                                               0, workbench.document.info().frames() - 1, 1, &isChosen);
        if (isChosen)
            workbench.player.stopAt(frame);
    });
    menu->addSeparator();
    actions.add(menu, {"previous_key", Go::tr("Previous Keyframe"), {"E"}}, [&] { goToKeyframe(workbench, -1); });
    actions.add(menu, {"next_key", Go::tr("Next Keyframe"), {"R"}}, [&] { goToKeyframe(workbench, 1); });
    actions.add(menu, {"doubt", Go::tr("Most &Doubtful Frame"), {"G"}, OpenVideo},
                [&] { goToDoubt(workbench, !workbench.document.selected()); });
    actions.add(menu, {"doubt_all", Go::tr("Most Doubtful Frame of &All Tracks"), {"Shift+G"}, OpenVideo},
                [&] { goToDoubt(workbench, true); });
    menu->addSeparator();
    actions.add(menu, {"next_track", Go::tr("Next Track"), {"Tab"}, OpenVideo}, [&] { selectNext(workbench, 1); });
    actions.add(menu, {"previous_track", Go::tr("Previous Track"), {"Shift+Tab"}, OpenVideo},
                [&] { selectNext(workbench, -1); });
}

} // namespace goshawk::ui
