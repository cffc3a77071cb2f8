#include "app/commands.h"
#include "app/manual_page.h"
#include "app/terminal.h"
#include "engine/core/versions.h"

#include <CLI/CLI.hpp>

namespace goshawk::app {
namespace {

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

/// Adds a subcommand that calls `run` with arguments of its own, and returns both.
template <class Arguments>
std::pair<CLI::App&, Arguments&> addCommand(CLI::App& app, const char* name, const char* help,
                                            void (*run)(const Arguments&))
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand(name, help)->callback([=] {
        catchInterrupts();
        run(*arguments);
    });
    return {*command, *arguments};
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

void addConvert(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "convert", "Turn annotations into another format, or a dataset", runConvert);
    command.add_option("inputs", arguments.inputs, "Annotation files, folders or projects")->required()->type_name("");
    addInputOptions(command, arguments.inputFormat, arguments.origin);
    command.add_option("--video", arguments.video, "The video, for its size, times and pictures")->type_name("VIDEO");
    addLabels(command, arguments.labels);
    addOutputOptions(command, arguments.output);
}

void addRender(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "render", "Write a video with boxes, labels and trails", runRender);
    addVideo(command, arguments.video);
    command.add_option("--tracks", arguments.tracks, "The annotations to draw")->required()->type_name("FILE");
    addInputOptions(command, arguments.inputFormat, arguments.origin);
    command.add_option("-o,--output", arguments.output, "A name that ends in .mp4, .mov or .mkv")
        ->required()
        ->type_name("OUT");
}

void addTrax(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "trax", "Serve the VOT toolkit over standard input and output", runTrax);
    command.add_flag("--rotated", arguments.rotated, "Answer with polygons that turn with their targets");
    addTrackerOptions(command, arguments.tracker);
}

void addTrack(CLI::App& app)
{
    const auto [command, arguments] = addCommand(app, "track", "Follow targets, or fill between keyframes", runTrack);
    addVideo(command, arguments.video);
    command.add_option("--box", arguments.boxes, "A target, in the first frame unless @FRAME says otherwise")
        ->type_name("X,Y,W,H[,ANGLE][@FRAME]")
        ->allow_extra_args(false);
    command.add_option("--keyframes", arguments.keyframes, "Boxes to fill between, and to go on from")
        ->type_name("FILE");
    addInputOptions(command, arguments.inputFormat, arguments.origin);
    addLabels(command, arguments.labels);
    addOutputOptions(command, arguments.output);
    command.add_flag("--rotated", arguments.rotated, "Let the boxes turn with their targets");
    command.add_option("--direction", arguments.direction, "From the given boxes; forward is the default")
        ->check(CLI::IsMember({"forward", "backward", "both"}))
        ->type_name("");
    command.add_option("--frames", arguments.frames, "Only frames A to B-1; either may be left out")->type_name("A:B");
    addTimings(command, arguments.timings);
    addTrackerOptions(command, arguments.tracker);
}

void addEval(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "eval", "Score a result against ground truth, or track and score a benchmark", runEval);
    CLI::Option* result = command.add_option("result", arguments.result, "The boxes to score")->type_name("");
    command.add_option("truth", arguments.truth, "The true boxes")->type_name("");
    addInputOptions(command, arguments.truthFormat, arguments.origin);
    command.add_option("--pair", arguments.pairing, "How tracks find their true ones; id is the default")
        ->check(CLI::IsMember({"id", "overlap"}))
        ->type_name("");
    command.add_flag("--json", arguments.json, "Print one JSON object");
    CLI::Option* dataset = command
                               .add_option("--dataset", arguments.dataset,
                                           "A folder of sequences, to be tracked from their first true boxes")
                               ->type_name("DIR")
                               ->excludes(result);
    const size_t forScoring = command.get_options().size();
    command.add_flag("--rotated", arguments.rotated, "Let the boxes turn with their targets");
    addTimings(command, arguments.timings);
    addTrackerOptions(command, arguments.tracker);
    for (const std::vector<CLI::Option*> options = command.get_options();
         CLI::Option * option : std::span(options).subspan(forScoring))
        option->needs(dataset)->group("With --dataset");
}

void addFrames(CLI::App& app)
{
    const auto [command, arguments] = addCommand(app, "frames", "Write frames as DIR/frame_000005.png", runFrames);
    addVideo(command, arguments.video);
    command.add_option("--select", arguments.selection, "Frame numbers; all by default")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("5,90,3");
    command.add_option("-o,--output", arguments.folder, "The folder, which is made if need be")
        ->required()
        ->type_name("DIR");
}

void addInfo(CLI::App& app)
{
    const auto [command, arguments] = addCommand(app, "info", "Print a video's frame count, size and rate", runInfo);
    addVideo(command, arguments.video);
    command.add_flag("--json", arguments.json, "Print one JSON object");
}

void addSettings(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "settings", "Print a preset's settings as a file for --settings", runSettings);
    addSettingsOptions(command, arguments);
}

void addBench(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "bench", "Measure this machine's speed on a generated clip", runBench);
    command.add_flag("--json", arguments.json, "Print one JSON object");
    addDeviceOptions(command, arguments.tracker);
}

int run(int argc, char** argv)
{
    CLI::App app("Tracks objects in recorded video. Without a subcommand, opens the window.", "goshawk");
    app.set_version_flag("--version", std::string("goshawk ") + goshawkVersion());
    app.add_flag_callback("--man", [&] { throw CLI::CallForVersion(manualPage(app), 0); })->group("");
    app.get_formatter()->column_width(34);
    app.require_subcommand(0, 1);
    WindowArguments window;
    CLI::Option* path =
        app.add_option("path", window.path, "A video, a folder of images or a project to open")->type_name("");
    app.add_flag("--demo", window.demo, "Open a generated scene")->excludes(path);
    addLabels(app, window.labels);
    addTrackerOptions(app, window.tracker);
    for (const auto add :
         {addTrack, addConvert, addEval, addFrames, addRender, addInfo, addSettings, addBench, addTrax})
        add(app);
    app.parse_complete_callback([&] {
        // They would be the window's, and so have no effect.
        if (!app.get_subcommands().empty() && !app.parse_order().empty())
            throw UsageError("the subcommand must come before all other arguments");
    });
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    return app.get_subcommands().empty() ? runWindow(window, argv[0]) : 0;
}

} // namespace
} // namespace goshawk::app

int main(int argc, char** argv)
{
    using namespace goshawk::app;
    try {
        return run(argc, argv);
    } catch (const UsageError& error) {
        tell(std::string(error.what()) + " (see --help)");
        return 2;
    } catch (const Interrupted& interrupt) {
        tell("stopped before the end; no unfinished file was left");
        return interrupt.exitCode;
    } catch (const std::bad_alloc&) {
        tell("out of memory");
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return 1;
}
