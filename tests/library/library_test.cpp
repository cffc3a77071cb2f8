#include "goshawk/image_tracker.h"
#include "tests/support/support.h"

#include <opencv2/imgproc.hpp>

using namespace goshawk;
using namespace goshawk::test;

class LibraryTest : public QObject {
    Q_OBJECT

    const Scene m_scene = driftingScene(30);
    const std::shared_ptr<const Video> m_video = film(m_scene);
    const ImageTracker::Options m_options{.device = deviceUnderTest()};
    const cv::Rect2f m_first{60, 70, 48, 40};

    cv::Mat image(int frame) const { return m_video->makeReader(1)->read(frame).toBgr(); }

    /// The library's errors are its own type, of which its users know only the base.
    static std::string failureOf(const std::function<void()>& action)
    {
        try {
            action();
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return "no error";
    }

private Q_SLOTS:
    void followsABoxInEachKindOfImage()
    {
        for (const int conversion : {cv::COLOR_BGR2RGB, cv::COLOR_BGR2GRAY, cv::COLOR_BGR2BGRA}) {
            cv::Mat reused;
            cv::cvtColor(image(0), reused, conversion);
            ImageTracker tracker(reused, {m_first, {200, 20, 40, 40}}, m_options);
            for (int frame = 1; frame < m_scene.frames; ++frame) {
                cv::cvtColor(image(frame), reused, conversion);
                const std::vector<ImageTracker::Target> targets = tracker.track(reused);
                CHECK_NEAR(targets[0].box.x, m_scene.actors[0].boxAt(frame).x, 2);
                CHECK_NEAR(targets[0].box.y, m_scene.actors[0].boxAt(frame).y, 2);
                CHECK_NEAR(targets[1].box.x, 200, 2);
                QVERIFY(!targets[0].lost);
            }
            QCOMPARE(tracker.deviceName().starts_with("CPU"), deviceUnderTest() == "cpu");
        }
    }

    void threadsDoNotChangeTheResult()
    {
        // Large enough to be converted in several bands, one of which ends within the target.
        const auto large = [&](int frame) {
            cv::Mat scaled;
            cv::resize(image(frame), scaled, {1601, 1201});
            return scaled;
        };
        const cv::Rect2f box(m_first.tl() * 5, m_first.size() * 5.0F);
        ImageTracker alone(large(0), {box}, {.device = deviceUnderTest(), .threads = 1});
        ImageTracker shared(large(0), {box}, {.device = deviceUnderTest(), .threads = 4});
        for (int frame = 1; frame < 5; ++frame) {
            const cv::Rect2f found = shared.track(large(frame))[0].box;
            QVERIFY(found == alone.track(large(frame))[0].box);
            CHECK_NEAR(found.y, 5 * m_scene.actors[0].boxAt(frame).y, 5);
        }
    }

    void aCorrectionMovesOneTarget()
    {
        ImageTracker tracker(image(0), {{200, 20, 40, 40}, {200, 120, 40, 40}}, m_options);
        tracker.correct(1, m_first);
        const std::vector<ImageTracker::Target> targets = tracker.track(image(1));
        CHECK_NEAR(targets[0].box.x, 200, 1);
        CHECK_NEAR(targets[1].box.x, 62, 1);
    }

    void badInputIsNamedAndHarmless()
    {
        const auto start = [&](const cv::Mat& first, const std::vector<cv::Rect2f>& boxes,
                               const ImageTracker::Options& options) {
            return failureOf([&] { const ImageTracker tracker(first, boxes, options); });
        };
        CHECK_CONTAINS(start({}, {m_first}, m_options), "not empty");
        CHECK_CONTAINS(start(cv::Mat(40, 40, CV_32FC1), {m_first}, m_options), "8-bit");
        CHECK_CONTAINS(start(image(0), {}, m_options), "1 to 4096 boxes");
        CHECK_CONTAINS(start(image(0), {{900, 900, 10, 10}}, m_options), "outside");
        CHECK_CONTAINS(start(image(0), {m_first}, {.preset = "best"}), "no preset");
        CHECK_CONTAINS(start(image(0), {m_first}, {.settings = {"window=7"}}), "window cannot be");
        CHECK_CONTAINS(start(image(0), {m_first}, {.device = "tpu"}), "no device");

        ImageTracker tracker(image(0), {m_first}, m_options);
        CHECK_CONTAINS(failureOf([&] { tracker.track(cv::Mat(40, 40, CV_8UC3)); }), "40×40 cannot follow");
        CHECK_CONTAINS(failureOf([&] { tracker.correct(1, m_first); }), "no target 1");
        CHECK_NEAR(tracker.track(image(1))[0].box.x, 62, 1);
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, LibraryTest)
#include "library_test.moc"
