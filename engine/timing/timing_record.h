#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>

namespace goshawk {

/// Both parts are string literals.
struct StageName {
    const char* group = "";
    const char* stage = "";

    std::string text() const { return *group != 0 ? std::string(group) + "." + stage : stage; }
};

/// One kernel on the GPU, one stage on the CPU, or the decoding or upload of one frame.
struct TimingRecord {
    /// -1 for work that belongs to no step.
    std::int64_t step = -1;
    /// The lowest in the step.
    int frame = 0;
    int runs = 0;
    StageName name;
    bool onGpu = false;
    /// Records of one thread or stream never overlap.
    int thread = 0;
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
};

/// Takes records from any thread.
class TimingSink {
public:
    virtual ~TimingSink() = default;
    virtual void record(std::span<const TimingRecord> records) = 0;
    /// How long the tracker waited for the frames of a round, and how long it then worked.
    virtual void recordRound(std::int64_t /*waitedNs*/, std::int64_t /*workedNs*/) {}
};

/// The clock of all records.
inline std::int64_t nowNs()
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace goshawk
