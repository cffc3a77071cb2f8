#pragma once

#include <string>

namespace goshawk {

/// Such as "1.2.3".
const char* goshawkVersion();

/// A line for each library that the engine runs with, and for NVIDIA's driver if it is loaded.
std::string libraryVersions();

} // namespace goshawk
