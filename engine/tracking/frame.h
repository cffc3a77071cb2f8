#pragma once

#include "engine/tracking/backend.h"
#include "engine/video/picture.h"

namespace goshawk {

/// A picture in a device's memory, ready to be tracked in.
class Frame {
public:
    Frame(Device& device, const Geometry& geometry);
    Frame(Device& device, const Picture& picture, int number = 0);

    static size_t sizeBytes(const Geometry& geometry);

    /// Replaces the content with a picture that is no larger than the one it was made for.
    void load(const Picture& picture, int number, WorkerPool* pool = nullptr);
    int number() const { return m_number; }
    const FrameView& view() const { return m_view; }

private:
    size_t m_roomBytes;
    FrameView m_view{};
    std::unique_ptr<FrameStorage> m_storage;
    int m_number = 0;
};

} // namespace goshawk
