#pragma once

// The two kernels that run the pipeline: one takes tasks into lanes, the other runs any stages.

#include "engine/tracking/cuda/block_team.cuh"
#include "engine/tracking/cuda/program_graph.cuh"
#include "engine/tracking/stages/begin.h"

namespace goshawk::cuda {

__device__ __forceinline__ unsigned long long deviceClockNs()
{
    unsigned long long ns = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

/// From Hopper on, a kernel may be launched while the one before still runs, and waits for it here.
__device__ __forceinline__ void awaitKernelBefore()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// In one trip to memory, where a single thread would make many.
template <class Team, class Value>
__device__ __forceinline__ void copyTogether(const Team& team, Value& to, const Value& from)
{
    using Word = unsigned long long;
    static_assert(alignof(Value) % sizeof(Word) == 0);
    team.forEach(sizeof to / sizeof(Word),
                 [&](int word) { reinterpret_cast<Word*>(&to)[word] = reinterpret_cast<const Word*>(&from)[word]; });
    team.sync();
}

/// As bytes, because shared memory may hold nothing that has a constructor.
__device__ __forceinline__ Lane& sharedLane()
{
    __shared__ alignas(Lane) std::byte bytes[sizeof(Lane)];
    return *reinterpret_cast<Lane*>(bytes);
}

/// The tasks of one launch.
struct Batch {
    const Task* tasks;
    Outcome* outcomes;
    int count;
    /// One for each kernel; null unless timings are recorded.
    Stamp* stamps;
};

constexpr int beginThreads = 64;

/// One block a lane. It stands outside the graph, so that the graph never has to change.
__global__ void __launch_bounds__(beginThreads)
    beginTasks(const __grid_constant__ Context context, Batch batch, Stamp** currentStamps)
{
    Lane& lane = sharedLane();
    const BlockTeam<beginThreads> team;
    const int index = static_cast<int>(blockIdx.x);
    if (index >= batch.count) {
        team.once([&] { context.lanes[index].active = false; });
        return;
    }
    const unsigned long long startNs = deviceClockNs();
    copyTogether(team, lane.task, batch.tasks[index]);
    team.once([&] {
        batch.outcomes[index].done = false;
        beginTask(context, lane, batch.outcomes + index);
    });
    team.sync();
    copyTogether(team, context.lanes[index], lane);
    if (index == 0 && threadIdx.x == 0) {
        *currentStamps = batch.stamps;
        if (batch.stamps)
            batch.stamps[0].startNs = startNs;
    }
}

/// Where a kernel notes its time.
struct Stamping {
    Stamp* const* currentStamps;
    int index;
    bool stampsEnd;
};

template <class... Stages>
constexpr int threadsFor = std::max({Stages::threads...});

#if __CUDA_ARCH__ == 750
constexpr int residentThreads = 1024; // all that Turing holds
#else
constexpr int residentThreads = 1152;
#endif

/// The grid is parts × windows × lanes. Left to itself the compiler saves registers by waiting for each load in turn,
/// so it is told that about half the threads that a multiprocessor can hold are enough.
template <class... Stages>
__global__ void __launch_bounds__(threadsFor<Stages...>, std::min(residentThreads / threadsFor<Stages...>, 6))
    runStages(const __grid_constant__ Context context, Stamping stamping, Stages... stages)
{
    Lane& lane = sharedLane();
    const BlockTeam<threadsFor<Stages...>> team;
    const int index = static_cast<int>(blockIdx.z);
    const int window = static_cast<int>(blockIdx.y);
    const Place place{lane, index, window, index * static_cast<int>(gridDim.y) + window, static_cast<int>(blockIdx.x)};
    awaitKernelBefore();
    const bool isFirst = blockIdx.x + blockIdx.y + blockIdx.z + threadIdx.x == 0;
    const unsigned long long startNs = isFirst ? deviceClockNs() : 0;
    Stamp* stamps = isFirst || (stamping.stampsEnd && threadIdx.x == 0) ? *stamping.currentStamps : nullptr;
    copyTogether(team, lane, context.lanes[index]);
    if (stamps && isFirst)
        stamps[stamping.index].startNs = startNs;
    const bool isActive = lane.active;
    if (isActive) {
        ((stages(team, context, place), team.sync()), ...);
        if constexpr ((std::is_base_of_v<ChangesLane, Stages> || ...))
            copyTogether(team, context.lanes[index], lane);
    }
    if (stamps && stamping.stampsEnd && (isActive || isFirst))
        atomicMax(&stamps[stamping.index].endNs, deviceClockNs());
}

} // namespace goshawk::cuda
