#include "engine/tracking/colour_names.h"
#include "engine/tracking/cuda/cuda_backend.cuh"
#include "engine/tracking/cuda/program_graph.cuh"
#include "engine/tracking/memory_plan.h"

#include <optional>

namespace goshawk::cuda {
namespace {

/// Batches are padded to a power of this, because each size costs its own graphs and cuFFT plans.
constexpr int batchSizeRatio = 4;
constexpr int mostKernels = 32;
constexpr size_t mostQueuedTasks = 4096;
constexpr size_t mostQueuedBatches = 256;

struct QueuedBatch {
    const ProgramGraph* program;
    std::span<const Task> tasks;
};

/// An array on the device, and its twin on the host.
template <class Element>
struct Mirrored {
    Mirrored(size_t count, const Stream& stream)
        : device(makeDeviceArray<Element>(count, stream)), host(makePinnedArray<Element>(count))
    {
    }

    void send(size_t count, const Stream& stream) const
    {
        check(cudaMemcpyAsync(device.get(), host.get(), count * sizeof(Element), cudaMemcpyDefault, stream.get()));
    }
    void fetch(size_t count, const Stream& stream) const
    {
        check(cudaMemcpyAsync(host.get(), device.get(), count * sizeof(Element), cudaMemcpyDefault, stream.get()));
    }

    DeviceArray<Element> device;
    PinnedArray<Element> host;
};

class CudaBackend final : public Backend {
public:
    CudaBackend(int deviceIndex, const Settings& settings, int runs, Transforms transforms)
        : m_deviceIndex(deviceIndex), m_site{planContext(settings, transforms, sideBySideColumns)}
    {
        Context& context = m_site.context;
        const std::span<const float> names = colourNameTable();
        m_colourNames = makeDeviceArray<float>(names.size(), stream());
        upload(m_colourNames.get(), names.data(), names.size_bytes());
        m_slots = makeDeviceArray<std::byte>(context.layout.sizeBytes * runs, stream());
        context.colourNames = m_colourNames.get();
        context.slotMemory = m_slots.get();

        const size_t laneBytes = layOutWorkspace(context, nullptr, 1);
        const size_t budgetBytes = std::min(freeDeviceBytes() / 4, size_t{1} << 31U);
        while (m_lanes < std::min(runs, mostLanes) && laneBytes * m_lanes * batchSizeRatio <= budgetBytes)
            m_lanes *= batchSizeRatio;
        m_workspace = makeDeviceArray<std::byte>(layOutWorkspace(context, nullptr, m_lanes), stream());
        layOutWorkspace(context, m_workspace.get(), m_lanes);
    }

    ~CudaBackend() override { cudaSetDevice(m_deviceIndex); }

    void execute(std::span<const Task> tasks, std::span<Outcome> outcomes) override
    {
        check(cudaSetDevice(m_deviceIndex));
        while (!tasks.empty()) {
            const size_t sent = std::min(tasks.size(), mostQueuedTasks);
            std::copy_n(tasks.begin(), sent, m_tasks.host.get());
            m_tasks.send(sent, stream());
            size_t queued = 0;
            for (m_batches.clear(); queued < sent && m_batches.size() < mostQueuedBatches;)
                queued += launchBatch(tasks.subspan(queued, sent - queued), queued);
            m_outcomes.fetch(queued, stream());
            if (timings)
                m_stamps.fetch(m_batches.size() * mostKernels, stream());
            check(cudaStreamSynchronize(stream().get()));
            std::copy_n(m_outcomes.host.get(), queued, outcomes.begin());
            if (timings)
                reportTimings();
            tasks = tasks.subspan(queued);
            outcomes = outcomes.subspan(queued);
        }
    }

    const Context& context() const override { return m_site.context; }
    void download(void* host, const void* device, size_t bytes) const override { copy(host, device, bytes); }
    void upload(void* device, const void* host, size_t bytes) override { copy(device, host, bytes); }

private:
    const Stream& stream() const { return m_site.stream; }

    void copy(void* to, const void* from, size_t bytes) const
    {
        check(cudaSetDevice(m_deviceIndex));
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream().get()));
        check(cudaStreamSynchronize(stream().get()));
    }

    /// Launches as much of the first wave as fits the lanes, and returns how many tasks that was.
    size_t launchBatch(std::span<const Task> tasks, size_t queued)
    {
        const Task& first = tasks.front();
        const int room = std::min<int>(m_lanes, tasks.size());
        int count = 1;
        while (count < room && tasks[count].wave == first.wave)
            ++count;
        int lanes = 1;
        while (lanes < count)
            lanes *= batchSizeRatio;
        const ProgramGraph& program =
            m_programs.try_emplace({first.program, lanes}, m_site, first.program, lanes).first->second;
        program.launch(&m_tasks.device[queued], &m_outcomes.device[queued], count,
                       timings ? &m_stamps.device[m_batches.size() * mostKernels] : nullptr, observer);
        m_batches.push_back({&program, tasks.first(count)});
        return count;
    }

    void reportTimings()
    {
        m_records.clear();
        for (size_t batch = 0; batch < m_batches.size(); ++batch) {
            const auto [program, tasks] = m_batches[batch];
            const std::vector<Kernel>& kernels = program->kernels();
            const Stamp* stamps = &m_stamps.host[batch * mostKernels];
            const int frame = std::ranges::min(tasks, {}, &Task::frameNumber).frameNumber;
            for (size_t index = 0; index < kernels.size(); ++index) {
                const Kernel& kernel = kernels[index];
                const auto startNs = kernel.callLibrary ? stamps[kernel.after].endNs : stamps[index].startNs;
                const auto endNs = kernel.before == Kernel::none ? stamps[index].endNs : stamps[kernel.before].startNs;
                m_records.push_back({firstStep + tasks.front().wave, frame, static_cast<int>(tasks.size()), kernel.name,
                                     true, kernel.branch, static_cast<std::int64_t>(startNs),
                                     static_cast<std::int64_t>(std::max(startNs, endNs))});
            }
        }
        // Tied to the host's clock once only, so that records never overlap.
        if (!m_clockOffsetNs)
            m_clockOffsetNs = nowNs() - m_records.back().endNs;
        for (TimingRecord& record : m_records) {
            record.startNs += *m_clockOffsetNs;
            record.endNs += *m_clockOffsetNs;
        }
        timings->record(m_records);
    }

    int m_deviceIndex;
    LaunchSite m_site;
    int m_lanes = 1;
    DeviceArray<float> m_colourNames;
    DeviceArray<std::byte> m_slots;
    DeviceArray<std::byte> m_workspace;
    Mirrored<Task> m_tasks{mostQueuedTasks, stream()};
    Mirrored<Outcome> m_outcomes{mostQueuedTasks, stream()};
    Mirrored<Stamp> m_stamps{mostQueuedBatches * mostKernels, stream()};
    std::map<std::pair<Program, int>, ProgramGraph> m_programs;
    std::vector<QueuedBatch> m_batches;
    std::vector<TimingRecord> m_records;
    std::optional<std::int64_t> m_clockOffsetNs;
};

} // namespace

std::unique_ptr<Backend> makeBackend(int deviceIndex, const Settings& settings, int runs, Transforms transforms)
{
    check(cudaSetDevice(deviceIndex));
    return std::make_unique<CudaBackend>(deviceIndex, settings, runs, transforms);
}

} // namespace goshawk::cuda
