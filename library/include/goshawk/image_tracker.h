#pragma once

#include <opencv2/core/mat.hpp>

#include <memory>
#include <string>
#include <vector>

namespace goshawk {

/// Follows boxes through images that the caller supplies one by one. For one thread at a time.
/// Bad input and a failing device throw a std::runtime_error whose text names the cause.
class ImageTracker {
public:
    struct Options {
        /// "auto", "cpu", "cuda" or "cuda:N".
        std::string device = "auto";
        /// "accurate", "fast" or "kcf".
        std::string preset = "accurate";
        /// Changes to the preset, each as NAME=VALUE.
        std::vector<std::string> settings = {};
        /// Let the boxes turn with their targets.
        bool rotated = false;
        /// Of the CPU. Zero uses every core.
        int threads = 0;
    };

    struct Target {
        /// In pixels from the top-left corner, before turning.
        cv::Rect2f box;
        /// Clockwise about the box's centre.
        float angleDeg = 0;
        /// From 0 to 1.
        float confidence = 0;
        /// The box is then only a best guess.
        bool lost = false;
    };

    /// Images are 8-bit grey, BGR or BGRA, all of one size. They are copied, so the caller may reuse them.
    ImageTracker(const cv::Mat& firstImage, const std::vector<cv::Rect2f>& boxes, const Options& options);
    ImageTracker(const cv::Mat& firstImage, const std::vector<cv::Rect2f>& boxes);
    ~ImageTracker();
    ImageTracker(ImageTracker&&) noexcept;
    ImageTracker& operator=(ImageTracker&&) noexcept;

    /// One target for each box, in their order.
    std::vector<Target> track(const cv::Mat& nextImage);
    /// Starts the target with this index afresh, from its true box in the latest image.
    void correct(size_t index, const cv::Rect2f& box);

    std::string deviceName() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace goshawk
