#pragma once

#include "engine/core/box.h"
#include "engine/video/video.h"

#include <functional>

namespace goshawk {

/// A textured rectangle in a generated scene.
struct Actor {
    /// Its true box on each frame; an invalid box takes it out of the scene.
    std::function<Box(int frame)> boxAt;
    /// Chooses the texture and its colours.
    int look = 1;
};

/// A generated video with exact ground truth, for the demo, the tests and the benchmarks.
struct Scene {
    int width = 640;
    int height = 480;
    int frames = 100;
    double framesPerSecond = 30;
    /// Later actors hide earlier ones.
    std::vector<Actor> actors;
};

/// A few targets that move, grow, turn and hide each other.
Scene demoScene();

std::shared_ptr<const Video> film(Scene scene);

} // namespace goshawk
