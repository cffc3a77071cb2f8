#pragma once

#include <CLI/App.hpp>

namespace goshawk::app {

/// With their options; parsing runs the one that was named.
void addSubcommands(CLI::App& app);

} // namespace goshawk::app
