#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

/// One target against its ground truth, as the OTB, GOT-10k and LaSOT toolkits score it.
struct Scores {
    /// The frames with a true box; one without a result counts as a miss.
    int frames = 0;
    /// The mean share of frames whose IoU is above each of 0, 0.05, … 1.
    double auc = 0;
    /// The share of frames whose centre is within 20 px.
    double precision = 0;
    /// The same with the distance in sides of the true box, averaged over the limits 0, 0.01, … 0.5.
    double normPrecision = 0;
    double meanIou = 0;
};

/// The guess on a lost frame counts as a result. `result` may be null.
Scores score(const Track* result, const Track& truth);

/// The mean over the true tracks, each against the result's track of its id. One track is paired with one whatever
/// their ids.
Scores score(const Project& result, const Project& truth);

} // namespace goshawk
