#include "engine/formats/json.h"

#include "engine/core/error.h"
#include "engine/formats/input_text.h"

namespace goshawk {
namespace {

/// Before the tree is built, which would take many times the file's size.
void requireShallow(std::string_view text)
{
    int depth = 0;
    bool isInString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        at += isInString && letter == '\\' ? 1 : 0;
        isInString = isInString != (letter == '"');
        depth += isInString ? 0 : letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        if (depth > deepestNesting)
            throw Error("it is nested over " + std::to_string(deepestNesting) + " deep");
    }
}

} // namespace

void readJson(const std::filesystem::path& path, const std::function<void(const Json&)>& use)
{
    const InputText text(path);
    requireShallow(text);
    try {
        use(Json::parse(std::string_view(text)));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error(std::string(message.substr(message.find(']') + 2, 200))); // after the library's own code for it
    }
}

} // namespace goshawk
