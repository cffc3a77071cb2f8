#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/cvat.h"
#include "engine/formats/zip.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <cmath>
#include <set>

namespace goshawk {
namespace {

/// Before the tree is built, which would take many times the file's size.
void requireShallow(std::string_view text)
{
    int depth = 0;
    for (size_t at = text.find('<'); at != std::string_view::npos && at + 1 < text.size();
         at = text.find('<', at + 1)) {
        const size_t end = text.find_first_of("<>", at + 1);
        const bool opens =
            end != std::string_view::npos && text[end - 1] != '/' && text[at + 1] != '?' && text[at + 1] != '!';
        depth = std::max(0, depth + (text[at + 1] == '/' ? -1 : opens ? 1 : 0));
        if (depth > deepestNesting)
            throw Error(fmt::format("its elements are nested over {} deep", deepestNesting));
    }
}

template <class Number>
Number numberOf(const pugi::xml_node& node, const char* name, std::optional<Number> byDefault = std::nullopt)
{
    const pugi::xml_attribute attribute = node.attribute(name);
    const std::optional<Number> value = attribute.empty() ? byDefault : parseNumber<Number>(attribute.value());
    if (!value)
        throw Error(fmt::format("{} is {}", name, attribute.empty() ? "missing" : "not a number"));
    return *value;
}

Attribute attributeOf(const pugi::xml_node& node)
{
    Attribute attribute{node.child_value("name")};
    std::string type = node.child_value("input_type");
    attribute.changes = lowerCase(node.child_value("mutable")) == "true";
    std::vector<std::string> values = linesOf(node.child_value("values"));
    // Old files have one text, such as ~select=action:standing,walking.
    if (const std::string_view old = trimmed(node.child_value());
        attribute.name.empty() && old.find('=') < old.find(':')) {
        const size_t equals = old.find('=');
        const size_t colon = std::min(old.find(':'), old.size());
        attribute = {std::string(old.substr(equals + 1, colon - equals - 1)), {}, old.starts_with('~')};
        type = old.substr(1, equals - 1);
        for (const std::string_view value : split(old.substr(std::min(colon + 1, old.size())), ','))
            values.emplace_back(value);
    }
    const auto kind = std::ranges::find(cvat::inputTypes, type == "radio" ? "select" : type) - cvat::inputTypes.begin();
    attribute.kind = static_cast<Attribute::Kind>(kind % std::ssize(cvat::inputTypes));
    if (attribute.kind == Attribute::Kind::Choice)
        std::ranges::copy_if(values, std::back_inserter(attribute.choices),
                             [](const std::string& value) { return value != "__undefined__"; });
    return attribute;
}

class CvatReader {
public:
    CvatReader(Reading& reading, std::string_view text) : m_reading(reading), m_text(text) {}

    void read()
    {
        requireShallow(m_text);
        pugi::xml_document document;
        constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata_single;
        if (const pugi::xml_parse_result result = document.load_buffer(m_text.data(), m_text.size(), options); !result)
            failAt(result.offset, result.description());
        const pugi::xml_node root = document.child("annotations");
        if (root.empty())
            throw Error("is not CVAT's XML: it has no <annotations>");
        readMeta(root.child("meta"));
        for (const pugi::xml_node& track : root.children("track"))
            readTrack(track);
        for (const pugi::xml_node& image : root.children("image"))
            forEachBox(image, [&](const pugi::xml_node& box) {
                addBox(box, TrackBuilder::untracked, numberOf<int>(image, "id"), std::nullopt,
                       box.attribute("label").value());
            });
        for (const auto& [shape, count] : m_skipped)
            m_reading.notes.push_back(fmt::format("{} <{}> shapes were skipped; only boxes are read", count, shape));
    }

private:
    [[noreturn]] void failAt(std::ptrdiff_t offset, std::string_view cause) const
    {
        const auto line =
            std::ranges::count(m_text.substr(0, static_cast<size_t>(std::max<std::ptrdiff_t>(offset, 0))), '\n') + 1;
        throw Error(fmt::format("line {}: {}", line, cause));
    }

