#include "app/commands.h"
#include "app/manual_page.h"
#include "app/shared_options.h"
#include "app/subcommands.h"
#include "app/terminal.h"
#include "engine/core/versions.h"

#include <CLI/CLI.hpp>

namespace goshawk::app {
namespace {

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
    addSubcommands(app);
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
