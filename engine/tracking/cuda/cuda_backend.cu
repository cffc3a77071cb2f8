#include "engine/tracking/colour_names.h"
#include "engine/tracking/cuda/cuda_backend.cuh"
#include "engine/tracking/cuda/kernels.cuh"
#include "engine/tracking/cuda/resources.cuh"
#include "engine/tracking/memory_plan.h"
#include "engine/tracking/pipeline.h"

#include <map>
#include <optional>
#include <vector>

namespace goshawk::cuda {
namespace {

/// Small shares, so that one target alone reaches most of the multiprocessors.
constexpr Partition gpuPartition{.pixels = 1024, .cells = 64, .frequencies = 128, .histogramRows = 1};
/// Batches are padded to a power of this, because each size costs its own cuFFT plans.
constexpr int batchSizeRatio = 4;
constexpr int mostStages = 32;
/// The largest window needs more than the 48 KiB that a kernel gets unasked. Every GPU from Turing on has 64 KiB.
constexpr int mostScratchBytes = 60 * 1024;
constexpr size_t mostQueuedTasks = 4096;
constexpr size_t mostQueuedBatches = 256;

/// One program at one batch size.
struct CompiledProgram {
    GraphExec graph;
    std::vector<StageName> stages;
    /// cuFFT's kernels cannot stamp the clock, so such a stage lasts from the kernel before to the kernel after.
    std::vector<bool> isTransform;
};

struct QueuedBatch {
    const CompiledProgram* program;
    std::span<const Task> tasks;
};

class CudaBackend final : public Backend {
public:
    CudaBackend(int deviceIndex, const Settings& settings, int runs)
        : m_deviceIndex(deviceIndex), m_context(planContext(settings, gpuPartition))
    {
        const std::span<const float> names = colourNameTable();
        m_colourNames = makeDeviceArray<float>(names.size(), m_stream);
        upload(m_colourNames.get(), names.data(), names.size_bytes());
        m_slots = makeDeviceArray<std::byte>(m_context.layout.sizeBytes * runs, m_stream);
        m_context.colourNames = m_colourNames.get();
        m_context.slotMemory = m_slots.get();

        size_t freeBytes = 0;
        size_t totalBytes = 0;
        check(cudaMemGetInfo(&freeBytes, &totalBytes));
        const size_t laneBytes = layOutWorkspace(m_context, nullptr, 1, 0);
        const size_t budgetBytes = std::min(freeBytes / 4, size_t{1} << 31U);
        while (m_lanes < std::min(runs, mostLanes) && laneBytes * m_lanes * batchSizeRatio <= budgetBytes)
            m_lanes *= batchSizeRatio;
        m_sweepLanes = std::max(1, m_lanes / batchSizeRatio);
        m_workspace = makeDeviceArray<std::byte>(layOutWorkspace(m_context, nullptr, m_lanes, m_sweepLanes), m_stream);
        layOutWorkspace(m_context, m_workspace.get(), m_lanes, m_sweepLanes);
    }

    ~CudaBackend() override { cudaSetDevice(m_deviceIndex); }

    void execute(std::span<const Task> tasks, std::span<Outcome> outcomes) override
    {
        check(cudaSetDevice(m_deviceIndex));
        while (!tasks.empty()) {
            size_t queued = 0;
            m_batches.clear();
            while (queued < tasks.size() && queued + m_lanes <= mostQueuedTasks && m_batches.size() < mostQueuedBatches)
                queued += launchBatch(tasks.subspan(queued), queued);
            if (timings)
                check(cudaMemcpyAsync(m_hostStamps.get(), m_stamps.get(), m_batches.size() * mostStages * sizeof(Stamp),
                                      cudaMemcpyDeviceToHost, m_stream.get()));
            check(cudaStreamSynchronize(m_stream.get()));
            std::copy_n(m_outcomes.get(), queued, outcomes.begin());
            if (timings)
                reportTimings();
            tasks = tasks.subspan(queued);
            outcomes = outcomes.subspan(queued);
        }
    }

