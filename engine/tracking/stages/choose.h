#pragma once

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/peak.h"

namespace goshawk {

/// The kernelised filter's state update: takes the best hypothesis, refined between its neighbours.
struct ChooseStage : ChangesLane {
    static constexpr const char* name = "update";
    static constexpr int threads = 64;

    static Extent extent(const Context& context) { return {.scratchFloats = context.hypotheses}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Peak* peaks = itemOf(context.peaks, place.laneIndex, context.hypotheses);
        float* scores = team.scratch();
        team.forEach(context.hypotheses, [&](int index) {
            const float scale = Hypothesis::at(context.shape, index).scale;
            scores[index] = lesser(scale, 1 / scale) * peaks[index].height;
        });
        team.sync();
        team.once([&] { update(context, place.lane, peaks, scores); });
    }

private:
    GOSHAWK_SHARED static void update(const Context& context, Lane& lane, const Peak* peaks, const float* scores)
    {
        const TrackerShape& shape = context.shape;
        int winner = context.hypotheses / 2; // on a blank picture all tie, and nothing should change
        for (int index = 0; index < context.hypotheses; ++index)
            winner = scores[index] > scores[winner] + 1e-6F ? index : winner;
        const auto refined = [=](int index, int count, int stride) {
            const bool atEnd = index == 0 || index == count - 1;
            return real(index) +
                   (atEnd ? 0 : parabolaVertex(scores[winner - stride], scores[winner], scores[winner + stride]));
        };
        const Hypothesis change = Hypothesis::at(shape, refined(winner % shape.scales, shape.scales, 1),
                                                 refined(winner / shape.scales, shape.angles, shape.scales));

        Outcome& outcome = lane.outcome;
        outcome.winner = winner;
        outcome.window = windowOf(context, Purpose::Hypotheses, lane, winner);
        outcome.peak = peaks[winner];
        outcome.confidence = clamped(scores[winner], 0.0F, 1.0F);
        moveTo(lane, pointIn(outcome.window, context.grid, outcome.peak.shiftCells));
        lane.state.pose.size = lane.state.pose.size * change.scale;
        lane.state.pose.angleRad += change.turnRad;
        finishStep(context, lane);
    }
};

} // namespace goshawk
