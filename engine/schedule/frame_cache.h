#pragma once

#include "engine/core/cpu_budget.h"
#include "engine/schedule/decoder_plan.h"
#include "engine/tracking/frame.h"

#include <chrono>
#include <deque>
#include <thread>

namespace goshawk {

/// Holds frames in a device's memory. Its threads each decode a group of pictures, in the order of a wish list.
/// The wishes come from one thread.
class FrameCache {
public:
    FrameCache(std::shared_ptr<const Video> video, Device& device, CpuBudget& budget, const CacheOptions& options,
               TimingSink* timings);
    ~FrameCache();
    FrameCache(const FrameCache&) = delete;
    FrameCache& operator=(const FrameCache&) = delete;

    const VideoInfo& info() const { return m_video->info(); }
    /// The longest wish list that it can serve.
    int capacity() const { return m_plan.capacity; }
    int readAhead() const { return m_plan.readAhead; }
    const DecoderPlan& plan() const { return m_plan; }

    /// Replaces the wish list; the most urgent frame comes first. Wished frames are never evicted.
    void wish(std::span<const int> frames);
    /// Null if the frame, which must be wished for, has not come by `deadline`. Rethrows a decoder's failure.
    const Frame* await(int frame, std::chrono::steady_clock::time_point deadline);
    std::int64_t framesDecoded() const;

private:
    struct Entry {
        std::unique_ptr<Frame> frame;
        bool wished = false;
        bool loading = false;
        bool listedAsSpare = false;
    };

    /// Where a decoder stands. No other works in its group.
    struct Cursor {
        int group = -1;
        int nextFrame = 0;
    };

    Entry& entry(int frame) { return m_entries[static_cast<size_t>(frame)]; }
    bool isMissing(int frame);
    bool chooseFrame(Cursor& cursor);
    std::unique_ptr<Frame> takeSpareFrame();
    void listAsSpare(int frame);
    std::unique_ptr<FrameReader> makeReader();
    void decode(int decoder, std::unique_ptr<FrameReader> reader);
    void decodeNext(std::unique_lock<std::mutex>& lock, int decoder, std::unique_ptr<FrameReader>& reader);

    const std::shared_ptr<const Video> m_video;
    Device& m_device;
    CpuBudget& m_budget;
    TimingSink* const m_timings;
    const bool m_keepsUsedFrames;
    /// Made to see whether the GPU can decode this video, and then left to the first decoder.
    std::unique_ptr<FrameReader> m_triedReader;
    const DecoderPlan m_plan;
    std::vector<int> m_groupOfFrame;

    mutable std::mutex m_mutex;
    std::condition_variable m_wished;
    std::condition_variable m_loaded;
    std::vector<Entry> m_entries;
    std::vector<int> m_wishes;
    std::deque<int> m_spares; ///< oldest first; some may be wished for again
    std::vector<Cursor> m_cursors;
    int m_framesHeld = 0;
    std::int64_t m_framesDecoded = 0;
    std::exception_ptr m_failure;
    bool m_closing = false;
    std::vector<std::jthread> m_decoders;
};

} // namespace goshawk