    const Context& context() const override { return m_context; }
    void download(void* host, const void* device, size_t bytes) const override { copy(host, device, bytes); }
    void upload(void* device, const void* host, size_t bytes) override { copy(device, host, bytes); }

private:
    /// Goes through a program once: to make its plans and list its stages, or to launch them.
    class Executor {
    public:
        Executor(CudaBackend& backend, int lanes, CompiledProgram* toList, bool observed)
            : m_backend(backend), m_lanes(lanes), m_toList(toList), m_observed(observed)
        {
        }

        template <class Stage>
        void run(const char* group, const Stage& stage)
        {
            const Extent extent = stage.extent(m_backend.m_context);
            if (extent.windows == 0)
                return;
            if (m_toList) {
                check(cudaFuncSetAttribute(runStage<Stage>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                           mostScratchBytes));
            } else {
                const int threads = std::min(divideUp(extent.threads, warpThreads) * warpThreads, mostBlockThreads);
                // The compiler widens loads to whole float4s.
                const size_t scratchBytes = divideUp(extent.scratchFloats, 4) * sizeof(float4);
                runStage<<<dim3(extent.parts, extent.windows, m_lanes), threads, scratchBytes,
                           m_backend.m_stream.get()>>>(m_backend.m_context, stage, m_backend.m_currentStamps.get(),
                                                       m_index);
                check(cudaGetLastError());
            }
            finish({group, Stage::name}, false);
        }

        void forward(const char* group, float* planes, Complex* spectra, int count)
        {
            const cufftHandle plan = m_backend.plan(CUFFT_R2C, count * m_lanes);
            if (!m_toList)
                check(cufftExecR2C(plan, planes, reinterpret_cast<cufftComplex*>(spectra)));
            finish({group, "cufft_r2c"}, true);
        }

        void inverse(const char* group, Complex* spectra, float* planes, int count)
        {
            const cufftHandle plan = m_backend.plan(CUFFT_C2R, count * m_lanes);
            if (!m_toList)
                check(cufftExecC2R(plan, reinterpret_cast<cufftComplex*>(spectra), planes));
            finish({group, "cufft_c2r"}, true);
        }

    private:
        void finish(StageName name, bool isTransform)
        {
            ++m_index;
            if (m_toList) {
                m_toList->stages.push_back(name);
                m_toList->isTransform.push_back(isTransform);
            } else if (m_observed) {
                check(cudaStreamSynchronize(m_backend.m_stream.get()));
                m_backend.observer(name);
            }
        }

        CudaBackend& m_backend;
        int m_lanes;
        CompiledProgram* m_toList;
        bool m_observed;
        int m_index = 1; // beginTasks has the first stamp
    };

    void copy(void* to, const void* from, size_t bytes) const
    {
        check(cudaSetDevice(m_deviceIndex));
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, m_stream.get()));
        check(cudaStreamSynchronize(m_stream.get()));
    }

    cufftHandle plan(cufftType type, int batch)
    {
        return m_plans.try_emplace({type, batch}, m_context.grid.side, batch, type, m_stream).first->second.handle();
    }

    void walk(Program program, Executor executor) { Pipeline(executor, m_context).run(program); }

    const CompiledProgram& compiled(Program program, int lanes)
    {
        if (const auto found = m_programs.find({program, lanes}); found != m_programs.end())
            return found->second;
        CompiledProgram made{.graph = {}, .stages = {{"step", "begin"}}, .isTransform = {false}};
        walk(program, {*this, lanes, &made, false}); // plans allocate, which a capture forbids

        check(cudaStreamBeginCapture(m_stream.get(), cudaStreamCaptureModeRelaxed));
        cudaGraph_t captured = nullptr;
        try {
            walk(program, {*this, lanes, nullptr, false});
        } catch (...) {
            cudaStreamEndCapture(m_stream.get(), &captured);
            const Graph discarded(captured);
            throw;
        }
        check(cudaStreamEndCapture(m_stream.get(), &captured));
        const Graph graph(captured);
        cudaGraphExec_t instance = nullptr;
        check(cudaGraphInstantiateWithFlags(&instance, graph.get(), 0));
        made.graph.reset(instance);
        return m_programs.emplace(std::pair{program, lanes}, std::move(made)).first->second;
    }

