#pragma once

// The masked filter's decisions: whether a frame is learned from, and when the target is lost.

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/peak.h"

namespace goshawk {

/// A stage that is one small decision for each lane.
template <class Decision>
struct DecisionStage : ChangesLane {
    static constexpr const char* name = Decision::name;
    static constexpr int threads = 64;

    static Extent extent(const Context& /*context*/) { return {}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        team.once([&] { Decision::make(context, place.lane, place.laneIndex); });
    }
};

/// A peak's height and look, as shares of what is usual for this target.
struct Match {
    float strength;
    float likeness;

    GOSHAWK_SHARED Match(const Peak& peak, const RunState& state)
        : strength(peak.filterHeight / greater(state.usualPeak, 1e-3F)),
          likeness(lesser(peak.likeness / greater(state.usualLikeness, 1e-3F), 1.0F))
    {
    }

    /// Elsewhere a change of colours is mostly one of light, and to stop learning then loses the target.
    GOSHAWK_SHARED float evidence(const RunState& state) const
    {
        return state.isInCrowd() ? strength * squared(likeness) : strength;
    }
};

/// In a crowd, what a match must reach if the target can hardly have moved there, and if it lies far off.
constexpr float unlikelyMatchBar = 0.9F;
constexpr float distantMatchBar = 1.1F;
/// What another object must reach to count as a look-alike.
constexpr float rivalStrength = 0.55F;
constexpr float rivalLikeness = 0.65F;

/// Moves the target to the peak, and decides from its height what this frame is worth.
struct Judge {
    static constexpr const char* name = "judge";

    GOSHAWK_SHARED static void make(const Context& context, Lane& lane, int laneIndex)
    {
        RunState& state = lane.state;
        const Peak peak = context.peaks[laneIndex];
        if (state.steps == 0)
            updateUsual(state, peak, 1, 1);
        state.stillness = blend(state.stillness, lane.stillShare, greater(0.05F, 1 / real(state.steps + 1)));

        const Match match(peak, state);
        const bool leaving = isLeaving(state, lane.task.frame.displayedSizePx);
        const bool lost = match.evidence(state) < lostBar(lane.task.tuning, state, peak, leaving);
        lane.learns = !lost && match.evidence(state) >= lane.task.tuning.learnAbove;
        if (lost && state.stepsLost == 0)
            state.lostAt = state.expected;
        // With a moving camera the edge of the picture is no place in particular, and the target is often soon back.
        state.hasLeft = lost && (state.hasLeft || (leaving && state.stepsLost < 5 && state.hasStillCamera()));
        state.stepsLost = lost ? state.stepsLost + 1 : 0;
        state.hasRival = state.hasRival ||
                         (lane.learns && match.strength > 0.8F && match.strength * peak.rivalShare > rivalStrength &&
                          peak.rivalLikeness > rivalLikeness * state.usualLikeness);

        lane.outcome.peak = peak;
        lane.outcome.window = state.window();
        lane.outcome.weak = !lane.learns;
        lane.outcome.confidence = confidenceOf(peak, lost);
        const Vec2 found = state.hasLeft ? state.expected : pointIn(state.window(), context.grid, peak.shiftCells);
        state.pose.centre = lane.lastCentre;
        moveTo(lane, found);
        updateMotion(state, lane.learns);
        const float rate = greater(0.02F, 1 / real(state.steps + 1));
        // The usual peak sinks slowly through weak frames, so that a lasting change is learned in the end.
        updateUsual(state, peak, lane.learns ? rate : lost ? 0 : 0.005F, lane.learns ? rate : 0);
    }

private:
    GOSHAWK_SHARED static bool isLeaving(const RunState& state, Vec2 framePx)
    {
        const auto crosses = [](float at, float velocity, float size, float end) {
            return velocity < 0 ? at - 0.6F * size < 0 : velocity > 0 && at + 0.6F * size > end;
        };
        return crosses(state.expected.x, state.velocityPx.x, state.pose.size.x, framePx.x) ||
               crosses(state.expected.y, state.velocityPx.y, state.pose.size.y, framePx.y);
    }

    GOSHAWK_SHARED static float lostBar(const Tuning& tuning, const RunState& state, const Peak& peak, bool leaving)
    {
        if (state.hasLeft)
            return state.isGoneForGood() ? INFINITY : tuning.foundAbove;
        if (state.isInCrowd() && peak.plausibility < 0.2F)
            return unlikelyMatchBar;
        return state.stepsLost > 0 || leaving ? tuning.learnAbove : tuning.lostBelow;
    }

    /// Absolute heights, unlike those measured against the usual, mean the same in every clip. The first look's keeps
    /// a filter that has learned the background from being sure of it.
    GOSHAWK_SHARED static float confidenceOf(const Peak& peak, bool lost)
    {
        constexpr float evenOdds = 0.08F;
        const float score = greater((peak.filterHeight + peak.memoryHeight) / 2 * peak.likeness, 0.0F) / evenOdds;
        const float odds = score * squared(score);
        return odds / (1 + odds) * (lost ? 0.25F : 1.0F);
    }

    /// Through weak frames it reckons on from the last good one, ever less sure.
    GOSHAWK_SHARED static void updateMotion(RunState& state, bool isGood)
    {
        if (isGood) {
            const Vec2 errorPx = state.pose.centre - state.expected;
            state.velocityPx = state.velocityPx + errorPx * (0.15F / real(state.stepsWeak + 1));
            state.surprisePx2 = blend(state.surprisePx2, squared(errorPx.x) + squared(errorPx.y), 0.1F);
            state.expected = state.pose.centre;
        } else {
            state.velocityPx = state.velocityPx * 0.95F;
            state.surprisePx2 += squared(0.05F * state.pose.size.meanSide());
        }
        state.expected = state.expected + state.velocityPx;
        state.stepsWeak = isGood ? 0 : state.stepsWeak + 1;
    }

    GOSHAWK_SHARED static void updateUsual(RunState& state, const Peak& peak, float heightRate, float lookRate)
    {
        state.usualPeak = blend(state.usualPeak, peak.filterHeight, heightRate);
        state.usualMemory = blend(state.usualMemory, peak.memoryHeight, heightRate);
        state.usualLikeness = blend(state.usualLikeness, peak.likeness, lookRate);
    }
};

/// Even on the frame that it was trained on, a masked filter peaks up to a tenth of a cell off, and from then on it
/// follows that point.
struct Calibrate {
    static constexpr const char* name = "calibrate";

    GOSHAWK_SHARED static void make(const Context& context, Lane& lane, int laneIndex)
    {
        const Vec2 shiftCells = context.peaks[laneIndex].shiftCells;
        if (shiftCells.length() < 0.5F) // a blank picture has no peak
            context.model(lane, context.layout.state)->boxOffset = shiftCells / targetCells(context, lane.state) * -1;
    }
};

} // namespace goshawk
