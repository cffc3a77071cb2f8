#include "app/subcommands.h"

#include "app/shared_options.h"
#include "app/terminal.h"

#include <CLI/CLI.hpp>

namespace goshawk::app {
namespace {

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
    addRotated(command, arguments.rotated);
    command.add_option("--direction", arguments.direction, "From the given boxes; forward is the default")
        ->check(CLI::IsMember({"forward", "backward", "both"}))
        ->type_name("");
    command.add_option("--frames", arguments.frames, "Only frames A to B-1; either may be left out")->type_name("A:B");
    addTimings(command, arguments.timings);
    addTrackerOptions(command, arguments.tracker);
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
    addJson(command, arguments.json);
    CLI::Option* dataset = command
                               .add_option("--dataset", arguments.dataset,
                                           "A folder of sequences, to be tracked from their first true boxes")
                               ->type_name("DIR")
                               ->excludes(result);
    const size_t forScoring = command.get_options().size();
    addRotated(command, arguments.rotated);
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

void addInfo(CLI::App& app)
{
    const auto [command, arguments] = addCommand(app, "info", "Print a video's frame count, size and rate", runInfo);
    addVideo(command, arguments.video);
    addJson(command, arguments.json);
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
    addJson(command, arguments.json);
    addDeviceOptions(command, arguments.tracker);
}

void addTrax(CLI::App& app)
{
    const auto [command, arguments] =
        addCommand(app, "trax", "Serve the VOT toolkit over standard input and output", runTrax);
    command.add_flag("--rotated", arguments.rotated, "Answer with polygons that turn with their targets");
    addTrackerOptions(command, arguments.tracker);
}

} // namespace

void addSubcommands(CLI::App& app)
{
    for (const auto add :
         {addTrack, addConvert, addEval, addFrames, addRender, addInfo, addSettings, addBench, addTrax})
        add(app);
}

} // namespace goshawk::app
