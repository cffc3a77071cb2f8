#include "engine/video/scene.h"

#include <opencv2/imgproc.hpp>

#include <cmath>
#include <numbers>

namespace goshawk {
namespace {

constexpr int textureSidePx = 192;

cv::Scalar colourFromHue(double hueDeg, double saturation, double value)
{
    cv::Mat pixel(1, 1, CV_32FC3, cv::Scalar(std::fmod(hueDeg, 360), saturation, value));
    cv::cvtColor(pixel, pixel, cv::COLOR_HSV2BGR);
    return cv::mean(pixel) * 255;
}

void scatterShapes(cv::Mat& image, cv::RNG& random, int count, int largestPx, const std::function<cv::Scalar()>& colour)
{
    for (int shape = 0; shape < count; ++shape) {
        // One statement a draw, since the order in which arguments are evaluated differs between compilers.
        const int x = random.uniform(0, image.cols);
        const int y = random.uniform(0, image.rows);
        const int along = random.uniform(largestPx / 4, largestPx);
        const int across = random.uniform(largestPx / 6, largestPx / 2);
        const double angleDeg = random.uniform(0.0, 180.0);
        cv::ellipse(image, {x, y}, {along, across}, angleDeg, 0, 360, colour(), cv::FILLED, cv::LINE_AA);
    }
}

cv::Mat paintBackground(int width, int height)
{
    cv::RNG random(1);
    cv::Mat image(height, width, CV_8UC3, colourFromHue(150, 0.15, 0.4));
    scatterShapes(image, random, width * height / 900, 40, [&] {
        const double hueDeg = random.uniform(90.0, 220.0);
        return colourFromHue(hueDeg, 0.18, random.uniform(0.3, 0.5));
    });
    cv::GaussianBlur(image, image, {}, 1.5);
    return image;
}

cv::Mat paintTexture(int look)
{
    cv::RNG random(static_cast<uint64_t>(look) * 7919);
    constexpr double goldenAngleDeg = 137.5;
    const double hueDeg = 250 + look * goldenAngleDeg;
    cv::Mat image(textureSidePx, textureSidePx, CV_8UC3, colourFromHue(hueDeg, 0.75, 0.85));
    scatterShapes(image, random, 28, 40, [&] {
        const double tintDeg = random.uniform(-25.0, 25.0);
        const double saturation = random.uniform(0.2, 1.0);
        return colourFromHue(hueDeg + tintDeg, saturation, random.uniform(0.15, 1.0));
    });
    cv::GaussianBlur(image, image, {}, 1.5); // it is mostly drawn smaller, and must not alias
    return image;
}

/// Draws in floating point, so that a box a quarter of a pixel further on gives a picture that is, too.
void draw(cv::Mat& image, const cv::Mat& texture, const Box& box)
{
    const Box hull = box.hull();
    const cv::Rect area = cv::Rect(cvFloor(hull.x) - 1, cvFloor(hull.y) - 1, cvCeil(hull.w) + 3, cvCeil(hull.h) + 3) &
                          cv::Rect({}, image.size());
    if (area.empty())
        return;
    const float angleRad = box.angleDeg * std::numbers::pi_v<float> / 180;
    const cv::Point2f along(std::cos(angleRad), std::sin(angleRad));
    cv::Mat_<cv::Point2f> texel(area.size());
    cv::Mat_<float> cover(area.size());
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const cv::Point2f offset(static_cast<float>(area.x + x) + 0.5F - box.centre().x,
                                     static_cast<float>(area.y + y) + 0.5F - box.centre().y);
            const float u = offset.dot(along);
            const auto v = static_cast<float>(along.cross(offset));
            texel(y, x) = {(u / box.w + 0.5F) * textureSidePx - 0.5F, (v / box.h + 0.5F) * textureSidePx - 0.5F};
            cover(y, x) = std::clamp(box.w / 2 - std::abs(u) + 0.5F, 0.0F, 1.0F) *
                          std::clamp(box.h / 2 - std::abs(v) + 0.5F, 0.0F, 1.0F);
        }
    }
    cv::Mat warped;
    cv::remap(texture, warped, texel, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::Mat behind = image(area);
    cv::blendLinear(warped, behind, cover, cv::Mat(1 - cover), behind);
}

class SceneVideo final : public Video {
public:
    explicit SceneVideo(Scene scene)
        : m_actors(std::move(scene.actors)), m_background(paintBackground(scene.width, scene.height))
    {
        for (const Actor& actor : m_actors)
            m_textures.push_back(paintTexture(actor.look));
        m_info.geometry = Geometry::plain(scene.width, scene.height);
        m_info.codec = VideoInfo::generated;
        m_info.fingerprint = static_cast<std::uint32_t>(1 + m_actors.size());
        m_info.pixelFormat = "bgr24";
        m_info.setEvenFrames(scene.frames, scene.framesPerSecond);
    }

    std::unique_ptr<FrameReader> makeReader(int /*threads*/) const override { return std::make_unique<Reader>(*this); }

private:
    class Reader final : public FrameReader {
    public:
        explicit Reader(const SceneVideo& video) : m_video(video) {}

        Picture read(int frame) override
        {
            m_video.info().requireFrame(frame);
            cv::Mat image = m_video.m_background.clone();
            for (size_t actor = 0; actor < m_video.m_actors.size(); ++actor)
                if (const Box box = m_video.m_actors[actor].boxAt(frame); box.isValid())
                    draw(image, m_video.m_textures[actor], box);
            return Picture(image);
        }

    private:
        const SceneVideo& m_video;
    };

    std::vector<Actor> m_actors;
    cv::Mat m_background;
    std::vector<cv::Mat> m_textures;
};

} // namespace

Scene demoScene()
{
    constexpr int frames = 450;
    const auto cycle = [](int frame) { return 2 * std::numbers::pi_v<float> * static_cast<float>(frame) / frames; };
    const auto grower = [=](int frame) {
        const float t = cycle(frame);
        const float scale = 1.35F - 0.35F * std::cos(t);
        return Box::about({480 - 330 * std::cos(t), 170 + 60 * std::sin(2 * t)}, 72 * scale, 54 * scale);
    };
    const auto turner = [=](int frame) {
        const float t = cycle(frame);
        return Box::about({480 + 300 * std::cos(t), 400 + 50 * std::sin(t)}, 96, 64, 70 * std::sin(t));
    };
    const auto crosser = [=](int frame) {
        const float t = cycle(frame);
        return Box::about({480 + 150 * std::sin(2 * t), 270 + 190 * std::sin(t)}, 48, 80);
    };
    return {.width = 960, .height = 540, .frames = frames, .actors = {{grower, 1}, {turner, 2}, {crosser, 3}}};
}

std::shared_ptr<const Video> film(Scene scene)
{
    return std::make_shared<SceneVideo>(std::move(scene));
}

} // namespace goshawk
