// One target a file and one line a frame: OTB, VOT, LaSOT, GOT-10k and UAV123.

#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"

#include <fmt/format.h>

#include <cmath>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

/// One number a frame, on one line or on many. Empty if there is no such file.
std::vector<int> readFlags(const fs::path& path)
{
    std::vector<int> flags;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        return flags;
    const InputText text(path);
    TableReader table = TableReader::ofNumbers(text);
    inFile(path, [&] {
        table.forEachRow([&] {
            for (size_t column = 0; column < table.cells().size(); ++column)
                flags.push_back(table.wholeNumber(column, "a flag"));
        });
    });
    return flags;
}

/// What the files beside a box file say of its frames.
class Companions {
public:
    explicit Companions(const fs::path& boxes)
        : m_absences{readFlags(boxes.parent_path() / "absent" / boxes.filename())}
    {
        const fs::path folder = boxes.parent_path();
        if (boxes.filename() != "groundtruth.txt")
            return;
        for (const char* name : {"full_occlusion.txt", "out_of_view.txt", "absence.label"})
            m_absences.push_back(readFlags(folder / name));
        m_cover = readFlags(folder / "cover.label");
        m_occlusion = readFlags(folder / "occlusion.tag");
        label = valueInFile(folder / "meta_info.ini", "object_class");
    }

    bool isAbsent(int frame) const
    {
        return at(m_cover, frame, 8) == 0 ||
               std::ranges::any_of(m_absences, [&](const auto& flags) { return at(flags, frame, 0) != 0; });
    }
    /// A cover of 7 is over nine tenths in view.
    bool isOccluded(int frame) const { return at(m_cover, frame, 8) < 7 || at(m_occlusion, frame, 0) != 0; }

    std::string label;

private:
    static int at(const std::vector<int>& flags, int frame, int beyond)
    {
        return frame < std::ssize(flags) ? flags[static_cast<size_t>(frame)] : beyond;
    }

    std::vector<std::vector<int>> m_absences;
    std::vector<int> m_cover;
    std::vector<int> m_occlusion;
};

/// The hull of the object's pixels; invalid if it has none.
Box maskHull(TableReader& table)
{
    const std::optional<int> left = parseNumber<int>(table.cell(0).substr(1));
    const int top = table.wholeNumber(1, "the mask's y");
    const std::int64_t width = table.wholeNumber(2, "the mask's width");
    const std::int64_t area = width * table.wholeNumber(3, "the mask's height");
    if (!left || width < 0 || area < 0)
        throw Error("a mask must begin with m, x, y, width and height");
    std::vector<Point> ends;
    std::int64_t first = 0;
    for (size_t column = 4; column < table.cells().size(); ++column) {
        const std::int64_t end = first + table.wholeNumber(column, "a run of the mask");
        if (end < first || end > area)
            throw Error("the runs of the mask do not fit its size");
        if (column % 2 == 1 && end > first) {
            const std::int64_t firstRow = first / width;
            const std::int64_t lastRow = (end - 1) / width;
            const auto point = [&](std::int64_t x, std::int64_t y) {
                return Point{static_cast<float>(*left + x), static_cast<float>(top + y)};
            };
            ends.push_back(point(firstRow == lastRow ? first % width : 0, firstRow));
            ends.push_back(point(firstRow == lastRow ? (end - 1) % width + 1 : width, lastRow + 1));
        }
        first = end;
    }
    return ends.empty() ? Box{} : hullOf(ends);
}

class RegionReader {
public:
    /// Invalid for a code or an absence.
    Box read(TableReader& table)
    {
        const size_t cells = table.cells().size();
        if (table.cell(0).starts_with('m')) {
            ++shapes;
            return maskHull(table);
        }
        if (cells == 1) {
            table.number(0, "the code");
            return {};
        }
        if (cells == 4)
            return {table.real(0, "x"), table.real(1, "y"), table.real(2, "w"), table.real(3, "h")};
        if (cells % 2 != 0 || cells == 2)
            throw Error(fmt::format("there are {} values; a box has 4, and a polygon an even number from 6 on", cells));
        std::vector<Point> corners;
        for (size_t column = 0; column < cells; column += 2)
            corners.push_back({table.real(column, "a corner's x"), table.real(column + 1, "a corner's y")});
        if (std::ranges::any_of(corners, [](Point corner) { return !std::isfinite(corner.x + corner.y); }))
            return {};
        const std::optional<Box> rectangle = rectangleOf(corners, m_lastAngleDeg);
        shapes += rectangle ? 0 : 1;
        m_lastAngleDeg = rectangle ? rectangle->angleDeg : 0;
        return rectangle.value_or(hullOf(corners));
    }

    /// Masks, and polygons that are not rectangles.
    int shapes = 0;

private:
    float m_lastAngleDeg = 0;
};

void readTarget(Reading& reading, const fs::path& file, int id)
{
    const Companions companions(file);
    const InputText text(file);
    TableReader table = TableReader::ofNumbers(text);
    RegionReader regions;
    int frame = 0;
    inFile(file, [&] {
        table.forEachRow([&] {
            const Box box = regions.read(table);
            reading.builder.add(id, frame, companions.isAbsent(frame) ? Box{} : box, std::nullopt, 1,
                                companions.isOccluded(frame));
            reading.builder.setLabel(companions.label);
            ++frame;
        });
    });
    if (frame > reading.video.frames())
        reading.video.timesSeconds.resize(static_cast<size_t>(frame), NAN);
    if (regions.shapes > 0)
        reading.notes.push_back(
            fmt::format("{} masks and polygons of {} were read as their upright hulls", regions.shapes, file.string()));
}

/// The number that ends a name, as in groundtruth_rect.2 or car-7.
std::optional<int> idIn(const std::string& name)
{
    const size_t mark = name.find_last_of("._-");
    return mark == std::string::npos ? std::nullopt : parseNumber<int>(std::string_view(name).substr(mark + 1));
}

} // namespace

void readSequence(Reading& reading)
{
    std::error_code ignored;
    if (!fs::is_directory(reading.path, ignored)) {
        readTarget(reading, reading.path, 1);
        return;
    }
    std::vector<fs::path> files;
    for (const fs::path& entry : fs::directory_iterator(reading.path, ignored)) {
        if (entry.filename().native().starts_with("groundtruth") && entry.extension() == ".txt")
            files.push_back(entry);
        else if (fs::exists(entry / "groundtruth.txt", ignored))
            files.push_back(entry / "groundtruth.txt");
    }
    if (files.empty())
        files.push_back(reading.path /
                        (fs::exists(reading.path / "region.txt", ignored) ? "region.txt" : "groundtruth.txt"));
    std::ranges::sort(files, naturallyBefore, [](const fs::path& file) -> std::string_view { return file.native(); });
    for (int lastId = -1; const fs::path& file : files) {
        const fs::path inner = file.lexically_relative(reading.path);
        lastId = std::max(lastId + 1, idIn(inner.has_parent_path() ? inner.parent_path() : inner.stem()).value_or(1));
        readTarget(reading, file, lastId);
    }
}

} // namespace goshawk
