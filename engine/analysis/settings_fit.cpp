#include "engine/analysis/settings_fit.h"

#include "engine/analysis/scores.h"
#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

constexpr size_t mostTrials = 24;

/// A track without one of its keyframes.
struct Trial {
    Track track;
    Anchor hidden;
};

/// The keyframe is reached from both its neighbours or, at an end, from the one that it has.
std::optional<Trial> trialOf(const Track& track, int index)
{
    const auto personsKey = [&](int at) {
        return at >= 0 && at < track.keyCount() && track.key(at).sample.state == BoxState::Keyframe ? &track.key(at)
                                                                                                    : nullptr;
    };
    const Keyframe* hidden = personsKey(index);
    const Keyframe* before = personsKey(index - 1);
    const Keyframe* after = personsKey(index + 1);
    const Keyframe* start = before ? before : after;
    if (!hidden || !start)
        return std::nullopt;
    Trial trial{newTrack(0, start->frame, start->sample.box, before && !after ? hidden->frame : 0),
                {hidden->frame, hidden->sample.box}};
    trial.track.rotated = track.rotated;
    if (!before)
        trackBackward(trial.track, hidden->frame);
    else if (after)
        setKeyframe(trial.track, after->frame, after->sample.box);
    return trial;
}

/// Spread evenly over all that there are.
std::vector<Trial> chooseTrials(std::span<const TrackPtr> tracks)
{
    std::vector<Trial> all;
    for (const TrackPtr& track : tracks)
        for (int index = 0; index < track->keyCount(); ++index)
            if (std::optional<Trial> trial = trialOf(*track, index))
                all.push_back(std::move(*trial));
    std::vector<Trial> chosen;
    const size_t count = std::min(all.size(), mostTrials);
    chosen.reserve(count);
    for (size_t index = 0; index < count; ++index)
        chosen.push_back(all[index * all.size() / count]);
    return chosen;
}

/// `present` first. None of these parameters changes the shape of a tracker, so their runs can share a batch.
std::vector<Settings> gridRound(const Settings& present)
{
    using Axis = std::pair<std::string_view, double>;
    const auto axes =
        present.filter == FilterKind::Masked
            ? std::array{Axis{"window_factor", 1.25}, Axis{"temporal_weight", 2.5}, Axis{"probe_gain", 2}}
            : std::array{Axis{"window_factor", 1.25}, Axis{"learning_rate", 2.5}, Axis{"label_width", 1.4}};
    std::vector<Settings> grid{present};
    for (const auto& [name, ratio] : axes) {
        const Parameter& parameter = parameterNamed(name);
        for (const Settings& base : std::vector(grid)) {
            for (const double factor : {1 / ratio, ratio}) {
                Settings changed = base;
                const double value = std::clamp(parameter.get(base) * factor, parameter.least, parameter.most);
                assign(changed, fmt::format("{}={:.3g}", name, value));
                if (changed != base)
                    grid.push_back(changed);
            }
        }
    }
    return grid;
}

} // namespace

SettingsFit fitSettings(std::span<const TrackPtr> tracks, const Settings& present,
                        const std::shared_ptr<const Video>& video, const EngineOptions& options,
                        const ProgressCallback& progress)
{
    const std::vector<Trial> trials = chooseTrials(tracks);
    if (trials.empty())
        throw Error("fitting needs a track with two keyframes or more; correct or confirm a few boxes first");
    const std::vector<Settings> grid = gridRound(present);
    Project project;
    for (const Settings& settings : grid) {
        for (const Trial& trial : trials) {
            Track track = trial.track;
            track.id = project.nextTrackId();
            track.settings = settings;
            retrack(track); // for tickets of its own
            project.put(std::move(track));
        }
    }
    fillStaleSpans(project, video, options,
                   [&](const FillProgress& done) { progress(done.stepsDone, done.stepsDone + done.stepsLeft); });

    std::vector<FittedSettings> fitted;
    for (int id = 1; const Settings& settings : grid) {
        fitted.push_back({settings});
        for (const Trial& trial : trials)
            fitted.back().meanIou += overlapWith(project.track(id++)->at(trial.hidden.frame), trial.hidden.box) /
                                     static_cast<double>(trials.size());
    }
    return {fitted.front(), std::ranges::max(fitted, {}, &FittedSettings::meanIou), static_cast<int>(grid.size()),
            static_cast<int>(trials.size())};
}

} // namespace goshawk
