#pragma once

#include "engine/tracking/stages/colour_model.h"

namespace goshawk {

/// The square root of the Hann window: half a wave of a cosine, as a series so that it vectorises.
GOSHAWK_SHARED float taperAt(int index, int count)
{
    const float x2 = squared(pi * (real(index) * (1 / real(count - 1)) - 0.5F));
    return 1 - x2 * (1.0F / 2 - x2 * (1.0F / 24 - x2 * (1.0F / 720 - x2 * (1.0F / 40320 - x2 * (1.0F / 3628800)))));
}

/// Normalises histograms into fHOG, adds the colour channels, and tapers and projects as the feature set says.
struct FeaturesStage {
    static constexpr const char* name = "features";
    static constexpr int threads = 192;
    Pass pass;

    Extent extent(const Context& /*context*/) const
    {
        const int forProjection = maskedChannels * (mostChannels + bandCells());
        return {pass.windows, divideUp(pass.grid.side, bandRows()),
                (projects() ? forProjection : 0) + bandCells() + (bandRows() + 1) * (pass.grid.side + 1)};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (!usesWindow(context, pass, lane, place.window))
            return;
        const int side = pass.grid.side;
        const int cells = pass.grid.cells();
        const Share rows = Share::of(side, bandRows(), place.part);
        const int firstCell = rows.first * side;
        const float* histograms = itemOf(pass.histograms, place.item, (orientations + 1) * cells);
        float* features = itemOf(pass.features, place.item, pass.featurePlanes * cells) + firstCell;

        float* basis = team.scratch();
        float* unprojected = itemOf(basis, maskedChannels, mostChannels);
        float* tapers = projects() ? itemOf(unprojected, maskedChannels, bandCells()) : team.scratch();
        float* norms = tapers + bandCells();
        findNorms(team, itemOf(histograms, orientations, cells), rows, norms);
        findTapers(team, rows, tapers);
        if (projects()) {
            const float* stored = context.model(lane, context.layout.basis);
            team.forEach(maskedChannels * mostChannels, [=](int index) { basis[index] = stored[index]; });
        }
        team.sync();

        const float* colours = pass.cellColours ? itemOf(pass.cellColours, place.item, 3 * cells) + firstCell : nullptr;
        if (projects()) {
            const Band band{unprojected, bandCells(), rows, tapers};
            writeHog(team, histograms + firstCell, norms, band);
            writeColours<1>(team, context, colours, band);
            writeColourMap(team, context, place, band, itemOf(features, context.channels, cells));
            project(team, basis, context.channels, band, features);
            return;
        }
        const Band band{features, cells, rows, tapers};
        writeHog(team, histograms + firstCell, norms, band);
        if (pass.featureSet == FeatureSet::Kernelised) {
            writeColours<3>(team, context, colours, band);
        } else if (pass.featureSet == FeatureSet::Unprojected) {
            writeColours<1>(team, context, colours, band);
            writeColourMap(team, context, place, band, itemOf(features, maskedChannels - 1, cells));
        }
    }

private:
    /// Where the channels of some rows of cells go.
    struct Band {
        float* planes;
        int planeStride;
        Share rows;
        const float* tapers;

        GOSHAWK_SHARED void set(int channel, int cell, float taper, float value) const
        {
            planes[channel * planeStride + cell] = value * taper;
        }
    };

    GOSHAWK_SHARED bool projects() const { return pass.featureSet == FeatureSet::Projected; }
    GOSHAWK_SHARED int bandRows() const { return clamped(pass.partition.cells / pass.grid.side, 1, pass.grid.side); }
    GOSHAWK_SHARED int bandCells() const { return bandRows() * pass.grid.side; }

    /// At each corner between cells, the inverse norm of the four cells around it. A corner on the border takes the
    /// nearest whole block.
    template <class Team>
    GOSHAWK_SHARED void findNorms(Team& team, const float* energies, Share rows, float* norms) const
    {
        const int side = pass.grid.side;
        const auto setNorm = [=](int row, int corner, int left) {
            const int at = clamped(rows.first + row - 1, 0, side - 2) * side + left;
            const float energy = energies[at] + energies[at + 1] + energies[at + side] + energies[at + side + 1];
            norms[row * (side + 1) + corner] = 1 / std::sqrt(energy + 1e-4F / 1024);
        };
        // The last pass of each row fills whole vectors, and is then replaced.
        team.forEach(rows.count + 1, Team::isSerial ? side : side - 1, [=](int row, int x) { setNorm(row, x + 1, x); });
        team.scatter(2 * (rows.count + 1), [=](int end) { setNorm(end / 2, end % 2 * side, end % 2 * (side - 2)); });
    }

    template <class Team>
    GOSHAWK_SHARED void findTapers(Team& team, Share rows, float* tapers) const
    {
        const int side = pass.grid.side;
        const float ofRoot = projects() ? 1.0F : 0.0F;
        const float ofSquare = pass.featureSet == FeatureSet::Kernelised ? 1.0F : 0.0F;
        team.forEach(rows.count, side, [=](int row, int x) {
            const float root = taperAt(rows.first + row, side) * taperAt(x, side);
            tapers[row * side + x] = (1 - ofRoot - ofSquare) + root * (ofRoot + root * ofSquare);
        });
    }

