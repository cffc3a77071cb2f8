#include "app/commands.h"
#include "app/terminal.h"
#include "engine/video/frame_export.h"

#include <numeric>

namespace goshawk::app {

void runFrames(const FramesArguments& arguments)
{
    const auto video = openInterruptibly(arguments.video);
    std::vector<int> frames = arguments.selection;
    if (frames.empty()) {
        frames.resize(static_cast<size_t>(video->info().frames()));
        std::iota(frames.begin(), frames.end(), 0);
    }
    {
        ProgressBar bar;
        exportFrames(*video, std::move(frames), arguments.folder, bar.callback());
    }
    tellAll(video->damageNotes());
}

} // namespace goshawk::app
