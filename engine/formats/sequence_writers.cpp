// One target a file and one line a frame: OTB, VOT, LaSOT, GOT-10k and UAV123.

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/text_writer.h"

namespace goshawk {
namespace {

namespace fs = std::filesystem;

struct Dialect {
    const char* absent;
    /// In a sequence folder.
    const char* stem = "groundtruth";
    /// Before the id, where several targets need a file each.
    char idMark = '.';
    bool hasPolygons = false;
    /// The files that go beside the boxes in a folder. With them, several targets need a folder each.
    void (*writeCompanions)(Writing&, const Track&, const fs::path& folder) = nullptr;
    bool isUsuallyFolder = false;
};

/// Calls `writeFrame` for every frame, with null where the target is absent.
template <class WriteFrame>
void writeFrames(Writing& writing, const Track& track, const fs::path& file, WriteFrame writeFrame)
{
    TextWriter out(writing.files.add(file));
    int next = 0;
    const auto skipTo = [&](int frame) {
        for (; next < frame; ++next)
            writeFrame(out, next, nullptr);
    };
    writing.forEachBox(track, [&](const VisibleBox& visible) {
        skipTo(visible.frame);
        writeFrame(out, next++, &visible);
    });
    skipTo(writing.frames());
    out.flush();
}

template <class ValueOf>
void writeFlags(Writing& writing, const Track& track, const fs::path& file, char separator, ValueOf valueOf)
{
    const int last = writing.frames() - 1;
    writeFrames(writing, track, file, [&](TextWriter& out, int frame, const VisibleBox* visible) {
        out.write(int{valueOf(visible)}, frame == last ? '\n' : separator);
    });
}

void writeBoxes(Writing& writing, const Track& track, const fs::path& file, const Dialect& dialect)
{
    writeFrames(writing, track, file, [&](TextWriter& out, int /*frame*/, const VisibleBox* visible) {
        if (!visible) {
            out.write(dialect.absent, '\n');
        } else if (dialect.hasPolygons && track.rotated) {
            const auto [a, b, c, d] = visible->box.corners();
            out.write(a.x, ',', a.y, ',', b.x, ',', b.y, ',', c.x, ',', c.y, ',', d.x, ',', d.y, '\n');
        } else {
            const Box hull = visible->box.hull();
            out.write(hull.x, ',', hull.y, ',', hull.w, ',', hull.h, '\n');
        }
    });
}

void writeSequence(Writing& writing, const Dialect& dialect)
{
    const Tracks& tracks = writing.project().tracks;
    const bool isFolder = writing.wantsFolder(dialect.isUsuallyFolder);
    const bool isOne = tracks.size() == 1;
    if (tracks.empty() || (!isOne && writing.path == "-"))
        throw Error(writing.path, fmt::format("this format holds one target a file, and there are {}", tracks.size()));
    for (const auto& [id, track] : tracks) {
        fs::path file = isFolder ? writing.path / fmt::format("{}.txt", dialect.stem) : writing.path;
        if (!isOne && isFolder && dialect.isUsuallyFolder)
            file = writing.path / fmt::format("track-{}", id) / file.filename();
        else if (!isOne)
            file.replace_filename(
                fmt::format("{}{}{}{}", file.stem().string(), dialect.idMark, id, file.extension().string()));
        writeBoxes(writing, *track, file, dialect);
        if (!isOne && id == tracks.begin()->first)
            writing.notes.push_back(
                fmt::format("each of the {} tracks has a file of its own, such as {}", tracks.size(), file.string()));
        if (isFolder && dialect.writeCompanions && (isOne || dialect.isUsuallyFolder))
            dialect.writeCompanions(writing, *track, file.parent_path());
    }
    const bool lacksCompanions = !isFolder || (!isOne && !dialect.isUsuallyFolder);
    const auto isDescribed = [](const auto& entry) {
        return !entry.second->occluded.empty() || !entry.second->label.empty();
    };
    if (dialect.writeCompanions && lacksCompanions && std::ranges::any_of(tracks, isDescribed))
        writing.notes.emplace_back(
            "labels and occlusion were left out: only a folder for one target has the files for them");
}

void writeVotTags(Writing& writing, const Track& track, const fs::path& folder)
{
    writeFlags(writing, track, folder / "occlusion.tag", '\n',
               [](const VisibleBox* visible) { return visible && visible->isOccluded(); });
}

void writeLasotFlags(Writing& writing, const Track& track, const fs::path& folder)
{
    writeFlags(writing, track, folder / "out_of_view.txt", ',', [](const VisibleBox* visible) { return !visible; });
    writeFlags(writing, track, folder / "full_occlusion.txt", ',', [](const VisibleBox*) { return 0; });
}

void writeGot10kLabels(Writing& writing, const Track& track, const fs::path& folder)
{
    const Geometry& geometry = writing.video().geometry;
    const Box picture{writing.options.origin, writing.options.origin, static_cast<float>(geometry.width),
                      static_cast<float>(geometry.height)};
    writeFlags(writing, track, folder / "absence.label", '\n', [](const VisibleBox* visible) { return !visible; });
    writeFlags(writing, track, folder / "cover.label", '\n', [](const VisibleBox* visible) {
        return !visible ? 0 : visible->isOccluded() ? 4 : 8;
    });
    writeFlags(writing, track, folder / "cut_by_image.label", '\n', [&](const VisibleBox* visible) {
        const Box hull = visible ? visible->box.hull() : picture;
        return picture.isValid() &&
               (hull.x < picture.x || hull.y < picture.y || hull.x + hull.w > picture.x + picture.w ||
                hull.y + hull.h > picture.y + picture.h);
    });
    writing.files.add(folder / "meta_info.ini")
        .write(fmt::format("[METAINFO]\nobject_class: {}\nresolution: ({}, {})\n",
                           onOneLine(track.label.empty() ? unlabelled : track.label), geometry.width, geometry.height));
}

} // namespace

void writeOtb(Writing& writing)
{
    writeSequence(writing, {.absent = "0,0,0,0", .stem = "groundtruth_rect"});
}

void writeVot(Writing& writing)
{
    writeSequence(writing, {.absent = "0", .idMark = '_', .hasPolygons = true, .writeCompanions = writeVotTags});
}

void writeLasot(Writing& writing)
{
    writeSequence(writing, {.absent = "0,0,0,0", .writeCompanions = writeLasotFlags, .isUsuallyFolder = true});
}

void writeGot10k(Writing& writing)
{
    writeSequence(writing, {.absent = "0,0,0,0", .writeCompanions = writeGot10kLabels, .isUsuallyFolder = true});
}

void writeUav123(Writing& writing)
{
    writeSequence(writing, {.absent = "NaN,NaN,NaN,NaN", .idMark = '_'});
}

} // namespace goshawk
