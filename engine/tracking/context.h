#pragma once

#include "engine/tracking/run_state.h"
#include "engine/tracking/settings.h"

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
};

/// How finely a back end wants a stage cut up. It never changes a result.
struct Partition {
    int pixels;
    int cells;
    int frequencies;
    int histogramRows;
};

/// All that a stage may touch. Pointers lead into the device's memory.
struct Context {
    Settings settings;
    Partition partition;
    Grid grid;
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
    float* energies;
    /// For each window: the spectra of the masked filter's response, the memory's and the colour map's.
    Complex* partialResponses;
    Complex* draftFilters;
    Complex* maskedFilters;
    float* covariances;
    /// For each lane: the look at the peak, then at the rival.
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
    GOSHAWK_SHARED bool isMasked() const { return settings.filter == FilterKind::Masked; }
    GOSHAWK_SHARED int probeFeatures() const { return hogChannels * probes.grid.cells(); }
};

/// The share of a stage that one team does.
struct Place {
    int lane;
    int window;
    /// `window`, counted across all lanes.
    int item;
    int part;
};

/// How many shares a stage has for each lane, and what one of them needs.
struct Extent {
    int windows = 1;
    int parts = 1;
    int scratchFloats = 0;
    /// How many threads a GPU can keep busy on it.
    int threads = 256;
};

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
