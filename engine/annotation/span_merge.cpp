#include "engine/annotation/span_merge.h"

#include <opencv2/core/matx.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace goshawk {
namespace {

/// Centre, the logarithms of the sides, and the angle: the terms in which errors add up.
using Shape = cv::Vec<float, 5>;
constexpr int angle = 4;

Shape shapeOf(const Box& box)
{
    return {box.centre().x, box.centre().y, std::log(box.w), std::log(box.h), box.angleDeg};
}

Box boxOf(const Shape& shape)
{
    return Box::about({shape[0], shape[1]}, std::exp(shape[2]), std::exp(shape[3]), shape[angle]);
}

/// With the angle by the shorter arc.
Shape difference(const Shape& to, const Shape& from)
{
    Shape change = to - from;
    change[angle] = std::remainder(change[angle], 360.0F);
    return change;
}

Shape between(const Shape& from, const Shape& to, float share)
{
    return from + difference(to, from) * share;
}

/// One direction's run, in the order of the frames.
struct Path {
    std::vector<Estimate> estimates;
    std::vector<Shape> shapes;
    bool arrived = false;
    /// The best confidence just after its own keyframe.
    float firstConfidence = 0;

    Path(std::span<const Estimate> run, const Box& goal, bool isBackward) : estimates(run.begin(), run.end() - 1)
    {
        arrived = centreDistancePx(run.back().box, goal) < std::sqrt(goal.w * goal.h) / 2;
        // A run that arrived has drifted all along the way. One that did not has failed somewhere, not everywhere.
        const Shape error = arrived ? difference(shapeOf(goal), shapeOf(run.back().box)) : Shape{};
        for (const Estimate& estimate : estimates)
            shapes.push_back(shapeOf(estimate.box) +
                             error * (static_cast<float>(shapes.size() + 1) / static_cast<float>(run.size())));
        for (const Estimate& estimate : run.first(std::min<size_t>(3, run.size())))
            firstConfidence = std::max(firstConfidence, estimate.confidence);
        if (isBackward) {
            std::ranges::reverse(estimates);
            std::ranges::reverse(shapes);
        }
    }

    bool isSureAt(size_t index) const { return estimates[index].confidence >= 0.95F * firstConfidence; }

    float confidenceOver(size_t first, size_t end) const
    {
        float sum = 0;
        for (size_t index = first; index < end; ++index)
            sum += estimates[index].confidence;
        return sum;
    }
};

class Merger {
public:
    Merger(const Box& from, const Box& to, std::span<const Estimate> forward, std::span<const Estimate> backward)
        : m_from(shapeOf(from)), m_to(shapeOf(to)), m_forward(forward, to, false), m_backward(backward, from, true),
          m_count(forward.size() - 1), m_shapes(m_count), m_samples(m_count), m_holds(m_count, true)
    {
        for (size_t index = 0; index < m_count; ++index)
            m_agreement.push_back(
                static_cast<float>(overlap(boxOf(m_forward.shapes[index]), boxOf(m_backward.shapes[index]))));
    }

    Samples merge()
    {
        for (size_t first = 0; first < m_count;) {
            const size_t end = stretchEnd(first, [&](size_t index) { return agrees(index); });
            agrees(first) ? crossFade(first, end) : choose(first, end);
            first = end;
        }
        for (size_t first = 0; first < m_count;) {
            const size_t end = stretchEnd(first, [&](size_t index) -> bool { return m_holds[index]; });
            if (!m_holds[first])
                bridge(first, end);
            first = end;
        }
        for (size_t index = 0; index < m_count; ++index)
            m_samples[index].box = boxOf(m_shapes[index]);
        return std::move(m_samples);
    }

private:
    bool agrees(size_t index) const { return m_agreement[index] > 0.5F; }
    float shareOf(size_t index) const { return static_cast<float>(index + 1) / static_cast<float>(m_count + 1); }

