#ifndef __clang__
// Threaded jumps turn a clamp into branches, which vectorise badly.
#pragma GCC optimize("no-thread-jumps")
#endif

#include "engine/core/vectorised.h"
#include "engine/core/worker_pool.h"
#include "engine/tracking/colour_names.h"
#include "engine/tracking/cpu/cpu_device.h"
#include "engine/tracking/cpu/fftw_transforms.h"
#include "engine/tracking/cpu/host_memory.h"
#include "engine/tracking/cpu/serial_team.h"
#include "engine/tracking/memory_plan.h"
#include "engine/tracking/pipeline.h"

#include <cstring>
#include <deque>
#include <optional>

namespace goshawk {
namespace {

/// Bands that stay in the first-level cache.
constexpr Partition cpuPartition{.histogramPixels = 6144, .histogramColumns = 1, .cells = 192};
constexpr size_t scratchBytes = size_t{1} << 20U;

template <class Stage>
void runShare(const Stage& stage, const Context& context, Place place, float* scratch)
{
    runVectorised([=, &context] {
        const SerialTeam team(scratch);
        stage(team, context, place);
    });
}

/// One thread's buffers: a workspace with a single lane.
struct Worker {
    explicit Worker(const Context& shared) : context(shared), workspace(layOutWorkspace(context, nullptr, 1))
    {
        layOutWorkspace(context, workspace.data(), 1);
    }

    Context context;
    HostMemory workspace;
    HostMemory scratch{scratchBytes};
    std::vector<TimingRecord> records;
};

/// Gives each run to one thread for all its tasks, which keeps its model in that core's cache. A lone run has its
/// windows spread over the threads instead.
class CpuBackend final : public Backend {
public:
    CpuBackend(CpuBudget& budget, const Settings& settings, int runs, Transforms transforms)
        : CpuBackend(budget, planContext(settings, transforms, cpuPartition.histogramColumns), runs)
    {
    }

    void execute(std::span<const Task> tasks, std::span<Outcome> outcomes) override
    {
        m_activeSlots.clear();
        for (const Task& task : tasks)
            if (std::ranges::find(m_activeSlots, task.slot) == m_activeSlots.end())
                m_activeSlots.push_back(task.slot);
        const auto runSlot = [&](int index, int worker) {
            for (size_t task = 0; task < tasks.size(); ++task)
                if (tasks[task].slot == m_activeSlots[static_cast<size_t>(index)])
                    Executor(*this, worker).execute(tasks[task], outcomes[task]);
        };
        const CpuBudget::Permit permit(m_budget, CpuBudget::Work::Tracking);
        if (m_activeSlots.size() == 1)
            runSlot(0, 0);
        else
            m_pool.forEach(static_cast<int>(m_activeSlots.size()), runSlot);
        for (Worker& worker : m_workers) {
            if (timings)
                timings->record(worker.records);
            worker.records.clear();
        }
    }

    const Context& context() const override { return m_workers.front().context; }
    void download(void* host, const void* device, size_t bytes) const override { std::memcpy(host, device, bytes); }
    void upload(void* device, const void* host, size_t bytes) override { std::memcpy(device, host, bytes); }

private:
    class Executor {
    public:
        Executor(CpuBackend& backend, int worker)
            : m_backend(backend), m_workerIndex(worker), m_worker(backend.m_workers[static_cast<size_t>(worker)])
        {
        }

        void execute(const Task& task, Outcome& outcome)
        {
            lane().task = task;
            beginTask(m_worker.context, lane(), &outcome);
            m_clockNs = m_backend.timings ? nowNs() : 0;
            if (lane().active)
                runProgram(*this, m_worker.context, task.program);
        }

        template <class First, class... Rest>
        void run(StageName name, const First& first, const Rest&... rest)
        {
            const Context& context = m_worker.context;
            const Extent extent = first.extent(context);
            spread(extent.windows, [&](int window, int worker) {
                auto* scratch = m_backend.m_workers[static_cast<size_t>(worker)].scratch.data<float>();
                for (int part = 0; part < extent.parts; ++part) {
                    const Place place{lane(), 0, window, window, part};
                    runShare(first, context, place, scratch);
                    (runShare(rest, context, place, scratch), ...);
                }
            });
            finish(name);
        }

        void transform(const char* group, Direction direction, const PlaneSet& set)
        {
            const Grid grid = m_worker.context.grid;
            const FftwTransforms& fft = *m_backend.m_fft;
            spread(set.isTraining && !lane().learns ? 0 : set.windows, [&](int window, int /*worker*/) {
                for (int index = window * set.planesPerWindow; index < (window + 1) * set.planesPerWindow; ++index) {
                    float* plane = itemOf(set.planes, index, grid.cells());
                    Complex* spectrum = itemOf(set.spectra, index, grid.frequencies());
                    direction == Direction::Forward ? fft.forward(plane, spectrum) : fft.inverse(spectrum, plane);
                }
            });
            finish({group, direction == Direction::Forward ? "fftw_r2c" : "fftw_c2r"});
        }

        static void sideBySide(const auto&... branches) { (branches(), ...); }
        static Partition partitionFor(int /*windows*/) { return cpuPartition; }

    private:
        Lane& lane() const { return *m_worker.context.lanes; }

        template <class Body>
        void spread(int windows, const Body& body)
        {
            // Waking a thread takes as long as a stage does for a window or for all the probes.
            const bool hasManyWindows = m_worker.context.hypotheses > 1 || lane().task.program == Program::Sweep;
            if (m_backend.m_activeSlots.size() == 1 && hasManyWindows && windows > 1) {
                m_backend.m_pool.forEach(windows, body);
                return;
            }
            for (int window = 0; window < windows; ++window)
                body(window, m_workerIndex);
        }

        void finish(StageName name)
        {
            if (m_backend.timings) {
                const Task& task = lane().task;
                const std::int64_t startNs = std::exchange(m_clockNs, nowNs());
                m_worker.records.push_back({m_backend.firstStep + task.wave, task.frameNumber, 1, name, false,
                                            m_workerIndex, startNs, m_clockNs});
            }
            if (m_backend.observer)
                m_backend.observer(name);
        }

        CpuBackend& m_backend;
        int m_workerIndex;
        Worker& m_worker;
        std::int64_t m_clockNs = 0;
    };

    CpuBackend(CpuBudget& budget, Context shared, int runs)
        : m_budget(budget), m_slots(shared.layout.sizeBytes * static_cast<size_t>(runs)), m_pool(budget)
    {
        if (shared.fusedSide == anySide)
            m_fft.emplace(shared.grid);
        shared.slotMemory = m_slots.data();
        shared.colourNames = colourNameTable().data();
        for (int worker = 0; worker < budget.threads(); ++worker)
            m_workers.emplace_back(shared);
    }

    CpuBudget& m_budget;
    HostMemory m_slots;
    std::optional<FftwTransforms> m_fft;
    std::deque<Worker> m_workers;
    std::vector<int> m_activeSlots;
    WorkerPool m_pool;
};

} // namespace

std::unique_ptr<Backend> makeCpuBackend(CpuBudget& budget, const Settings& settings, int runs, Transforms transforms)
{
    return std::make_unique<CpuBackend>(budget, settings, runs, transforms);
}

} // namespace goshawk
