#pragma once

#include "engine/annotation/span_filler.h"

namespace goshawk {

struct FittedSettings {
    Settings settings;
    /// With the keyframes that it was not given.
    double meanIou = 0;
};

struct SettingsFit {
    FittedSettings present;
    FittedSettings best;
    int settingsTried = 0;
    int keyframesTried = 0;
};

/// Tries a grid of settings round `present`, all in the same batches. Each must find some of the keyframes of `tracks`
/// from their neighbours alone. Throws an Error if no track has two keyframes in a row.
SettingsFit fitSettings(std::span<const TrackPtr> tracks, const Settings& present,
                        const std::shared_ptr<const Video>& video, const EngineOptions& options,
                        const ProgressCallback& progress);

} // namespace goshawk
