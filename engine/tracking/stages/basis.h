#pragma once

// The projection that keeps the leading directions of a run's first features.

#include "engine/tracking/context.h"

namespace goshawk {

/// Second moments of the unprojected features, one row a part.
struct CovarianceStage {
    static constexpr const char* name = "covariance";
    static constexpr int threads = 256;

    static Extent extent(const Context& /*context*/) { return {.parts = maskedChannels}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const int cells = context.grid.cells();
        const float* features = itemOf(context.windows.features, place.laneIndex, maskedChannels * cells);
        float* covariance = itemOf(context.covariances, place.laneIndex, maskedChannels * maskedChannels);
        const int row = place.part;
        for (int column = 0; column <= row; ++column) {
            const float sum = team.sum(cells, [=](int cell) {
                return Floats<1>{features[row * cells + cell] * features[column * cells + cell]};
            })[0];
            team.once([=] {
                covariance[row * maskedChannels + column] = sum / real(cells);
                covariance[column * maskedChannels + row] = sum / real(cells);
            });
        }
    }
};

/// Subspace iteration. Only the space that the basis spans matters to the filter, so it need not converge to
/// eigenvectors, and unlike them it does not jump when two eigenvalues cross.
struct BasisStage {
    static constexpr const char* name = "basis";
    static constexpr int threads = 704;
    static constexpr int size = maskedChannels;

    static Extent extent(const Context& context) { return {.scratchFloats = (size + 2 * context.channels + 1) * size}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const int count = context.channels;
        float* covariance = team.scratch();
        float* basis = itemOf(covariance, size, size);
        float* next = itemOf(basis, count, size);
        float* dots = itemOf(next, count, size);
        const float* moments = itemOf(context.covariances, place.laneIndex, size * size);
        team.forEach(size, size, [=](int row, int column) {
            constexpr float ridge = 1e-4F; // keeps the basis whole on a blank picture
            covariance[row * size + column] = moments[row * size + column] + (row == column ? ridge : 0);
        });
        team.forEach(count, size, [=](int vector, int element) {
            const auto seed = static_cast<std::uint32_t>(vector * size + element + 1);
            basis[vector * size + element] = real(static_cast<int>(seed * seed * 2654435761U >> 16U)) / 65536 - 0.5F;
        });
        team.sync();
        constexpr int iterations = 12;
        for (int iteration = 0; iteration < iterations; ++iteration) {
            team.forEach(count, size, [=](int vector, int element) {
                float sum = 0;
                GOSHAWK_UNROLL
                for (int other = 0; other < size; ++other)
                    sum += covariance[other * size + element] * basis[vector * size + other];
                next[vector * size + element] = sum;
            });
            team.sync();
            orthonormalise(team, count, next, dots, basis);
        }
        float* stored = context.model(place.lane, context.layout.basis);
        team.forEach(size, mostChannels, [=](int element, int vector) {
            stored[element * mostChannels + vector] = basis[lesser(vector, count - 1) * size + element];
        });
    }

private:
    /// Modified Gram-Schmidt; it spoils `vectors`.
    template <class Team>
    GOSHAWK_SHARED static void orthonormalise(Team& team, int count, float* vectors, float* dots, float* basis)
    {
        for (int pivot = 0; pivot < count; ++pivot) {
            float* rest = itemOf(vectors, pivot, size);
            team.forEach(count - pivot, [=](int vector) {
                float dot = 0;
                for (int element = 0; element < size; ++element)
                    dot += rest[element] * rest[vector * size + element];
                dots[vector] = dot;
            });
            team.sync();
            const float squaredLength = greater(dots[0], 1e-30F);
            team.forEach(
                size, [=](int element) { basis[pivot * size + element] = rest[element] / std::sqrt(squaredLength); });
            team.forEach(count - pivot - 1, size, [=](int vector, int element) {
                rest[(vector + 1) * size + element] -= dots[vector + 1] / squaredLength * rest[element];
            });
            team.sync();
        }
    }
};

} // namespace goshawk
