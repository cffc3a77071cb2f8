#pragma once

#include <cstddef>

namespace goshawk {

/// 8 × 8 floats in vector registers.
class Tile {
public:
    static constexpr int side = 8;

    Tile(const float* corner, std::ptrdiff_t pitch)
    {
#pragma GCC unroll 8
        for (int row = 0; row < side; ++row)
            m_rows[row] = *reinterpret_cast<const Row*>(corner + row * pitch);
    }

    /// The shuffles are those that AVX does in one instruction.
    void storeTransposed(float* corner, std::ptrdiff_t pitch) const
    {
        Row pairs[side]; // NOLINT(modernize-avoid-c-arrays): std::array drops the vector attribute
        Row quads[side]; // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
        for (int row = 0; row < side; row += 2) {
            pairs[row] = __builtin_shufflevector(m_rows[row], m_rows[row + 1], 0, 8, 1, 9, 4, 12, 5, 13);
            pairs[row + 1] = __builtin_shufflevector(m_rows[row], m_rows[row + 1], 2, 10, 3, 11, 6, 14, 7, 15);
        }
#pragma GCC unroll 4
        for (int row = 0; row < side; row += 2) {
            const int from = row / 4 * 4 + row / 2 % 2;
            quads[row] = __builtin_shufflevector(pairs[from], pairs[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
            quads[row + 1] = __builtin_shufflevector(pairs[from], pairs[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
        }
#pragma GCC unroll 4
        for (int row = 0; row < side / 2; ++row) {
            const Row low = __builtin_shufflevector(quads[row], quads[row + 4], 0, 1, 2, 3, 8, 9, 10, 11);
            const Row high = __builtin_shufflevector(quads[row], quads[row + 4], 4, 5, 6, 7, 12, 13, 14, 15);
            *reinterpret_cast<Row*>(corner + row * pitch) = low;
            *reinterpret_cast<Row*>(corner + (row + 4) * pitch) = high;
        }
    }

private:
    using Row [[gnu::vector_size(side * sizeof(float)), gnu::aligned(4), gnu::may_alias]] = float;

    Row m_rows[side]; // NOLINT(modernize-avoid-c-arrays)
};

/// The side is a multiple of a Tile's.
inline void transposeInPlace(float* square, std::ptrdiff_t side)
{
    for (std::ptrdiff_t y = 0; y < side; y += Tile::side) {
        float* onDiagonal = square + y * side + y;
        Tile(onDiagonal, side).storeTransposed(onDiagonal, side);
        for (std::ptrdiff_t x = 0; x < y; x += Tile::side) {
            const Tile below(square + y * side + x, side);
            Tile(square + x * side + y, side).storeTransposed(square + y * side + x, side);
            below.storeTransposed(square + x * side + y, side);
        }
    }
}

} // namespace goshawk
