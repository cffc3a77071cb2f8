#pragma once

#include "engine/tracking/stages/colour_model.h"

namespace goshawk {

/// The square root of the Hann window.
GOSHAWK_SHARED float taperAt(int index, int count)
{
    return std::fabs(std::sin(pi * real(index) / real(count - 1)));
}

/// Normalises histograms into fHOG, adds the colour channels, and tapers and projects as the feature set says.
struct FeaturesStage {
    static constexpr const char* name = "features";
    Pass pass;

    GOSHAWK_SHARED int bandRows(const Context& context) const
    {
        return clamped(context.partition.cells / pass.grid.side, 1, pass.grid.side);
    }
    GOSHAWK_SHARED int energyCount(const Context& context) const
    {
        return (bandRows(context) + 2) * (pass.grid.side + 2);
    }

    Extent extent(const Context& context) const
    {
        const int planes = 5 + (pass.featureSet == FeatureSet::Projected ? maskedChannels : 0);
        return {.windows = pass.windows,
                .parts = divideUp(pass.grid.side, bandRows(context)),
                .scratchFloats = planes * bandRows(context) * pass.grid.side + energyCount(context) + pass.grid.side};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = context.lanes[place.lane];
        if (!usesWindow(context, pass, lane, place.window))
            return;
        const int side = pass.grid.side;
        const int cells = pass.grid.cells();
        const Share rows = Share::of(side, bandRows(context), place.part);
        const int firstCell = rows.first * side;
        const float* histograms = itemOf(pass.histograms, place.item, (orientations + 1) * cells);
        float* features = itemOf(pass.features, place.item, pass.featurePlanes * cells) + firstCell;

        const int count = rows.count * side;
        float* norms = team.scratch();
        float* tapers = itemOf(norms, 4, count);
        float* energies = tapers + count;
        float* columnTapers = energies + energyCount(context);
        findWeights(team, itemOf(histograms, orientations, cells), rows, energies, columnTapers, norms, tapers);

        const bool projects = pass.featureSet == FeatureSet::Projected;
        const Band band{projects ? columnTapers + side : features, projects ? count : cells, count, tapers};
        writeHog(team, histograms + firstCell, norms, band);
        if (pass.featureSet == FeatureSet::Hog)
            return;
        writeColours(team, context, itemOf(pass.cellColours, place.item, 3 * cells) + firstCell, band);
        if (pass.featureSet == FeatureSet::Kernelised)
            return;
        float* colourMap = projects ? itemOf(features, context.channels, cells) : nullptr;
        writeColourMap(team, context, place, rows, band, colourMap);
        if (projects)
            project(team, context.model(lane, context.layout.basis), context.channels, band, features);
    }

private:
    /// Where the channels of some rows of cells go.
    struct Band {
        float* planes;
        int planeStride;
        int count;
        const float* tapers;

        GOSHAWK_SHARED void set(int channel, int cell, float value) const
        {
            planes[channel * planeStride + cell] = value * tapers[cell];
        }
    };

    /// For each cell, the inverse norms of its four blocks (down-right, up-right, down-left, up-left) and its taper.
    template <class Team>
    GOSHAWK_SHARED void findWeights(Team& team, const float* energyPlane, Share rows, float* energies,
                                    float* columnTapers, float* norms, float* tapers) const
    {
        const int side = pass.grid.side;
        const int stride = side + 2;
        const int count = rows.count * side;
        // Mirroring gives a block that leaves the grid the value of the nearest whole one.
        const auto mirrored = [=](int index) { return index < 0 ? 1 : index == side ? side - 2 : index; };
        team.forEach(rows.count + 2, stride, [=](int row, int column) {
            energies[row * stride + column] = energyPlane[mirrored(rows.first + row - 1) * side + mirrored(column - 1)];
        });
        const FeatureSet set = pass.featureSet;
        team.forEach(side, [=](int x) {
            columnTapers[x] = set == FeatureSet::Kernelised  ? squared(taperAt(x, side))
                              : set == FeatureSet::Projected ? taperAt(x, side)
                                                             : 1.0F;
        });
        team.sync();
        team.forEach(rows.count, side, [=](int row, int x) {
            GOSHAWK_UNROLL
            for (int block = 0; block < 4; ++block) {
                const int corner = (row + 1 - block % 2) * stride + x + 1 - block / 2;
                const float energy =
                    energies[corner] + energies[corner + 1] + energies[corner + stride] + energies[corner + stride + 1];
                norms[block * count + row * side + x] = 1 / std::sqrt(energy + 1e-4F / 1024);
            }
            tapers[row * side + x] = columnTapers[rows.first + row] * columnTapers[x];
        });
        team.sync();
    }

