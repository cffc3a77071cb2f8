#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

/// Many targets against their ground truth, whatever their ids: CLEAR (Bernardin and Stiefelhagen, 2008) and IDF1
/// (Ristani et al., 2016). Two boxes can match from an IoU of 0.5.
struct CrowdScores {
    std::int64_t trueBoxes = 0;
    std::int64_t foundBoxes = 0;
    std::int64_t matches = 0;
    std::int64_t idSwitches = 0;
    /// The matches if each true track may have only one id.
    std::int64_t idMatches = 0;

    std::int64_t misses() const { return trueBoxes - matches; }
    std::int64_t falsePositives() const { return foundBoxes - matches; }
    double mota() const;
    double idf1() const;
};

/// Lost boxes count as absent, and so do true ones that are marked as `ignored`.
CrowdScores scoreCrowd(const Project& result, const Project& truth);

} // namespace goshawk