    template <class Team>
    GOSHAWK_SHARED void writeHog(Team& team, const float* histograms, const float* norms, Band band) const
    {
        const int side = pass.grid.side;
        const int cells = pass.grid.cells();
        constexpr int half = orientations / 2;
        team.forEach(band.rows.count, side, [=](int row, int x) {
            const int cell = row * side + x;
            const int corner = row * (side + 1) + x;
            // Down-right, up-right, down-left, up-left.
            const Floats<4> blocks{norms[corner + side + 2], norms[corner + 1], norms[corner + side + 1],
                                   norms[corner]};
            const float taper = band.tapers[cell];
            Floats<orientations> values; // all loaded before the first store, which a GPU would wait behind
            GOSHAWK_UNROLL
            for (int orientation = 0; orientation < orientations; ++orientation)
                values[orientation] = histograms[orientation * cells + cell];
            Floats<4> textures{};
            GOSHAWK_UNROLL
            for (int channel = 0; channel < orientations + half; ++channel) {
                const bool isSigned = channel < orientations;
                const float value = values[channel % orientations] + (isSigned ? -0.0F : values[channel - half]);
                float sum = -0.0F;
                GOSHAWK_UNROLL
                for (int block = 0; block < 4; ++block) {
                    const float clipped = lesser(value * blocks[block], 0.2F);
                    sum += clipped;
                    textures[block] += isSigned ? clipped : -0.0F;
                }
                band.set(channel, cell, taper / 2, sum);
            }
            GOSHAWK_UNROLL
            for (int block = 0; block < 4; ++block)
                band.set(orientations + half + block, cell, 0.2357F * taper, textures[block]);
        });
    }

    /// RGB or grey, then the colour names.
    template <int PlainChannels, class Team>
    GOSHAWK_SHARED void writeColours(Team& team, const Context& context, const float* colours, Band band) const
    {
        const int cells = pass.grid.cells();
        const float* table = context.colourNames;
        team.forEach(band.rows.count * pass.grid.side, [=](int cell) {
            const Rgb colour = colourAt(colours, cells, cell);
            const float taper = band.tapers[cell];
            const int row = binOf(colour, colourNameLevels) * colourNameChannels;
            Floats<colourNameChannels> names;
            GOSHAWK_UNROLL
            for (int index = 0; index < colourNameChannels; ++index)
                names[index] = table[row + index];
            const float grey = 0.299F * colour.red + 0.587F * colour.green + 0.114F * colour.blue;
            const Floats<3> plain{PlainChannels == 1 ? grey : colour.red, colour.green, colour.blue};
            GOSHAWK_UNROLL
            for (int index = 0; index < PlainChannels; ++index)
                band.set(hogChannels + index, cell, taper, plain[index] - 0.5F);
            GOSHAWK_UNROLL
            for (int index = 0; index < colourNameChannels; ++index)
                band.set(hogChannels + PlainChannels + index, cell, taper, names[index]);
        });
    }

    /// The mean colour score of four of each cell's pixels.
    template <class Team>
    GOSHAWK_SHARED void writeColourMap(Team& team, const Context& context, Place place, Band band, float* map) const
    {
        const int side = pass.grid.side;
        const int sidePx = pass.grid.sidePx();
        const int area = pass.grid.pixels();
        const float* pixels = itemOf(pass.pixels, place.item, 3 * area);
        const float* scores = colourScores(context, place.lane);
        team.forEach(band.rows.count, side, [=](int row, int x) {
            const auto scoreAt = [=](int down, int across) {
                const int pixel = ((band.rows.first + row) * cellPx + down) * sidePx + x * cellPx + across;
                return scores[binOf(colourAt(pixels, area, pixel), histogramLevels)];
            };
            const float score = (scoreAt(0, 1) + scoreAt(1, 3) + scoreAt(2, 0) + scoreAt(3, 2)) / 4;
            const int cell = row * side + x;
            map[cell] = score;
            band.set(maskedChannels - 1, cell, band.tapers[cell], score - 0.5F);
        });
    }

    /// Several channels at a time, so that each value that is loaded serves them all.
    template <class Team>
    GOSHAWK_SHARED void project(Team& team, const float* basis, int channels, Band band, float* features) const
    {
        constexpr int together = 8;
        const int cells = pass.grid.cells();
        team.sync();
        team.forEach(divideUp(channels, together), band.rows.count * pass.grid.side, [=](int group, int cell) {
            Floats<together> sums{};
            GOSHAWK_UNROLL
            for (int source = 0; source < maskedChannels; ++source) {
                const float value = band.planes[source * band.planeStride + cell];
                GOSHAWK_UNROLL
                for (int index = 0; index < together; ++index)
                    sums[index] += basis[source * mostChannels + group * together + index] * value;
            }
            // The basis repeats its last channel up to a whole group.
            GOSHAWK_UNROLL
            for (int index = 0; index < together; ++index)
                features[lesser(group * together + index, channels - 1) * cells + cell] = sums[index];
        });
    }
};

} // namespace goshawk
