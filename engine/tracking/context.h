#pragma once

#include "engine/tracking/run_state.h"

namespace goshawk {

constexpr int cellPx = 4;
constexpr int orientations = 18;
constexpr int hogChannels = 31;
constexpr int colourNameChannels = 10;
constexpr int colourNameLevels = 32;
constexpr int histogramLevels = 16;
constexpr int histogramBins = histogramLevels * histogramLevels * histogramLevels;
constexpr int lookStripes = 3;
constexpr int lookLevels = 12;
constexpr int lookBins = lookStripes * lookLevels * lookLevels * lookLevels;
constexpr int scenePointsAcross = 16;
constexpr int sweepWindows = 8;
/// fHOG, RGB and colour names.
constexpr int kernelisedChannels = hogChannels + 3 + colourNameChannels;
/// fHOG, grey, colour names and the colour map, before projection.
constexpr int maskedChannels = hogChannels + 1 + colourNameChannels + 1;

/// The most that the projection keeps.
constexpr int mostChannels = 32;
/// The grids of the presets, whose stages are compiled for their size and do their own transforms.
inline constexpr std::array<int, 2> fusedSides{32, 48};
constexpr int anySide = 0;

/// A square of cells, and the half spectrum that a real transform gives of it.
struct Grid {
    int side;

    GOSHAWK_SHARED int cells() const { return side * side; }
    GOSHAWK_SHARED int sidePx() const { return side * cellPx; }
    GOSHAWK_SHARED int pixels() const { return sidePx() * sidePx(); }
    GOSHAWK_SHARED int spectrumColumns() const { return side / 2 + 1; }
    GOSHAWK_SHARED int frequencies() const { return side * spectrumColumns(); }
    /// How many columns of the full spectrum this one stands for; the side is even.
    GOSHAWK_SHARED float columnWeight(int column) const { return column == 0 || column == side / 2 ? 1.0F : 2.0F; }
};

/// Item `index` of an array of items with `size` elements each.
template <class Element>
GOSHAWK_SHARED Element* itemOf(Element* array, int index, int size)
{
    return array + static_cast<std::ptrdiff_t>(index) * size;
}

enum class Purpose {
    Hypotheses, ///< scales × angles about the pose
    AtPose,
    Tiles,       ///< a round of the search across the frame
    AtCandidate, ///< the search's best match
    Probes,
};

enum class FeatureSet {
    Kernelised,  ///< tapered by the Hann window
    Unprojected, ///< the masked filter's, as they are
    Projected,   ///< the masked filter's, projected and tapered; then one plane with the colour map
    Hog,
};

/// How much of a stage one team takes on. It never changes a result.
struct Partition {
    static constexpr int whole = 1 << 20;

    int pixels = whole;
    int histogramPixels = whole;
    /// The columns of pixels that are binned at one time, across rows of cells.
    int histogramColumns = whole;
    int cells = whole;
    int frequencies = whole;
};

/// Some windows for each lane, and the buffers that turn them into features. Buffers run lane, window, plane, y, x.
struct Pass {
    Purpose purpose;
    FeatureSet featureSet;
    int windows;
    Grid grid;
    /// 1 for grey, 3 for RGB.
    int pixelPlanes;
    int featurePlanes;
    float* pixels;
    /// RGB at one sample a cell; null for FeatureSet::Hog.
    float* cellColours;
    /// One plane an orientation, then one of energy.
    float* histograms;
    float* features;
    Partition partition;

    GOSHAWK_SHARED void becomeProbes()
    {
        purpose = Purpose::Probes;
        featureSet = FeatureSet::Hog;
        pixelPlanes = 1;
        featurePlanes = hogChannels;
        cellColours = nullptr;
        // One team makes a whole probe.
        partition = {.histogramColumns = partition.histogramColumns};
    }
};

/// The probes of one axis, among those of all.
struct ProbeRange {
    int first;
    int count;
    int firstFrequency;
    /// Between neighbours: the logarithm of a ratio, or radians.
    float step;

