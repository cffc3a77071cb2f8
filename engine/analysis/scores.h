#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

/// One target against its ground truth, as the OTB, GOT-10k and LaSOT toolkits score it; or the mean of several.
struct Scores {
    static constexpr double iouStep = 0.05;

    /// The frames with a true box; one without a result counts as a miss.
    int frames = 0;
    /// The share of frames whose IoU is above each of 0, 0.05, … 1.
    std::array<double, 21> success = {};
    /// The share of frames whose centre is within each of 0, 1, … 50 px.
    std::array<double, 51> precisions = {};
    /// The same with the distance in sides of the true box, averaged over the limits 0, 0.01, … 0.5.
    double normPrecision = 0;
    double meanIou = 0;

    double auc() const;
    double precision() const { return precisions[20]; }
};

/// Zero where there is no result. The guess on a lost frame counts as one.
double overlapWith(const std::optional<Sample>& found, const Box& truth);

/// `result` may be null.
Scores score(const Track* result, const Track& truth);
/// Each weighs the same.
Scores meanOf(std::span<const Scores> scores);

/// For true tracks, the id of their result.
using Pairing = std::map<int, int>;
/// One track is paired with one whatever their ids.
Pairing pairById(const Project& result, const Project& truth);
/// So that they overlap most, where the overlap of two with the same id counts double; what is left, by id.
Pairing pairByIdOrOverlap(const Project& result, const Project& truth);

/// The mean over all the true tracks.
Scores score(const Project& result, const Project& truth, const Pairing& pairing);

} // namespace goshawk
