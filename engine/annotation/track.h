#pragma once

#include "engine/core/box.h"
#include "engine/core/limits.h"
#include "engine/tracking/settings.h"

#include <climits>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace goshawk {

/// Project files store these numbers.
enum class BoxState : std::uint8_t {
    Keyframe = 0,
    Tracked = 1,
    Interpolated = 2,
    Imported = 3,
    Lost = 4,    ///< only a best guess
    Outside = 5, ///< not in view from here to the next keyframe
    Stale = 6,   ///< a stand-in until its span has been tracked; never stored or exported
};

std::string_view nameOf(BoxState state);

/// A track at one frame.
struct Sample {
    Box box;
    BoxState state = BoxState::Keyframe;
    float confidence = 1;
    /// How much overlap with the truth is probably missing, from 0 to 1.
    float doubt = 0;

    /// It says where the target is, or has a best guess.
    bool hasBox() const { return state != BoxState::Outside && state != BoxState::Stale; }
    /// It says where the target is.
    bool isVisible() const { return hasBox() && state != BoxState::Lost; }
    /// Its box is a guess or a stand-in.
    bool isUnsure() const { return state == BoxState::Lost || state == BoxState::Stale; }
    bool operator==(const Sample&) const = default;
};

using Samples = std::vector<Sample>;

/// Project files store these numbers.
enum class Fill : std::uint8_t { Tracking = 0, Interpolation = 1, Imported = 2 };

/// Names one staleness of one span, so that a result that comes after a later edit is recognised and dropped.
using Ticket = std::uint64_t;
Ticket newTicket();

/// The frames from one keyframe to the next, or beyond the first or the last.
struct Span {
    Fill fill = Fill::Tracking;
    bool reviewed = false;
    /// Zero unless the span is stale.
    Ticket ticket = 0;
    /// From beside its keyframe outward; null if interpolated. While the span is stale they are a live preview, which
    /// only the thread that owns the project may read.
    std::shared_ptr<const Samples> samples = {};

    bool isStale() const { return ticket != 0; }
    int sampleCount() const { return samples ? static_cast<int>(samples->size()) : 0; }
};

/// A box that tracking never changes. Its state is Keyframe if a person set it; any other marks where a cut, a review
/// or an import fixed a box as it was.
struct Keyframe {
    int frame = 0;
    Sample sample;
    Span after = {};

    bool isOutside() const { return sample.state == BoxState::Outside; }
};

/// Values that each hold from their frame on.
template <class Value>
using Steps = std::map<int, Value>;

template <class Value>
Value valueAt(const Steps<Value>& steps, int frame)
{
    const auto after = steps.upper_bound(frame);
    return after == steps.begin() ? Value{} : std::prev(after)->second;
}

/// Sets the value from `frame` to the next step.
template <class Value>
void setFrom(Steps<Value>& steps, int frame, const Value& value)
{
    steps.erase(frame);
    if (valueAt(steps, frame) != value)
        steps[frame] = value;
    if (const auto next = steps.upper_bound(frame); next != steps.end() && next->second == value)
        steps.erase(next);
}

/// Keyframes and the spans between them. Copies share their samples, so a copy is a cheap snapshot.
struct Track {
    /// The index of the span before the first keyframe; span n follows keyframe n.
    static constexpr int leadSpan = -1;

    int id = 0;
    std::string label = {};
    bool rotated = false;
    bool locked = false;
    bool hidden = false;
    /// Rising, never empty, and the first is not an outside one.
    std::vector<Keyframe> keys = {};
    Span lead = {};
    /// How far the track runs on before its first keyframe and after its last; both frames are included.
    int reachFirst = INT_MAX;
    int reachLast = -1;
    Steps<bool> occluded = {};
    std::map<std::string, Steps<std::string>> attributes = {};
    /// In place of the project's.
    std::optional<Settings> settings = {};

    int keyCount() const { return static_cast<int>(keys.size()); }
    const Keyframe& key(int index) const { return keys[static_cast<size_t>(index)]; }
    Keyframe& key(int index) { return keys[static_cast<size_t>(index)]; }
    const Span& span(int index) const { return index == leadSpan ? lead : key(index).after; }
    Span& span(int index) { return index == leadSpan ? lead : key(index).after; }

    /// The index of the last keyframe at or before `frame`, which is also that of its span.
    int spanAt(int frame) const;
    const Keyframe* keyAt(int frame) const;
    /// The keyframe that a span starts from.
    const Keyframe& origin(int spanIndex) const { return key(std::max(spanIndex, 0)); }
    /// The visible keyframe that closes a span; null if it is open-ended.
    const Keyframe* goal(int spanIndex) const;
    /// How many frames a span is meant to fill. An open-ended one holds fewer if its target was lost for good.
    int spanLength(int spanIndex) const;
    /// How many frames of a span have a box now.
    int filledLength(int spanIndex) const;

    int firstFrame() const { return keys.front().frame - filledLength(leadSpan); }
    int lastFrame() const { return keys.back().frame + filledLength(keyCount() - 1); }
    bool isStale() const;
    /// The span holds imported boxes, between two keyframes.
    bool isImported(int spanIndex) const { return span(spanIndex).fill == Fill::Imported && goal(spanIndex); }
    bool isReviewed(int frame) const;
    /// Empty if it has no value there.
    std::string attributeAt(const std::string& name, int frame) const;

    /// Nothing where the track has no box, except on an outside keyframe itself.
    std::optional<Sample> at(int frame) const;
    /// The box here or, where there is none, the nearest one before, or the first.
    Box nearestBox(int frame) const;
    /// Calls `visit(frame, sample)` for all that at() gives from `first` to `last`, in order.
    void forEachSample(int first, int last, const std::function<void(int, const Sample&)>& visit) const;

private:
    Sample inSpan(int spanIndex, int offset) const;
};

/// `share` of the way from one box to the other; the angle takes the shorter arc.
Box interpolate(const Box& from, const Box& to, float share);

} // namespace goshawk
