#pragma once

// Tracking and scoring a whole benchmark.

#include "engine/analysis/crowd_scores.h"
#include "engine/analysis/scores.h"
#include "engine/annotation/span_filler.h"
#include "engine/formats/format.h"

namespace goshawk {

struct Sequence {
    /// Its path within the benchmark, without an extension.
    std::string name;
    std::filesystem::path video;
    /// Empty if it has none.
    std::filesystem::path truth;
};

/// In natural order: the sequence folders of OTB, VOT, LaSOT, GOT-10k and MOT at any depth, and videos or image folders
/// with an annotation file of the same name beside them.
std::vector<Sequence> findSequences(const std::filesystem::path& folder);

struct SequenceResult {
    std::string name;
    /// Why there are no scores.
    std::string failure = {};
    int tracks = 0;
    Scores scores = {};
    CrowdScores crowd = {};
};

struct BenchmarkOptions {
    Settings settings = {};
    bool rotated = false;
    /// Of the ground truth, as readAnnotations() takes them.
    float origin = 0;
    std::string format = {};
    EngineOptions engine = {};
};

/// Follows each true track from its first box. The runs of all sequences share one engine, and so its batches.
std::vector<SequenceResult> runBenchmark(std::span<const Sequence> sequences, const BenchmarkOptions& options,
                                         Notes& notes, const std::function<void(const FillProgress&)>& onProgress);

} // namespace goshawk
