#include "engine/schedule/frame_cache.h"

namespace goshawk {
namespace {

constexpr int firstDecoderThreadId = 1000;

std::unique_ptr<FrameReader> tryGpuReader(const Video& video, Device& device, int threads, Decoding decoding)
{
    auto reader = wantsGpuDecoding(video.info(), device, threads, decoding)
                      ? video.makeGpuReader(device.makeDecoderHandles())
                      : nullptr;
    // From the second group if there is one: a recording may well begin with packets that cannot be decoded.
    const std::vector<int>& entries = video.info().entryFrames;
    return reader && reader->read(entries[entries.size() > 1 ? 1 : 0]).gpuPlanes() ? std::move(reader) : nullptr;
}

} // namespace

FrameCache::FrameCache(std::shared_ptr<const Video> video, Device& device, CpuBudget& budget,
                       const CacheOptions& options, TimingSink* timings)
    : m_video(std::move(video)), m_device(device), m_budget(budget), m_timings(timings),
      m_keepsUsedFrames(options.keepsUsedFrames),
      m_triedReader(tryGpuReader(*m_video, device, budget.threads(), options.decoding)),
      m_plan(info(), device, budget.threads(), options, m_triedReader != nullptr),
      m_entries(static_cast<size_t>(info().frames()))
{
    for (int frame = 0; frame < info().frames(); ++frame)
        m_groupOfFrame.push_back(info().entryFrameFor(frame));

    budget.lend(m_plan.decoders * (m_plan.threadsPerDecoder - 1));
    m_cursors.resize(static_cast<size_t>(m_plan.decoders));
    for (int decoder = 0; decoder < m_plan.decoders; ++decoder)
        m_decoders.emplace_back(&FrameCache::decode, this, decoder, std::exchange(m_triedReader, nullptr));
}

FrameCache::~FrameCache()
{
    m_budget.lend(-m_plan.decoders * (m_plan.threadsPerDecoder - 1));
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_wished.notify_all();
}

void FrameCache::wish(std::span<const int> frames)
{
    const std::scoped_lock lock(m_mutex);
    if (std::ranges::equal(frames, m_wishes))
        return;
    for (const int frame : m_wishes)
        entry(frame).wished = false;
    for (const int frame : frames)
        entry(frame).wished = true;
    for (const int frame : m_wishes)
        listAsSpare(frame);
    m_wishes.assign(frames.begin(), frames.end());
    m_wished.notify_all();
}

const Frame* FrameCache::await(int frame, std::chrono::steady_clock::time_point deadline)
{
    std::unique_lock lock(m_mutex);
    m_loaded.wait_until(lock, deadline, [&] { return entry(frame).frame || m_failure; });
    if (!entry(frame).frame && m_failure)
        std::rethrow_exception(m_failure);
    return entry(frame).frame.get();
}

std::int64_t FrameCache::framesDecoded() const
{
    const std::scoped_lock lock(m_mutex);
    return m_framesDecoded;
}

bool FrameCache::isMissing(int frame)
{
    return entry(frame).wished && !entry(frame).frame && !entry(frame).loading;
}

void FrameCache::listAsSpare(int frame)
{
    Entry& held = entry(frame);
    if (held.frame && !held.wished && !std::exchange(held.listedAsSpare, true))
        m_spares.push_back(frame);
}

std::unique_ptr<Frame> FrameCache::takeSpareFrame()
{
    while (!m_spares.empty() && (m_framesHeld >= m_plan.capacity || !m_keepsUsedFrames)) {
        Entry& oldest = entry(m_spares.front());
        m_spares.pop_front();
        oldest.listedAsSpare = false;
        if (!oldest.wished)
            return std::move(oldest.frame);
    }
    return nullptr;
}

/// Heads for the most urgent missing frame in a group that is free, one frame at a time, so that a new wish is heard.
bool FrameCache::chooseFrame(Cursor& cursor)
{
    // Only a frame that the tracker is about to need is worth leaving a group half done.
    constexpr int urgentWishes = 64;
    const int lastGroup = std::exchange(cursor.group, -1);
    const bool canGoOn = cursor.nextFrame < info().frames() &&
                         m_groupOfFrame[static_cast<size_t>(cursor.nextFrame)] == lastGroup &&
                         isMissing(cursor.nextFrame);
    int takenGroup = -1;
    for (int place = 0; const int frame : m_wishes) {
        if (canGoOn && place++ == urgentWishes) {
            cursor.group = lastGroup;
            return true;
        }
        const int group = m_groupOfFrame[static_cast<size_t>(frame)];
        if (group == takenGroup || !isMissing(frame))
            continue;
        // An idle decoder that already stands on the way there has the better claim.
        const auto lead = [&](const Cursor& of) {
            return of.nextFrame > group && of.nextFrame <= frame ? of.nextFrame : group;
        };
        const auto claims = [&](const Cursor& other) {
            return other.group == group || (other.group < 0 && lead(other) > lead(cursor));
        };
        if (std::ranges::any_of(m_cursors, claims)) {
            takenGroup = group;
            continue;
        }
        cursor.group = group;
        if (const int start = lead(cursor); std::exchange(cursor.nextFrame, start) != start)
            m_wished.notify_all(); // it has given up a place that others may have left to it
        return true;
    }
    return false;
}

std::unique_ptr<FrameReader> FrameCache::makeReader()
{
    return m_plan.onGpu ? m_video->makeGpuReader(m_device.makeDecoderHandles())
                        : m_video->makeReader(m_plan.threadsPerDecoder);
}

void FrameCache::decode(int decoder, std::unique_ptr<FrameReader> reader)
{
    std::unique_lock lock(m_mutex);
    Cursor& cursor = m_cursors[static_cast<size_t>(decoder)];
    try {
        while (!m_closing) {
            if (chooseFrame(cursor))
                decodeNext(lock, decoder, reader);
            else
                m_wished.wait(lock);
        }
    } catch (...) {
        if (!lock)
            lock.lock();
        m_failure = std::current_exception();
        m_loaded.notify_all();
    }
}

void FrameCache::decodeNext(std::unique_lock<std::mutex>& lock, int decoder, std::unique_ptr<FrameReader>& reader)
{
    const int number = m_cursors[static_cast<size_t>(decoder)].nextFrame++;
    const bool isWanted = isMissing(number);
    std::unique_ptr<Frame> frame;
    if (isWanted) {
        entry(number).loading = true;
        frame = takeSpareFrame();
        m_framesHeld += frame ? 0 : 1;
    }
    ++m_framesDecoded;
    lock.unlock();
    {
        const CpuBudget::Permit permit(m_budget, CpuBudget::Work::Decoding);
        if (!reader)
            reader = makeReader();
        const std::int64_t startNs = nowNs();
        const Picture picture = reader->read(number);
        const std::int64_t decodedNs = nowNs();
        if (isWanted) {
            if (!frame)
                frame = std::make_unique<Frame>(m_device, info().geometry);
            frame->load(picture, number);
        }
        const int thread = firstDecoderThreadId + decoder;
        const std::array<TimingRecord, 2> records{
            {{-1, number, 0, {"", "decode"}, picture.gpuPlanes().has_value(), thread, startNs, decodedNs},
             {-1, number, 0, {"", "upload"}, m_device.isGpu(), thread, decodedNs, nowNs()}}};
        if (m_timings)
            m_timings->record(std::span(records).first(isWanted ? 2 : 1));
    }
    lock.lock();
    if (isWanted) {
        entry(number).loading = false;
        entry(number).frame = std::move(frame);
        listAsSpare(number);
        m_loaded.notify_all();
    }
}

} // namespace goshawk
