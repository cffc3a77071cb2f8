#include "engine/analysis/benchmark.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/video/image_folder.h"
#include "engine/video/joined_video.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

void findSequencesIn(const fs::path& root, const fs::path& folder, int depth, std::vector<Sequence>& found)
{
    constexpr int deepest = 3;
    constexpr std::array annotationExtensions{".txt", ".csv", ".xml", ".json", ".zip", ".goshawk"};
    std::error_code error;
    std::vector<fs::path> entries;
    std::map<fs::path, std::map<std::ptrdiff_t, fs::path>> annotationsOf;
    for (const fs::path& entry : fs::directory_iterator(folder, error)) {
        const auto* const kind = std::ranges::find(annotationExtensions, lowerCase(entry.extension().native()));
        if (kind != annotationExtensions.end())
            annotationsOf[entry.stem()][kind - annotationExtensions.begin()] = entry;
        else if (!entry.filename().native().starts_with('.'))
            entries.push_back(entry);
    }
    if (error && depth == 0)
        throw Error(folder, error.message());
    for (const fs::path& entry : entries) {
        const bool isFolder = is_directory(entry, error);
        const fs::path name = isFolder ? entry.filename() : entry.stem();
        const auto beside = annotationsOf.find(name);
        Sequence sequence{(folder / name).lexically_relative(root).string(), entry,
                          beside == annotationsOf.end() ? fs::path() : beside->second.begin()->second};
        if (isFolder && sequence.truth.empty())
            sequence.truth = groundTruthOf(entry);
        if (isFolder ? !sequence.truth.empty() || hasImageSubfolder(entry) : hasVideoExtension(entry))
            found.push_back(std::move(sequence));
        else if (isFolder && depth < deepest)
            findSequencesIn(root, entry, depth + 1, found);
    }
}

Track shifted(Track track, int frames)
{
    for (Keyframe& key : track.keys)
        key.frame += frames;
    track.reachLast += track.reachLast >= 0 ? frames : 0;
    return track;
}

/// A sequence that is ready to be tracked.
struct Entrant {
    size_t result = 0;
    std::shared_ptr<const Video> video;
    Project truth;
    /// From the truth's frames to those of the joined video.
    int shift = 0;
    /// For each true track, the id of its run.
    Pairing runs = {};
};

Entrant admit(const Sequence& sequence, const BenchmarkOptions& options, Notes& notes)
{
    if (sequence.truth.empty())
        throw Error(sequence.video, "has no ground truth, neither in it nor in a file of the same name");
    Entrant entrant{.video = openVideo(sequence.video), .truth = {}};
    const VideoInfo& info = entrant.video->info();
    const Annotations truth = readAnnotations(sequence.truth, {.origin = options.origin}, notes, options.format);
    entrant.truth = truth.project;
    if (truth.project.tracks.empty())
        throw Error(sequence.truth, "holds no boxes");
    inFile(sequence.truth, [&] { requireWithin(truth.project, info); });
    // OTB's David is the one sequence whose first line is not of its first image; nothing in its files says so.
    if (info.name() == "David" && info.frames() == 770 && truth.video.frames() == 471)
        entrant.shift = 299;
    else if (truth.video.frames() > 0 && truth.video.frames() < info.frames() - 1)
        notes.push_back(fmt::format("{}: the ground truth covers only the first {} of {} frames", sequence.name,
                                    truth.video.frames(), info.frames()));
    return entrant;
}

void addRuns(Entrant& entrant, bool rotated, Project& all)
{
    for (const auto& [id, known] : entrant.truth.tracks) {
        const int first = known->firstFrame();
        const Box box = known->at(first).value_or(Sample{}).box;
        const int last = std::min(known->lastFrame(), entrant.truth.endFrame() - 1);
        Track track =
            newTrack(all.nextTrackId(), first + entrant.shift, rotated ? box : box.hull(), last + entrant.shift);
        track.rotated = rotated;
        entrant.runs[id] = track.id;
        all.put(std::move(track));
    }
}

} // namespace

std::vector<Sequence> findSequences(const fs::path& folder)
{
    std::vector<Sequence> found;
    findSequencesIn(folder, folder, 0, found);
    if (const fs::path own = groundTruthOf(folder); !own.empty())
        found = {{weakly_canonical(folder).filename(), folder, own}};
    std::ranges::sort(found, naturallyBefore, &Sequence::name);
    return found;
}

std::vector<SequenceResult> runBenchmark(std::span<const Sequence> sequences, const BenchmarkOptions& options,
                                         Notes& notes, const std::function<void(const FillProgress&)>& onProgress)
{
    std::vector<SequenceResult> results;
    std::vector<Entrant> entrants;
    std::vector<std::shared_ptr<const Video>> videos;
    Project all{.tracks = {}, .vocabulary = {}, .settings = options.settings};
    for (int frames = 0; const Sequence& sequence : sequences) {
        onProgress({});
        results.push_back({sequence.name});
        try {
            Entrant& entrant = entrants.emplace_back(admit(sequence, options, notes));
            entrant.result = results.size() - 1;
            entrant.shift += frames;
            frames = std::min(frames + entrant.video->info().frames(), mostFrames);
            videos.push_back(entrant.video);
            addRuns(entrant, options.rotated, all);
        } catch (const Error& error) {
            results.back().failure = error.what();
        }
    }
    if (entrants.empty())
        return results;

    std::mutex mutex;
    const auto noteFailure = [&](size_t part, const std::string& cause) {
        const std::scoped_lock lock(mutex);
        results[entrants[part].result].failure = cause;
    };
    fillStaleSpans(all, joined(videos, noteFailure), options.engine, onProgress);
    for (const Entrant& entrant : entrants) {
        Project found;
        for (const auto& entry : entrant.runs)
            found.put(shifted(*all.track(entry.second), -entrant.shift));
        SequenceResult& result = results[entrant.result];
        result.tracks = static_cast<int>(entrant.runs.size());
        result.scores = score(found, entrant.truth, entrant.runs);
        result.crowd = scoreCrowd(found, entrant.truth);
        std::ranges::copy(entrant.video->damageNotes(), std::back_inserter(notes));
    }
    return results;
}

} // namespace goshawk