    void readMeta(const pugi::xml_node& meta)
    {
        const auto find = [&](std::string_view name) {
            return meta.find_node([=](const pugi::xml_node& node) { return node.name() == name; });
        };
        m_reading.video.geometry = Geometry::plain(find("original_size").child("width").text().as_int(),
                                                   find("original_size").child("height").text().as_int());
        const std::string_view filter = find("frame_filter").child_value(); // "step=3", or empty
        m_reading.builder.interpolateGaps(
            std::max(1, parseNumber<int>(filter.substr(filter.find('=') + 1)).value_or(1)));
        Vocabulary& vocabulary = m_reading.builder.vocabulary();
        for (const pugi::xml_node& label : find("labels").children("label")) {
            const std::string name = label.child_value("name");
            vocabulary.addLabel(name);
            if (const std::optional<std::uint32_t> colour = parseColour(label.child_value("color"));
                colour && !name.empty())
                vocabulary.labels[static_cast<size_t>(vocabulary.indexOfLabel(name))].colour = *colour;
            for (const pugi::xml_node& node : label.child("attributes").children("attribute"))
                if (const Attribute attribute = attributeOf(node); !attribute.name.empty() &&
                                                                   attribute.name != cvat::idAttribute &&
                                                                   !vocabulary.attribute(attribute.name))
                    vocabulary.attributes.push_back(attribute);
            requireFewNames(vocabulary.labels.size(), "labels");
            requireFewNames(vocabulary.attributes.size(), "attributes");
        }
    }

    template <class Visit>
    void forEachBox(const pugi::xml_node& parent, Visit visit)
    {
        for (const pugi::xml_node& shape : parent.children()) {
            try {
                if (std::string_view(shape.name()) == "box")
                    visit(shape);
                else if (shape.type() == pugi::node_element && !shape.attribute("outside").as_bool())
                    ++m_skipped[shape.name()];
            } catch (const Error& error) {
                failAt(shape.offset_debug(), error.what());
            }
        }
    }

    int idOf(const pugi::xml_node& track)
    {
        const pugi::xml_node kept = track.child("box").find_child_by_attribute("attribute", "name", cvat::idAttribute);
        int id =
            parseNumber<int>(kept.child_value()).value_or(parseNumber<int>(track.attribute("id").value()).value_or(-1));
        if (id < 0 || m_ids.contains(id))
            id = m_ids.empty() ? 1 : std::min(*m_ids.rbegin(), mostTrackIds) + 1;
        m_ids.insert(id);
        return id;
    }

    void readTrack(const pugi::xml_node& track)
    {
        // Where every frame is marked as a keyframe, as CVAT needs it of a tracker's result, the mark says nothing.
        bool isDense = true;
        for (int last = -1; const pugi::xml_node& box : track.children("box")) {
            const int frame = box.attribute("frame").as_int();
            isDense = isDense && box.attribute("keyframe").as_bool(true) && (last < 0 || frame - 1 == last);
            last = box.attribute("outside").as_bool() ? -1 : frame;
        }
        const int id = track.child("box").empty() ? 0 : idOf(track);
        forEachBox(track, [&](const pugi::xml_node& box) {
            const BoxState between = m_reading.options.keyframesOnly ? BoxState::Interpolated : BoxState::Imported;
            const BoxState marked = box.attribute("keyframe").as_bool(true) ? BoxState::Keyframe : between;
            const std::optional<BoxState> state = box.attribute("outside").as_bool() ? BoxState::Outside
                                                  : isDense                          ? std::nullopt
                                                                                     : std::optional(marked);
            addBox(box, id, numberOf<int>(box, "frame"), state, track.attribute("label").value());
        });
    }

    void addBox(const pugi::xml_node& node, int id, int frame, std::optional<BoxState> state, std::string_view label)
    {
        const auto left = numberOf<double>(node, "xtl");
        const auto top = numberOf<double>(node, "ytl");
        const cv::Rect2f rect =
            cv::Rect2d(left, top, numberOf<double>(node, "xbr") - left, numberOf<double>(node, "ybr") - top);
        const float angleDeg = std::remainder(numberOf<float>(node, "rotation", 0), 360.0F);
        TrackBuilder& builder = m_reading.builder;
        builder.add(id, frame, {rect.x, rect.y, rect.width, rect.height, angleDeg}, state, 1,
                    node.attribute("occluded").as_bool());
        builder.setLabel(label);
        for (const pugi::xml_node& attribute : node.children("attribute"))
            if (const std::string name = attribute.attribute("name").value();
                !name.empty() && name != cvat::idAttribute)
                builder.setAttribute(name, attribute.child_value());
    }

    Reading& m_reading;
    std::string_view m_text;
    std::set<int> m_ids;
    std::map<std::string, int> m_skipped;
};

} // namespace

void readCvat(Reading& reading)
{
    std::error_code ignored;
    if (!isZip(reading.path))
        CvatReader(reading,
                   InputText(is_directory(reading.path, ignored) ? reading.path / "annotations.xml" : reading.path))
            .read();
    else if (const std::optional<std::string> text = readFromZip(reading.path, "annotations.xml"))
        CvatReader(reading, *text).read();
    else
        throw Error("holds no annotations.xml");
}

} // namespace goshawk
