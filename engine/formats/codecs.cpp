#include "engine/formats/codecs.h"

#include "engine/core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace goshawk {

std::string Reading::className(int index, std::span<const std::string> own) const
{
    const auto place = static_cast<size_t>(index);
    if (options.vocabulary && place < options.vocabulary->labels.size())
        return options.vocabulary->labels[place].name;
    return place < own.size() ? own[place] : "class " + std::to_string(index);
}

size_t Reading::chooseVideo(std::span<const std::string> names)
{
    const std::string wanted = options.video ? options.video->name() : "";
    auto found = std::ranges::find(names, wanted);
    if (found == names.end())
        found = std::ranges::find(names, wanted,
                                  [](const std::string& name) { return std::filesystem::path(name).stem().string(); });
    if (!options.video || found == names.end())
        throw Error(fmt::format("it holds {} videos; say with --video which one is meant, by a file of that name",
                                names.size()));
    notes.push_back(fmt::format("its {} other videos were skipped", names.size() - 1));
    return static_cast<size_t>(found - names.begin());
}

void Writing::forEachBox(const Track& track, const std::function<void(const VisibleBox&)>& visit) const
{
    track.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
        const Box& box = sample.box;
        if (sample.isVisible())
            visit({frame,
                   &track,
                   {box.x + options.origin, box.y + options.origin, box.w, box.h, box.angleDeg},
                   sample.confidence});
    });
}

std::vector<VisibleBox> Writing::boxesByFrame(const Project& of) const
{
    // A counting sort, which keeps the time in step with the number of boxes.
    std::vector<size_t> places(static_cast<size_t>(of.endFrame()) + 1);
    for (const auto& entry : of.tracks)
        forEachBox(*entry.second, [&](const VisibleBox& visible) { ++places[static_cast<size_t>(visible.frame) + 1]; });
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<VisibleBox> boxes(places.back());
    for (const auto& entry : of.tracks)
        forEachBox(*entry.second,
                   [&](const VisibleBox& visible) { boxes[places[static_cast<size_t>(visible.frame)]++] = visible; });
    return boxes;
}

std::vector<std::string> Writing::classNames() const
{
    Vocabulary vocabulary = project().vocabulary;
    for (const Annotations& source : sources)
        if (std::ranges::any_of(source.project.tracks, [](const auto& entry) { return entry.second->label.empty(); }))
            vocabulary.addLabel(unlabelled);
    std::vector<std::string> names(vocabulary.labels.size());
    std::ranges::transform(vocabulary.labels, names.begin(), &Label::name);
    return names;
}

bool Writing::wantsFolder(bool byDefault)
{
    std::error_code ignored;
    const bool isPlace = path == "-" || std::filesystem::exists(path, ignored);
    const bool wants =
        is_directory(path, ignored) || !path.has_filename() || (byDefault && !isPlace && !path.has_extension());
    if (wants)
        files.allowFolders();
    return wants;
}

int classOf(const Track& track, std::span<const std::string> names)
{
    return static_cast<int>(std::ranges::find(names, track.label.empty() ? std::string_view(unlabelled) : track.label) -
                            names.begin());
}

std::vector<std::string> distinctVideoNames(std::span<const Annotations> sources)
{
    std::vector<std::string> names;
    for (const Annotations& source : sources) {
        std::string name = source.video.name();
        for (int copy = 2; std::ranges::count(names, name) > 0; ++copy)
            name = source.video.name() + "-" + std::to_string(copy);
        names.push_back(name);
    }
    return names;
}

} // namespace goshawk
