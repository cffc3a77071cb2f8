#include "engine/analysis/scores.h"

#include <cmath>

namespace goshawk {
namespace {

bool hasBox(const Sample& sample)
{
    return sample.state != BoxState::Outside && sample.state != BoxState::Stale;
}

template <class Passes>
double shareOfLimits(int steps, double step, Passes passes)
{
    int passed = 0;
    for (int index = 0; index <= steps; ++index)
        passed += passes(index * step) ? 1 : 0;
    return passed / (steps + 1.0);
}

} // namespace

Scores score(const Track* result, const Track& truth)
{
    Scores sums;
    truth.forEachSample(0, INT_MAX, [&](int frame, const Sample& known) {
        if (!known.isVisible())
            return;
        ++sums.frames;
        const std::optional<Sample> found = result ? result->at(frame) : std::nullopt;
        if (!found || !hasBox(*found))
            return;
        const Box hull = known.box.hull();
        const double iou = overlap(found->box, hull);
        const double distanceSides = std::hypot((double{found->box.centre().x} - hull.centre().x) / hull.w,
                                                (double{found->box.centre().y} - hull.centre().y) / hull.h);
        sums.meanIou += iou;
        sums.auc += shareOfLimits(20, 0.05, [&](double limit) { return iou > limit; });
        sums.precision += centreDistancePx(found->box, hull) <= 20 ? 1 : 0;
        sums.normPrecision += shareOfLimits(50, 0.01, [&](double limit) { return distanceSides <= limit; });
    });
    const double frames = std::max(1, sums.frames);
    return {sums.frames, sums.auc / frames, sums.precision / frames, sums.normPrecision / frames,
            sums.meanIou / frames};
}

Scores score(const Project& result, const Project& truth)
{
    Scores mean;
    const auto tracks = static_cast<double>(truth.tracks.size());
    const bool isOnePair = result.tracks.size() == 1 && truth.tracks.size() == 1;
    for (const auto& [id, track] : truth.tracks) {
        const Scores one = score((isOnePair ? result.tracks.begin()->second : result.track(id)).get(), *track);
        mean.frames += one.frames;
        for (double Scores::* figure : {&Scores::auc, &Scores::precision, &Scores::normPrecision, &Scores::meanIou})
            mean.*figure += one.*figure / tracks;
    }
    return mean;
}

} // namespace goshawk
