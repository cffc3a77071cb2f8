#pragma once

#include "engine/tracking/backend.h"

#include <iosfwd>

namespace goshawk {

/// Plays the tracker's part in version 4 of the TraX protocol, for any number of objects, until it is told to quit.
/// A message that makes no sense is answered with a quit, and is then an Error.
void serveTrax(std::istream& in, std::ostream& out, Device& device, const Settings& settings, bool rotated);

} // namespace goshawk
