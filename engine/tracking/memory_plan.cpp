#include "engine/tracking/memory_plan.h"

namespace goshawk {
namespace {

/// Hands out consecutive arrays, each aligned for any vector unit and with a margin that may be read.
class Carver {
public:
    template <class Element>
    void place(ModelField<Element>& field, int count)
    {
        field.offsetBytes = take(sizeof(Element), count);
    }

    template <class Element>
    void place(Element*& array, std::byte* memory, int count)
    {
        const size_t offsetBytes = take(sizeof(Element), count);
        array = memory ? reinterpret_cast<Element*>(memory + offsetBytes) : nullptr;
    }

    size_t sizeBytes() const { return m_endBytes; }

private:
    static constexpr size_t alignmentBytes = 256;

    size_t take(size_t elementBytes, int count)
    {
        const size_t offsetBytes = m_endBytes;
        m_endBytes += (elementBytes * static_cast<size_t>(count) / alignmentBytes + 2) * alignmentBytes;
        return offsetBytes;
    }

    size_t m_endBytes = alignmentBytes;
};

void planProbes(Context& context)
{
    const TrackerShape& shape = context.shape;
    const std::array<std::pair<int, float>, probeAxes> axes{{
        {shape.scaleProbes, std::log(shape.scaleProbeStep)},
        {shape.aspectProbes, std::log(shape.aspectProbeStep)},
        {shape.angleProbes, shape.angleProbeStepDeg * pi / 180},
    }};
    Pass& probes = context.probes;
    probes.becomeProbes();
    probes.grid = {shape.probePx / cellPx};
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const auto [wanted, step] = axes[axis];
        const int count = context.isMasked() && wanted >= 3 ? wanted | 1 : 0; // odd, so that one is the middle
        context.probeRanges[axis] = {probes.windows, count, context.probeFrequencies, step};
        probes.windows += count;
        context.probeFrequencies += context.probeRanges[axis].frequencies();
    }
}

void planModel(Context& context)
{
    ModelLayout& layout = context.layout;
    const int frequencies = context.grid.frequencies();
    Carver carver;
    carver.place(layout.state, 1);
    carver.place(layout.label, frequencies);
    carver.place(layout.filter, context.channels * frequencies);
    if (context.isMasked()) {
        carver.place(layout.memory, context.channels * frequencies);
        carver.place(layout.boxMean, frequencies);
        carver.place(layout.basis, maskedChannels * mostChannels);
        carver.place(layout.look, lookBins);
        carver.place(layout.scenePoints, scenePointsAcross * scenePointsAcross);
        carver.place(layout.colours, 3 * histogramBins);
        carver.place(layout.probeTemplates, 2 * context.probeFrequencies * context.probeFeatures());
        carver.place(layout.probeEnergies, context.probeFrequencies);
        carver.place(layout.givenAngleTemplates,
                     2 * context.probeRanges[AngleAxis].frequencies() * context.probeFeatures());
    } else {
        carver.place(layout.dualWeights, frequencies);
    }
    layout.sizeBytes = carver.sizeBytes();
}

} // namespace

Context planContext(const Settings& settings, Transforms transforms, int histogramColumns)
{
    requireValid(settings);
    Context context{};
    context.shape = settings.shape();
    context.grid = {settings.windowPx / cellPx};
    const bool fuses = transforms == Transforms::Fused && std::ranges::count(fusedSides, context.grid.side) > 0;
    context.fusedSide = fuses ? context.grid.side : anySide;
    context.probes.partition.histogramColumns = histogramColumns;
    const bool masked = context.isMasked();
    context.channels = masked ? settings.channels : kernelisedChannels;
    context.hypotheses = masked ? 1 : settings.scales * settings.angles;
    context.windows.featureSet = masked ? FeatureSet::Projected : FeatureSet::Kernelised;
    context.windows.grid = context.grid;
    context.windows.pixelPlanes = masked ? 3 : 1;
    context.windows.featurePlanes = masked ? context.channels + 1 : context.channels;
    planProbes(context);
    planModel(context);
    return context;
}

size_t layOutWorkspace(Context& context, std::byte* memory, int lanes)
{
    Carver carver;
    const auto place = [&](auto*& array, int count) { carver.place(array, memory, count); };
    const auto placePass = [&](Pass& pass, int windows, int leastFeaturePlanes) {
        // Gradients read, and ignore, a few rows above and below a plane; those must stay finite.
        float* margin = nullptr;
        place(margin, cellPx * pass.grid.sidePx());
        place(pass.pixels, windows * pass.pixelPlanes * pass.grid.pixels() + cellPx * pass.grid.sidePx());
        place(pass.histograms, windows * (orientations + 1) * pass.grid.cells());
        place(pass.features, std::max(windows * pass.featurePlanes, leastFeaturePlanes) * pass.grid.cells());
    };
    const int cells = context.grid.cells();
    const int frequencies = context.grid.frequencies();
    const int windows = lanes * (context.isMasked() ? sweepWindows : context.hypotheses);

    place(context.lanes, lanes);
    placePass(context.windows, windows, lanes * maskedChannels);
    place(context.windows.cellColours, windows * 3 * cells);
    if (context.isMasked() || context.fusedSide == anySide)
        place(context.spectra, windows * context.windows.featurePlanes * frequencies);
    place(context.products, windows * frequencies);
    place(context.responses, windows * cells);
    place(context.peaks, windows);
    if (context.isMasked()) {
        placePass(context.probes, lanes * context.probes.windows, 0);
        place(context.partialResponses, windows * 3 * frequencies);
        place(context.kernelPlanes, lanes * context.channels * cells);
        place(context.draftFilters, lanes * context.channels * frequencies);
        place(context.maskedFilters, lanes * context.channels * frequencies);
        place(context.looks, lanes * lookBins);
        place(context.covariances, lanes * maskedChannels * maskedChannels);
        place(context.probeSpectra, lanes * 2 * context.probeFrequencies * context.probeFeatures());
        place(context.probeSums, lanes * context.probeFrequencies);
    } else {
        place(context.kernelPlanes, windows * cells);
        const int groups = std::max(windows * Comparison{1, false}.groups(), lanes * Comparison{1, true}.groups());
        place(context.groupProducts, groups * frequencies);
        place(context.groupEnergies, groups);
    }
    return carver.sizeBytes();
}

} // namespace goshawk
