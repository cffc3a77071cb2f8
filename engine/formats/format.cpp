#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/storage/project_file.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

namespace fs = std::filesystem;
using enum Format::Ability;

constexpr unsigned described = Ids | Labels | Attributes | Rotation | Occlusion;

void readProject(Reading& reading)
{
    Annotations annotations = readProjectFile(reading.path).annotations;
    reading.project = std::move(annotations.project);
    reading.video = std::move(annotations.video);
}

void writeProject(Writing& writing)
{
    VideoInfo video = writing.video();
    if (video.fingerprint == 0)
        video.timesSeconds.clear(); // what a foreign file says of them is patchy
    ProjectWriter(writing.path, video, newProjectIdentity()).save(writing.project());
}

bool holdsPersonsWork(const fs::path& path)
{
    try {
        return !readProjectFile(path).annotations.project.tracks.empty();
    } catch (const Error&) {
        return true; // a damaged or newer one may yet be saved
    }
}

void noteWhatIsLeftOut(std::span<const Annotations> sources, const Format& format, Notes& notes)
{
    unsigned used = 0;
    std::int64_t lost = 0;
    bool isStale = false;
    for (const Annotations& source : sources) {
        for (const auto& [id, track] : source.project.tracks) {
            used |= (id != 1 ? Ids : 0U) | (track->label.empty() ? 0U : Labels) |
                    (track->attributes.empty() ? 0U : Attributes) | (track->occluded.empty() ? 0U : Occlusion);
            isStale = isStale || track->isStale();
            track->forEachSample(0, INT_MAX, [&](int, const Sample& sample) {
                const bool isPlain =
                    (sample.state == BoxState::Imported && sample.confidence == 1) || sample.state == BoxState::Outside;
                used |= (sample.box.angleDeg != 0 ? Rotation : 0U) | (isPlain ? 0U : States);
                lost += sample.state == BoxState::Lost ? 1 : 0;
            });
        }
    }
    std::vector<std::string_view> missing;
    for (const auto& [ability, words] : {std::pair{Ids, "track ids"},
                                         {Labels, "labels"},
                                         {Attributes, "attributes"},
                                         {Occlusion, "occlusion"},
                                         {Rotation, "angles (each box became its upright hull)"},
                                         {States, "confidence and which boxes are keyframes"}})
        if ((used & ability) != 0 && !format.holds(ability))
            missing.emplace_back(words);
    if (!missing.empty())
        notes.push_back(
            fmt::format("{} cannot hold these, so they were left out: {}", format.title, fmt::join(missing, "; ")));
    if (lost > 0 && !format.holds(States) && !format.holds(Images))
        notes.push_back(fmt::format("{} boxes of lost targets were written as absent", lost));
    if (isStale && format.name != "goshawk")
        notes.emplace_back(
            "spans that have not been tracked yet were left out; `goshawk track --keyframes` fills them");
}

Annotations joined(std::vector<Annotations> sources, Notes& notes)
{
    Annotations all = std::move(sources.front());
    for (const Annotations& source : std::span(sources).subspan(1)) {
        if (all.video.fingerprint != 0 && source.video.fingerprint != 0 && !isSameFootage(all.video, source.video))
            throw Error("the inputs belong to different videos, and only coco, yolo and yolo-obb can hold several");
        if (const int renumbered = all.project.absorb(source.project); renumbered > 0)
            notes.push_back(fmt::format("{} tracks got a new id, because theirs was taken", renumbered));
    }
    return all;
}

} // namespace

std::span<const Format> formats()
{
    static constexpr std::array table{
        Format{"csv", "Goshawk CSV", ".csv", described | States, readCsv, writeCsv},
        Format{"cvat", "CVAT for video", ".xml", described, readCvat, writeCvat},
        Format{"coco", "COCO", ".json", described | ManyVideos, readCoco, writeCoco},
        Format{"mot", "MOTChallenge", ".zip", Ids | Labels | Attributes | Occlusion, readMot, writeMot},
        Format{"kitti", "KITTI", ".txt", Ids | Labels | Occlusion, readKitti, writeKitti},
        Format{"yolo", "YOLO", "", Labels | ManyVideos | Images, readYolo, writeYolo},
        Format{"yolo-obb", "YOLO-OBB", "", Labels | Rotation | ManyVideos | Images, readYolo, writeYoloObb},
        Format{"otb", "OTB", ".txt", 0, readSequence, writeOtb},
        Format{"vot", "VOT", ".txt", Rotation | Occlusion, readSequence, writeVot},
        Format{"lasot", "LaSOT", "", 0, readSequence, writeLasot},
        Format{"got10k", "GOT-10k", "", Labels | Occlusion, readSequence, writeGot10k},
        Format{"uav123", "UAV123", ".txt", 0, readSequence, writeUav123},
        Format{"goshawk", "Goshawk project", ".goshawk", described | States, readProject, writeProject},
    };
    return table;
}

