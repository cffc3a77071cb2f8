// An annotator who always adds the true box where G points, against one who spaces as many keyframes evenly.

#include "engine/annotation/doubt.h"
#include "tests/bench/truth.h"

#include <set>

using namespace goshawk;

namespace {

constexpr std::array framesPerKeyframe{100, 50, 25};

/// One engine for all of a clip's edits, as in the window.
class Annotator {
public:
    explicit Annotator(const std::filesystem::path& clip)
        : m_engine(openVideo(clip), {.cache = {.keepsUsedFrames = true}})
    {
    }

    Track filled(const Track& track)
    {
        m_project.put(track);
        for (m_filler.followAll(); !m_filler.isIdle();) {
            const EngineReport report = m_engine.takeReport(std::chrono::seconds(1));
            if (!report.failure.empty())
                throw Error(report.failure);
            m_filler.apply(report.updates);
        }
        return *m_project.track(track.id);
    }

private:
    Project m_project;
    TrackingThread m_engine;
    SpanFiller m_filler{m_project, m_engine};
};

void measure(const bench::Arguments& arguments)
{
    std::array<std::vector<double>, framesPerKeyframe.size()> guided;
    std::array<std::vector<double>, framesPerKeyframe.size()> even;
    std::map<int, std::vector<double>> interpolated{{4, {}}, {5, {}}, {6, {}}, {50, {}}, {100, {}}};
    for (std::filesystem::path clip :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator(arguments[0]), {})) {
        if (clip.extension() != ".mp4")
            continue;
        Annotator annotator(clip);
        const std::vector<Anchor> boxes = bench::trueBoxes(*bench::readTruth(clip.replace_extension(".txt")).track(1));
        const auto count = static_cast<int>(boxes.size());
        for (auto& [spacing, overlaps] : interpolated) // as a stale span reads
            overlaps.push_back(bench::mean(bench::overlapsOf(bench::evenlyKeyed(1, boxes, spacing), boxes)));
        Track track = annotator.filled(bench::evenlyKeyed(1, boxes, count));
        for (size_t budget = 0; budget < framesPerKeyframe.size(); ++budget) {
            const int spans = divideUp(count, framesPerKeyframe[budget]);
            for (int keys = track.keyCount(); keys <= spans; ++keys) {
                const int advised = mostDoubtful(track).value_or(Advice{}).frame;
                // Where the target is not in view, the nearest frame in which it is.
                const Anchor key = std::ranges::min(boxes, {}, [&](const Anchor& box) {
                    return track.keyAt(box.frame) ? INT_MAX : std::abs(box.frame - advised);
                });
                setKeyframe(track, key.frame, key.box);
                track = annotator.filled(track);
            }
            guided[budget].push_back(bench::mean(bench::overlapsOf(track, boxes)));
            even[budget].push_back(bench::mean(
                bench::overlapsOf(annotator.filled(bench::evenlyKeyed(2, boxes, (count - 1.0) / spans)), boxes)));
        }
    }
    if (guided.front().empty())
        throw Error(arguments[0], "holds no .mp4 files");
    fmt::print("{:>20}{:>16}{:>16}\n", "frames a keyframe", "IoU, by G", "IoU, evenly");
    for (size_t budget = 0; budget < framesPerKeyframe.size(); ++budget)
        fmt::print("{:20}{:16.4f}{:16.4f}\n", framesPerKeyframe[budget], bench::mean(guided[budget]),
                   bench::mean(even[budget]));
    for (const auto& [spacing, overlaps] : interpolated)
        fmt::print("interpolated, with a keyframe every {} frames: {:.4f}\n", spacing, bench::mean(overlaps));
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 1, "FOLDER (of NAME.mp4 with NAME.txt)", measure);
}
