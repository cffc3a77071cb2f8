#include "app/shared_options.h"

#include "engine/core/limits.h"

#include <CLI/CLI.hpp>

namespace goshawk::app {
namespace {

void addMotionOptions(CLI::App& command, MotionArguments& arguments)
{
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
        constexpr const char* group = "Motion columns in a CSV; each of these adds them";
        if constexpr (std::is_same_v<decltype(value), bool&>)
            command.add_flag(name, value, help)->group(group);
        else
            command.add_option(name, value, help)->type_name(type)->group(group);
    };
    add("--motion", arguments.addsColumns, "", "Position, speed, acceleration, distance, size and angle");
    add("--calibrate", arguments.calibration, "POINTS=SIZE",
        "A line, X1,Y1,X2,Y2=1.5m; or a rectangle's four corners and =2x1m");
    add("--zero", arguments.origin, "X,Y", "The origin; by default the calibration's first point");
    add("--y-up", arguments.yPointsUp, "", "Let y grow upward");
    add("--at-bottom", arguments.isAtBottom, "", "Measure at the middle of a box's bottom, not at its centre");
    add("--fps", arguments.framesPerSecond, "RATE", "The real frame rate, in place of the video's times");
    add("--smooth", arguments.smoothingSeconds, "SECONDS", "The stretch that each value is fitted to; 0.4 by default");
}

} // namespace

void addSettingsOptions(CLI::App& command, TrackerArguments& arguments)
{
    command.add_option("--preset", arguments.preset, "accurate (the default), fast or kcf")->type_name("NAME");
    command.add_option("--settings", arguments.settingsFile, "A file with one NAME=VALUE a line")->type_name("FILE");
    command.add_option("--set", arguments.assignments, "Change one setting; `goshawk settings` lists them")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void addDeviceOptions(CLI::App& command, TrackerArguments& arguments)
{
    command.add_option("--device", arguments.device, "auto (the default), cpu, cuda or cuda:N")->type_name("DEVICE");
    command.add_option("--threads", arguments.threads, "Most threads that compute at once, decoders included")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    command.add_option("--cache", arguments.cacheBytes, "Memory for decoded frames, such as 500MB or 4GB")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->type_name("SIZE");
    command.add_option("--decode-on", arguments.decodeOn, "auto (the default), cpu, or gpu wherever NVDEC can")
        ->check(CLI::IsMember({"auto", "cpu", "gpu"}).description(""))
        ->type_name("WHERE");
    command.add_option("--decoders", arguments.decoders, "Most decoders that work side by side")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
}

void addTrackerOptions(CLI::App& command, TrackerArguments& arguments)
{
    addSettingsOptions(command, arguments);
    addDeviceOptions(command, arguments);
}

void addVideo(CLI::App& command, std::string& path)
{
    command.add_option("video", path, "A video file or a folder of images")->required()->type_name("");
}

void addLabels(CLI::App& command, std::string& path)
{
    command.add_option("--labels", path, "Labels and attributes in their order: JSON, or one label a line")
        ->type_name("FILE");
}

void addTimings(CLI::App& command, std::string& path)
{
    command.add_option("--timings", path, "Log each stage of each step, as .csv or as a Chrome trace (.json)")
        ->type_name("FILE");
}

void addInputOptions(CLI::App& command, std::string& format, float& origin)
{
    command.add_option("--from", format, "The input's format, if its content does not say")->type_name("FORMAT");
    command.add_option("--origin", origin, "1 if the foreign file counts pixels from 1")
        ->check(CLI::IsMember({0.0F, 1.0F}).description(""))
        ->type_name("0|1");
}

void addOutputOptions(CLI::App& command, OutputArguments& arguments)
{
    std::string names;
    for (const Format& format : formats())
        names += " " + std::string(format.name);
    command.add_option("-o,--output", arguments.path, "The result; - is standard output")->required()->type_name("OUT");
    command.add_option("--to", arguments.format, "Its format, if its name does not say:" + names)->type_name("FORMAT");
    command.add_flag("--overwrite", arguments.options.overwrite, "Let it replace a project that holds keyframes");

    addMotionOptions(command, arguments.motion);

    DatasetOptions& dataset = arguments.options.dataset;
    constexpr const char* group = "For yolo and yolo-obb";
    command.add_option("--every", dataset.everyNthFrame, "Take only every n-th frame")
        ->check(CLI::Range(1, mostFrames).description(""))
        ->type_name("N")
        ->group(group);
    command.add_flag("--reviewed", dataset.reviewedOnly, "Take only frames in which every box is reviewed")
        ->group(group);
    command.add_option("--val", dataset.validationShare, "The share for validation; 0.2 by default")
        ->check(CLI::Range(0.0, 0.99).description(""))
        ->type_name("SHARE")
        ->group(group);
    const auto setSplit = [&dataset](const std::string& name) {
        dataset.split = name == "video" ? DatasetOptions::Split::ByVideo : DatasetOptions::Split::ByTime;
    };
    command
        .add_option_function<std::string>("--split", setSplit,
                                          "The last videos (the default with several), or the end of each")
        ->check(CLI::IsMember({"video", "time"}))
        ->type_name("")
        ->group(group);
}

void addJson(CLI::App& command, bool& json)
{
    command.add_flag("--json", json, "Print one JSON object");
}

void addRotated(CLI::App& command, bool& rotated)
{
    command.add_flag("--rotated", rotated, "Let the boxes turn with their targets");
}

} // namespace goshawk::app
