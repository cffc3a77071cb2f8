#pragma once

// The subcommands and their arguments as typed. Each throws an Error for bad input, or a UsageError.

#include "engine/core/error.h"
#include "engine/formats/format.h"

#include <string>
#include <vector>

namespace goshawk::app {

class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs `action`, and takes any Error from it for a mistake in the arguments.
template <class Action>
decltype(auto) asUsage(Action action)
{
    try {
        return action();
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

struct TrackerArguments {
    std::string preset;
    std::string settingsFile;
    std::vector<std::string> assignments;
    std::string device;
    int threads = 0;
    size_t cacheBytes = 0;
    std::string decodeOn = "auto";
    int decoders = 0;
};

/// Each that is given replaces that part of a project's own measurement.
struct MotionArguments {
    bool addsColumns = false;
    std::string calibration;
    std::string origin;
    bool yPointsUp = false;
    bool isAtBottom = false;
    std::optional<double> framesPerSecond;
    std::optional<double> smoothingSeconds;
};

struct OutputArguments {
    std::string path;
    std::string format;
    WriteOptions options;
    MotionArguments motion;
};

struct TrackArguments {
    std::string video;
    std::vector<std::string> boxes;
    std::string keyframes;
    std::string inputFormat;
    std::string labels;
    float origin = 0;
    OutputArguments output;
    bool rotated = false;
    std::string direction = "forward";
    std::string frames;
    std::string timings;
    TrackerArguments tracker;
};
void runTrack(const TrackArguments& arguments);

struct InfoArguments {
    std::string video;
    bool json = false;
};
void runInfo(const InfoArguments& arguments);

struct FramesArguments {
    std::string video;
    std::vector<int> selection;
    std::string folder;
};
void runFrames(const FramesArguments& arguments);

struct EvalArguments {
    std::string result;
    std::string truth;
    std::string truthFormat;
    float origin = 0;
    bool json = false;
    std::string pairing = "id";
    std::string dataset;
    bool rotated = false;
    std::string timings;
    TrackerArguments tracker;
};
void runEval(const EvalArguments& arguments);

struct ConvertArguments {
    std::vector<std::string> inputs;
    std::string inputFormat;
    std::string video;
    std::string labels;
    float origin = 0;
    OutputArguments output;
};
void runConvert(const ConvertArguments& arguments);

struct RenderArguments {
    std::string video;
    std::string tracks;
    std::string inputFormat;
    float origin = 0;
    std::string output;
};
void runRender(const RenderArguments& arguments);

struct BenchArguments {
    bool json = false;
    TrackerArguments tracker;
};
void runBench(const BenchArguments& arguments);

struct TraxArguments {
    bool rotated = false;
    TrackerArguments tracker;
};
void runTrax(const TraxArguments& arguments);

void runSettings(const TrackerArguments& arguments);

struct WindowArguments {
    std::string path;
    bool demo = false;
    std::string labels;
    TrackerArguments tracker;
};
/// Returns the exit code.
int runWindow(const WindowArguments& arguments, char* programName);

} // namespace goshawk::app
