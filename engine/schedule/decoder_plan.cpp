#include "engine/schedule/decoder_plan.h"

#include "engine/tracking/frame.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

constexpr size_t largestDefaultBytes = size_t{4} << 30U;
/// Two keyframes and a few frames to step through, however small the budget.
constexpr size_t leastCachedFrames = 8;
/// Keeps the work on the wish list small beside a step.
constexpr size_t mostCachedFrames = 1U << 16U;
/// An NVDEC decoder's own surfaces take about as much memory as this many frames of the cache.
constexpr size_t surfaceFrames = 24;

} // namespace

DecoderPlan::DecoderPlan(const VideoInfo& info, const Device& device, int threads, const CacheOptions& options,
                         bool decodesOnGpu)
    : onGpu(decodesOnGpu)
{
    const size_t freeBytes = device.freeBytes();
    const size_t frameBytes = Frame::sizeBytes(info.geometry);
    const size_t bytes =
        std::min(options.budgetBytes > 0 ? options.budgetBytes : std::min(freeBytes / 4, largestDefaultBytes),
                 device.isGpu() ? freeBytes / 2 : SIZE_MAX);
    capacity = static_cast<int>(std::clamp(bytes / frameBytes, leastCachedFrames, mostCachedFrames));

    // Whole groups side by side decode fastest. Where few fit the cache, each decoder gets threads of its own.
    const auto groups = static_cast<int>(info.entryFrames.size());
    const int groupFrames = divideUp(info.frames(), groups);
    const int decodingThreads = std::max(1, device.isGpu() ? threads - 1 : threads);
    decoders = std::min(
        {groups, capacity / groupFrames, decodingThreads, options.mostDecoders > 0 ? options.mostDecoders : INT_MAX});
    if (onGpu)
        decoders = std::min(
            {decoders, device.videoDecoders(), static_cast<int>(freeBytes / 4 / (surfaceFrames * frameBytes))});
    decoders = std::max(decoders, 1);
    threadsPerDecoder = onGpu ? 1 : std::clamp((device.isGpu() ? decodingThreads : threads / 2) / decoders, 1, 16);
    constexpr int leastReadAhead = 64;
    readAhead = std::min(capacity, leastReadAhead + (decoders > 1 ? decoders * groupFrames : 0));
}

std::string DecoderPlan::text() const
{
    return fmt::format("{} {} decoder{}", decoders, onGpu ? "NVDEC" : "CPU", decoders == 1 ? "" : "s");
}

bool wantsGpuDecoding(const VideoInfo& info, const Device& device, int threads, Decoding decoding)
{
    // About what the CPU decodes in the second that a set of NVDEC decoders takes to start.
    const double leastPixels = 2.5e8 * threads;
    const double pixels = static_cast<double>(info.frames()) * info.geometry.storedWidth * info.geometry.storedHeight;
    return device.videoDecoders() > 0 &&
           (decoding == Decoding::Gpu || (decoding == Decoding::Auto && pixels >= leastPixels));
}

} // namespace goshawk
