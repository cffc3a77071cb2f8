#pragma once

#include "engine/video/picture.h"

namespace goshawk {

/// Writes 8-bit grey, or RGB of three or four bytes a pixel in any order, at its own size. It is several times as fast
/// as libswscale, and reads nothing beyond a row's end. False for any other kind of frame.
bool writePackedAsNv12(const AVFrame& frame, const Nv12Planes& planes, WorkerPool* pool);

} // namespace goshawk
