#include "engine/tracking/cuda/block_team.cuh"
#include "engine/tracking/cuda/cuda_frames.cuh"
#include "engine/tracking/stages/pyramid.h"

namespace goshawk::cuda {
namespace {

constexpr int bandThreads = 1024;
using BandTeam = BlockTeam<bandThreads>;

/// Four samples at a time, into rows that have room for that.
__device__ void copyRows(const BandTeam& team, const GpuPlanes& decoded, const std::uint8_t* from, Share rows,
                         FrameLevel level, std::uint8_t* to)
{
    const int words = divideUp(level.width, 4);
    team.forEach(rows.count, words, [&](int row, int word) {
        const std::uint8_t* source = itemOf(from, rows.first + row, decoded.pitchBytes);
        unsigned samples = 0;
        if (decoded.sampleBytes == 1) {
            samples = __ldg(reinterpret_cast<const unsigned*>(source) + word);
        } else {
            constexpr unsigned halfSteps = 0x00800080;
            constexpr unsigned highBytes = 0x7531;
            const uint2 wide = __ldg(reinterpret_cast<const uint2*>(source) + word);
            samples = __byte_perm(__vaddus2(wide.x, halfSteps), __vaddus2(wide.y, halfSteps), highBytes);
        }
        reinterpret_cast<unsigned*>(itemOf(to, rows.first + row, level.pitchBytes()))[word] = samples;
    });
}

/// One block a band. It first takes its rows from `decoded`, if that has any.
__global__ void __launch_bounds__(bandThreads) fillLevels(PyramidBand bands, GpuPlanes decoded)
{
    const BandTeam team;
    const int band = static_cast<int>(blockIdx.x);
    const FrameLevel level = bands.source;
    if (decoded.luma) {
        copyRows(team, decoded, decoded.luma, Share::of(level.height, bands.rows(), band), level, bands.bytes);
        copyRows(team, decoded, decoded.chroma, Share::of(level.chromaHeight(), bands.rows() / 2, band), level,
                 bands.bytes + level.chromaOffsetBytes());
    }
    bands.halve(team, band);
}

} // namespace

class FrameMaker::Storage final : public FrameStorage {
public:
    Storage(FrameMaker& maker, size_t sizeBytes) : m_maker(maker), m_memory(maker.allocate(sizeBytes)) {}

    void write(const FrameView& view, const std::function<void(std::uint8_t*)>& fill) override
    {
        m_maker.withUploader([&](Uploader& uploader) {
            const size_t bytes = view.level(0).endBytes();
            if (uploader.stagingBytes < bytes) {
                uploader.staging = makePinnedArray<std::uint8_t>(bytes);
                uploader.stagingBytes = bytes;
            }
            fill(uploader.staging.get());
            check(cudaMemcpyAsync(view.bytes, uploader.staging.get(), bytes, cudaMemcpyHostToDevice,
                                  uploader.stream.get()));
            queueLevels(view, {}, uploader.stream.get());
        });
    }

    void take(const FrameView& view, const GpuPlanes& decoded) override
    {
        const auto stream = static_cast<cudaStream_t>(decoded.stream);
        check(cudaSetDevice(m_maker.m_deviceIndex));
        queueLevels(view, decoded, stream);
        check(cudaStreamSynchronize(stream));
    }

    std::uint8_t* deviceBytes() const override { return m_memory.get(); }

private:
    static void queueLevels(const FrameView& view, GpuPlanes decoded, cudaStream_t stream)
    {
        PyramidBand::forEachPass(view, [&](const PyramidBand& bands) {
            fillLevels<<<bands.count(), bandThreads, 0, stream>>>(bands, std::exchange(decoded, {}));
            check(cudaGetLastError());
        });
    }

    FrameMaker& m_maker;
    std::shared_ptr<std::uint8_t> m_memory;
};

std::unique_ptr<FrameStorage> FrameMaker::make(size_t sizeBytes)
{
    return std::make_unique<Storage>(*this, sizeBytes);
}

cudaError_t FrameMaker::probe()
{
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, fillLevels);
}

void FrameMaker::withUploader(const std::function<void(Uploader&)>& use)
{
    check(cudaSetDevice(m_deviceIndex));
    std::unique_lock lock(m_mutex);
    if (m_idleUploaders.empty())
        m_idleUploaders.emplace_back();
    Uploader uploader = std::move(m_idleUploaders.back());
    m_idleUploaders.pop_back();
    lock.unlock();
    use(uploader);
    check(cudaStreamSynchronize(uploader.stream.get()));
    lock.lock();
    m_idleUploaders.push_back(std::move(uploader));
}

std::shared_ptr<std::uint8_t> FrameMaker::allocate(size_t bytes)
{
    constexpr size_t slabBytes = size_t{64} << 20U;
    constexpr size_t alignmentBytes = 256;
    bytes = (bytes / alignmentBytes + 1) * alignmentBytes;
    check(cudaSetDevice(m_deviceIndex));
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<std::uint8_t[]> slab = m_slab.lock();
    if (!slab || m_slabLeftBytes < bytes) {
        const size_t wholeFramesBytes = std::max<size_t>(1, slabBytes / bytes) * bytes;
        const Stream stream = makeStream(Urgency::Low);
        m_slab = slab = makeDeviceArray<std::uint8_t>(wholeFramesBytes, stream);
        m_slabLeftBytes = wholeFramesBytes;
        check(cudaStreamSynchronize(stream.get()));
    }
    m_slabLeftBytes -= bytes;
    return {slab, slab.get() + m_slabLeftBytes};
}

} // namespace goshawk::cuda
