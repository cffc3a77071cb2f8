#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace goshawk::ui {

/// A value for each frame of a stretch, or NaN. A long one costs little more to draw than a short one.
class Curve {
public:
    struct Extremes {
        float low = INFINITY;
        float high = -INFINITY;

        bool isEmpty() const { return low > high; }
        /// NaN changes nothing.
        void add(Extremes other)
        {
            low = std::min(low, other.low);
            high = std::max(high, other.high);
        }
    };

    static constexpr int blockFrames = 16;

    /// Frames must rise.
    void add(int frame, double value)
    {
        if (m_values.empty())
            m_firstFrame = frame / blockFrames * blockFrames;
        m_values.resize(static_cast<size_t>(frame - m_firstFrame), NAN);
        m_values.push_back(static_cast<float>(value));
        m_blocks.resize((m_values.size() - 1) / blockFrames + 1);
        m_blocks.back().add({m_values.back(), m_values.back()});
    }

    /// Quickest where both are multiples of `blockFrames`.
    Extremes between(int firstFrame, int endFrame) const
    {
        const int end = std::min(endFrame - m_firstFrame, static_cast<int>(m_values.size()));
        Extremes found;
        for (int at = std::max(firstFrame - m_firstFrame, 0); at < end;) {
            const bool isWholeBlock = at % blockFrames == 0 && at + blockFrames <= end;
            const auto index = static_cast<size_t>(at);
            found.add(isWholeBlock ? m_blocks[index / blockFrames] : Extremes{m_values[index], m_values[index]});
            at += isWholeBlock ? blockFrames : 1;
        }
        return found;
    }

private:
    int m_firstFrame = 0;
    std::vector<float> m_values;
    std::vector<Extremes> m_blocks;
};

} // namespace goshawk::ui
