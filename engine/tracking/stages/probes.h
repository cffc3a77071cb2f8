#pragma once

// One-dimensional filters over patches of the target at several scales, aspect ratios and angles.

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/peak.h"

namespace goshawk {

GOSHAWK_SHARED int axisOfFrequency(const Context& context, int frequency)
{
    return frequency >= context.probeRanges[AngleAxis].firstFrequency    ? AngleAxis
           : frequency >= context.probeRanges[AspectAxis].firstFrequency ? AspectAxis
                                                                         : ScaleAxis;
}

/// Transforms every feature along its axis, one frequency a window, and correlates the result with the template.
struct ProbeTransformStage {
    static constexpr const char* name = "transform";
    static constexpr int threads = 1024;
    static constexpr int mostProbes = 33;

    static Extent extent(const Context& context)
    {
        return {.windows = context.probeFrequencies, .scratchFloats = 2 * mostProbes};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const int axis = axisOfFrequency(context, place.window);
        if (!usesAxis(context, lane, axis))
            return;
        const ProbeRange range = context.probeRanges[axis];
        auto* factors = reinterpret_cast<Complex*>(team.scratch());
        team.forEach(range.count, [=](int probe) {
            const float offset = real(probe - range.count / 2);
            const float hann = squared(std::cos(pi * offset / real(range.count + 1)));
            store(factors[probe], shiftFactor(place.window - range.firstFrequency, range.count, -offset) * hann);
        });
        team.sync();

        const int size = context.probeFeatures();
        const float* features =
            itemOf(context.probes.features, place.laneIndex * context.probes.windows + range.first, size);
        float* seen = itemOf(context.probeSpectra, place.item, 2 * size);
        team.template sumChannels<9>(
            range.count, size,
            [=](int probe, int feature) {
                const float value = features[probe * size + feature];
                return Floats<2>{factors[probe].re * value, factors[probe].im * value};
            },
            [=](int feature, Floats<2> sums) {
                seen[feature] = sums[0];
                seen[size + feature] = sums[1];
            });
        team.sync();
        const float* known = itemOf(context.model(lane, context.layout.probeTemplates), place.window, 2 * size);
        const Floats<3> sums = team.sum(size, [=](int feature) {
            const Complex z{seen[feature], seen[size + feature]};
            const Complex product = z * Complex{known[feature], -known[size + feature]};
            return Floats<3>{product.re, product.im, z.squaredMagnitude()};
        });
        team.once([&] { context.probeSums[place.item] = sums; });
    }
};

/// The masked filter's last state update: reads each axis's change off its response, and ends the step.
struct ReshapeStage : ChangesLane {
    static constexpr const char* name = "update";
    static constexpr int threads = 96;
    static constexpr int pointsPerProbe = 4;

