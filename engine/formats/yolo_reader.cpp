#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"
#include "engine/video/image_folder.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <set>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> readNames(const fs::path& file)
{
    std::vector<std::string> names;
    if (std::error_code ignored; !fs::is_regular_file(file, ignored))
        return names;
    try {
        constexpr size_t mostBytes = 1U << 20U;
        const YAML::Node list = YAML::Load(readFile(file, mostBytes))["names"];
        for (const auto& entry : list) {
            const size_t index = list.IsMap() ? entry.first.as<size_t>() : names.size();
            requireFewNames(std::min(index, mostNames) + 1, "labels");
            names.resize(std::max(names.size(), index + 1));
            names[index] = list.IsMap() ? entry.second.as<std::string>() : entry.as<std::string>();
        }
    } catch (const YAML::Exception& error) {
        throw Error(file, error.what());
    }
    return names;
}

/// A label file's name is that of its video, and then its frame's number.
struct LabelFile {
    fs::path path;
    std::string video;
    std::optional<int> frame;

    explicit LabelFile(fs::path file) : path(std::move(file))
    {
        const std::string stem = path.stem();
        const size_t mark = stem.find_last_not_of("0123456789") + 1;
        if (mark == 0 || stem[mark - 1] == '_')
            frame = parseNumber<int>(stem.substr(mark));
        video = frame && mark > 0 ? stem.substr(0, mark - 1) : "";
    }
};

std::vector<LabelFile> listLabelFiles(Reading& reading, const fs::path& root)
{
    std::vector<LabelFile> files;
    std::error_code ignored;
    for (const fs::path& file : fs::recursive_directory_iterator(root, ignored))
        if (const fs::path inner = root.filename() / file.lexically_relative(root);
            file.extension() == ".txt" && std::ranges::count(inner, "labels") > 0)
            files.emplace_back(file);
    std::ranges::sort(files, [](const LabelFile& a, const LabelFile& b) {
        return naturallyBefore(a.path.filename().native(), b.path.filename().native());
    });
    if (files.empty())
        throw Error("has no .txt files in a folder named labels");
    if (!std::ranges::all_of(files, [](const LabelFile& file) { return file.frame.has_value(); })) {
        for (int place = 0; LabelFile & file : files)
            file.frame = place++;
        return files;
    }
    std::set<std::string> videos;
    for (const LabelFile& file : files)
        videos.insert(file.video);
    if (videos.size() > 1) {
        const std::vector names(videos.begin(), videos.end());
        const std::string& chosen = names[reading.chooseVideo(names)];
        std::erase_if(files, [&](const LabelFile& file) { return file.video != chosen; });
    }
    return files;
}

Geometry geometryFor(const Reading& reading, const fs::path& labelFile)
{
    if (reading.options.video)
        return reading.options.video->geometry;
    std::string image = fs::absolute(labelFile);
    if (const size_t labels = image.rfind("/labels/"); labels != std::string::npos)
        image.replace(labels, 8, "/images/");
    std::error_code ignored;
    for (const char* extension : {".jpg", ".png", ".jpeg", ".bmp", ".tif", ".JPG", ".PNG"})
        if (const fs::path file = fs::path(image).replace_extension(extension); fs::is_regular_file(file, ignored))
            return readImage(file).geometry();
    throw Error("YOLO's boxes are shares of the picture, and no image was found to give its size; add --video");
}

void readRow(Reading& reading, TableReader& table, int frame, std::span<const std::string> names)
{
    const size_t cells = table.cells().size();
    const Geometry& size = reading.video.geometry;
    const auto point = [&](size_t column) {
        return Point{static_cast<float>(table.number(column, "x") * size.width),
                     static_cast<float>(table.number(column + 1, "y") * size.height)};
    };
    if (cells < 5)
        throw Error(fmt::format("there are {} values; a box has 5, and a turned one 9", cells));
    Box box = Box::about(point(1), point(3).x, point(3).y);
    if (cells > 6) {
        std::vector<Point> corners;
        for (size_t column = 1; column + 1 < cells; column += 2)
            corners.push_back(point(column));
        const std::optional<Box> rectangle = rectangleOf(corners, 0);
        box = rectangle.value_or(hullOf(corners));
        if (const std::string note = "polygons that are not rectangles were read as their upright hulls";
            !rectangle && std::ranges::count(reading.notes, note) == 0)
            reading.notes.push_back(note);
    }
    // CVAT adds the track's id.
    reading.builder.add(cells % 2 == 0 ? table.wholeNumber(cells - 1, "the track's id") : TrackBuilder::untracked,
                        frame, box);
    reading.builder.setLabel(reading.className(table.wholeNumber(0, "the class"), names));
}

} // namespace

void readYolo(Reading& reading)
{
    std::error_code ignored;
    const bool isYaml = reading.path.extension() == ".yaml";
    const bool isDataset = isYaml || fs::is_directory(reading.path, ignored);
    const fs::path root = isYaml ? fs::absolute(reading.path).parent_path() : reading.path;
    const std::vector<std::string> names = readNames(isYaml ? reading.path : root / "data.yaml");
    for (const std::string& name : names)
        reading.builder.vocabulary().addLabel(name);
    const std::vector<LabelFile> files =
        isDataset ? listLabelFiles(reading, root) : std::vector{LabelFile(reading.path)};
    reading.video.geometry = geometryFor(reading, files.front().path);
    for (const LabelFile& file : files) {
        const InputText text(file.path);
        TableReader table = TableReader::ofNumbers(text);
        inFile(file.path, [&] { table.forEachRow([&] { readRow(reading, table, file.frame.value_or(0), names); }); });
    }
}

} // namespace goshawk
