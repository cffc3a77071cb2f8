#include "engine/analysis/scores.h"

#include "engine/analysis/assignment.h"

#include <cmath>
#include <numeric>
#include <set>

namespace goshawk {
namespace {

void add(Scores& sums, const Scores& more, double weight)
{
    sums.frames += more.frames;
    for (size_t index = 0; index < sums.success.size(); ++index)
        sums.success[index] += weight * more.success[index];
    for (size_t index = 0; index < sums.precisions.size(); ++index)
        sums.precisions[index] += weight * more.precisions[index];
    sums.normPrecision += weight * more.normPrecision;
    sums.meanIou += weight * more.meanIou;
}

/// Summed over the frames that both have, from a few of them.
double totalOverlap(const Track& result, const Track& truth, int first, int last)
{
    constexpr int mostProbes = 64;
    const int stride = 1 + (last - first) / mostProbes;
    double total = 0;
    for (int frame = first; frame <= last; frame += stride)
        if (const std::optional<Sample> known = truth.at(frame); known && known->isVisible())
            total += stride * overlapWith(result.at(frame), known->box);
    return total;
}

} // namespace

double Scores::auc() const
{
    return std::reduce(success.begin(), success.end()) / static_cast<double>(success.size());
}

double overlapWith(const std::optional<Sample>& found, const Box& truth)
{
    return found && found->hasBox() ? overlap(found->box, truth) : 0;
}

Scores score(const Track* result, const Track& truth)
{
    constexpr int normLimits = 51;
    Scores sums;
    truth.forEachSample(0, INT_MAX, [&](int frame, const Sample& known) {
        if (!known.isVisible())
            return;
        ++sums.frames;
        const std::optional<Sample> found = result ? result->at(frame) : std::nullopt;
        if (!found || !found->hasBox())
            return;
        const Box hull = known.box.hull();
        const double iou = overlap(found->box, hull);
        const double distancePx = centreDistancePx(found->box, hull);
        const double distanceSides = std::hypot((double{found->box.centre().x} - hull.centre().x) / hull.w,
                                                (double{found->box.centre().y} - hull.centre().y) / hull.h);
        sums.meanIou += iou;
        for (int limit = 0; double& share : sums.success)
            share += iou > limit++ * Scores::iouStep ? 1 : 0;
        for (int limitPx = 0; double& share : sums.precisions)
            share += distancePx <= limitPx++ ? 1 : 0;
        for (int limit = 0; limit < normLimits; ++limit)
            sums.normPrecision += distanceSides <= limit * 0.01 ? 1 : 0;
    });
    const double frames = std::max(1, sums.frames);
    for (const std::span<double> curve : {std::span<double>(sums.success), std::span<double>(sums.precisions)})
        for (double& share : curve)
            share /= frames;
    sums.meanIou /= frames;
    sums.normPrecision /= frames * normLimits;
    return sums;
}

Scores meanOf(std::span<const Scores> scores)
{
    Scores mean;
    for (const Scores& one : scores)
        add(mean, one, 1 / static_cast<double>(scores.size()));
    return mean;
}

Pairing pairById(const Project& result, const Project& truth)
{
    if (result.tracks.size() == 1 && truth.tracks.size() == 1)
        return {{truth.tracks.begin()->first, result.tracks.begin()->first}};
    Pairing pairing;
    for (const auto& entry : truth.tracks)
        if (result.tracks.contains(entry.first))
            pairing[entry.first] = entry.first;
    return pairing;
}

Pairing pairByIdOrOverlap(const Project& result, const Project& truth)
{
    struct Life {
        const Track* track;
        int first;
        int last;
    };
    std::vector<Life> lives;
    lives.reserve(result.tracks.size());
    for (const auto& [id, track] : result.tracks)
        lives.push_back({track.get(), track->firstFrame(), track->lastFrame()});
    std::vector<Candidate> candidates;
    for (const auto& [id, track] : truth.tracks) {
        const Life known{track.get(), track->firstFrame(), track->lastFrame()};
        for (const Life& found : lives) {
            const int first = std::max(known.first, found.first);
            const int last = std::min(known.last, found.last);
            // The same id settles a near thing, but not one that is only there by chance.
            if (const double total = first <= last ? totalOverlap(*found.track, *track, first, last) : 0; total > 0)
                candidates.push_back({id, found.track->id, total * (id == found.track->id ? 2 : 1)});
        }
    }
    Pairing pairing;
    std::set<int> taken;
    for (const Candidate& pair : bestPairs(candidates))
        taken.insert(pairing[pair.left] = pair.right);
    for (const auto& [known, found] : pairById(result, truth))
        if (!taken.contains(found))
            pairing.try_emplace(known, found);
    return pairing;
}

Scores score(const Project& result, const Project& truth, const Pairing& pairing)
{
    std::vector<Scores> each;
    each.reserve(truth.tracks.size());
    for (const auto& [id, track] : truth.tracks) {
        const auto pair = pairing.find(id);
        each.push_back(score(pair == pairing.end() ? nullptr : result.track(pair->second).get(), *track));
    }
    return meanOf(each);
}

} // namespace goshawk
