#pragma once

#include "engine/annotation/project.h"
#include "engine/storage/database.h"

namespace goshawk {

/// Brings the labels, attributes and tracks of a database that holds `before` to `after`, writing only what differs.
void writeChanges(const Database& database, const Project& before, const Project& after, const VideoInfo& video);

} // namespace goshawk
