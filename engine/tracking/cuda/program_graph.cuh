#pragma once

#include "engine/tracking/backend.h"
#include "engine/tracking/cuda/fft_plan.cuh"

#include <map>
#include <vector>

namespace goshawk::cuda {

/// As many columns of pixels as a block of the histogram stage has threads.
constexpr int sideBySideColumns = 384;

/// By the GPU's own clock. A kernel lasts until the next one starts, so only one that has none stamps its end.
struct Stamp {
    unsigned long long startNs;
    unsigned long long endNs;
};

/// What all the programs of one back end are launched with.
struct LaunchSite {
    Context context;
    Stream stream = makeStream(Urgency::High);
    DeviceArray<Stamp*> currentStamps = makeDeviceArray<Stamp*>(1, stream);
    /// By direction and number of planes; made on first use, since each takes a tenth of a second.
    std::map<std::pair<bool, int>, FftPlan> plans = {};
};

/// One launch of a program.
struct Kernel {
    static constexpr int none = -1;

    StageName name;
    int branch = 0;
    /// The kernel that it waits for, and the first of our own that waits for it.
    int after = none;
    int before = none;
    /// Set for cuFFT's kernels, which cannot stamp the clock.
    std::function<void()> callLibrary = {};
    cudaKernelNodeParams shape = {};
    /// The stages, which follow the arguments that all kernels have.
    std::vector<std::shared_ptr<void>> stages = {};
};

/// The kernels of one program at one batch size.
///
/// The graph is built node by node: a capture would be spoilt whenever another thread sets up NVDEC. cuFFT can enter
/// a graph only by capture, so a program that needs it is launched kernel by kernel.
class ProgramGraph {
public:
    ProgramGraph(LaunchSite& site, Program program, int lanes);

    /// The first is beginTasks(), which launch() queues before the graph.
    const std::vector<Kernel>& kernels() const { return m_kernels; }
    void launch(const Task* tasks, Outcome* outcomes, int count, Stamp* stamps,
                const Backend::Observer& observer) const;

private:
    /// The parameters point to the arguments only while `use` runs.
    void withParameters(size_t index, const std::function<void(const cudaKernelNodeParams&)>& use) const;
    void buildGraph();

    LaunchSite& m_site;
    int m_lanes;
    std::vector<Kernel> m_kernels{{.name = {"step", "begin"}}};
    GraphExec m_graph;
};

} // namespace goshawk::cuda
