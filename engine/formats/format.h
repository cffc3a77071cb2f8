#pragma once

#include "engine/annotation/project.h"

#include <filesystem>

namespace goshawk {

/// What a reader skipped or a writer left out, for the user.
using Notes = std::vector<std::string>;

struct ReadOptions {
    /// The state of a box whose file gives it none.
    BoxState unmarked = BoxState::Imported;
    /// Leave out boxes that the file says were computed, so that their spans are tracked again.
    bool keyframesOnly = false;
    /// The number that a foreign file gives the first pixel.
    float origin = 0;
    /// The video that the boxes belong to. They must fit it, and the result then describes it.
    const VideoInfo* video = nullptr;
    /// Names the class numbers of formats that have no names of their own.
    const Vocabulary* vocabulary = nullptr;
};

struct DatasetOptions {
    enum class Split { Automatic, ByVideo, ByTime };

    int everyNthFrame = 1;
    bool reviewedOnly = false;
    double validationShare = 0.2;
    /// Automatic splits by video where there are several.
    Split split = Split::Automatic;
};

struct WriteOptions {
    /// Allow a project that holds a person's keyframes to be replaced.
    bool overwrite = false;
    float origin = 0;
    DatasetOptions dataset = {};
    ProgressCallback progress = {};
};

struct Reading;
struct Writing;

/// One row of the table that the window and the command line share.
struct Format {
    /// What it can hold.
    enum Ability : unsigned {
        Ids = 1U << 0U,
        Labels = 1U << 1U,
        Attributes = 1U << 2U,
        Rotation = 1U << 3U,
        Occlusion = 1U << 4U,
        /// Also confidence, and the guesses on lost frames.
        States = 1U << 5U,
        ManyVideos = 1U << 6U,
        /// It is a folder with the pictures in it.
        Images = 1U << 7U,
    };

    std::string_view name;
    std::string_view title;
    /// With its dot; empty if it is usually a folder.
    std::string_view extension;
    unsigned abilities = 0;
    void (*read)(Reading&) = nullptr;
    void (*write)(Writing&) = nullptr;

    bool holds(Ability ability) const { return (abilities & ability) != 0; }
};

std::span<const Format> formats();
/// Throws an Error that lists the names.
const Format& formatNamed(std::string_view name);
/// The format called `name` or, if that is empty, the one that the file's name implies.
const Format& formatToWrite(const std::filesystem::path& path, std::string_view name = "");

/// Errors name the file. An empty `formatName` takes the format from the file or folder.
Annotations readAnnotations(const std::filesystem::path& path, const ReadOptions& options, Notes& notes,
                            std::string_view formatName = "");
/// Throws what writeAnnotations() would for this place, so that no work is done in vain.
void requireWritable(const std::filesystem::path& path, const Format& format, const WriteOptions& options);
/// The same for any other file: it must be writable, and neither an open project nor one with keyframes.
void requireReplaceable(const std::filesystem::path& path, bool overwritesKeyframes = false);

/// The output appears whole or not at all, and `notes` says what it lacks. The labels and attributes of all sources
/// are numbered alike. Several sources are joined, unless the format holds many videos.
void writeAnnotations(std::vector<Annotations> sources, const std::filesystem::path& path, const Format& format,
                      const WriteOptions& options, Notes& notes);

/// The file or folder with the ground truth of a benchmark's sequence folder; empty if it has none.
std::filesystem::path groundTruthOf(const std::filesystem::path& folder);

} // namespace goshawk
