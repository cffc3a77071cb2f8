#pragma once

// The two kernels that run the pipeline: one takes tasks into lanes, the other runs any stage.

#include "engine/tracking/cuda/block_team.cuh"
#include "engine/tracking/stages/begin.h"

namespace goshawk::cuda {

constexpr int mostBlockThreads = 1024;

/// When a kernel's first block began and its last one ended, by the GPU's own clock.
struct Stamp {
    unsigned long long startNs;
    unsigned long long endNs;
};

__device__ __forceinline__ unsigned long long deviceClockNs()
{
    unsigned long long ns = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

/// The tasks of one launch. `tasks` and `outcomes` are in host memory, so no copy has to be queued for them.
struct Batch {
    const Task* tasks;
    Outcome* outcomes;
    int count;
    /// One for each stage; null unless timings are recorded.
    Stamp* stamps;
};

/// One block a lane. It stands outside the graph, so that the graph never has to change.
__global__ void beginTasks(const __grid_constant__ Context context, Batch batch, Stamp** currentStamps)
{
    __shared__ Task task;
    __shared__ Lane lane;
    const BlockTeam team;
    const int index = static_cast<int>(blockIdx.x);
    if (index >= batch.count) {
        team.once([&] { context.lanes[index].active = false; });
        return;
    }
    const auto copy = [&](auto& to, const auto& from) {
        team.forEach(sizeof to / sizeof(int),
                     [&](int word) { reinterpret_cast<int*>(&to)[word] = reinterpret_cast<const int*>(&from)[word]; });
        team.sync();
    };
    const unsigned long long startNs = deviceClockNs();
    copy(task, batch.tasks[index]);
    team.once([&] { beginTask(context, lane, task, batch.outcomes + index); });
    team.sync();
    copy(context.lanes[index], lane);
    if (index == 0 && threadIdx.x == 0) {
        *currentStamps = batch.stamps;
        if (batch.stamps)
            batch.stamps[0] = {startNs, deviceClockNs()};
    }
}

/// The grid is parts × windows × lanes.
template <class Stage>
__global__ void __launch_bounds__(mostBlockThreads)
    runStage(const __grid_constant__ Context context, const __grid_constant__ Stage stage, Stamp* const* currentStamps,
             int stampIndex)
{
    const bool isFirst = blockIdx.x + blockIdx.y + blockIdx.z + threadIdx.x == 0;
    const unsigned long long startNs = isFirst ? deviceClockNs() : 0;
    Stamp* stamps = *currentStamps;
    const int lane = static_cast<int>(blockIdx.z);
    const int window = static_cast<int>(blockIdx.y);
    if (context.lanes[lane].active) {
        const BlockTeam team;
        stage(team, context,
              Place{lane, window, lane * static_cast<int>(gridDim.y) + window, static_cast<int>(blockIdx.x)});
    }
    if (!stamps)
        return;
    __syncthreads();
    if (isFirst)
        stamps[stampIndex].startNs = startNs;
    if (threadIdx.x == 0)
        atomicMax(&stamps[stampIndex].endNs, deviceClockNs());
}

} // namespace goshawk::cuda
