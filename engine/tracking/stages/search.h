#pragma once

// The decisions of the search for a lost target.

#include "engine/tracking/stages/judge.h"

namespace goshawk {

/// Keeps the best match of a round of the search.
struct Shortlist {
    static constexpr const char* name = "shortlist";

    GOSHAWK_SHARED static void make(const Context& context, Lane& lane, int laneIndex)
    {
        RunState& stored = *context.model(lane, context.layout.state);
        if (lane.task.round == 0) {
            stored.candidate = stored.pose.centre;
            stored.candidateScore = 0;
        }
        for (int tile = 0; tile < sweepWindows; ++tile) {
            const Peak peak = context.peaks[laneIndex * sweepWindows + tile];
            if (const float score = undimmed(peak.height, peak.shiftCells, context.grid);
                score > stored.candidateScore) {
                stored.candidateScore = score;
                stored.candidate =
                    pointIn(windowOf(context, Purpose::Tiles, lane, tile), context.grid, peak.shiftCells);
            }
        }
    }
};

/// Jumps to the search's best match only if it looks as the target used to, so not to a neighbour.
struct Recognise {
    static constexpr const char* name = "recognise";

    GOSHAWK_SHARED static void make(const Context& context, Lane& lane, int laneIndex)
    {
        const Peak peak = context.peaks[laneIndex];
        const RunState& state = lane.state;
        RunState& stored = *context.model(lane, context.layout.state);
        const Match match(peak, state);
        const bool isDistant = (state.candidate - state.lostAt).length() > 2 * state.pose.size.meanSide();
        // What is far off while the target has only just left is something else, however good a match.
        if (state.hasLeft && state.stepsLost <= TileGrid::stepsToCover && isDistant) {
            stored.hasRival = stored.hasRival || (match.strength > rivalStrength && match.likeness > rivalLikeness);
            return;
        }
        if (state.isInCrowd() && match.evidence(state) < (isDistant ? distantMatchBar : unlikelyMatchBar))
            return;
        const float bar = lane.task.tuning.foundAbove;
        if (match.strength < bar || match.likeness < bar || peak.memoryHeight < bar * state.usualMemory)
            return;
        moveTo(lane, pointIn(windowOf(context, Purpose::AtCandidate, lane, 0), context.grid, peak.shiftCells));
        stored.pose.centre = stored.expected = state.pose.centre;
        stored.velocityPx = {0, 0};
    }
};

} // namespace goshawk
