#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/video/image_folder.h"
#include "tests/video/odd_videos.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <numeric>
#include <random>

using namespace goshawk;
using namespace goshawk::test;

class VideoTest : public QObject {
    Q_OBJECT

    TemporaryFolder m_folder;
    std::vector<OddVideo> m_videos;

    void addOddVideoRows(bool readable = true)
    {
        QTest::addColumn<size_t>("index");
        for (size_t index = 0; index < m_videos.size(); ++index)
            if ((m_videos[index].frames > 0) == readable)
                QTest::newRow(m_videos[index].path.filename().c_str()) << index;
    }

    const OddVideo& currentVideo()
    {
        QFETCH(const size_t, index);
        return m_videos[index];
    }

    fs::path flatVideo(const std::string& colour, const std::string& options)
    {
        const fs::path path = m_folder / "flat.mkv";
        ffmpeg(words("-f lavfi -i color=c=" + colour + ":s=64x48:d=0.1,format=rgb24 " + options + " -c:v ffv1 " +
                     path.string()));
        return path;
    }

private Q_SLOTS:
    void initTestCase()
    {
        const std::string given = qgetenv("GOSHAWK_TEST_ODD_VIDEOS").toStdString();
        m_videos = given.empty() ? makeOddVideos(m_folder.path()) : listOddVideos(given);
    }

    void aFrameIsTheSameHoweverItIsReached_data() { addOddVideoRows(); }
    void aFrameIsTheSameHoweverItIsReached()
    {
        const OddVideo& odd = currentVideo();
        const auto video = openVideo(odd.path);
        const VideoInfo& info = video->info();
        QCOMPARE(info.frames(), odd.frames);
        QCOMPARE(info.geometry.width, odd.width);
        QCOMPARE(info.geometry.height, odd.height);
        QVERIFY(std::ranges::adjacent_find(info.timesSeconds, std::greater_equal{}) == info.timesSeconds.end());

        std::vector<int> order(static_cast<size_t>(odd.frames));
        std::iota(order.begin(), order.end(), 0);
        std::vector<cv::Mat> straight;
        auto reader = video->makeReader(1);
        for (const int frame : order) {
            straight.push_back(reader->read(frame).toBgr());
            QCOMPARE(barCodeOf(straight.back()), odd.firstCode + frame);
        }
        std::ranges::reverse(order);
        for (const int threads : {1, 3}) {
            reader = video->makeReader(threads);
            // The last picture of a cut file is patched up from whatever the decoder last held.
            for (const int frame : order) {
                const cv::Mat image = reader->read(frame).toBgr();
                QCOMPARE(barCodeOf(image), odd.firstCode + frame);
                if (frame + 1 < odd.frames)
                    QCOMPARE(cv::norm(image, straight[static_cast<size_t>(frame)], cv::NORM_INF), 0.0);
            }
            std::ranges::shuffle(order, std::mt19937(1));
        }
    }

