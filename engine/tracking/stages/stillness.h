#pragma once

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/window_reader.h"

namespace goshawk {

/// Measures whether the camera stands still, from a sparse grid of points across the whole frame.
struct StillnessStage : ChangesLane {
    static constexpr const char* name = "camera";
    static constexpr int threads = scenePointsAcross * scenePointsAcross;

    static Extent extent(const Context& /*context*/) { return {}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        Lane& lane = place.lane;
        const Vec2 framePx = lane.task.frame.displayedSizePx;
        // Each point is one sample of a much finer grid: coarse enough to hide noise, fine enough to show a slow pan.
        constexpr int spacing = 8;
        const WindowReader reader(lane.task.frame, {framePx * 0.5F, framePx, 0}, spacing * scenePointsAcross);
        float* known = context.model(lane, context.layout.scenePoints);
        const float rate = learningRate(lane, 0.1F);
        const float unchanged = team.sum(scenePointsAcross * scenePointsAcross, [=](int point) {
            const float grey = reader.grey(point / scenePointsAcross * spacing + spacing / 2,
                                           point % scenePointsAcross * spacing + spacing / 2);
            const float change = std::fabs(grey - known[point]);
            known[point] = learn(known[point], grey, rate);
            return Floats<1>{change < 0.015F ? 1.0F : 0.0F};
        })[0];
        team.once([&] { lane.stillShare = unchanged / (scenePointsAcross * scenePointsAcross); });
    }
};

} // namespace goshawk
