#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/table_reader.h"
#include "engine/formats/text_writer.h"

namespace goshawk {
namespace {

/// Blanks separate the columns, so in a type they are written as in a URL.
std::string typeOf(std::string_view label)
{
    std::string type;
    for (const unsigned char letter : label.empty() ? unlabelled : label)
        type +=
            letter <= ' ' || letter == '%' ? fmt::format("%{:02X}", letter) : std::string(1, static_cast<char>(letter));
    return type;
}

std::string labelOf(std::string_view type)
{
    std::string label;
    for (size_t at = 0; at < type.size(); ++at) {
        unsigned code = 0;
        const std::string_view digits = type.substr(at + 1, 2);
        const bool isEscape =
            type[at] == '%' && std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.begin() + 2;
        label += isEscape ? static_cast<char>(code) : type[at];
        at += isEscape ? 2 : 0;
    }
    return label;
}

} // namespace

void readKitti(Reading& reading)
{
    const InputText text(reading.path);
    TableReader table(text, TableReader::blanks, false);
    int ignoredAreas = 0;
    bool hasThreeDimensions = false;
    table.forEachRow([&] {
        if (table.cells().size() != 17 && table.cells().size() != 18)
            throw Error(fmt::format("there are {} values, and not 17 or 18", table.cells().size()));
        const int id = table.wholeNumber(1, "the id");
        if (id < 0 && lowerCase(table.cell(2)) == "dontcare") {
            ++ignoredAreas;
            return;
        }
        const int occlusion = table.wholeNumber(4, "the occlusion");
        const double left = table.number(6, "left");
        const double top = table.number(7, "top");
        const cv::Rect2f box = cv::Rect2d(left, top, table.number(8, "right") - left, table.number(9, "bottom") - top);
        reading.builder.add(std::max(id, TrackBuilder::untracked), table.wholeNumber(0, "the frame"),
                            {box.x, box.y, box.width, box.height}, std::nullopt,
                            table.cell(17).empty() ? 1 : table.real(17, "the score"), occlusion == 1 || occlusion == 2);
        reading.builder.setLabel(labelOf(table.cell(2)));
        hasThreeDimensions = hasThreeDimensions || table.number(10, "the height") > 0;
    });
    if (ignoredAreas > 0)
        reading.notes.push_back(fmt::format("{} DontCare areas were skipped", ignoredAreas));
    if (hasThreeDimensions)
        reading.notes.emplace_back("truncation and the 3-D columns were skipped");
}

void writeKitti(Writing& writing)
{
    TextWriter out(writing.files.add(writing.path));
    for (const VisibleBox& visible : writing.boxesByFrame(writing.project())) {
        const Box hull = visible.box.hull();
        out.write(visible.frame, ' ', visible.track->id, ' ', typeOf(visible.track->label), " 0 ",
                  visible.isOccluded() ? '1' : '0', " -10 ", hull.x, ' ', hull.y, ' ', hull.x + hull.w, ' ',
                  hull.y + hull.h, " -1 -1 -1 -1000 -1000 -1000 -10\n");
    }
    out.flush();
}

} // namespace goshawk
