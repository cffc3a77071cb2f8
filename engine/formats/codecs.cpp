#include "engine/formats/codecs.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace goshawk {

std::string Reading::className(int index, std::span<const std::string> own) const
{
    const auto place = static_cast<size_t>(index);
    if (options.vocabulary && place < options.vocabulary->labels.size())
        return options.vocabulary->labels[place].name;
    return place < own.size() ? own[place] : "class " + std::to_string(index);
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

std::optional<Box> rectangleOf(std::span<const Point> corners, float nearDeg)
{
    if (corners.size() != 4)
        return std::nullopt;
    const auto at = [&](size_t corner) { return cv::Point2d(corners[corner].x, corners[corner].y); };
    const cv::Point2d along = (at(1) - at(0) + at(2) - at(3)) / 2;
    const cv::Point2d across = (at(3) - at(0) + at(2) - at(1)) / 2;
    const double diagonal = cv::norm(along + across);
    const double faultPx = cv::norm(at(0) + at(2) - at(1) - at(3)) + std::abs(diagonal - cv::norm(along - across));
    if (const bool isRectangle = faultPx <= 0.03 * diagonal && along.cross(across) != 0; !isRectangle)
        return std::nullopt;
    const double angleDeg = std::atan2(along.y, along.x) * 180 / std::numbers::pi;
    const long quarterTurns = std::lround((nearDeg - angleDeg) / 90);
    const auto w = static_cast<float>(cv::norm(quarterTurns % 2 == 0 ? along : across));
    const auto h = static_cast<float>(cv::norm(quarterTurns % 2 == 0 ? across : along));
    const cv::Point2f centre = (at(0) + at(1) + at(2) + at(3)) / 4;
    return Box::about({centre.x, centre.y}, w, h,
                      static_cast<float>(angleDeg + 90.0 * static_cast<double>(quarterTurns)));
}

Box hullOf(std::span<const Point> points)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

} // namespace goshawk
