#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace goshawk {

/// Frames in the order in which they were first added, up to a limit.
class WishList {
public:
    WishList(int videoFrames, int limit) : m_limit(limit), m_placeOfFrame(static_cast<size_t>(videoFrames), absent) {}

    std::span<const int> frames() const { return m_frames; }
    int size() const { return static_cast<int>(m_frames.size()); }
    bool isFull() const { return size() >= m_limit; }
    bool hasAmongFirst(int count, int frame) const { return m_placeOfFrame[static_cast<size_t>(frame)] < count; }

    void clear()
    {
        for (const int frame : m_frames)
            m_placeOfFrame[static_cast<size_t>(frame)] = absent;
        m_frames.clear();
        m_coveredEnd = m_coveredFirst = 0;
    }

    /// Both ends included.
    void add(int first, int last)
    {
        // Many runs ask for nearly the same stretch.
        if (first < m_coveredFirst || first > m_coveredEnd)
            m_coveredFirst = m_coveredEnd = first;
        for (; m_coveredEnd <= last && !isFull(); ++m_coveredEnd)
            add(m_coveredEnd);
    }

    void add(int frame)
    {
        if (int& place = m_placeOfFrame[static_cast<size_t>(frame)]; place == absent && !isFull()) {
            place = size();
            m_frames.push_back(frame);
        }
    }

private:
    static constexpr int absent = 1 << 30;

    int m_limit;
    std::vector<int> m_placeOfFrame;
    std::vector<int> m_frames;
    int m_coveredFirst = 0;
    int m_coveredEnd = 0;
};

} // namespace goshawk
