#pragma once

// The reader and writer of each format, and what they share. Only the table in format.cpp calls them.

#include "engine/core/output_file.h"
#include "engine/formats/input_text.h"
#include "engine/formats/track_builder.h"

namespace goshawk {

struct Reading {
    const std::filesystem::path& path;
    const ReadOptions& options;
    Notes& notes;
    TrackBuilder builder{options};
    /// Whatever the file says of its video.
    VideoInfo video = {};
    /// For a format that holds one whole.
    std::optional<Project> project = {};

    /// The name of class `index`, counted from 0, by the options' vocabulary or else by `own`.
    std::string className(int index, std::span<const std::string> own) const;
    /// The place among `names` of the options' video, for a file that holds several. Throws an Error if it has none.
    size_t chooseVideo(std::span<const std::string> names);
};

/// A box that a foreign format gets: neither lost, stale nor outside, and counted from the format's origin.
struct VisibleBox {
    int frame = 0;
    const Track* track = nullptr;
    Box box;
    float confidence = 1;

    bool isOccluded() const { return valueAt(track->occluded, frame); }
};

struct Writing {
    /// They share one vocabulary.
    std::span<const Annotations> sources;
    const std::filesystem::path& path;
    const WriteOptions& options;
    Notes& notes;
    OutputSet files = {};
    const int frameCount = std::max(video().frames(), project().endFrame());

    const Project& project() const { return sources.front().project; }
    const VideoInfo& video() const { return sources.front().video; }
    void forEachBox(const Track& track, const std::function<void(const VisibleBox&)>& visit) const;
    /// Of all tracks, by frame and then by id.
    std::vector<VisibleBox> boxesByFrame(const Project& of) const;
    /// The video's, or as many as the boxes need.
    int frames() const { return frameCount; }
    /// With `unlabelled` at the end if a track needs it.
    std::vector<std::string> classNames() const;
    /// The path names a folder: it is one, ends in a slash, or `byDefault` says so for a name without an extension.
    bool wantsFolder(bool byDefault);
};

/// For formats in which every box needs a label.
constexpr const char* unlabelled = "object";
/// The place of a track's label in Writing::classNames().
int classOf(const Track& track, std::span<const std::string> names);

/// For each source a name that can begin a file's, and that no other has.
std::vector<std::string> distinctVideoNames(std::span<const Annotations> sources);

bool isProjectFile(const std::filesystem::path& path);
bool hasCsvHeader(std::string_view text);
/// The name of the format of a file or folder. Throws an Error if that is unknown or ambiguous.
std::string_view detectFormat(const std::filesystem::path& path);

void readCsv(Reading& reading);
void writeCsv(Writing& writing);
/// OTB, VOT, LaSOT, GOT-10k and UAV123 differ only in what each of them leaves out, so one reader serves them.
void readSequence(Reading& reading);
void writeOtb(Writing& writing);
void writeVot(Writing& writing);
void writeLasot(Writing& writing);
void writeGot10k(Writing& writing);
void writeUav123(Writing& writing);
void readMot(Reading& reading);
void writeMot(Writing& writing);
void readCvat(Reading& reading);
void writeCvat(Writing& writing);
void readCoco(Reading& reading);
void writeCoco(Writing& writing);
void readYolo(Reading& reading);
void writeYolo(Writing& writing);
void writeYoloObb(Writing& writing);
void readKitti(Reading& reading);
void writeKitti(Writing& writing);

} // namespace goshawk
