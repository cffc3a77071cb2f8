#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace goshawk {

/// Bad input or a failure, worded as one line for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::filesystem::path& file, const std::string& cause) : runtime_error(file.string() + ": " + cause) {}
};

/// Runs `action`, and names `file` in any Error from it.
template <class Action>
auto inFile(const std::filesystem::path& file, Action action)
{
    try {
        return action();
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(file.string() + ": "))
            throw;
        throw Error(file, error.what());
    }
}

} // namespace goshawk
