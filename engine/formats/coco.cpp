#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/json.h"
#include "engine/formats/text_writer.h"

namespace goshawk {
namespace {

/// CVAT keeps these among the attributes.
constexpr std::array<std::string_view, 4> reservedAttributes{"track_id", "keyframe", "occluded", "rotation"};
constexpr std::string_view clashPrefix = "attribute:";

const Json& memberOf(const Json& object, std::initializer_list<const char*> names)
{
    static const Json none;
    for (const char* name : names)
        if (const auto found = object.find(name); found != object.end())
            return *found;
    return none;
}

int wholeOf(const Json& value, int byDefault)
{
    if (value.is_null())
        return byDefault;
    const double number = value.is_string() ? parseNumber<double>(value.get_ref<const std::string&>()).value_or(NAN)
                                            : value.get<double>();
    if (!(std::abs(number) < INT_MAX) || number != std::trunc(number))
        throw Error("an id or a frame is not a whole number within range");
    return static_cast<int>(number);
}

bool flagOf(const Json& value)
{
    return value == true || value == 1;
}

/// Null unless the file holds several.
Json chooseVideo(Reading& reading, const Json& root)
{
    const Json& videos = memberOf(root, {"videos"});
    if (videos.size() <= 1)
        return {};
    std::vector<std::string> names;
    for (const Json& video : videos)
        names.push_back(video.value("name", ""));
    return videos.at(reading.chooseVideo(names)).at("id");
}

/// By image id; negative for the images of other videos.
std::map<Json, int> framesOf(Reading& reading, const Json& root)
{
    const Json video = chooseVideo(reading, root);
    std::map<Json, int> frames;
    for (int place = 0; const Json& image : root.at("images")) {
        if (!video.is_null() && memberOf(image, {"video_id"}) != video) {
            frames[image.at("id")] = -1;
            continue;
        }
        const std::string stem = std::filesystem::path(image.value("file_name", "")).stem();
        const int byName = stem.starts_with("frame_") ? parseNumber<int>(stem.substr(6)).value_or(place) : place;
        frames[image.at("id")] = wholeOf(memberOf(image, {"frame_id", "frame_index"}), byName);
        if (place++ == 0)
            reading.video.geometry =
                Geometry::plain(wholeOf(memberOf(image, {"width"}), 0), wholeOf(memberOf(image, {"height"}), 0));
    }
    return frames;
}

void addAnnotation(TrackBuilder& builder, const Json& annotation, int frame, const std::string& label)
{
    const Json& attributes = memberOf(annotation, {"attributes"});
    const Json& values = memberOf(annotation, {"rotated_bbox", "bbox"});
    const Json& angle = values.size() > 4 ? values.at(4) : memberOf(attributes, {"rotation"});
    const Box box{values.at(0), values.at(1), values.at(2), values.at(3), angle.is_number() ? angle.get<float>() : 0};
    const int id = wholeOf(memberOf(annotation, {"track_id", "instance_id"}),
                           wholeOf(memberOf(attributes, {"track_id"}), TrackBuilder::untracked));
    builder.add(std::max(id, TrackBuilder::untracked), frame, box, std::nullopt, annotation.value("score", 1.0F),
                flagOf(memberOf(annotation, {"occluded"})) || flagOf(memberOf(attributes, {"occluded"})));
    builder.setLabel(label);
    builder.setAttribute("iscrowd", flagOf(memberOf(annotation, {"iscrowd"})) ? "true" : "");
    if (!attributes.is_object())
        return;
    for (const auto& [name, value] : attributes.items())
        if (!name.empty() && name != clashPrefix && std::ranges::count(reservedAttributes, name) == 0)
            builder.setAttribute(name.substr(name.starts_with(clashPrefix) ? clashPrefix.size() : 0),
                                 value.is_string() ? value.get<std::string>() : value.dump());
}

void writeAnnotation(TextWriter& out, const VisibleBox& visible)
{
    const Track& track = *visible.track;
    const Box& box = visible.box;
    const Box hull = box.hull();
    out.write(R"(,"track_id":)", track.id, R"(,"bbox":[)", hull.x, ',', hull.y, ',', hull.w, ',', hull.h,
              R"(],"area":)", box.w * box.h, R"(,"iscrowd":)",
              track.attributeAt("iscrowd", visible.frame) == "true" ? '1' : '0', R"(,"segmentation":[)");
    if (box.angleDeg != 0) {
        const auto [a, b, c, d] = box.corners();
        out.write('[', a.x, ',', a.y, ',', b.x, ',', b.y, ',', c.x, ',', c.y, ',', d.x, ',', d.y,
                  R"(]],"rotated_bbox":[)", box.x, ',', box.y, ',', box.w, ',', box.h, ',', box.angleDeg);
    }
    out.write(R"(],"attributes":{"track_id":)", track.id, R"(,"occluded":)", visible.isOccluded() ? "true" : "false");
    for (const auto& [name, steps] : track.attributes) {
        const bool clashes = std::ranges::count(reservedAttributes, name) > 0 || name.starts_with(clashPrefix);
        if (name != "iscrowd")
            out.write(',', jsonText((clashes ? std::string(clashPrefix) : "") + name), ':',
                      jsonText(valueAt(steps, visible.frame)));
    }
    out.write("}}");
}

} // namespace

void readCoco(Reading& reading)
{
    readJson(reading.path, [&](const Json& root) {
        std::map<Json, std::string> labels;
        requireFewNames(memberOf(root, {"categories"}).size(), "labels");
        for (const Json& category : memberOf(root, {"categories"}))
            reading.builder.vocabulary().addLabel(labels[category.at("id")] = category.at("name"));
        const std::map<Json, int> frames = framesOf(reading, root);
        int withoutBox = 0;
        int withOutline = 0;
        for (int place = 1; const Json& annotation : root.at("annotations")) {
            try {
                const auto frame = frames.find(annotation.at("image_id"));
                if (frame == frames.end())
                    throw Error("its image_id is that of no image");
                withOutline +=
                    !memberOf(annotation, {"segmentation"}).empty() && !annotation.contains("rotated_bbox") ? 1 : 0;
                if (memberOf(annotation, {"bbox"}).empty())
                    ++withoutBox;
                else if (frame->second >= 0)
                    addAnnotation(reading.builder, annotation, frame->second,
                                  labels[memberOf(annotation, {"category_id"})]);
            } catch (const std::exception& error) {
                throw Error(fmt::format("annotation {}: {}", place, error.what()));
            }
            ++place;
        }
        if (withoutBox + withOutline > 0)
            reading.notes.push_back(fmt::format("{} segmentations, and {} annotations without a box, were skipped",
                                                withOutline, withoutBox));
    });
}

void writeCoco(Writing& writing)
{
    TextWriter out(writing.files.add(writing.path));
    const std::vector<std::string> names = writing.classNames();
    const std::vector<std::string> videoNames = distinctVideoNames(writing.sources);
    const auto before = [](int id) { return id > 1 ? ",\n" : "\n"; };
    out.write(R"({"info":{},"licenses":[],"categories":[)");
    for (int id = 1; const std::string& name : names) {
        out.write(before(id), R"({"id":)", id, R"(,"name":)", jsonText(name), '}');
        ++id;
    }
    std::string videos;
    std::string images;
    TextWriter videoList(videos);
    TextWriter imageList(images);
    out.write("],\n\"annotations\":[");
    int annotationId = 0;
    int imageId = 0;
    for (int videoId = 1; const Annotations& source : writing.sources) {
        const std::string& name = videoNames[static_cast<size_t>(videoId - 1)];
        videoList.write(before(videoId), R"({"id":)", videoId, R"(,"name":)", jsonText(name), '}');
        for (int lastFrame = -1; const VisibleBox& visible : writing.boxesByFrame(source.project)) {
            if (std::exchange(lastFrame, visible.frame) != visible.frame) {
                ++imageId;
                const std::string file =
                    fmt::format("{}frame_{:06}.png", writing.sources.size() > 1 ? name + "/" : "", visible.frame);
                imageList.write(before(imageId), R"({"id":)", imageId, R"(,"file_name":)", jsonText(file),
                                R"(,"width":)", source.video.geometry.width, R"(,"height":)",
                                source.video.geometry.height, R"(,"video_id":)", videoId, R"(,"frame_id":)",
                                visible.frame, R"(,"frame_index":)", visible.frame, '}');
            }
            ++annotationId;
            out.write(before(annotationId), R"({"id":)", annotationId, R"(,"image_id":)", imageId, R"(,"video_id":)",
                      videoId, R"(,"category_id":)", classOf(*visible.track, names) + 1);
            writeAnnotation(out, visible);
        }
        if (source.video.geometry.width == 0)
            writing.notes.emplace_back("the size of the pictures is not known, and was written as 0; --video gives it");
        ++videoId;
    }
    videoList.flush();
    imageList.flush();
    out.write("],\n\"videos\":[", videos, "],\n\"images\":[", images, "]}\n");
    out.flush();
}

} // namespace goshawk
