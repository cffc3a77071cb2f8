#include "engine/core/error.h"
#include "engine/formats/codecs.h"
#include "engine/formats/json.h"
#include "engine/formats/text_writer.h"
#include "engine/storage/project_file.h"
#include "engine/video/frame_export.h"

namespace goshawk {
namespace {

namespace fs = std::filesystem;

/// To a detector, a picture without a label says "nothing here". So only frames that are whole go into a dataset.
enum class Verdict : std::uint8_t { Unannotated, Whole, Unreviewed, Incomplete };

std::vector<Verdict> verdictsOf(const Project& project, int frames, bool reviewedOnly)
{
    std::vector<Verdict> verdicts(static_cast<size_t>(frames));
    const auto raise = [&](int frame, Verdict verdict) {
        verdicts[static_cast<size_t>(frame)] = std::max(verdicts[static_cast<size_t>(frame)], verdict);
    };
    for (const auto& entry : project.tracks) {
        const Track& track = *entry.second;
        track.forEachSample(0, frames - 1, [&](int frame, const Sample& sample) {
            if (sample.state != BoxState::Outside)
                raise(frame, !sample.isVisible()                        ? Verdict::Incomplete
                             : reviewedOnly && !track.isReviewed(frame) ? Verdict::Unreviewed
                                                                        : Verdict::Whole);
        });
        // An open-ended span that waits for tracking has no boxes yet.
        for (int index = Track::leadSpan; index < track.keyCount(); ++index)
            for (int offset = 1; track.span(index).isStale() && offset <= track.spanLength(index); ++offset)
                raise(track.origin(index).frame + (index == Track::leadSpan ? -offset : offset), Verdict::Incomplete);
    }
    return verdicts;
}

struct Part {
    std::shared_ptr<const Video> video;
    std::vector<int> frames;
    /// The frames from this place in `frames` on are for validation.
    size_t validationStart = 0;
};

class DatasetWriter {
public:
    DatasetWriter(Writing& writing, bool isOriented)
        : m_writing(writing), m_options(writing.options.dataset), m_isOriented(isOriented)
    {
    }

    void write()
    {
        for (const Annotations& source : m_writing.sources)
            m_parts.push_back(choosePart(source));
        if (m_counts[Verdict::Whole] == 0)
            throw Error(m_writing.path, "no frame is fit for a dataset: " + leftOut());
        split();
        m_writing.files.allowFolders();
        const std::vector<std::string> videoNames = distinctVideoNames(m_writing.sources);
        for (size_t index = 0; index < m_parts.size(); ++index)
            writePart(m_parts[index], m_writing.sources[index].project, videoNames[index]);
        // Without a `path`, the folders count from this file, so the dataset can be moved.
        std::string yaml =
            fmt::format("train: images/train\nval: images/{}\nnames:\n", m_validationImages > 0 ? "val" : "train");
        for (int index = 0; const std::string& name : m_names)
            yaml += fmt::format("  {}: {}\n", index++, jsonText(name));
        m_writing.files.add(m_writing.path / "data.yaml").write(yaml);
        m_writing.notes.push_back(fmt::format("{} images for training and {} for validation; left out: {}",
                                              m_done - m_validationImages, m_validationImages, leftOut()));
    }

private:
    std::string leftOut()
    {
        return fmt::format("{} frames that were never annotated, {} with a lost or untracked target",
                           m_counts[Verdict::Unannotated], m_counts[Verdict::Incomplete]) +
               (m_options.reviewedOnly ? fmt::format(", {} not reviewed", m_counts[Verdict::Unreviewed]) : "");
    }

    Part choosePart(const Annotations& source)
    {
        if (source.video.path.empty() && !source.video.isGenerated())
            throw Error("a YOLO dataset holds the pictures too, so it needs the video; add --video");
        Part part{reopenVideo(source.video), {}};
        requireWithin(source.project, part.video->info());
        const std::vector<Verdict> verdicts =
            verdictsOf(source.project, part.video->info().frames(), m_options.reviewedOnly);
        for (size_t frame = 0; frame < verdicts.size(); frame += static_cast<size_t>(m_options.everyNthFrame)) {
            ++m_counts[verdicts[frame]];
            if (verdicts[frame] == Verdict::Whole)
                part.frames.push_back(static_cast<int>(frame));
        }
        part.validationStart = part.frames.size();
        return part;
    }

