#pragma once

#include "engine/tracking/context.h"

#include <vector>

namespace goshawk {

/// The sizes and the slot layout that follow from the settings; no pointer is set yet.
Context planContext(const Settings& settings, Transforms transforms, int histogramColumns);

/// Points the context's buffers into `memory`, and returns the bytes that they take. Null only measures.
size_t layOutWorkspace(Context& context, std::byte* memory, int lanes);

} // namespace goshawk