    /// Launches as much of the first wave as fits the lanes, and returns how many tasks that was.
    size_t launchBatch(std::span<const Task> tasks, size_t queued)
    {
        const Task& first = tasks.front();
        const int room = std::min<int>(first.program == Program::Sweep ? m_sweepLanes : m_lanes, tasks.size());
        int count = 1;
        while (count < room && tasks[count].wave == first.wave)
            ++count;
        int lanes = 1;
        while (lanes < count)
            lanes *= batchSizeRatio;
        const CompiledProgram& program = compiled(first.program, lanes);

        std::copy_n(tasks.begin(), count, &m_tasks[queued]);
        std::fill_n(&m_outcomes[queued], count, Outcome{});
        Stamp* stamps = timings ? &m_stamps[m_batches.size() * mostStages] : nullptr;
        beginTasks<<<lanes, 2 * warpThreads, 0, m_stream.get()>>>(
            m_context, {&m_tasks[queued], &m_outcomes[queued], count, stamps}, m_currentStamps.get());
        check(cudaGetLastError());
        if (observer)
            walk(first.program, {*this, lanes, nullptr, true});
        else
            check(cudaGraphLaunch(program.graph.get(), m_stream.get()));
        m_batches.push_back({&program, tasks.first(count)});
        return count;
    }

    void reportTimings()
    {
        m_records.clear();
        for (size_t batch = 0; batch < m_batches.size(); ++batch) {
            const auto [program, tasks] = m_batches[batch];
            const Stamp* stamps = &m_hostStamps[batch * mostStages];
            const int frame = std::ranges::min(tasks, {}, &Task::frameNumber).frameNumber;
            for (size_t stage = 0; stage < program->stages.size(); ++stage) {
                const Stamp stamp = program->isTransform[stage]
                                        ? Stamp{stamps[stage - 1].endNs, stamps[stage + 1].startNs}
                                        : stamps[stage];
                m_records.push_back({firstStep + tasks.front().wave, frame, static_cast<int>(tasks.size()),
                                     program->stages[stage], true, 0, static_cast<std::int64_t>(stamp.startNs),
                                     static_cast<std::int64_t>(std::max(stamp.startNs, stamp.endNs))});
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
    Context m_context;
    int m_lanes = 1;
    int m_sweepLanes = 1;
    Stream m_stream = makeStream();
    DeviceArray<float> m_colourNames;
    DeviceArray<std::byte> m_slots;
    DeviceArray<std::byte> m_workspace;
    PinnedArray<Task> m_tasks = makePinnedArray<Task>(mostQueuedTasks);
    PinnedArray<Outcome> m_outcomes = makePinnedArray<Outcome>(mostQueuedTasks);
    DeviceArray<Stamp> m_stamps = makeDeviceArray<Stamp>(mostQueuedBatches * mostStages, m_stream);
    PinnedArray<Stamp> m_hostStamps = makePinnedArray<Stamp>(mostQueuedBatches * mostStages);
    DeviceArray<Stamp*> m_currentStamps = makeDeviceArray<Stamp*>(1, m_stream);
    std::map<std::pair<cufftType, int>, FftPlan> m_plans;
    std::map<std::pair<Program, int>, CompiledProgram> m_programs;
    std::vector<QueuedBatch> m_batches;
    std::vector<TimingRecord> m_records;
    std::optional<std::int64_t> m_clockOffsetNs;
};

} // namespace

std::unique_ptr<Backend> makeBackend(int deviceIndex, const Settings& settings, int runs)
{
    check(cudaSetDevice(deviceIndex));
    return std::make_unique<CudaBackend>(deviceIndex, settings, runs);
}

} // namespace goshawk::cuda
