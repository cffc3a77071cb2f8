#include "engine/analysis/motion.h"
#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"
#include "engine/formats/text_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace goshawk {
namespace {

enum Column { TrackId, FrameNumber, Time, X, Y, W, H, Angle, State, Occluded, Confidence, LabelName, fixedColumns };
constexpr std::array<std::string_view, fixedColumns> columnNames{
    "track", "frame", "time", "x", "y", "w", "h", "angle", "state", "occluded", "confidence", "label"};
constexpr size_t absent = SIZE_MAX;
/// Sets an attribute's column apart from a fixed one of the same name.
constexpr std::string_view attributePrefix = "attribute:";

/// A spreadsheet would run such a cell as a formula. An apostrophe before it keeps it text, and is counted here so
/// that a label which begins with one comes back unchanged.
bool looksLikeFormula(std::string_view text)
{
    const size_t first = text.find_first_not_of("' ");
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

std::string cellOf(std::string_view text)
{
    std::string cell = (looksLikeFormula(text) ? "'" : "") + std::string(text);
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trimmed(cell).size() == cell.size())
        return cell;
    std::string quoted = "\"";
    for (const char letter : cell)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string_view textOf(std::string_view cell)
{
    return cell.substr(cell.starts_with('\'') && looksLikeFormula(cell) ? 1 : 0);
}

/// A file has all of them or none, so a lone attribute of such a name is still read as one.
std::vector<std::string> motionColumns(std::string_view unit)
{
    std::vector<std::string> names;
    for (const MotionQuantity& quantity : motionQuantities())
        names.push_back(lowerCase(quantity.columnName(unit)));
    return names;
}

/// Those that `cells` holds. They follow from the boxes, so reading leaves them out.
std::vector<std::string> motionColumnsAmong(std::span<const std::string_view> cells)
{
    std::set<std::string> names;
    for (const std::string_view cell : cells)
        names.insert(lowerCase(trimmed(cell)));
    const std::string beforeUnit = motionColumns("").front();
    for (const std::string& name : names)
        if (name.starts_with(beforeUnit))
            if (auto all = motionColumns(name.substr(beforeUnit.size()));
                std::ranges::all_of(all, [&](const std::string& one) { return names.contains(one); }))
                return all;
    return {};
}

struct Header {
    std::array<size_t, fixedColumns> columns{};
    std::vector<std::pair<size_t, std::string>> attributes;

    explicit Header(std::span<const std::string_view> cells)
    {
        columns.fill(absent);
        const std::vector<std::string> derived = motionColumnsAmong(cells);
        for (size_t index = 0; index < cells.size(); ++index) {
            const std::string name = lowerCase(trimmed(cells[index]));
            const auto fixed = static_cast<size_t>(std::ranges::find(columnNames, name) - columnNames.begin());
            if (fixed < columns.size() && columns[fixed] != absent)
                throw Error(fmt::format("the header has two columns named {}", name));
            if (fixed < columns.size())
                columns[fixed] = index;
            else if (!name.empty() && std::ranges::count(derived, name) == 0)
                attributes.emplace_back(
                    index, textOf(cells[index].substr(name.starts_with(attributePrefix) ? attributePrefix.size() : 0)));
        }
    }

    bool isComplete() const
    {
        return std::ranges::all_of(std::array{FrameNumber, X, Y, W, H},
                                   [&](Column column) { return columns[column] != absent; });
    }
};

/// A reader that stands on the header, which may have a title above it.
std::optional<TableReader> findHeader(std::string_view text)
{
    constexpr int mostTitleRows = 20;
    for (const char separator : {',', ';', '\t', '|', TableReader::blanks}) {
        TableReader table(text, separator);
        const auto has = [&](std::string_view name) {
            return std::ranges::any_of(table.cells(),
                                       [&](std::string_view cell) { return lowerCase(trimmed(cell)) == name; });
        };
        try {
            for (int row = 0; row <= mostTitleRows && table.nextRow(); ++row)
                if (has("frame") && has("x"))
                    return table;
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): quotes make no sense with this separator
        }
    }
    return std::nullopt;
}

std::optional<BoxState> stateOf(std::string_view cell)
{
    if (cell.empty())
        return std::nullopt;
    const std::string name = lowerCase(cell);
    for (int state = 0; state < static_cast<int>(BoxState::Stale); ++state)
        if (name == nameOf(static_cast<BoxState>(state)))
            return static_cast<BoxState>(state);
    throw Error("the state is none of keyframe, tracked, interpolated, imported, lost and outside");
}

bool flagOf(TableReader& table, size_t column)
{
    const std::string word = lowerCase(table.cell(column));
    if (word.empty() || word == "false" || word == "no")
        return false;
    return word == "true" || word == "yes" || table.number(column, "occluded") != 0;
}

void readRow(TableReader& table, const Header& header, TrackBuilder& builder, std::vector<double>& times)
{
    const auto cell = [&](Column column) { return table.cell(header.columns[column]); };
    const auto real = [&](Column column) { return table.real(header.columns[column], columnNames[column]); };
    const int track = header.columns[TrackId] == absent ? 1 : table.wholeNumber(header.columns[TrackId], "track");
    const int frame = table.wholeNumber(header.columns[FrameNumber], "frame");
    Box box;
    if (!cell(X).empty() || !cell(Y).empty() || !cell(W).empty() || !cell(H).empty())
        box = {real(X), real(Y), real(W), real(H), cell(Angle).empty() ? 0 : real(Angle)};
    if (track < 0)
        throw Error("a track's id cannot be negative");
    builder.add(track, frame, box, stateOf(cell(State)), cell(Confidence).empty() ? 1 : real(Confidence),
                flagOf(table, header.columns[Occluded]));
    builder.setLabel(textOf(cell(LabelName)));
    for (const auto& [column, name] : header.attributes)
        builder.setAttribute(name, textOf(table.cell(column)));
    if (!cell(Time).empty()) {
        times.resize(std::max(times.size(), static_cast<size_t>(frame) + 1), NAN);
        times[static_cast<size_t>(frame)] = table.number(header.columns[Time], "time");
    }
}

std::string headerCellOf(const Attribute& attribute, std::span<const std::string> derived)
{
    const std::string name = lowerCase(trimmed(attribute.name));
    const bool clashes = std::ranges::count(columnNames, name) > 0 || std::ranges::count(derived, name) > 0 ||
                         name.starts_with(attributePrefix);
    return cellOf((clashes ? std::string(attributePrefix) : "") + attribute.name);
}

/// Its cells are empty if there is none.
void writeMotion(TextWriter& out, const Motion* motion)
{
    for (const MotionQuantity& quantity : motionQuantities()) {
        out.write(',');
        if (motion && std::isfinite(motion->*quantity.value))
            out.write(Significant{motion->*quantity.value});
    }
}

void writeRows(TextWriter& out, const Track& track, const Annotations& annotations)
{
    const std::string label = cellOf(track.label);
    const std::vector<double>& times = annotations.video.timesSeconds;
    const Measurement& measurement = annotations.project.measurement;
    const std::vector<Motion> motions =
        measurement.isExported ? motionOf(samplesOf(track), measurement, times) : std::vector<Motion>{};
    auto motion = motions.begin();
    track.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
        if (sample.state == BoxState::Stale)
            return;
        out.write(track.id, ',', frame, ',');
        if (const double seconds = measurement.secondsAt(frame, times); std::isfinite(seconds))
            out.write(Rounded{seconds, measurement.framesPerSecond > 1000 ? 9 : 6});
        const Box& box = sample.box;
        if (sample.state == BoxState::Outside)
            out.write(",,,,,,outside,0,,", label);
        else
            out.write(',', box.x, ',', box.y, ',', box.w, ',', box.h, ',', box.angleDeg, ',', nameOf(sample.state), ',',
                      valueAt(track.occluded, frame) ? '1' : '0', ',', Rounded{sample.confidence, 4}, ',', label);
        for (const Attribute& attribute : annotations.project.vocabulary.attributes) {
            const std::string value = track.attributeAt(attribute.name, frame);
            out.write(',', value.starts_with('-') && parseNumber<double>(value) && std::isdigit(value.back())
                               ? value
                               : cellOf(value));
        }
        if (measurement.isExported)
            writeMotion(out, motion != motions.end() && motion->frame == frame ? &*motion++ : nullptr);
        out.write('\n');
    });
}

} // namespace

