#include "engine/video/frame_export.h"

#include "engine/core/output_file.h"
#include "engine/core/worker_pool.h"

#include <fmt/format.h>

namespace goshawk {

void encodeFrames(const Video& video, std::span<const int> frames, std::string (Picture::*encode)() const,
                  const std::function<void(int, const std::string&)>& take)
{
    CpuBudget budget;
    WorkerPool pool(budget);
    const CpuBudget::Permit permit(budget, CpuBudget::Work::Tracking);
    const auto reader = video.makeReader(std::min(budget.threads(), 8));
    while (!frames.empty()) {
        const std::span batch = frames.first(std::min(frames.size(), 2 * static_cast<size_t>(budget.threads())));
        std::vector<Picture> pictures;
        for (const int frame : batch)
            pictures.push_back(reader->read(frame));
        std::vector<std::string> files(batch.size());
        pool.forEach(static_cast<int>(batch.size()), [&](int index, int /*worker*/) {
            files[static_cast<size_t>(index)] = (pictures[static_cast<size_t>(index)].*encode)();
        });
        for (size_t index = 0; index < batch.size(); ++index)
            take(batch[index], files[index]);
        frames = frames.subspan(batch.size());
    }
}

void exportFrames(const Video& video, std::vector<int> frames, const std::filesystem::path& folder,
                  const ProgressCallback& progress)
{
    std::ranges::sort(frames);
    frames.erase(std::ranges::unique(frames).begin(), frames.end());
    for (const int frame : frames)
        video.info().requireFrame(frame);
    requireDifferentFiles(folder, video.info().path);
    OutputSet files;
    files.allowFolders();
    std::int64_t done = 0;
    encodeFrames(video, frames, &Picture::toPng, [&](int frame, const std::string& bytes) {
        files.add(folder / fmt::format("frame_{:06}.png", frame)).write(bytes);
        progress(++done, std::ssize(frames));
    });
    files.commit();
}

} // namespace goshawk