    static Extent extent(const Context& /*context*/)
    {
        return {.scratchFloats = (pointsPerProbe + 2) * ProbeTransformStage::mostProbes};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        Lane& lane = place.lane;
        Floats<probeAxes> shifts{};
        // The aspect ratio is measured least well, and changes least often.
        GOSHAWK_UNROLL
        for (int axis = 0; axis < probeAxes; ++axis)
            if (usesAxis(context, lane, axis))
                shifts[axis] = lane.task.tuning.probeGain * (axis == AspectAxis ? 0.5F : 1.0F) *
                               measure(team, context, place, context.probeRanges[axis]);
        team.sync();
        team.once([&] {
            lane.probeShifts = shifts;
            for (int axis = 0; axis < probeAxes; ++axis)
                lane.state.pose = movedAlong(lane.state.pose, axis, shifts[axis] * context.probeRanges[axis].step);
            lane.state.spinRad =
                lane.learns ? lane.state.spinRad + 0.25F * shifts[AngleAxis] * context.probeRanges[AngleAxis].step
                            : 0.8F * lane.state.spinRad;
            finishStep(context, lane);
        });
    }

private:
    /// In probes from the middle one.
    template <class Team>
    GOSHAWK_SHARED static float measure(Team& team, const Context& context, Place place, ProbeRange range)
    {
        const Floats<3>* sums =
            itemOf(context.probeSums, place.laneIndex, context.probeFrequencies) + range.firstFrequency;
        const float* energies = context.model(place.lane, context.layout.probeEnergies) + range.firstFrequency;
        auto* spectrum = reinterpret_cast<Complex*>(team.scratch());
        float* response = itemOf(team.scratch(), 2, ProbeTransformStage::mostProbes);
        constexpr float labelSigmaProbes = 17.0F / 16;
        constexpr float regularisation = 0.01F;
        team.sync();
        team.forEach(range.frequencies(), [=](int f) {
            const float label = std::exp(-2 * squared(pi * labelSigmaProbes * real(f) / real(range.count)));
            store(spectrum[f], Complex{sums[f][0], sums[f][1]} * (label / (energies[f] + regularisation)));
        });
        team.sync();
        const int points = pointsPerProbe * range.count;
        team.forEach(points, [=](int point) {
            const Complex turn = shiftFactor(1, points, real(point));
            Complex sum{0, 0};
            for (int f = range.frequencies() - 1; f > 0; --f)
                sum = (sum + load(spectrum[f])) * turn;
            response[point] = sum.re;
        });
        team.sync();
        const int top = team.maximum(points, [=](int point) { return response[point]; }).index;
        const float between =
            parabolaVertex(response[(top + points - 1) % points], response[top], response[(top + 1) % points]);
        return (real(signedOffset(top, points)) + between) / pointsPerProbe;
    }
};

/// Blends this frame's probes, recentred on the change that was applied, into the templates.
struct ProbeTemplateStage {
    static constexpr const char* name = "template";
    static constexpr int threads = 1024;

    static Extent extent(const Context& context) { return {.windows = context.probeFrequencies}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const int axis = axisOfFrequency(context, place.window);
        if (!usesAxis(context, lane, axis))
            return;
        const ProbeRange range = context.probeRanges[axis];
        const Complex factor = shiftFactor(place.window - range.firstFrequency, range.count, lane.probeShifts[axis]);
        const int size = context.probeFeatures();
        const float* seen = itemOf(context.probeSpectra, place.item, 2 * size);
        float* known = itemOf(context.model(lane, context.layout.probeTemplates), place.window, 2 * size);
        const float rate = learningRate(lane, lane.task.tuning.probeRate);
        team.forEach(size, [=](int feature) {
            const Complex fresh = Complex{seen[feature], seen[size + feature]} * factor;
            known[feature] = learn(known[feature], fresh.re, rate);
            known[size + feature] = learn(known[size + feature], fresh.im, rate);
        });
        float& energy = context.model(lane, context.layout.probeEnergies)[place.window];
        team.once([&] { energy = learn(energy, context.probeSums[place.item][2], rate); });
        if (axis == AngleAxis) {
            float* given = context.model(lane, context.layout.givenAngleTemplates);
            team.sync();
            anchor(team, lane, known, itemOf(given, place.window - range.firstFrequency, 2 * size), 2 * size);
        }
    }

private:
    /// Draws a template back to the keyframes' looks, as far as the target still has them. Otherwise a false turn,
    /// such as a passing occluder causes, would be learned for good.
    template <class Team>
    GOSHAWK_SHARED static void anchor(Team& team, const Lane& lane, float* known, float* given, int count)
    {
        if (lane.task.program != Program::Track) {
            team.forEach(count, [=](int index) { given[index] = known[index]; });
            return;
        }
        const Peak& peak = lane.outcome.peak;
        const float familiarity = clamped(peak.memoryHeight / greater(peak.filterHeight, 1e-3F), 0.0F, 1.0F);
        const float rate = lane.task.tuning.probeRate * squared(familiarity);
        team.forEach(count, [=](int index) { known[index] = blend(known[index], given[index], rate); });
    }
};

} // namespace goshawk
