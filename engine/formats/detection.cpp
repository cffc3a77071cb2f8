#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"
#include "engine/formats/zip.h"
#include "engine/video/image_folder.h"

#include <cmath>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

std::string_view formatOfFolder(const fs::path& folder)
{
    std::error_code ignored;
    for (const auto& [file, format] : {std::pair{"data.yaml", "yolo"},
                                       {"gt/gt.txt", "mot"},
                                       {"gt.txt", "mot"},
                                       {"annotations.xml", "cvat"},
                                       {"region.txt", "vot"}})
        if (fs::exists(folder / file, ignored))
            return format;
    for (const fs::path& file : fs::directory_iterator(folder, ignored))
        if (file.filename().native().starts_with("groundtruth") && file.extension() == ".txt")
            return "vot";
    return "";
}

/// Empty if the row fits several formats or none.
std::string_view formatOfRow(TableReader& table)
{
    const size_t cells = table.cells().size();
    const auto number = [&](size_t column) {
        std::string text(table.cell(column));
        std::ranges::replace(text, ',', '.');
        return parseNumber<double>(text).value_or(NAN);
    };
    const auto isWhole = [&](size_t column) { return number(column) == std::trunc(number(column)); };
    const auto areFractions = [&](size_t first, size_t end) {
        for (size_t column = first; column < end; ++column)
            if (!(std::abs(number(column) - 0.5) < 1))
                return false;
        return true;
    };
    if (cells == 1 || cells == 4 || table.cell(0).starts_with('m'))
        return "vot";
    if ((cells == 5 || cells == 6 || cells == 9 || cells == 10) && isWhole(0) && areFractions(1, cells - 1 + cells % 2))
        return "yolo";
    const bool mayBeMot = isWhole(0) && isWhole(1) && cells >= 6 && cells <= 10;
    if (cells == 8) {
        const auto corner = [&](size_t column) {
            return Point{static_cast<float>(number(column)), static_cast<float>(number(column + 1))};
        };
        const bool isRectangle = rectangleOf(std::array{corner(0), corner(2), corner(4), corner(6)}, 0).has_value();
        return mayBeMot && std::abs(number(6)) <= 1 && !isRectangle ? "" : "vot";
    }
    return mayBeMot ? "mot" : cells % 2 == 0 && cells >= 6 ? "vot" : "";
}

/// Its third column is free text, in which commas and quotes mean nothing.
bool isKitti(std::string_view text)
{
    TableReader table(text, TableReader::blanks, false);
    return table.nextRow() && (table.cells().size() == 17 || table.cells().size() == 18) &&
           parseNumber<int>(table.cell(0)) && parseNumber<int>(table.cell(1));
}

} // namespace

bool isProjectFile(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && readFile(path, 16).starts_with("SQLite format 3");
}

std::string_view detectFormat(const fs::path& path)
{
    std::error_code ignored;
    const std::string extension = lowerCase(path.extension().native());
    std::string_view format;
    if (isProjectFile(path) || extension == ".goshawk") {
        format = "goshawk";
    } else if (fs::is_directory(path, ignored)) {
        format = formatOfFolder(path);
    } else if (isZip(path)) {
        format = readFromZip(path, "gt.txt", 1) ? "mot" : readFromZip(path, "annotations.xml", 1) ? "cvat" : "";
    } else {
        const InputText text(path);
        const std::string_view start = trimmed(withoutByteOrderMark(std::string_view(text).substr(0, 1U << 16U)));
        TableReader table = TableReader::ofNumbers(text);
        if (start.starts_with('<') || start.starts_with('{') || extension == ".json" || extension == ".yaml")
            format = start.starts_with('<') ? "cvat" : extension == ".yaml" ? "yolo" : "coco";
        else if (hasCsvHeader(start))
            format = "csv";
        else if (isKitti(start))
            format = "kitti";
        else if (table.nextRow())
            format = formatOfRow(table);
        // A table with the wrong header is better told what it lacks than read as something else.
        if (extension == ".csv" && (format.empty() || table.line() > 1))
            format = "csv";
    }
    if (format.empty())
        throw Error("its format cannot be told from its content; name it with --from FORMAT");
    return format;
}

fs::path groundTruthOf(const fs::path& folder)
{
    std::error_code ignored;
    for (const fs::path& place : {folder, (folder / "").parent_path().parent_path()}) {
        if (fs::is_directory(folder, ignored) && !formatOfFolder(place).empty())
            return place;
        if (!isImageSubfolder((folder / "").parent_path().filename().native()))
            break;
    }
    return {};
}

} // namespace goshawk
