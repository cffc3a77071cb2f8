// Written as a stream of text: a tree of a million boxes would take gigabytes.

#include "engine/core/text.h"
#include "engine/formats/codecs.h"
#include "engine/formats/cvat.h"
#include "engine/formats/text_writer.h"
#include "engine/formats/zip.h"

namespace goshawk {
namespace {

std::string escaped(std::string_view text)
{
    std::string safe;
    for (const char letter : text) {
        if (std::string_view("<>&\"\t\n\r").find(letter) != std::string_view::npos)
            safe += fmt::format("&#{};", static_cast<int>(letter));
        else
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter; // XML 1.0 has no way to write these
    }
    return safe;
}

void writeDeclaration(TextWriter& out, const Attribute& attribute)
{
    using enum Attribute::Kind;
    const std::string values = attribute.kind == Choice   ? fmt::format("{}", fmt::join(attribute.choices, "\n"))
                               : attribute.kind == Number ? fmt::format("-{0}\n{0}\n0.001", mostTrackIds)
                               : attribute.kind == Flag   ? "false"
                                                          : "";
    out.write("          <attribute><name>", escaped(attribute.name), "</name><mutable>",
              attribute.changes ? "True" : "False", "</mutable><input_type>",
              cvat::inputTypes.at(static_cast<size_t>(attribute.kind)), "</input_type><default_value>",
              escaped(attribute.kind == Number ? "0" : values.substr(0, values.find('\n'))), "</default_value><values>",
              escaped(values), "</values></attribute>\n");
}

void writeMeta(TextWriter& out, const Writing& writing)
{
    const Vocabulary& vocabulary = writing.project().vocabulary;
    out.write("  <meta>\n    <task>\n      <size>", writing.frames(),
              "</size>\n      <mode>interpolation</mode>\n      <start_frame>0</start_frame>\n", "      <stop_frame>",
              std::max(0, writing.frames() - 1),
              "</stop_frame>\n      <frame_filter></frame_filter>\n      <labels>\n");
    for (size_t index = 0; const std::string& name : writing.classNames()) {
        const std::uint32_t colour = index < vocabulary.labels.size() ? vocabulary.labels[index++].colour
                                                                      : paletteColour(static_cast<int>(index));
        out.write("        <label><name>", escaped(name),
                  fmt::format("</name><color>#{:06x}</color><attributes>\n", colour));
        writeDeclaration(out, {cvat::idAttribute, Attribute::Kind::Text});
        for (const Attribute& attribute : vocabulary.attributes)
            writeDeclaration(out, attribute);
        out.write("        </attributes></label>\n");
    }
    const Geometry& geometry = writing.video().geometry;
    out.write("      </labels>\n      <original_size><width>", geometry.width, "</width><height>", geometry.height,
              "</height></original_size>\n    </task>\n  </meta>\n");
}

/// CVAT keeps only keyframes, and holds the last box until it meets an outside one.
void writeTrack(TextWriter& out, const Writing& writing, const Track& track)
{
    const auto writeBox = [&](const VisibleBox& visible, bool isOutside) {
        const Box& box = visible.box;
        out.write("    <box frame=\"", visible.frame + (isOutside ? 1 : 0), R"(" keyframe="1" outside=")",
                  isOutside ? '1' : '0', "\" occluded=\"", visible.isOccluded() ? '1' : '0', "\" xtl=\"", box.x,
                  "\" ytl=\"", box.y, "\" xbr=\"", box.x + box.w, "\" ybr=\"", box.y + box.h);
        if (box.angleDeg != 0)
            out.write("\" rotation=\"", box.angleDeg - 360 * std::floor(box.angleDeg / 360));
        out.write(R"(" z_order="0"><attribute name=")", cvat::idAttribute, "\">", track.id, "</attribute>");
        for (const auto& [name, steps] : track.attributes)
            out.write("<attribute name=\"", escaped(name), "\">", escaped(valueAt(steps, visible.frame)),
                      "</attribute>");
        out.write("</box>\n");
    };
    out.write("  <track id=\"", track.id, "\" label=\"", escaped(track.label.empty() ? unlabelled : track.label),
              "\" source=\"semi-auto\">\n");
    std::optional<VisibleBox> last;
    writing.forEachBox(track, [&](const VisibleBox& visible) {
        if (last && last->frame + 1 < visible.frame)
            writeBox(*last, true);
        writeBox(visible, false);
        last = visible;
    });
    // Without the video there is no telling whether it ends here.
    if (last &&
        (writing.video().geometry.width == 0 || writing.video().frames() == 0 || last->frame + 1 < writing.frames()))
        writeBox(*last, true);
    out.write("  </track>\n");
}

void writeDocument(TextWriter out, const Writing& writing)
{
    out.write("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<annotations>\n  <version>1.1</version>\n");
    writeMeta(out, writing);
    for (const auto& entry : writing.project().tracks)
        writeTrack(out, writing, *entry.second);
    out.write("</annotations>\n");
    out.flush();
}

} // namespace

void writeCvat(Writing& writing)
{
    OutputFile& file = writing.files.add(writing.path);
    if (lowerCase(writing.path.extension().native()) != ".zip") {
        writeDocument(TextWriter(file), writing);
        return;
    }
    std::string text;
    writeDocument(TextWriter(text), writing);
    file.write(makeZip({{"annotations.xml", text}}));
}

} // namespace goshawk
