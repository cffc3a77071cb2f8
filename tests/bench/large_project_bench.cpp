// 100,000 frames and two million boxes in the real window: opening, memory, and the longest stall of the GUI thread.

#include "engine/annotation/track_edits.h"
#include "tests/bench/in_window.h"
#include "tests/support/projects.h"

#include <sys/resource.h>

using namespace goshawk;
using test::User;

namespace {

constexpr int frames = 100'000;
constexpr int boxes = 2'000'000;

/// Times each event that the GUI thread handles.
class TimedApplication final : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        const std::int64_t startNs = nowNs();
        const bool isHandled = QApplication::notify(receiver, event);
        longestNs = std::max(longestNs, nowNs() - startNs);
        return isHandled;
    }

    static inline thread_local std::int64_t longestNs = 0;
};

Project makeProject(int tracks)
{
    std::mt19937 random(1);
    Project project;
    const int length = boxes / tracks;
    for (int id = 1; id <= tracks; ++id) {
        const auto first = static_cast<int>(std::int64_t{frames - length} * (id - 1) / (tracks - 1));
        Track track = newTrack(id, first, test::randomBox(random), 0);
        for (int offset = 99; offset < length; offset += 100)
            setKeyframe(track, first + offset, test::randomBox(random));
        test::pretendToTrack(track);
        project.put(std::move(track));
    }
    return project;
}

void printLongestStall(const char* what, const std::function<void(int round)>& action)
{
    TimedApplication::longestNs = 0;
    for (int round = 0; round < 20; ++round) {
        action(round);
        QTest::qWait(120);
    }
    fmt::print("  {}: longest stall {:.0f} ms\n", what, static_cast<double>(TimedApplication::longestNs) / 1e6);
}

void measureProject(const std::filesystem::path& video, int tracks)
{
    const std::filesystem::path path = video.parent_path() / fmt::format("{}.goshawk", tracks);
    ProjectWriter(path, openVideo(video)->info(), newProjectIdentity()).save(makeProject(tracks));
    User user({}, "auto");
    const double seconds = secondsFor([&] {
        user.window.opener().open(path);
        User::waitUntil([&] { return user.player.isSettled(); }, "the first frame");
    });
    fmt::print("{} tracks: opened in {:.2f} s\n", user.document.project().tracks.size(), seconds);

    printLongestStall("scrub", [&](int round) { user.goTo(round * 4999); });
    printLongestStall("edit", [&](int round) {
        user.document.select(1 + round * (tracks / 20));
        user.goTo(user.document.selected()->firstFrame() + 150);
        const Point centre = user.sample().box.centre();
        user.drag(centre, {centre.x + 5, centre.y});
    });
    printLongestStall("undo", [&](int) { user.press("Ctrl+Z"); });
    printLongestStall("most doubtful of all", [&](int) { user.press("Shift+G"); });
    user.press("H");
    fmt::print("  an edit was on disk after {:.2f} s\n", secondsFor([&] {
                   User::waitUntil([&] { return user.window.workbench().storage.state() == ui::Storage::State::Saved; },
                                   "saving");
               }));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("  peak memory so far {} MB\n", usage.ru_maxrss / 1024);
}

void measure(const bench::Arguments& /*arguments*/)
{
    const test::TemporaryFolder folder;
    test::encode(*film(test::driftingScene(100, {20, 20, 48, 40})), folder / "loop.mp4");
    test::ffmpeg({"-stream_loop", std::to_string(frames / 100 - 1), "-i", folder / "loop.mp4", "-c", "copy",
                  folder / "long.mp4"});
    for (const int tracks : {200, 10'000})
        measureProject(folder / "long.mp4", tracks);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::runInWindow<TimedApplication>(argc, argv, 0, "", measure);
}