const Format& formatNamed(std::string_view name)
{
    std::vector<std::string_view> names;
    for (const Format& format : formats()) {
        if (format.name == lowerCase(name))
            return format;
        names.push_back(format.name);
    }
    throw Error(fmt::format("there is no format '{}'; there are {}", name, fmt::join(names, ", ")));
}

const Format& formatToWrite(const fs::path& path, std::string_view name)
{
    std::error_code ignored;
    if (!name.empty() || path == "-" || fs::is_other(path, ignored))
        return formatNamed(name.empty() ? "csv" : name);
    const std::string extension = lowerCase(path.extension().native());
    const auto found = std::ranges::find(formats(), extension, &Format::extension);
    if (found == formats().end() || extension.empty() || extension == ".txt" || extension == ".zip")
        throw Error(path, "the name does not say which format is meant; add --to FORMAT, or end it in .csv");
    return *found;
}

Annotations readAnnotations(const fs::path& path, const ReadOptions& options, Notes& notes, std::string_view formatName)
{
    return inFile(path, [&] {
        const Format& format = formatNamed(formatName.empty() ? detectFormat(path) : formatName);
        ReadOptions own = options;
        own.origin = format.holds(States) || format.holds(Images) ? 0 : options.origin;
        Reading reading{path, own, notes};
        format.read(reading);
        Annotations annotations{reading.project ? std::move(*reading.project) : reading.builder.finish(notes),
                                std::move(reading.video)};
        if (options.video) {
            if (annotations.video.fingerprint != 0 && !isSameFootage(annotations.video, *options.video))
                throw Error("was made on other footage than " + options.video->path.string());
            requireWithin(annotations.project, *options.video, options.keyframesOnly && !reading.project);
            annotations.video = *options.video;
        }
        if (options.vocabulary) {
            const Vocabulary found = std::exchange(annotations.project.vocabulary, *options.vocabulary);
            annotations.project.vocabulary.absorb(found);
            if (const size_t more = annotations.project.vocabulary.labels.size() - options.vocabulary->labels.size();
                more > 0 && !options.vocabulary->labels.empty())
                notes.push_back(
                    fmt::format("{} has {} labels that were not known; they come last", path.string(), more));
        }
        return annotations;
    });
}

void requireWritable(const fs::path& path, const Format& format, const WriteOptions& options)
{
    std::error_code ignored;
    if ((format.name == "goshawk" || format.holds(Images)) && path == "-")
        throw Error(fmt::format("{} cannot be written to standard output", format.title));
    const bool mayBeFolder = format.extension.empty() || format.read == readSequence || format.read == readMot;
    if (format.holds(Images) && fs::exists(path, ignored) &&
        !(fs::is_directory(path, ignored) && fs::is_empty(path, ignored)))
        throw Error(path,
                    "exists already; a dataset needs a new or an empty folder, or old images would mix with new ones");
    if (mayBeFolder && (fs::is_directory(path, ignored) || !path.has_filename() || format.holds(Images))) {
        OutputSet trial;
        trial.allowFolders();
        trial.add(path / "trial");
        return;
    }
    requireReplaceable(path, options.overwrite);
}

void requireReplaceable(const fs::path& path, bool overwritesKeyframes)
{
    requireWritable(path);
    if (!isProjectFile(path))
        return;
    if (isProjectInUse(path))
        throw Error(path, "is open in another Goshawk window or command");
    if (!overwritesKeyframes && holdsPersonsWork(path))
        throw Error(path, "is a project that holds keyframes; choose another name, or pass --overwrite to replace it");
}

void writeAnnotations(std::vector<Annotations> sources, const fs::path& path, const Format& format,
                      const WriteOptions& options, Notes& notes)
{
    requireWritable(path, format, options);
    Vocabulary shared;
    for (const Annotations& source : sources)
        shared.absorb(source.project.vocabulary);
    if (sources.size() > 1 && !format.holds(ManyVideos))
        sources = {joined(std::move(sources), notes)};
    for (Annotations& source : sources)
        source.project.vocabulary = sources.size() > 1 ? shared : source.project.vocabulary;

    noteWhatIsLeftOut(sources, format, notes);
    Writing writing{sources, path, options, notes};
    format.write(writing);
    writing.files.commit();
}

} // namespace goshawk
