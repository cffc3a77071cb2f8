#pragma once

// From arguments as typed to the engine's own types.

#include "app/commands.h"
#include "engine/schedule/tracking_thread.h"

namespace goshawk::app {

/// `base`, then the preset, then the file, then each --set.
Settings settingsOf(const TrackerArguments& arguments, Settings base = {});
EngineOptions engineOptionsOf(const TrackerArguments& arguments);

/// Throws a UsageError for a mistake in them.
Measurement measurementOf(const MotionArguments& arguments, Measurement base = {});

} // namespace goshawk::app
