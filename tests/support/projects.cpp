#include "tests/support/projects.h"

#include "engine/annotation/track_edits.h"
#include "engine/tracking/portable.h"

#include <fmt/format.h>

namespace goshawk::test {

std::string describe(const Track& track)
{
    std::string text = fmt::format("track {} '{}' rotated {} locked {} hidden {} reach {} {}\n", track.id, track.label,
                                   track.rotated, track.locked, track.hidden, track.reachFirst, track.reachLast);
    const auto add = [&](const Sample& sample) {
        const Box& box = sample.box;
        text += fmt::format("  {} {} {} {} {} {} {} {}\n", nameOf(sample.state), box.x, box.y, box.w, box.h,
                            box.angleDeg, sample.confidence, sample.doubt);
    };
    for (int index = Track::leadSpan; index < track.keyCount(); ++index) {
        const Span& span = track.span(index);
        text += fmt::format(" from {} fill {} reviewed {} stale {}\n", track.origin(index).frame,
                            static_cast<int>(span.fill), span.reviewed, span.isStale());
        add(track.origin(index).sample);
        if (!span.isStale() && span.samples)
            std::ranges::for_each(*span.samples, add);
    }
    text += track.settings ? toLines(*track.settings) : "";
    for (const auto& [frame, occluded] : track.occluded)
        text += fmt::format(" occluded {} {}\n", frame, occluded);
    for (const auto& [name, steps] : track.attributes)
        for (const auto& [frame, value] : steps)
            text += fmt::format(" '{}' {} '{}'\n", name, frame, value);
    return text;
}

std::string describe(const Project& project)
{
    const auto& [calibration, origin, yPointsUp, isAtBottom, rate, smoothing, isExported] = project.measurement;
    std::string text = toLines(project.settings) + fmt::format("measurement '{}' '{}' {} {} {} {} {}\n",
                                                               calibration.text(), origin ? textOf({&*origin, 1}) : "",
                                                               yPointsUp, isAtBottom, rate, smoothing, isExported);
    for (const Label& label : project.vocabulary.labels)
        text += fmt::format("label '{}' {:06x}\n", label.name, label.colour);
    for (const Attribute& attribute : project.vocabulary.attributes)
        text += fmt::format("attribute '{}' {} {} '{}'\n", attribute.name, static_cast<int>(attribute.kind),
                            attribute.changes, fmt::join(attribute.choices, "|"));
    for (const auto& entry : project.tracks)
        text += describe(*entry.second);
    return text;
}

std::string keyframesOf(const Project& project)
{
    std::string text;
    for (const auto& [id, track] : project.tracks) {
        Track bare = *track;
        for (int index = Track::leadSpan; index < bare.keyCount(); ++index)
            bare.span(index) = {.fill = bare.span(index).fill, .reviewed = bare.span(index).reviewed};
        text += describe(bare);
    }
    return text;
}

std::string statesOf(const Track& track)
{
    std::string states;
    track.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
        states.resize(static_cast<size_t>(frame), '.');
        states += std::string_view("Kt~mlO?").at(static_cast<size_t>(sample.state));
    });
    return states;
}

void pretendToTrack(Track& track)
{
    for (int index = Track::leadSpan; index < track.keyCount(); ++index) {
        if (!track.span(index).isStale())
            continue;
        const Box from = track.origin(index).sample.box;
        const Box to = track.goal(index) ? track.goal(index)->sample.box : from;
        Samples samples;
        for (int step = 1; step <= track.spanLength(index); ++step) {
            Box box = interpolate(from, to, real(step) / real(track.spanLength(index) + 1));
            box.y += real(step % 3);
            samples.push_back({box, BoxState::Tracked, 0.75F, 0.125F});
        }
        track.span(index) = {.samples = std::make_shared<const Samples>(std::move(samples))};
    }
}

int randomBelow(int count, std::mt19937& random)
{
    return static_cast<int>(random() % static_cast<unsigned>(count));
}

Box randomBox(std::mt19937& random)
{
    return {real(randomBelow(800, random)) / 4, real(randomBelow(600, random)) / 4, real(20 + randomBelow(40, random)),
            real(20 + randomBelow(40, random))};
}

void editAtRandom(Track& track, int frames, std::mt19937& random)
{
    const int frame = randomBelow(frames, random);
    const int keyFrame = track.key(randomBelow(track.keyCount(), random)).frame;
    const Box box = randomBox(random);
    const std::vector<std::function<void()>> edits{
        [&] { setKeyframe(track, frame, box); },
        [&] { setKeyframe(track, frame, box); },
        [&] { setKeyframe(track, frame, {box.x, box.y, box.w, box.h, 30}); },
        [&] { setKeyframe(track, keyFrame, box); },
        [&] { pinKeyframe(track, frame); },
        [&] { removeKeyframe(track, keyFrame); },
        [&] { setOutside(track, frame); },
        [&] { setFill(track, frame, frame % 2 == 0 ? Fill::Interpolation : Fill::Tracking); },
        [&] { trackForward(track, frames - 1); },
        [&] { trackBackward(track, 0); },
        [&] { stopWhereItIs(track); },
        [&] { setRotated(track, !track.rotated); },
        [&] { markReviewed(track, frame); },
        [&] { cutAfter(track, frames - 1 - frame / 3); },
        [&] { cutBefore(track, frame / 3); },
        [&] { merge(track, splitOff(track, frame, track.id + 1)); },
        [&] { frame % 2 == 0 ? releaseToTracker(track) : thinToKeyframes(track); },
        [&] { setFrom(track.occluded, frame, !valueAt(track.occluded, frame)); },
    };
    edits[static_cast<size_t>(randomBelow(static_cast<int>(edits.size()), random))]();
}

} // namespace goshawk::test