    void theDeviceHoldsTheCpusFrames_data() { addOddVideoRows(); }
    void theDeviceHoldsTheCpusFrames()
    {
        const OddVideo& odd = currentVideo();
        const auto video = openVideo(odd.path);
        const auto device = openDevice(deviceUnderTest()).device;
        const auto backend = device->makeBackend(preset("kcf"), 1, Transforms::Fused);
        CpuBudget budget(4);
        FrameCache cache(video, *device, budget, {.budgetBytes = 1, .decoding = Decoding::Gpu}, nullptr);
        if (device->isGpu())
            qInfo("%s", cache.plan().text().c_str());
        const auto reader = video->makeReader(1);
        const auto bytesOf = [&](const Frame& frame) {
            const FrameLevel level = frame.view().level(0);
            cv::Mat bytes(static_cast<int>(level.endBytes()) / level.pitchBytes(), level.pitchBytes(), CV_8U);
            backend->download(bytes.data, frame.view().bytes, level.endBytes());
            return cv::Mat(bytes.colRange(0, level.width));
        };
        std::vector<int> order(static_cast<size_t>(odd.frames));
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin() + odd.frames / 2, order.end(), std::mt19937(1));
        for (const int number : order) {
            cache.wish({&number, 1});
            const Frame& held = *cache.await(number, std::chrono::steady_clock::now() + std::chrono::minutes(1));
            const Frame expected(*device, reader->read(number));
            QCOMPARE(held.view().colours.lumaScale, expected.view().colours.lumaScale);
            QCOMPARE(held.view().colours.redPerV, expected.view().colours.redPerV);
            // Deeper samples are rounded on the GPU and dithered on the CPU. A cut file's last picture is patched up.
            const bool isDeep = video->info().pixelFormat.ends_with("le");
            if (number + 1 < odd.frames)
                QCOMPARE_LE(cv::norm(bytesOf(held), bytesOf(expected), cv::NORM_INF), isDeep ? 1.0 : 0.0);
        }
    }

    void theTargetIsTrackedBothWays_data() { addOddVideoRows(); }
    void theTargetIsTrackedBothWays()
    {
        const OddVideo& odd = currentVideo();
        const auto video = openVideo(odd.path);
        const int last = odd.frames - 2;
        // Only the default preset holds 2 px on any texture; docs/tracker.md says where the others do not.
        const bool isGiven = qEnvironmentVariableIsSet("GOSHAWK_TEST_ODD_VIDEOS");
        for (const std::string& name : isGiven ? std::vector<std::string>{"accurate"} : presetNames()) {
            Project project{.tracks = {}, .vocabulary = {}, .settings = preset(name)};
            project.put(newTrack(1, 0, targetAt(odd.firstCode), last));
            Track backward = newTrack(2, last, targetAt(odd.firstCode + last), last);
            trackBackward(backward, 0);
            project.put(backward);
            fillStaleSpans(project, video, {.device = deviceUnderTest()});
            for (const auto& entry : project.tracks)
                for (int frame = 0; frame <= last; ++frame)
                    CHECK_NEAR(centreDistancePx(entry.second->at(frame).value_or(Sample{}).box,
                                                targetAt(odd.firstCode + frame)),
                               0, 2);
        }
    }

    void anUnreadableFileIsNamed_data() { addOddVideoRows(false); }
    void anUnreadableFileIsNamed()
    {
        CHECK_ERROR(currentVideo().path.string() + ": is not a video", openVideo(currentVideo().path));
    }

    void timesAreTheRealOnes()
    {
        const fs::path path = m_folder / "times.mkv";
        ffmpeg(words("-f lavfi -i testsrc=s=64x48:d=0.4 -fps_mode passthrough -enc_time_base 1:1000 -vf "
                     "settb=1/1000,setpts=5000+10*N*N -c:v libx264 " +
                     path.string()));
        const VideoInfo info = openVideo(path)->info();
        QCOMPARE(info.frames(), 10);
        CHECK_NEAR(info.timesSeconds[9], 0.81, 1e-9);
        QCOMPARE(info.frameAt(0.5), 7);
    }

    void colourFollowsTheMatrixAndRange_data()
    {
        QTest::addColumn<QString>("options");
        for (const auto& [filter, tag] : {std::pair{"bt601", "bt470bg"}, {"bt709", "bt709"}, {"bt2020", "bt2020nc"}})
            for (const char* range : {"tv", "pc"})
                for (const char* format : {"yuv420p", "yuv444p10le"})
                    QTest::addRow("%s %s %s", tag, range, format)
                        << QStringLiteral(
                               "-vf scale=out_color_matrix=%1:out_range=%2 -colorspace %3 -color_range %2 -pix_fmt %4")
                               .arg(filter, range, tag, format);
        QTest::newRow("rgb") << "-pix_fmt bgr0";
    }
    void colourFollowsTheMatrixAndRange()
    {
        QFETCH(const QString, options);
        const Picture picture = openVideo(flatVideo("0xC83C1E", options.toStdString()))->makeReader(1)->read(0);
        CHECK_NEAR(cv::norm(cv::mean(picture.toBgr()) - cv::Scalar(0x1E, 0x3C, 0xC8), cv::NORM_INF), 0, 4);

        const auto device = openDevice("cpu").device;
        const Frame frame(*device, picture);
        const FrameView& view = frame.view();
        const std::uint8_t* chroma = view.bytes + view.level(0).chromaOffsetBytes();
        const Rgb tracked = view.colours.rgb(view.bytes[0], {real(chroma[0]), real(chroma[1])});
        CHECK_NEAR(tracked.red * 255, 0xC8, 4);
        CHECK_NEAR(tracked.green * 255, 0x3C, 4);
        CHECK_NEAR(tracked.blue * 255, 0x1E, 4);
    }

    void packedPixelsGiveTheTrackerTheirColours()
    {
        // Odd sides, and each 2×2 block in one colour, so that halving the chroma loses nothing.
        cv::Mat blocks(6, 70, CV_8UC3);
        cv::RNG(1).fill(blocks, cv::RNG::UNIFORM, 0, 256);
        cv::threshold(blocks.row(0), blocks.row(0), 127, 255, cv::THRESH_BINARY); // the extremes
        cv::resize(blocks, blocks, {}, 2, 2, cv::INTER_NEAREST);
        const cv::Mat bgr = blocks(cv::Rect(0, 0, 139, 11));
        cv::Mat bgra;
        cv::Mat grey;
        cv::Mat greyAsBgr;
        cv::cvtColor(bgr, bgra, cv::COLOR_BGR2BGRA);
        cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
        cv::cvtColor(grey, greyAsBgr, cv::COLOR_GRAY2BGR);
        const Picture rgb = readImage(m_folder.write("rgb.png", Picture(bgr).toPng()));
        const auto device = openDevice("cpu").device;
        for (const auto& [picture, expected] : {std::pair{Picture::viewOf(bgr), bgr},
                                                {Picture::viewOf(bgra), bgr},
                                                {rgb, bgr},
                                                {Picture::viewOf(grey), greyAsBgr}}) {
            const Frame frame(*device, picture);
            const FrameView& view = frame.view();
            const FrameLevel level = view.level(0);
            for (int pixel = 0; pixel < bgr.rows * bgr.cols; ++pixel) {
                const int y = pixel / bgr.cols;
                const int x = pixel % bgr.cols;
                const std::uint8_t* chroma =
                    itemOf(itemOf(view.bytes + level.chromaOffsetBytes(), y / 2, level.pitchBytes()), x / 2, 2);
                const Rgb seen =
                    view.colours.rgb(itemOf(view.bytes, y, level.pitchBytes())[x], {real(chroma[0]), real(chroma[1])});
                // Half a level of rounding in luma and in chroma grows to about two in blue.
                CHECK_NEAR(
                    cv::norm(cv::Vec3f(seen.blue, seen.green, seen.red) * 255 - cv::Vec3f(expected.at<cv::Vec3b>(y, x)),
                             cv::NORM_INF),
                    0, 2.5);
            }
        }
    }

    void otherThingsAreRefusedByName()
    {
        CHECK_ERROR("missing.mp4: No such file", openVideo(m_folder / "missing.mp4"));
        CHECK_ERROR("empty.mp4: is not a video", openVideo(m_folder.write("empty.mp4", "")));
        CHECK_ERROR("notes.txt: is not a video", openVideo(m_folder.write("notes.txt", std::string(5000, 'a'))));
        CHECK_ERROR("holds no images", openVideo(m_folder.write("texts/a.txt", "a").parent_path()));
        CHECK_ERROR("pipe or a device", openVideo("/dev/null"));
        ffmpeg(words("-f lavfi -i sine=d=0.1 " + (m_folder / "sound.wav").string()));
        CHECK_ERROR("no stream of pictures", openVideo(m_folder / "sound.wav"));
        CHECK_ERROR("has no frame 3", film(driftingScene(3))->makeReader(1)->read(3));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, VideoTest)
#include "video_test.moc"
