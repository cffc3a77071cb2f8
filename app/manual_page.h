#pragma once

#include <CLI/CLI.hpp>

namespace goshawk::app {

/// goshawk(1) in roff, from the same definitions as --help.
std::string manualPage(const CLI::App& app);

} // namespace goshawk::app
