#pragma once

#include "engine/annotation/span_filler.h"

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace goshawk::app {

/// One line on standard error.
void tell(std::string_view message);
void tellAll(const std::vector<std::string>& messages);
/// To standard output; throws an Error if that fails.
void printResult(std::string_view text);

struct Interrupted {
    int exitCode = 0;
};

/// From here on, Ctrl-C and SIGTERM ask the work to stop. A second one ends the program at once.
void catchInterrupts();
void throwIfInterrupted();
/// A ProgressCallback that shows nothing, and only lets Ctrl-C stop the work.
void heedInterrupts(std::int64_t done, std::int64_t total);

/// openVideo(), which Ctrl-C can stop.
std::shared_ptr<const Video> openInterruptibly(const std::filesystem::path& path);

/// Draws on standard error if that is a terminal, and leaves no trace.
class ProgressBar {
public:
    ProgressBar() = default;
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Throws Interrupted if the user has asked to stop.
    void show(std::int64_t framesDone, std::int64_t frames);
    /// Also tells of any setback.
    void show(const FillProgress& progress);
    ProgressCallback callback()
    {
        return [this](std::int64_t done, std::int64_t total) { show(done, total); };
    }
    double elapsedSeconds() const;

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    double m_shownAtSeconds = 0;
};

} // namespace goshawk::app