    template <class Property>
    size_t stretchEnd(size_t first, Property property) const
    {
        size_t end = first;
        while (end < m_count && property(end) == property(first))
            ++end;
        return end;
    }

    void take(size_t index, const Shape& shape, const Estimate& estimate)
    {
        m_shapes[index] = shape;
        m_samples[index] = {{}, BoxState::Tracked, estimate.confidence, 1 - m_agreement[index]};
    }

    void crossFade(size_t first, size_t end)
    {
        for (size_t index = first; index < end; ++index) {
            const Path& nearer = shareOf(index) < 0.5F ? m_forward : m_backward;
            take(index, between(m_forward.shapes[index], m_backward.shapes[index], shareOf(index)),
                 nearer.estimates[index]);
        }
    }

    /// The first frame of a disputed stretch that goes to the backward run.
    size_t handOver(size_t first, size_t end) const
    {
        if (m_forward.arrived != m_backward.arrived)
            return m_forward.arrived ? end : first;
        if (m_forward.arrived)
            return m_forward.confidenceOver(first, end) >= m_backward.confidenceOver(first, end) ? end : first;
        // Beside its own keyframe each run is right.
        const size_t earliest = first == 0 ? std::min<size_t>(1, end) : first;
        const size_t latest = end == m_count ? std::max(earliest, end - 1) : end;
        size_t best = earliest;
        float gain = 0;
        float bestGain = 0;
        for (size_t index = earliest; index < latest; ++index) {
            gain += m_forward.estimates[index].confidence - m_backward.estimates[index].confidence;
            if (gain > bestGain) {
                bestGain = gain;
                best = index + 1;
            }
        }
        return best;
    }

    void choose(size_t first, size_t end)
    {
        const size_t turn = handOver(first, end);
        for (size_t index = first; index < end; ++index) {
            const Path& path = index < turn ? m_forward : m_backward;
            take(index, path.shapes[index], path.estimates[index]);
            m_holds[index] = !path.estimates[index].weak;
            // A run that knows it has failed is no witness against the other.
            if ((index < turn ? m_backward : m_forward).estimates[index].weak)
                m_samples[index].doubt *= 1 - path.estimates[index].confidence / 2;
        }
        if (first < turn && turn < end && m_agreement[turn] < 0.3F)
            distrustAround(turn, first, end);
    }

    /// The box would jump here, so one run or both were on something else, from about where they grew less sure.
    void distrustAround(size_t turn, size_t first, size_t end)
    {
        for (size_t index = turn; index > first && !m_forward.isSureAt(index - 1); --index)
            m_holds[index - 1] = false;
        for (size_t index = turn; index < end && !m_backward.isSureAt(index); ++index)
            m_holds[index] = false;
    }

    void bridge(size_t first, size_t end)
    {
        const Shape before = first == 0 ? m_from : m_shapes[first - 1];
        const Shape after = end == m_count ? m_to : m_shapes[end];
        for (size_t index = first; index < end; ++index) {
            m_shapes[index] =
                between(before, after, static_cast<float>(index - first + 1) / static_cast<float>(end - first + 1));
            m_samples[index].state = BoxState::Interpolated;
            m_samples[index].doubt = 1;
        }
    }

    Shape m_from;
    Shape m_to;
    Path m_forward;
    Path m_backward;
    size_t m_count;
    std::vector<float> m_agreement;
    std::vector<Shape> m_shapes;
    Samples m_samples;
    std::vector<bool> m_holds;
};

} // namespace

Sample sampleOf(const Estimate& estimate)
{
    return {estimate.box, estimate.lost ? BoxState::Lost : BoxState::Tracked, estimate.confidence,
            1 - estimate.confidence};
}

Samples mergeRuns(const Box& from, const Box& to, std::span<const Estimate> forward, std::span<const Estimate> backward)
{
    return Merger(from, to, forward, backward).merge();
}

} // namespace goshawk
