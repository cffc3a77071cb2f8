#include "engine/formats/label_file.h"

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/formats/input_text.h"
#include "engine/formats/json.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

/// In the order of Attribute::Kind.
constexpr std::array<std::string_view, 4> kindNames{"text", "choice", "flag", "number"};

void addLabel(Vocabulary& vocabulary, const std::string& name, std::optional<std::uint32_t> colour)
{
    // Passing over either would shift the class numbers of all that follow.
    if (name.empty() || vocabulary.indexOfLabel(name) >= 0 || vocabulary.labels.size() >= mostNames)
        throw Error(fmt::format("label {} is empty, stands twice or is over the limit of {}",
                                vocabulary.labels.size() + 1, mostNames));
    vocabulary.labels.push_back({name, colour.value_or(paletteColour(static_cast<int>(vocabulary.labels.size())))});
}

void addAttribute(Vocabulary& vocabulary, const Json& entry)
{
    const std::string name = entry.at("name");
    const auto kind = std::ranges::find(kindNames, lowerCase(entry.value("kind", "text"))) - kindNames.begin();
    if (name.empty() || vocabulary.attribute(name) || kind == std::ssize(kindNames) ||
        vocabulary.attributes.size() >= mostNames)
        throw Error(fmt::format("attribute {} needs a name of its own, and a kind out of {}",
                                vocabulary.attributes.size() + 1, fmt::join(kindNames, ", ")));
    vocabulary.attributes.push_back({name, static_cast<Attribute::Kind>(kind), entry.value("changes", false),
                                     entry.value("choices", std::vector<std::string>{})});
}

} // namespace

Vocabulary readLabelFile(const std::filesystem::path& path)
{
    Vocabulary vocabulary;
    inFile(path, [&] {
        if (lowerCase(path.extension().native()) != ".json") {
            for (const std::string& line : linesOf(InputText(path)))
                addLabel(vocabulary, line, std::nullopt);
            return;
        }
        readJson(path, [&](const Json& root) {
            for (const Json& label : root.at("labels"))
                addLabel(vocabulary, label.is_string() ? label : label.at("name"),
                         label.is_string() ? std::nullopt : parseColour(label.value("colour", "")));
            for (const Json& attribute : root.value("attributes", Json::array()))
                addAttribute(vocabulary, attribute);
        });
    });
    return vocabulary;
}

void writeLabelFile(const Vocabulary& vocabulary, const std::filesystem::path& path)
{
    nlohmann::ordered_json root{{"labels", Json::array()}, {"attributes", Json::array()}};
    for (const Label& label : vocabulary.labels)
        root["labels"].push_back({{"name", label.name}, {"colour", fmt::format("#{:06x}", label.colour)}});
    for (const auto& [name, kind, changes, choices] : vocabulary.attributes)
        root["attributes"].push_back({{"name", name},
                                      {"kind", kindNames.at(static_cast<size_t>(kind))},
                                      {"changes", changes},
                                      {"choices", choices}});
    OutputFile file(path);
    file.write(root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    file.commit();
}

} // namespace goshawk