    template <class Team>
    GOSHAWK_SHARED void writeHog(Team& team, const float* histograms, const float* norms, Band band) const
    {
        const int cells = pass.grid.cells();
        const auto clipped = [=](float value, int block, int cell) {
            return lesser(value * norms[block * band.count + cell], 0.2F);
        };
        const auto overBlocks = [=](float value, int cell) {
            return (clipped(value, 0, cell) + clipped(value, 1, cell) + clipped(value, 2, cell) +
                    clipped(value, 3, cell)) /
                   2;
        };
        constexpr int half = orientations / 2;
        team.forEach(half, band.count, [=](int orientation, int cell) {
            const float one = histograms[orientation * cells + cell];
            const float opposite = histograms[(orientation + half) * cells + cell];
            band.set(orientation, cell, overBlocks(one, cell));
            band.set(orientation + half, cell, overBlocks(opposite, cell));
            band.set(orientation + orientations, cell, overBlocks(one + opposite, cell));
        });
        team.forEach(4, band.count, [=](int block, int cell) {
            float texture = 0;
            GOSHAWK_UNROLL
            for (int orientation = 0; orientation < orientations; ++orientation)
                texture += clipped(histograms[orientation * cells + cell], block, cell);
            band.set(orientations + half + block, cell, 0.2357F * texture);
        });
    }

    template <class Team>
    GOSHAWK_SHARED void writeColours(Team& team, const Context& context, const float* colours, Band band) const
    {
        const int cells = pass.grid.cells();
        const bool keepsRgb = pass.featureSet == FeatureSet::Kernelised;
        if (keepsRgb) {
            team.forEach(3, band.count, [=](int plane, int cell) {
                band.set(hogChannels + plane, cell, colours[plane * cells + cell] - 0.5F);
            });
        } else {
            team.forEach(band.count, [=](int cell) {
                const Rgb colour = colourAt(colours, cells, cell);
                band.set(hogChannels, cell, 0.299F * colour.red + 0.587F * colour.green + 0.114F * colour.blue - 0.5F);
            });
        }
        const int firstName = hogChannels + (keepsRgb ? 3 : 1);
        const float* table = context.colourNames;
        team.forEach(band.count, [=](int cell) {
            const int row = binOf(colourAt(colours, cells, cell), colourNameLevels) * colourNameChannels;
            GOSHAWK_UNROLL
            for (int channel = 0; channel < colourNameChannels; ++channel)
                band.set(firstName + channel, cell, table[row + channel]);
        });
    }

    /// The mean colour score of four of each cell's pixels.
    template <class Team>
    GOSHAWK_SHARED void writeColourMap(Team& team, const Context& context, Place place, Share rows, Band band,
                                       float* colourMap) const
    {
        const int side = pass.grid.side;
        const int sidePx = pass.grid.sidePx();
        const int area = pass.grid.pixels();
        const float* pixels = itemOf(pass.pixels, place.item, 3 * area);
        const float* scores = colourScores(context, context.lanes[place.lane]);
        float* map = colourMap ? colourMap : itemOf(band.planes, maskedChannels - 1, band.planeStride);
        team.forEach(rows.count, side, [=](int row, int x) {
            const auto scoreAt = [=](int down, int across) {
                const int pixel = ((rows.first + row) * cellPx + down) * sidePx + x * cellPx + across;
                return scores[binOf(colourAt(pixels, area, pixel), histogramLevels)];
            };
            const float score = (scoreAt(0, 1) + scoreAt(1, 3) + scoreAt(2, 0) + scoreAt(3, 2)) / 4;
            map[row * side + x] = score;
            band.set(maskedChannels - 1, row * side + x, score - 0.5F);
        });
    }

    template <class Team>
    GOSHAWK_SHARED void project(Team& team, const float* basis, int channels, Band band, float* features) const
    {
        const int cells = pass.grid.cells();
        team.sync();
        team.forEach(channels, band.count, [=](int channel, int cell) {
            float sum = 0;
            GOSHAWK_UNROLL
            for (int source = 0; source < maskedChannels; ++source)
                sum += basis[channel * maskedChannels + source] * band.planes[source * band.count + cell];
            features[channel * cells + cell] = sum;
        });
    }
};

} // namespace goshawk