    /// Never by shuffled frames: neighbours are nearly the same picture, and would flatter the detector.
    void split()
    {
        std::vector<Part*> used;
        for (Part& part : m_parts)
            if (!part.frames.empty())
                used.push_back(&part);
        const auto shareOf = [&](size_t count) {
            const auto wanted =
                static_cast<size_t>(std::lround(static_cast<double>(count) * m_options.validationShare));
            return m_options.validationShare > 0 ? std::min(std::max<size_t>(wanted, 1), count - 1) : 0;
        };
        using enum DatasetOptions::Split;
        if (m_options.split == ByVideo && used.size() < 2)
            throw Error("a split by video needs at least two videos");
        const bool isByVideo = m_options.split != ByTime && used.size() > 1;
        // A video that holds most of the pictures is needed for training.
        std::ranges::stable_partition(used, [&](const Part* part) {
            return std::cmp_greater(2 * part->frames.size(), m_counts[Verdict::Whole]);
        });
        for (size_t index = 0; index < used.size(); ++index) {
            const size_t count = used[index]->frames.size();
            used[index]->validationStart = count - (!isByVideo                                    ? shareOf(count)
                                                    : index + shareOf(used.size()) >= used.size() ? count
                                                                                                  : 0);
            m_validationImages += static_cast<std::int64_t>(count - used[index]->validationStart);
        }
    }

    /// Training drops a whole image for one value outside 0 to 1.
    void writeLabel(TextWriter& out, const VisibleBox& visible, const Geometry& size) const
    {
        std::array<Point, 4> corners = (m_isOriented ? visible.box : visible.box.hull()).corners();
        for (Point& corner : corners)
            corner = {std::clamp((corner.x - m_writing.options.origin) / static_cast<float>(size.width), 0.0F, 1.0F),
                      std::clamp((corner.y - m_writing.options.origin) / static_cast<float>(size.height), 0.0F, 1.0F)};
        const Box hull = hullOf(corners);
        if (!hull.isValid())
            return;
        const std::array<Point, 2> centreAndSize{hull.centre(), {hull.w, hull.h}};
        out.write(classOf(*visible.track, m_names));
        for (const Point point : m_isOriented ? std::span<const Point>(corners) : centreAndSize)
            out.write(' ', Rounded{point.x, 6}, ' ', Rounded{point.y, 6});
        out.write('\n');
    }

    void writePart(const Part& part, const Project& project, const std::string& name)
    {
        const std::vector<VisibleBox> boxes = m_writing.boxesByFrame(project);
        size_t place = 0;
        encodeFrames(*part.video, part.frames, &Picture::toJpeg, [&](int frame, const std::string& bytes) {
            const fs::path stem =
                fs::path(place++ < part.validationStart ? "train" : "val") / fmt::format("{}_{:06}", name, frame);
            m_writing.files.add(m_writing.path / "images" / (stem.string() + ".jpg")).write(bytes);
            TextWriter out(m_writing.files.add(m_writing.path / "labels" / (stem.string() + ".txt")));
            for (const VisibleBox& visible : std::ranges::equal_range(boxes, frame, {}, &VisibleBox::frame))
                writeLabel(out, visible, part.video->info().geometry);
            out.flush();
            if (++m_done; m_writing.options.progress)
                m_writing.options.progress(m_done, m_counts[Verdict::Whole]);
        });
        std::ranges::copy(part.video->damageNotes(), std::back_inserter(m_writing.notes));
    }

    Writing& m_writing;
    const DatasetOptions& m_options;
    const bool m_isOriented;
    const std::vector<std::string> m_names = m_writing.classNames();
    std::vector<Part> m_parts;
    std::map<Verdict, std::int64_t> m_counts;
    std::int64_t m_validationImages = 0;
    std::int64_t m_done = 0;
};

} // namespace

void writeYolo(Writing& writing)
{
    DatasetWriter(writing, false).write();
}

void writeYoloObb(Writing& writing)
{
    DatasetWriter(writing, true).write();
}

} // namespace goshawk
