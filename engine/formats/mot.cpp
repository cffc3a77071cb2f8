#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"
#include "engine/formats/text_writer.h"
#include "engine/formats/zip.h"

namespace goshawk {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> standardClasses{"pedestrian", "person on vehicle",      "car",           "bicycle",
                                               "motorbike",  "non motorized vehicle",  "static person", "distractor",
                                               "occluder",   "occluder on the ground", "occluder full", "reflection",
                                               "crowd"};
// CVAT's names for the two columns that have no place of their own here.
const std::string visibilityAttribute = "visibility";

struct Survey {
    bool countsFromZero = false;
    bool hasIgnored = false;
    bool hasPartialVisibility = false;
};

/// Only ground truth from MOT16 on has nine columns; with ten, the last three are world coordinates.
bool hasClasses(const TableReader& table)
{
    return table.cells().size() == 9 && table.cell(7) != "-1";
}

Survey surveyOf(std::string_view text)
{
    Survey survey;
    TableReader table = TableReader::ofNumbers(text);
    table.forEachRow([&] {
        const int frame = table.wholeNumber(0, "the frame");
        if (frame < 0 || frame > mostFrames)
            throw Error(fmt::format("frame {} is not within 1 to {}", frame, mostFrames));
        survey.countsFromZero = survey.countsFromZero || frame == 0;
        if (hasClasses(table)) {
            const double visibility = table.number(8, "the visibility");
            survey.hasIgnored = survey.hasIgnored || table.number(6, "the flag") == 0;
            survey.hasPartialVisibility = survey.hasPartialVisibility || (visibility > 0 && visibility < 1);
        }
    });
    return survey;
}

void readRows(Reading& reading, std::string_view text, const std::optional<std::string>& labelLines)
{
    const Survey survey = surveyOf(text);
    if (survey.countsFromZero)
        reading.notes.emplace_back(
            "the file has a frame 0, so its frames were taken to count from 0, and not from 1 as MOT's do");
    const std::vector<std::string> names = labelLines ? linesOf(*labelLines) : standardClasses;
    TrackBuilder& builder = reading.builder;
    if (labelLines)
        for (const std::string& name : names)
            builder.vocabulary().addLabel(name);
    if (survey.hasIgnored)
        builder.vocabulary().attributes.push_back({ignoredAttribute, Attribute::Kind::Flag});
    if (survey.hasPartialVisibility)
        builder.vocabulary().attributes.push_back({visibilityAttribute, Attribute::Kind::Number});

    TableReader table = TableReader::ofNumbers(text);
    table.forEachRow([&] {
        const int frame = table.wholeNumber(0, "the frame") - (survey.countsFromZero ? 0 : 1);
        const int id = std::max(table.wholeNumber(1, "the id"), TrackBuilder::untracked);
        const Box box{table.real(2, "x"), table.real(3, "y"), table.real(4, "w"), table.real(5, "h")};
        const float seventh = table.cell(6).empty() ? 1 : table.real(6, "the score");
        if (!hasClasses(table)) {
            builder.add(id, frame, box, std::nullopt, seventh == -1 ? 1 : seventh);
            return;
        }
        const float visibility = table.real(8, "the visibility");
        const int classIndex = table.wholeNumber(7, "the class") - 1;
        builder.add(id, frame, box, std::nullopt, 1, visibility == 0);
        builder.setLabel(labelLines && classIndex >= 0 && classIndex < std::ssize(names)
                             ? names[static_cast<size_t>(classIndex)]
                             : reading.className(classIndex, names));
        if (survey.hasIgnored)
            builder.setAttribute(ignoredAttribute, seventh == 0 ? "true" : "false");
        if (survey.hasPartialVisibility)
            builder.setAttribute(visibilityAttribute, fmt::format("{}", visibility));
    });
}

void writeRows(Writing& writing, TextWriter& out, std::span<const std::string> names)
{
    const Tracks& tracks = writing.project().tracks;
    const int idShift = tracks.contains(0) ? 1 : 0;
    if (idShift != 0)
        writing.notes.emplace_back("ids start at 1 in this format, so 1 was added to each");
    std::map<const Track*, int> classes;
    for (const auto& entry : tracks)
        classes[entry.second.get()] = classOf(*entry.second, names) % static_cast<int>(names.size()) + 1;
    for (const VisibleBox& visible : writing.boxesByFrame(writing.project())) {
        const Track& track = *visible.track;
        const Box hull = visible.box.hull();
        const float visibility =
            visible.isOccluded()
                ? 0
                : parseNumber<float>(track.attributeAt(visibilityAttribute, visible.frame)).value_or(1);
        out.write(visible.frame + 1, ',', track.id + idShift, ',', hull.x, ',', hull.y, ',', hull.w, ',', hull.h, ',',
                  track.attributeAt(ignoredAttribute, visible.frame) == "true" ? '0' : '1', ',', classes[&track], ',',
                  Rounded{visibility, 6}, '\n');
    }
    out.flush();
}

} // namespace

void readMot(Reading& reading)
{
    std::error_code ignored;
    if (isZip(reading.path)) {
        const std::optional<std::string> text = readFromZip(reading.path, "gt.txt");
        if (!text)
            throw Error("holds no gt.txt");
        readRows(reading, *text, readFromZip(reading.path, "labels.txt"));
        return;
    }
    fs::path file = reading.path;
    if (fs::is_directory(file, ignored))
        file /= fs::exists(file / "gt.txt", ignored) ? "gt.txt" : "gt/gt.txt";
    const fs::path labels = file.parent_path() / "labels.txt";
    const bool hasLabels = file.filename() == "gt.txt" && fs::is_regular_file(labels, ignored);
    const InputText text(file);
    inFile(file,
           [&] { readRows(reading, text, hasLabels ? std::optional<std::string>(InputText(labels)) : std::nullopt); });
}

void writeMot(Writing& writing)
{
    const Vocabulary& vocabulary = writing.project().vocabulary;
    if (std::ranges::any_of(vocabulary.attributes, [](const Attribute& known) {
            return known.name != ignoredAttribute && known.name != visibilityAttribute;
        }))
        writing.notes.emplace_back("attributes other than 'ignored' and 'visibility' were left out");
    // The benchmark's own tools go by the standard numbers. Without a label a track is class 1, which they score.
    const bool isStandard = std::ranges::all_of(
        vocabulary.labels, [](const Label& label) { return std::ranges::count(standardClasses, label.name) > 0; });
    const bool isFolder = writing.wantsFolder(true);
    const bool isArchive = lowerCase(writing.path.extension().native()) == ".zip";
    const std::vector<std::string> names = isStandard && !isArchive ? standardClasses : writing.classNames();
    std::string labelLines;
    for (const std::string& name : names)
        labelLines += onOneLine(name) + '\n';

    if (isArchive) {
        std::string rows;
        TextWriter out(rows);
        writeRows(writing, out, names);
        writing.files.add(writing.path).write(makeZip({{"gt/gt.txt", rows}, {"gt/labels.txt", labelLines}}));
        return;
    }
    TextWriter out(writing.files.add(isFolder ? writing.path / "gt/gt.txt" : writing.path));
    writeRows(writing, out, names);
    if (isFolder)
        writing.files.add(writing.path / "gt/labels.txt").write(labelLines);
    else if (!isStandard)
        writing.notes.push_back(
            fmt::format("the classes are numbered from 1 as {}; only a .zip or a folder holds their names",
                        fmt::join(names, ", ")));
}

} // namespace goshawk
