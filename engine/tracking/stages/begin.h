#pragma once

// Taking a task into a lane, and handing its result back.

#include "engine/tracking/stages/windows.h"

namespace goshawk {

constexpr float shortestSidePx = 8;

GOSHAWK_SHARED Pose describablePose(const Pose& box)
{
    return {box.centre, {greater(box.size.x, shortestSidePx), greater(box.size.y, shortestSidePx)}, box.angleRad};
}

GOSHAWK_SHARED RunState firstState(const Context& context, const Task& task)
{
    const Tuning& tuning = task.tuning;
    RunState state{};
    state.pose = describablePose(task.box);
    const Vec2 size = state.pose.size;
    const float sidePx = size.meanSide();
    state.boxRatio = task.box.size / size;
    state.windowRatio = {tuning.windowFactor, tuning.windowFactor};
    if (context.isMasked()) {
        // A square window, unless the target is so long that it would not fit with room to move.
        const float factor = clamped(tuning.smallestWindowPx / sidePx, tuning.windowFactor, 1.4F * tuning.windowFactor);
        state.windowRatio = {greater(factor * sidePx / size.x, 2.0F), greater(factor * sidePx / size.y, 2.0F)};
    }
    state.growth = task.growth;
    state.smallestSidePx = lesser(sidePx, shortestSidePx * sidePx / lesser(size.x, size.y) / 2);
    const Vec2 roomToGrow = task.frame.displayedSizePx / size;
    state.largestSidePx = sidePx * greater(1.0F, greater(roomToGrow.x, roomToGrow.y));
    state.rotated = task.rotated;
    state.hasGoal = task.hasGoal;
    state.expected = task.box.centre;
    state.surprisePx2 = squared(sidePx / 4);
    return state;
}

GOSHAWK_SHARED bool isDue(const Lane& lane)
{
    const Task& task = lane.task;
    if (task.dueStep != lane.state.steps)
        return false;
    const int needed = roundsNeeded(lane);
    if (task.program == Program::Sweep)
        return task.round < needed;
    return task.round >= needed && (task.program != Program::Verify || needed > 0);
}

/// The lane has its task already.
GOSHAWK_SHARED void beginTask(const Context& context, Lane& lane, Outcome* destination)
{
    const Task& task = lane.task;
    lane.destination = destination;
    lane.outcome = {};
    lane.probeShifts = {};
    lane.learns = task.program == Program::Start || task.program == Program::AddLook;
    RunState& stored = *context.model(lane, context.layout.state);
    if (task.program == Program::Start)
        stored = firstState(context, task);
    lane.state = stored;
    lane.active = isDue(lane);
    if (task.program == Program::AddLook)
        lane.state.pose = describablePose(task.box);
    if (task.program == Program::Track) {
        lane.state.pose.size = lane.state.pose.size * lane.state.growth;
        // Searching ahead leaves no lag that the models would learn, and so turn into drift.
        lane.state.pose.angleRad += lane.state.spinRad;
        lane.lastCentre = lane.state.pose.centre;
        lane.state.pose.centre = lane.state.pose.centre + lane.state.velocityPx * 0.5F;
    }
}

/// The share that the lane's frame gets in a model whose usual rate is `trackingRate`.
GOSHAWK_SHARED float learningRate(const Lane& lane, float trackingRate)
{
    return lane.task.program == Program::Start ? 1.0F : lane.task.program == Program::AddLook ? 0.5F : trackingRate;
}

/// blend(), except that at a rate of 1 whatever the slot held before has no say, even if it is NaN.
GOSHAWK_SHARED float learn(float old, float fresh, float rate)
{
    return blend(rate < 1 ? old : 0.0F, fresh, rate);
}

GOSHAWK_SHARED Complex learn(Complex old, Complex fresh, float rate)
{
    return {learn(old.re, fresh.re, rate), learn(old.im, fresh.im, rate)};
}

/// Moves the target, but never further out of the picture than its centre already is.
GOSHAWK_SHARED void moveTo(Lane& lane, Vec2 centre)
{
    Vec2& now = lane.state.pose.centre;
    const Vec2 frame = lane.task.frame.displayedSizePx;
    now = {clamped(centre.x, lesser(now.x, 0.0F), greater(now.x, frame.x)),
           clamped(centre.y, lesser(now.y, 0.0F), greater(now.y, frame.y))};
}

/// Ends a step: keeps the size within its limits, stores the state and reports the box.
GOSHAWK_SHARED void finishStep(const Context& context, Lane& lane)
{
    RunState& state = lane.state;
    const float sidePx = state.pose.size.meanSide();
    state.pose.size = state.pose.size * (clamped(sidePx, state.smallestSidePx, state.largestSidePx) / sidePx);
    ++state.steps;
    *context.model(lane, context.layout.state) = state;

    Outcome& outcome = lane.outcome;
    outcome.done = true;
    outcome.lost = state.stepsLost > 0;
    outcome.searchRounds = context.isMasked() ? TileGrid(state, lane.task.frame.displayedSizePx).roundsPerStep() : 0;
    outcome.searches = state.stepsLost > 0 && !state.isGoneForGood();
    outcome.box = {state.pose.centre + (state.boxOffset * state.pose.size).turned(state.pose.angleRad),
                   state.pose.size * state.boxRatio, state.rotated ? state.pose.angleRad : 0};
    *lane.destination = outcome;
}

} // namespace goshawk
