#include "engine/tracking/cuda/kernels.cuh"
#include "engine/tracking/cuda/program_graph.cuh"
#include "engine/tracking/pipeline.h"

namespace goshawk::cuda {
namespace {

/// The largest window needs more than the 48 KiB that a kernel gets unasked. Every GPU from Turing on has 64 KiB.
constexpr int mostScratchBytes = 60 * 1024;

/// Lists a program's kernels.
class Lister {
public:
    Lister(LaunchSite& site, int lanes, std::vector<Kernel>& kernels) : m_site(site), m_lanes(lanes), m_kernels(kernels)
    {
    }

    template <class First, class... Rest>
    void run(StageName name, const First& first, const Rest&... rest)
    {
        const Extent extent = first.extent(m_site.context);
        if (extent.windows == 0)
            return;
        void (*const function)(Context, Stamping, First, Rest...) = runStages<First, Rest...>;
        check(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, mostScratchBytes));
        const int scratchFloats = std::max({extent.scratchFloats, rest.extent(m_site.context).scratchFloats...});
        Kernel kernel{.name = name, .stages = {std::make_shared<First>(first), std::make_shared<Rest>(rest)...}};
        kernel.shape.func = reinterpret_cast<void*>(function);
        kernel.shape.gridDim = dim3(extent.parts, extent.windows, m_lanes);
        kernel.shape.blockDim = threadsFor<First, Rest...>;
        // The compiler widens loads to whole float4s.
        kernel.shape.sharedMemBytes = divideUp(scratchFloats, 4) * sizeof(float4);
        add(std::move(kernel));
    }

    void transform(const char* group, Direction direction, const PlaneSet& set)
    {
        const bool isForward = direction == Direction::Forward;
        const int planes = m_lanes * set.windows * set.planesPerWindow;
        const FftPlan* plan =
            &m_site.plans.try_emplace({isForward, planes}, m_site.context.grid.side, planes, isForward, m_site.stream)
                 .first->second;
        add({.name = {group, isForward ? "cufft_r2c" : "cufft_c2r"},
             .callLibrary = [=] { plan->run(set.planes, reinterpret_cast<cufftComplex*>(set.spectra)); }});
    }

    /// It must end the program, since a kernel after it would wait for several.
    template <class... Branches>
    void sideBySide(const Branches&... branches)
    {
        if (m_site.context.fusedSide == anySide) // there is no graph
            return (branches(), ...);
        const int fork = m_last;
        ((m_last = fork, branches(), ++m_branch), ...);
    }

    /// Small shares while that is the only way to reach all multiprocessors; then large ones, which repeat less.
    Partition partitionFor(int windows) const
    {
        // Pixels, histogram pixels, histogram columns, cells, frequencies.
        constexpr Partition fine{512, 512, sideBySideColumns, 48, 32};
        constexpr Partition medium{1024, 1024, sideBySideColumns, 96, 64};
        constexpr Partition coarse{4096, 3072, sideBySideColumns, 192, 128};
        return windows * m_lanes <= 4 ? fine : windows * m_lanes <= 16 ? medium : coarse;
    }

private:
    void add(Kernel kernel)
    {
        const auto index = static_cast<int>(m_kernels.size());
        kernel.branch = m_branch;
        kernel.after = std::exchange(m_last, index);
        if (int& before = m_kernels[kernel.after].before; before == Kernel::none && !kernel.callLibrary)
            before = index;
        m_kernels.push_back(std::move(kernel));
    }

    LaunchSite& m_site;
    int m_lanes;
    std::vector<Kernel>& m_kernels;
    int m_last = 0;
    int m_branch = 0;
};

void addDependency(const Graph& graph, cudaGraphNode_t first, cudaGraphNode_t then,
                   [[maybe_unused]] bool mayLaunchEarly)
{
#if CUDART_VERSION >= 13000
    cudaFuncAttributes built{};
    check(cudaFuncGetAttributes(&built, beginTasks));
    cudaGraphEdgeData edge{};
    if (mayLaunchEarly && built.ptxVersion >= 90) { // older code lacks awaitKernelBefore()
        edge.type = cudaGraphDependencyTypeProgrammatic;
        edge.from_port = cudaGraphKernelNodePortProgrammatic;
    }
    check(cudaGraphAddDependencies(graph.get(), &first, &then, &edge, 1));
#else
    check(cudaGraphAddDependencies(graph.get(), &first, &then, 1));
#endif
}

} // namespace

ProgramGraph::ProgramGraph(LaunchSite& site, Program program, int lanes) : m_site(site), m_lanes(lanes)
{
    Lister lister(site, lanes, m_kernels);
    runProgram(lister, site.context, program);
    if (site.context.fusedSide != anySide)
        buildGraph();
}

void ProgramGraph::withParameters(size_t index, const std::function<void(const cudaKernelNodeParams&)>& use) const
{
    const Kernel& kernel = m_kernels[index];
    Stamping stamping{m_site.currentStamps.get(), static_cast<int>(index), kernel.before == Kernel::none};
    std::array<void*, 12> arguments{&m_site.context, &stamping};
    for (size_t stage = 0; stage < kernel.stages.size(); ++stage)
        arguments.at(2 + stage) = kernel.stages[stage].get();
    cudaKernelNodeParams parameters = kernel.shape;
    parameters.kernelParams = arguments.data();
    use(parameters);
}

void ProgramGraph::buildGraph()
{
    cudaGraph_t made = nullptr;
    check(cudaGraphCreate(&made, 0));
    const Graph graph(made);
    std::vector<cudaGraphNode_t> nodes(m_kernels.size());
    for (size_t index = 1; index < m_kernels.size(); ++index) {
        withParameters(index, [&](const cudaKernelNodeParams& parameters) {
            check(cudaGraphAddKernelNode(&nodes[index], graph.get(), nullptr, 0, &parameters));
        });
        const Kernel& kernel = m_kernels[index];
        if (kernel.after > 0)
            addDependency(graph, nodes[kernel.after], nodes[index], m_kernels[kernel.after].branch == kernel.branch);
    }
    cudaGraphExec_t instance = nullptr;
    check(cudaGraphInstantiateWithFlags(&instance, graph.get(), 0));
    m_graph.reset(instance);
}

void ProgramGraph::launch(const Task* tasks, Outcome* outcomes, int count, Stamp* stamps,
                          const Backend::Observer& observer) const
{
    cudaStream_t stream = m_site.stream.get();
    beginTasks<<<m_lanes, beginThreads, 0, stream>>>(m_site.context, {tasks, outcomes, count, stamps},
                                                     m_site.currentStamps.get());
    check(cudaGetLastError());
    if (m_graph && !observer)
        return check(cudaGraphLaunch(m_graph.get(), stream));
    for (size_t index = 1; index < m_kernels.size(); ++index) {
        if (m_kernels[index].callLibrary) {
            m_kernels[index].callLibrary();
        } else {
            withParameters(index, [=](const cudaKernelNodeParams& kernel) {
                check(cudaLaunchKernel(kernel.func, kernel.gridDim, kernel.blockDim, kernel.kernelParams,
                                       kernel.sharedMemBytes, stream));
            });
        }
        if (observer) {
            check(cudaStreamSynchronize(stream));
            observer(m_kernels[index].name);
        }
    }
}

} // namespace goshawk::cuda
