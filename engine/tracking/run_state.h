#pragma once

#include "engine/tracking/frame_view.h"
#include "engine/tracking/settings.h"

namespace goshawk {

/// A turned rectangle in displayed pixels.
struct Pose {
    Vec2 centre;
    Vec2 size;
    float angleRad;
};

/// Where a response is highest, and what stands there. All but the first two are the masked filter's only.
struct Peak {
    /// From the centre of the window.
    Vec2 shiftCells;
    float height;
    /// The filter's own share, without the colour map's.
    float filterHeight;
    /// The response of the filter as it was at the start.
    float memoryHeight;
    /// How alike the look there is to the remembered one, from 0 to 1.
    float likeness;
    /// How well the place agrees with the motion so far, from 0 to 1.
    float plausibility;
    /// The best match away from the target: its place, its height as a share of `height`, and its likeness.
    Vec2 rivalShiftCells;
    float rivalShare;
    float rivalLikeness;
};

/// What a run carries from one frame to the next, beside its filters.
struct RunState {
    /// The target, with very short sides grown to what features can describe.
    Pose pose;
    /// The reported box's sides for each of the pose's.
    Vec2 boxRatio;
    /// From the point that the filter follows to the centre of the box, in the pose's sides.
    Vec2 boxOffset;
    /// The window's sides for each of the pose's.
    Vec2 windowRatio;
    /// Factors for the sides before each step.
    Vec2 growth;
    float smallestSidePx;
    float largestSidePx;
    bool rotated;
    bool hasGoal;
    int steps;

    /// Running means of a Peak's fields.
    float usualPeak;
    float usualMemory;
    float usualLikeness;

    /// A step, smoothed.
    Vec2 velocityPx;
    float spinRad;
    /// Where the target should be in the next frame, and the usual square of the error in that.
    Vec2 expected;
    float surprisePx2;
    /// The usual share of the frame that does not change.
    float stillness;
    /// A look-alike has been seen.
    bool hasRival;

    /// Steps in a row that were not learned from, and that were lost.
    int stepsWeak;
    int stepsLost;
    Vec2 lostAt;
    /// It was lost on its way out of the picture.
    bool hasLeft;
    /// The best match that the search has met in this frame.
    Vec2 candidate;
    float candidateScore;

    GOSHAWK_SHARED bool hasStillCamera() const { return stillness > 0.7F; }
    /// Among look-alikes, and with motion that can be trusted: the tracker would rather be lost than mistaken.
    GOSHAWK_SHARED bool isInCrowd() const { return hasRival && hasStillCamera(); }
    /// Once it has walked out of a crowd, nothing tells it from the next one that walks in.
    GOSHAWK_SHARED bool isGoneForGood() const { return hasLeft && isInCrowd(); }
    GOSHAWK_SHARED Pose window() const { return {pose.centre, pose.size * windowRatio, pose.angleRad}; }
};

enum class Program {
    Start,   ///< learn a target from a box
    AddLook, ///< mix in its look in another frame
    Sweep,   ///< while lost: try one round of windows across the frame
    Verify,  ///< while lost: move to the sweep's best match if it has the remembered look
    Track,   ///< find the target in the next frame, and learn from it
};

/// One program for one run on one frame.
struct Task {
    Program program;
    int slot;
    int frameNumber;
    /// The run's step count at which this task is due; at any other it is skipped.
    int dueStep;
    /// Sweep: which round this is. Verify and Track: how many rounds came before on this frame.
    int round;
    /// Tasks of a lower wave come first, and those of one wave have one program and different slots.
    int wave;
    bool rotated;
    bool hasGoal;
    Pose box;
    Vec2 growth;
    FrameView frame;
    Tuning tuning;
};

struct Outcome {
    /// False if a Track task was skipped, because the run needs a search that it was not given.
    bool done;
    bool lost;
    bool weak;
    /// The rounds that a search takes, should one be needed.
    int searchRounds;
    /// Whether the coming frames need any.
    bool searches;
    Pose box;
    float confidence;
    int winner;
    /// The winning window, as it was searched.
    Pose window;
    Peak peak;
};

/// The filters along one dimension each, which measure what a shift cannot.
enum ProbeAxis { ScaleAxis, AspectAxis, AngleAxis, probeAxes };

/// A task while it runs.
struct Lane {
    Task task;
    RunState state;
    Outcome* destination;
    Outcome outcome;
    /// The state's own centre is moved ahead for the search.
    Vec2 lastCentre;
    bool active;
    /// Whether this frame may change the model.
    bool learns;
    /// The share of this frame that is as it was.
    float stillShare;
    /// How far the target turned out to be from the middle of each probe axis, in probes.
    Floats<probeAxes> probeShifts;
};

} // namespace goshawk
