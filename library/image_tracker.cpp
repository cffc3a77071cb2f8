#include "goshawk/image_tracker.h"

#include "engine/core/error.h"
#include "engine/core/worker_pool.h"
#include "engine/tracking/devices.h"
#include "engine/tracking/tracker.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

constexpr size_t mostBoxes = 4096;

Settings settingsOf(const ImageTracker::Options& options)
{
    Settings settings = preset(options.preset);
    for (const std::string& assignment : options.settings)
        assign(settings, assignment);
    return settings;
}

} // namespace

struct ImageTracker::State {
    State(const cv::Mat& image, int runs, const Options& options)
        : budget(std::make_shared<CpuBudget>(options.threads)), device(openDevice(options.device, budget).device),
          frame(*device, Picture::viewOf(image)), tracker(*device, settingsOf(options), runs), size(image.size()),
          rotated(options.rotated)
    {
    }

    Seed seedOf(int run, const cv::Rect2f& rectangle) const
    {
        const Box box{rectangle.x, rectangle.y, rectangle.width, rectangle.height};
        requireTrackable(box, size.width, size.height);
        return {run, {&frame, box}, rotated};
    }

    void load(const cv::Mat& image)
    {
        const CpuBudget::Permit permit(*budget, CpuBudget::Work::Tracking);
        frame.load(Picture::viewOf(image), frame.number() + 1, &converters);
    }

    std::shared_ptr<CpuBudget> budget;
    WorkerPool converters{*budget};
    std::shared_ptr<Device> device;
    Frame frame;
    Tracker tracker;
    cv::Size size;
    bool rotated;
    std::vector<RunFrame> work;
};

ImageTracker::ImageTracker(const cv::Mat& firstImage, const std::vector<cv::Rect2f>& boxes, const Options& options)
{
    if (boxes.empty() || boxes.size() > mostBoxes)
        throw Error(fmt::format("a tracker takes 1 to {} boxes, not {}", mostBoxes, boxes.size()));
    m_state = std::make_unique<State>(firstImage, static_cast<int>(boxes.size()), options);
    std::vector<Seed> seeds;
    for (int run = 0; const cv::Rect2f& box : boxes) {
        seeds.push_back(m_state->seedOf(run, box));
        m_state->work.push_back({run++, &m_state->frame});
    }
    m_state->tracker.start(seeds);
}

ImageTracker::ImageTracker(const cv::Mat& firstImage, const std::vector<cv::Rect2f>& boxes)
    : ImageTracker(firstImage, boxes, {})
{
}

ImageTracker::~ImageTracker() = default;
ImageTracker::ImageTracker(ImageTracker&&) noexcept = default;
ImageTracker& ImageTracker::operator=(ImageTracker&&) noexcept = default;

std::vector<ImageTracker::Target> ImageTracker::track(const cv::Mat& nextImage)
{
    if (nextImage.size() != m_state->size)
        throw Error(fmt::format("an image of {}×{} cannot follow those of {}×{}", nextImage.cols, nextImage.rows,
                                m_state->size.width, m_state->size.height));
    m_state->load(nextImage);
    std::vector<Target> targets;
    for (const Estimate& estimate : m_state->tracker.step(m_state->work)) {
        const Box& box = estimate.box;
        targets.push_back({{box.x, box.y, box.w, box.h}, box.angleDeg, estimate.confidence, estimate.lost});
    }
    return targets;
}

void ImageTracker::correct(size_t index, const cv::Rect2f& box)
{
    if (index >= m_state->work.size())
        throw Error(fmt::format("there is no target {}; the last is {}", index, m_state->work.size() - 1));
    m_state->tracker.start(std::array{m_state->seedOf(static_cast<int>(index), box)});
}

std::string ImageTracker::deviceName() const
{
    return m_state->device->name();
}

} // namespace goshawk