    GOSHAWK_SHARED int frequencies() const { return count > 0 ? count / 2 + 1 : 0; }
};

/// An array at the same place in every run's slot.
template <class Element>
struct ModelField {
    size_t offsetBytes;
};

struct ModelLayout {
    size_t sizeBytes;
    ModelField<RunState> state;
    /// The label's spectrum, which is real.
    ModelField<float> label;
    /// A spectrum for each channel: the kernelised filter's template, or the masked filter.
    ModelField<Complex> filter;
    ModelField<Complex> dualWeights;
    /// The masked filter as it was in the frames that a person vouched for.
    ModelField<Complex> memory;
    /// The spectrum of a mean over the target's box.
    ModelField<Complex> boxMean;
    /// For each unprojected channel, its weight in each of `mostChannels`.
    ModelField<float> basis;
    /// Histograms of the target and of its surroundings, then the score that they give each colour.
    ModelField<float> colours;
    /// A histogram of colours for each stripe of the target.
    ModelField<float> look;
    /// Running means of the grey at points across the frame.
    ModelField<float> scenePoints;
    /// For each probe frequency: the real parts of all features, then the imaginary parts.
    ModelField<float> probeTemplates;
    ModelField<float> probeEnergies;
    /// The angle axis's templates as the keyframes gave them.
    ModelField<float> givenAngleTemplates;
};

/// Some windows of each lane beside its template, in groups of channels that are summed apart.
struct Comparison {
    int windows;
    /// Blend the window into the template, and compare that with itself.
    bool trains;

    GOSHAWK_SHARED int groupChannels() const { return trains ? 2 : 6; }
    GOSHAWK_SHARED int groups() const { return divideUp(kernelisedChannels, groupChannels()); }
};

/// All that a stage may touch. Pointers lead into the device's memory.
struct Context {
    TrackerShape shape;
    Grid grid;
    /// One of `fusedSides`, or `anySide`.
    int fusedSide;
    /// The channels that the filter works on.
    int channels;
    int hypotheses;
    std::array<ProbeRange, probeAxes> probeRanges;
    int probeFrequencies;

    const float* colourNames;
    std::byte* slotMemory;
    ModelLayout layout;

    Lane* lanes;
    /// The buffers for search and training windows; each program fills in the rest.
    Pass windows;
    Pass probes;
    Complex* spectra;
    /// One spectrum, one plane and one peak a window.
    Complex* products;
    float* responses;
    Peak* peaks;
    float* kernelPlanes;
    /// For each group of a Comparison.
    Complex* groupProducts;
    float* groupEnergies;
    /// For each window: the spectra of the masked filter's response, the memory's and the colour map's.
    Complex* partialResponses;
    Complex* draftFilters;
    Complex* maskedFilters;
    float* covariances;
    /// For each lane: the look at the peak.
    float* looks;
    float* probeSpectra;
    /// For each probe frequency: the real and imaginary part of the correlation, and the energy.
    Floats<3>* probeSums;

    template <class Element>
    GOSHAWK_SHARED Element* model(int slot, ModelField<Element> field) const
    {
        return reinterpret_cast<Element*>(slotMemory + static_cast<size_t>(slot) * layout.sizeBytes +
                                          field.offsetBytes);
    }
    template <class Element>
    GOSHAWK_SHARED Element* model(const Lane& lane, ModelField<Element> field) const
    {
        return model(lane.task.slot, field);
    }
    GOSHAWK_SHARED bool isMasked() const { return shape.filter == FilterKind::Masked; }
    GOSHAWK_SHARED int probeFeatures() const { return hogChannels * probes.grid.cells(); }
};

/// Marks a stage that writes to its lane; it has one share for each.
struct ChangesLane {};

/// The share of a stage that one team does.
struct Place {
    /// On a GPU this is the team's own copy, which goes back only after a ChangesLane stage.
    Lane& lane;
    int laneIndex;
    int window;
    /// `window`, counted across all lanes.
    int item;
    int part;
};

/// How many shares a stage has for each lane, and what one of them needs. A stage also names the `threads` that a GPU
/// can keep busy on one.
struct Extent {
    int windows = 1;
    int parts = 1;
    /// On a GPU; a CPU thread has plenty.
    int scratchFloats = 0;
};

/// Which transforms a tracker uses where it has the choice.
enum class Transforms { Fused, Library };

/// Some consecutive rows or elements.
struct Share {
    int first;
    int count;

    GOSHAWK_SHARED static Share of(int total, int perPart, int part)
    {
        return {part * perPart, lesser(perPart, total - part * perPart)};
    }
};

} // namespace goshawk
