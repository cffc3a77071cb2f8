#include "engine/formats/track_builder.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace goshawk {

void requireFewNames(size_t count, std::string_view kind)
{
    if (count > mostNames)
        throw Error(fmt::format("there are over {} {}", mostNames, kind));
}

void TrackBuilder::add(int track, int frame, const Box& box, std::optional<BoxState> state, float confidence,
                       bool occluded)
{
    if (frame < 0 || frame >= mostFrames)
        throw Error(fmt::format("frame {} is not within 0 to {}", frame, mostFrames - 1));
    if (track < untracked || track >= mostTrackIds)
        throw Error(fmt::format("{} cannot be a track's id", track));
    const bool isAbsent = state == BoxState::Outside || !box.isValid() || std::min(box.w, box.h) < smallestSidePx;
    if (!isAbsent && !box.isWithinLimits())
        throw Error(fmt::format("the box reaches beyond the limit of {} px", largestCoordinatePx));
    const Box shifted{box.x - m_options.origin, box.y - m_options.origin, box.w, box.h, box.angleDeg};
    const Sample sample =
        isAbsent ? Sample{{}, BoxState::Outside}
                 : Sample{shifted, state.value_or(m_options.unmarked), std::isfinite(confidence) ? confidence : 0};
    m_last = track == untracked ? &m_untracked.emplace_back() : &m_drafts[track];
    m_last->rows.push_back({frame, sample, occluded});
}

void TrackBuilder::setLabel(std::string_view label)
{
    if (m_last->label.empty()) {
        m_last->label = label;
        m_vocabulary.addLabel(m_last->label);
        requireFewNames(m_vocabulary.labels.size(), "labels");
    }
    m_last->changesLabel = m_last->changesLabel || (!label.empty() && label != m_last->label);
}

void TrackBuilder::setAttribute(const std::string& name, std::string_view value)
{
    if (m_last->rows.back().sample.state == BoxState::Outside)
        return;
    m_last->attributes[name].emplace_back(m_last->rows.back().frame, value);
    requireFewNames(m_vocabulary.attributes.size(), "attributes");
    if (!value.empty() && !m_vocabulary.attribute(name))
        m_vocabulary.attributes.push_back({.name = name});
}

/// A run of boxes in consecutive frames is held between two keyframes. After a person's keyframe a gap is to be
/// tracked; after any other box it means absence.
std::vector<Keyframe> TrackBuilder::keysOf(std::span<const Row> rows) const
{
    std::vector<Keyframe> keys;
    Samples between;
    for (size_t index = 0; index < rows.size(); ++index) {
        const auto& [frame, sample, occluded] = rows[index];
        const bool isOpen = !keys.empty() && !keys.back().isOutside();
        if (sample.state == BoxState::Outside) {
            if (isOpen)
                keys.push_back({frame, {keys.back().sample.box, BoxState::Outside}});
            continue;
        }
        const Row* next = index + 1 < rows.size() ? &rows[index + 1] : nullptr;
        const bool goesOn = next && next->frame == frame + 1 && next->sample.state != BoxState::Outside;
        const bool follows = isOpen && rows[index - 1].frame == frame - 1;
        if (sample.state != BoxState::Keyframe && follows && goesOn) {
            between.push_back(sample);
            continue;
        }
        if (!between.empty())
            keys.back().after = {.fill = Fill::Imported,
                                 .samples = std::make_shared<const Samples>(std::exchange(between, {}))};
        keys.push_back({frame, sample});
        if (!next || next->frame == frame + 1)
            continue;
        const bool isLastSeen = next->sample.state == BoxState::Outside && next->frame - frame <= m_frameStep;
        if (m_frameStep > 0 && !isLastSeen && !m_options.keyframesOnly)
            keys.back().after.fill = Fill::Interpolation;
        else if (isLastSeen || sample.state != BoxState::Keyframe)
            keys.push_back({frame + 1, {sample.box, BoxState::Outside}});
    }
    return keys;
}

void TrackBuilder::finishAttributes(Draft& draft, Track& track)
{
    for (auto& [name, values] : draft.attributes) {
        std::ranges::stable_sort(values, {}, [](const auto& entry) { return entry.first; });
        Steps<std::string> steps;
        values.front().first = 0; // the first value also holds for frames that are added before it
        for (const auto& [frame, value] : values)
            if (value != (steps.empty() ? std::string_view() : steps.rbegin()->second))
                steps[frame] = value;
        if (steps.empty())
            continue;
        if (steps.rbegin()->first > 0)
            std::ranges::find(m_vocabulary.attributes, name, &Attribute::name)->changes = true;
        track.attributes[name] = std::move(steps);
    }
}

Project TrackBuilder::finish(Notes& notes)
{
    if (!m_untracked.empty())
        notes.push_back(
            fmt::format("{} boxes belong to no track, so each became a track of its own", m_untracked.size()));
    for (Draft& draft : std::exchange(m_untracked, {}))
        m_drafts.emplace_hint(m_drafts.end(), m_drafts.empty() ? 1 : m_drafts.rbegin()->first + 1, std::move(draft));
    if (const auto count = std::ranges::count_if(m_drafts, [](const auto& entry) { return entry.second.changesLabel; });
        count > 0)
        notes.push_back(fmt::format("{} tracks change their label on the way; each keeps its first", count));
    Project project;
    for (auto& [id, draft] : m_drafts) {
        std::vector<Row>& rows = draft.rows;
        if (!std::ranges::is_sorted(rows, {}, &Row::frame))
            std::ranges::stable_sort(rows, {}, &Row::frame);
        if (const auto twice = std::ranges::adjacent_find(rows, {}, &Row::frame); twice != rows.end())
            throw Error(fmt::format("track {} has two boxes in frame {}", id, twice->frame));

        Track track{.id = id, .label = draft.label};
        for (bool occluded = false; const Row& row : rows) {
            track.rotated = track.rotated || row.sample.box.angleDeg != 0;
            if (row.sample.state != BoxState::Outside && std::exchange(occluded, row.occluded) != row.occluded)
                track.occluded[row.frame] = row.occluded;
        }
        if (m_options.keyframesOnly)
            std::erase_if(rows, [](const Row& row) {
                const BoxState state = row.sample.state;
                return state == BoxState::Tracked || state == BoxState::Interpolated || state == BoxState::Lost;
            });
        track.keys = keysOf(rows);
        rows = {};
        if (track.keys.empty())
            continue;
        for (int index = 0; index < track.keyCount(); ++index)
            invalidate(track, index);
        finishAttributes(draft, track);
        project.put(std::move(track));
    }
    project.vocabulary = std::move(m_vocabulary);
    return project;
}

} // namespace goshawk