bool hasCsvHeader(std::string_view text)
{
    return findHeader(text).has_value();
}

void readCsv(Reading& reading)
{
    const InputText text(reading.path);
    std::optional<TableReader> table = findHeader(text);
    const Header header(table ? table->cells() : std::span<const std::string_view>{});
    if (!table || !header.isComplete())
        throw Error("no header row names the columns frame, x, y, w and h");
    table->forEachRow([&] { readRow(*table, header, reading.builder, reading.video.timesSeconds); });
}

void writeCsv(Writing& writing)
{
    const Annotations& annotations = writing.sources.front();
    const Measurement& measurement = annotations.project.measurement;
    TextWriter out(writing.files.add(writing.path));
    out.write(fmt::format("{}", fmt::join(columnNames, ",")));
    for (const Attribute& attribute : annotations.project.vocabulary.attributes)
        out.write(',', headerCellOf(attribute, measurement.isExported ? motionColumns(measurement.calibration.unit)
                                                                      : std::vector<std::string>{}));
    for (const MotionQuantity& quantity :
         measurement.isExported ? motionQuantities() : std::span<const MotionQuantity>{})
        out.write(',', quantity.columnName(measurement.calibration.unit));
    out.write('\n');
    for (const auto& entry : annotations.project.tracks)
        writeRows(out, *entry.second, annotations);
    out.flush();
}

} // namespace goshawk
