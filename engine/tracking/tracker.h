#pragma once

#include "engine/core/box.h"
#include "engine/tracking/frame.h"

#include <vector>

namespace goshawk {

/// A box that is known to be true, and the frame that it is in.
struct Sighting {
    const Frame* frame = nullptr;
    Box box;
};

/// How a run begins.
struct Seed {
    int run = 0;
    Sighting first;
    bool rotated = false;
    /// Where the run is headed, if that is known: it then starts with both looks, and grows towards this size.
    Sighting goal = {};
    /// In place of the tracker's own.
    std::optional<Tuning> tuning = {};
};

struct RunFrame {
    int run = 0;
    const Frame* frame = nullptr;
};

struct Estimate {
    Box box;
    /// From 0 to 1.
    float confidence = 0;
    /// The box is then only a best guess.
    bool lost = false;
    /// The target was seen too poorly to learn from.
    bool weak = false;

    bool operator==(const Estimate&) const = default;
};

/// Why a step came out as it did. Maps are `side` × `side`, and cover their window with its centre in the middle.
struct Inspection {
    Estimate estimate;
    int side = 0;
    int scales = 1;
    int angles = 1;
    /// One map for each hypothesis, with scale running fastest.
    std::vector<std::vector<float>> responses;
    int winner = 0;
    /// The winner's.
    Box window;
    Point peakCells;
    float peakHeight = 0;
    /// Of the masked filter only.
    std::vector<float> colourMap;
    std::vector<float> mask;
};

/// A fixed pool of independent runs, each following one target through frames of its own. For one thread at a time.
class Tracker {
public:
    /// A run's whole state, which restore() can put into any run of a tracker of the same shape.
    using Checkpoint = std::vector<std::byte>;

    Tracker(Device& device, const Settings& settings, int runs, Transforms transforms = Transforms::Fused);

    /// Throws an Error for an invalid box. One outside the picture is soon lost.
    void start(std::span<const Seed> seeds);
    /// Advances each run by the frame paired with it. A run may stand several times, and then takes its frames in
    /// that order; the device is waited for once, unless a target is lost on the way. Valid until the next call.
    std::span<const Estimate> step(std::span<const RunFrame> work);
    /// Takes one step, and keeps what it saw.
    Inspection inspect(RunFrame work);

    Checkpoint save(int run) const;
    void restore(int run, const Checkpoint& checkpoint);

    void recordTimings(TimingSink* sink) { m_backend->timings = sink; }
    Backend& backend() { return *m_backend; }

private:
    /// What the host knows of a run.
    struct Progress {
        bool started = false;
        int steps = 0;
        int searchRounds = 0;
        bool searches = false;
        int stepsQueued = 0;
        Tuning tuning = {};
    };

    Progress& progressOf(int run);
    void queueStep(RunFrame work, size_t estimate, int mostRounds);
    void execute();

    std::unique_ptr<Backend> m_backend;
    Tuning m_tuning;
    std::vector<Progress> m_progress;
    // Kept between calls, so that a step allocates nothing.
    std::vector<std::pair<Task, size_t>> m_queue; ///< each with the estimate that it serves
    std::vector<Task> m_tasks;
    std::vector<Outcome> m_outcomes;
    std::vector<Estimate> m_estimates;
    std::vector<bool> m_isEstimated;
};

} // namespace goshawk
