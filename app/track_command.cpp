#include "app/arguments.h"
#include "app/terminal.h"
#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/core/box_text.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/label_file.h"
#include "engine/timing/timing_writer.h"

#include <fmt/format.h>

namespace goshawk::app {
namespace {

/// Both included.
struct FrameRange {
    int first = 0;
    int last = INT_MAX;
};

FrameRange parseFrames(const std::string& text)
{
    if (text.empty())
        return {};
    const std::vector<std::string_view> ends = split(text, ':');
    const std::optional<int> first = ends.front().empty() ? 0 : parseNumber<int>(ends.front());
    const std::optional<int> end = ends.back().empty() ? INT_MAX : parseNumber<int>(ends.back());
    if (ends.size() != 2 || !first || !end || *first < 0 || *end <= *first)
        throw UsageError(fmt::format("--frames {} is not A:B with A from 0 and B above A", text));
    return {*first, *end - 1};
}

Anchor parseAnchor(const std::string& text, int defaultFrame)
{
    const std::vector<std::string_view> parts = split(text, '@');
    const std::optional<int> frame = parts.size() == 1 ? defaultFrame : parseNumber<int>(parts.back());
    const std::optional<Box> box = parseBox(parts.front());
    if (!frame || !box || parts.size() > 2)
        throw UsageError(fmt::format("--box {} is not X,Y,W,H or X,Y,W,H@FRAME", text));
    return {*frame, *box};
}

/// Drops the keyframes that have no say within `range`, and lets the track run on to the ends that were asked for.
void aim(Track& track, FrameRange range, const TrackArguments& arguments)
{
    if (track.locked)
        return;
    if (arguments.rotated && !track.rotated)
        setRotated(track, true);
    if (const int beyond = track.spanAt(range.last - 1) + 1; beyond + 1 < track.keyCount())
        cutAfter(track, track.key(beyond).frame);
    if (const int before = track.spanAt(range.first); before > 0 && !track.key(before).isOutside())
        cutBefore(track, track.key(before).frame);
    if (arguments.direction != "backward" && track.keys.back().sample.state == BoxState::Keyframe &&
        track.reachLast <= track.keys.back().frame)
        trackForward(track, range.last);
    if (arguments.direction != "forward" && track.keys.front().sample.state == BoxState::Keyframe &&
        track.reachFirst >= track.keys.front().frame)
        trackBackward(track, range.first);
}

void keepOnly(Project& project, FrameRange range)
{
    for (const auto& [id, whole] : Tracks(project.tracks)) {
        bool hasBoxes = false;
        whole->forEachSample(range.first, range.last,
                             [&](int, const Sample& sample) { hasBoxes |= sample.state != BoxState::Outside; });
        if (!hasBoxes) {
            project.tracks.erase(id);
            continue;
        }
        Track track = *whole;
        if (track.firstFrame() < range.first)
            cutBefore(track, range.first);
        if (track.lastFrame() > range.last)
            cutAfter(track, range.last);
        project.put(std::move(track));
    }
}

Project readKeyframes(const TrackArguments& arguments, const std::string& path, const VideoInfo& video)
{
    const Vocabulary vocabulary = arguments.labels.empty() ? Vocabulary{} : readLabelFile(arguments.labels);
    if (path.empty())
        return {.tracks = {}, .vocabulary = vocabulary, .settings = {}};
    Notes notes;
    const ReadOptions options{BoxState::Keyframe, true, arguments.origin, &video, &vocabulary};
    Project project = readAnnotations(path, options, notes, arguments.inputFormat).project;
    tellAll(notes);
    if (project.tracks.empty())
        throw Error(path, "holds no keyframes");
    return project;
}

/// A folder in the manner of the old VOT interface brings its own first box.
std::string keyframesPath(const TrackArguments& arguments)
{
    if (!arguments.keyframes.empty() || !arguments.boxes.empty())
        return arguments.keyframes;
    const std::filesystem::path region = std::filesystem::path(arguments.video) / "region.txt";
    if (std::error_code ignored; !exists(region, ignored))
        throw UsageError("track needs --box or --keyframes");
    return region;
}

void addBoxes(Project& project, std::span<const Anchor> boxes, FrameRange range, const VideoInfo& video)
{
    for (const auto& [frame, box] : boxes) {
        video.requireFrame(frame);
        inFile(video.path, [&, &given = box] { requireTrackable(given, video.geometry.width, video.geometry.height); });
        if (frame < range.first || frame > range.last)
            throw UsageError(fmt::format("a box is in frame {}, which --frames leaves out", frame));
        project.put(newTrack(project.nextTrackId(), frame, box, frame));
    }
}

} // namespace

void runTrack(const TrackArguments& arguments)
{
    const std::string keyframes = keyframesPath(arguments);
    FrameRange range = parseFrames(arguments.frames);
    std::vector<Anchor> boxes;
    boxes.reserve(arguments.boxes.size());
    for (const std::string& text : arguments.boxes)
        boxes.push_back(parseAnchor(text, range.first));
    EngineOptions options = engineOptionsOf(arguments.tracker);
    // A mistake in these is reported before the slower work.
    settingsOf(arguments.tracker);
    measurementOf(arguments.output.motion);

    for (const std::string& input : {arguments.video, keyframes, arguments.labels, arguments.tracker.settingsFile})
        for (const std::string& written : {arguments.output.path, arguments.timings})
            requireDifferentFiles(written, input);
    requireDifferentFiles(arguments.timings, arguments.output.path);
    const Format& format =
        asUsage([&]() -> auto& { return formatToWrite(arguments.output.path, arguments.output.format); });
    WriteOptions writeOptions = arguments.output.options;
    writeOptions.origin = arguments.origin;
    writeOptions.progress = heedInterrupts;
    requireWritable(arguments.output.path, format, writeOptions);
    std::optional<TimingWriter> timings;
    if (!arguments.timings.empty())
        options.timings = &timings.emplace(arguments.timings);

    const std::jthread warming = warmUpDevice(options.device);
    const auto video = openInterruptibly(arguments.video);
    const VideoInfo& info = video->info();
    info.requireFrame(range.first);
    range.last = std::min(range.last, info.frames() - 1);
    Project project = readKeyframes(arguments, keyframes, info);
    project.settings = settingsOf(arguments.tracker, project.settings);
    project.measurement = measurementOf(arguments.output.motion, project.measurement);
    addBoxes(project, boxes, range, info);
    for (const auto& entry : Tracks(project.tracks)) {
        Track track = *entry.second;
        aim(track, range, arguments);
        project.put(std::move(track));
    }

    std::optional<ProgressBar> bar(std::in_place);
    const FillProgress done =
        fillStaleSpans(project, video, options, [&](const FillProgress& progress) { bar->show(progress); });
    const double seconds = bar->elapsedSeconds();
    bar.reset();

    keepOnly(project, range);
    Notes notes = video->damageNotes();
    writeAnnotations({{project, info}}, arguments.output.path, format, writeOptions, notes);
    tellAll(notes);
    if (timings)
        timings->commit();
    tell(fmt::format("{} target-frames in {:.2f} s on {} with {}{}", done.stepsDone, seconds, done.deviceName,
                     done.decoders, done.whyNotGpu.empty() ? "" : ", because " + done.whyNotGpu));
}

} // namespace goshawk::app
