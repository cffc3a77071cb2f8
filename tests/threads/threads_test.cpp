// Works the scheduler, the cache and the decoders from several threads at once. It uses no Qt, so that it can run under
// the thread sanitizer.

#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"
#include "engine/timing/timing_journal.h"
#include "engine/video/frame_export.h"
#include "engine/video/joined_video.h"
#include "engine/video/scene.h"

#include <fmt/format.h>
#include <opencv2/core/utility.hpp>

#include <future>
#include <numeric>
#include <random>

using namespace goshawk;

namespace {

constexpr int frames = 90;
constexpr int groupFrames = 10;
constexpr int targets = 4;

Box trueBox(int target, int frame)
{
    return {20 + real(frame), 8 + 58 * real(target), 44, 40};
}

Project keyframedProject()
{
    Project project{.tracks = {}, .vocabulary = {}, .settings = preset("fast")};
    for (int target = 0; target < targets; ++target) {
        Track track = newTrack(target + 1, 0, trueBox(target, 0), frames - 1);
        setKeyframe(track, 30 + 10 * target, trueBox(target, 30 + 10 * target));
        project.put(std::move(track));
    }
    return project;
}

void requireOnTarget(const Project& project)
{
    for (const auto& [id, track] : project.tracks)
        for (int frame = 0; frame < frames; ++frame)
            if (overlap(track->at(frame).value_or(Sample{}).box, trueBox(id - 1, frame)) < 0.6)
                throw Error(fmt::format("track {} is off its target in frame {}", id, frame));
}

/// With three threads each decoder has just one. FFmpeg's own threads meet through atomics that the sanitizer cannot
/// see.
EngineOptions crampedOptions(const Video& video, TimingSink* timings)
{
    return {.device = "cpu",
            .threads = 3,
            .cache = {.budgetBytes = 40 * Frame::sizeBytes(video.info().geometry), .keepsUsedFrames = true},
            .checkpointBytes = size_t{8} << 20U,
            .timings = timings};
}

/// Edits and replays while the engine works, as the window does.
void editWhileTracking(const std::shared_ptr<const Video>& video, unsigned seed, bool quitsEarly)
{
    std::mt19937 random(seed);
    TimingJournal journal;
    Project project = keyframedProject();
    TrackingThread engine(video, crampedOptions(*video, &journal));
    SpanFiller filler(project, engine);
    filler.followAll();
    for (JobId edit = 0; edit < 20 || (!quitsEarly && !filler.isIdle()); ++edit) {
        const EngineReport report = engine.takeReport(std::chrono::milliseconds(50));
        if (!report.failure.empty())
            throw Error(report.failure);
        filler.apply(report.updates);
        if (edit >= 20)
            continue;
        const int id = 1 + static_cast<int>(random() % targets);
        const int frame = static_cast<int>(random() % frames);
        Track track = *project.track(id);
        setKeyframe(track, frame, trueBox(id - 1, frame));
        const RunSpec replayed = runsOfSpan(track, 0, project.settings).front().run;
        project.put(std::move(track));
        filler.follow(std::array{id}, Priority::Edit);
        engine.cancel({SpanFiller::foreignJob + edit - 1});
        engine.submit({{SpanFiller::foreignJob + edit, replayed, 1}}, Priority::Inspect);
        journal.statistics().clear();
    }
    if (!quitsEarly)
        requireOnTarget(project);
}

void exercise(const std::shared_ptr<const Video>& video)
{
    auto sweep = std::async(std::launch::async, [&] {
        Project project = keyframedProject();
        fillStaleSpans(project, video, crampedOptions(*video, nullptr));
        requireOnTarget(project);
    });
    auto scrubbing = std::async(std::launch::async, [&] {
        const auto reader = video->makeReader(1);
        for (int frame = frames - 1; frame >= 0; frame -= 7)
            reader->read(frame).toBgr();
    });
    editWhileTracking(video, 1, false);
    editWhileTracking(video, 2, true);
    sweep.get();
    scrubbing.get();
}

} // namespace

int main()
try {
    cv::setNumThreads(0); // Debian's TBB is not built for the sanitizer, and gives false alarms
    Scene scene{.width = 320, .height = 240, .frames = frames, .actors = {}};
    for (int target = 0; target < targets; ++target)
        scene.actors.push_back({[target](int frame) { return trueBox(target, frame); }, target + 1});
    std::vector<int> all(frames);
    std::iota(all.begin(), all.end(), 0);
    const auto ignore = [](auto&&...) {};
    const std::filesystem::path folder = std::filesystem::current_path() / "threads_test_files";
    remove_all(folder);
    exportFrames(*film(scene), all, folder / "images", ignore);
    // One file for each group of pictures, so that several decoders work side by side.
    std::vector<std::shared_ptr<const Video>> groups;
    for (int first = 0; first < frames; first += groupFrames) {
        Scene part = scene;
        part.frames = groupFrames;
        for (Actor& actor : part.actors)
            actor.boxAt = [first, boxAt = actor.boxAt](int frame) { return boxAt(first + frame); };
        const std::filesystem::path file = folder / fmt::format("{}.mp4", first);
        renderVideo(*film(part), file, ignore, ignore);
        groups.push_back(openVideo(file));
    }
    for (const auto& video : {film(scene), openVideo(folder / "images"), joined(groups)})
        exercise(video);
    remove_all(folder);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
