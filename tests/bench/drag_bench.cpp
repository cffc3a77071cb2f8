// In the real window: how soon the frames beside a dragged keyframe follow, and playback while tracking runs.

#include "tests/bench/in_window.h"
#include "tests/bench/truth.h"

using namespace goshawk;
using test::User;

namespace {

constexpr int dragged = 100;

/// Until it has been tracked, a stale frame shows an interpolated box with no confidence.
bool hasFollowed(const Track& track, int frame)
{
    return track.at(frame).value_or(Sample{}).confidence > 0;
}

void measureDrag(User& user)
{
    user.goTo(dragged);
    const Point centre = user.sample().box.centre();
    user.mouse(QTest::MousePress, centre);
    std::vector<double> nearMs;
    std::vector<double> wholeMs;
    for (int move = 0; move < 21; ++move) {
        const std::int64_t startNs = nowNs();
        const auto msUntil = [&](const std::function<bool()>& holds) {
            User::waitUntil(holds, "the spans");
            user.window.canvas().repaint();
            return static_cast<double>(nowNs() - startNs) / 1e6;
        };
        user.mouse(QTest::MouseMove, {centre.x + 8 + real(move % 5) * 3, centre.y});
        nearMs.push_back(msUntil([&] {
            return hasFollowed(*user.document.selected(), dragged - 10) &&
                   hasFollowed(*user.document.selected(), dragged + 10);
        }));
        wholeMs.push_back(user.tracking.isBusy() ? msUntil([&] { return !user.tracking.isBusy(); }) : nearMs.back());
        QTest::qWait(30);
    }
    user.mouse(QTest::MouseRelease, centre);
    fmt::print("from the mouse's move to the painted result, median and worst of 21:\n  the 20 frames round the edit "
               "{:.0f} and {:.0f} ms\n  both 100-frame spans {:.0f} and {:.0f} ms\n",
               median(nearMs), std::ranges::max(nearMs), median(wholeMs), std::ranges::max(wholeMs));
}

void measurePlayback(User& user, const Box& box)
{
    user.goTo(0);
    const int targets = user.tracking.deviceName().startsWith("CPU") ? 100 : 3000;
    ui::Change change;
    for (int id = 2; id < 2 + targets; ++id) {
        Track track = newTrack(id, 0, box, user.document.info().frames() - 1);
        track.hidden = id > 16;
        change.put(track);
    }
    user.document.apply("", change);
    int shown = 0;
    const auto counting = QObject::connect(&user.player, &ui::Player::frameShown, [&] { ++shown; });
    user.player.setPlaying(true);
    const double seconds = secondsFor(
        [&] { User::waitUntil([&] { return !user.tracking.isBusy() || user.player.frame() >= 120; }, "playback"); });
    fmt::print("while tracking ran, {:.1f} frames/s were shown, of the video's {:.1f}\n", shown / seconds,
               user.document.info().framesPerSecond());
    QObject::disconnect(counting);
}

void measure(const bench::Arguments& arguments)
{
    User user({}, bench::deviceOf(arguments, 2));
    user.open(arguments[0]);
    std::vector<Anchor> boxes;
    for (const auto& entry : bench::readTruth(arguments[1]).tracks)
        if (std::vector<Anchor> found = bench::trueBoxes(*entry.second);
            boxes.empty() && found.size() > 2 * dragged && found[2 * dragged].frame == 2 * dragged)
            boxes.assign(found.begin(), found.begin() + 2 * dragged + 1);
    if (boxes.empty())
        throw Error(arguments[1], "no track has a box in each of the first 201 frames");
    ui::Change change;
    change.put(bench::evenlyKeyed(1, boxes, dragged));
    user.document.apply("", change);
    user.waitForTracking();
    fmt::print("{}\n", user.tracking.deviceName().toStdString());
    measureDrag(user);
    measurePlayback(user, boxes.front().box);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::runInWindow(argc, argv, 2, "VIDEO BOXES [DEVICE]", measure);
}
