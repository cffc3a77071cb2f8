#pragma once

#include "engine/core/limits.h"

#include <filesystem>
#include <string>

namespace goshawk {

/// The text of a file. It is mapped, so that a large file costs only as much memory as has been read of it.
class InputText {
public:
    /// Throws an Error for a file that is missing, too large or not text.
    explicit InputText(const std::filesystem::path& path);
    ~InputText();
    InputText(const InputText&) = delete;
    InputText& operator=(const InputText&) = delete;

    operator std::string_view() const { return m_text; }

private:
    std::string_view m_text;
    bool m_isMapped = false;
};

} // namespace goshawk
