#pragma once

#include <span>
#include <vector>

namespace goshawk {

/// Two things that may be paired, each by any number that names it among its own kind.
struct Candidate {
    int left = 0;
    int right = 0;
    /// Above zero.
    double worth = 0;
};

/// The candidates with the greatest total worth in which nothing stands twice.
std::vector<Candidate> bestPairs(std::span<const Candidate> candidates);

} // namespace goshawk
