#include "app/commands.h"
#include "app/terminal.h"
#include "engine/core/output_file.h"
#include "ui/canvas/track_render.h"

#include <QGuiApplication>

namespace goshawk::app {

void runRender(const RenderArguments& arguments)
{
    requireDifferentFiles(arguments.output, arguments.tracks);
    requireReplaceable(arguments.output);
    const auto video = openInterruptibly(arguments.video);
    Notes notes;
    const Project project = readAnnotations(arguments.tracks, {.origin = arguments.origin, .video = &video->info()},
                                            notes, arguments.inputFormat)
                                .project;
    tellAll(notes);

    // Qt draws the text, and needs no display for that.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false");
    std::string name = "goshawk";
    std::array argv{name.data()};
    int argc = 1;
    const QGuiApplication application(argc, argv.data());
    {
        ProgressBar bar;
        ui::renderTracks(*video, project, arguments.output, bar.callback());
    }
    tellAll(video->damageNotes());
}

} // namespace goshawk::app
