// Image folders, and files that are damaged, changing or not what they seem.

#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/formats/format.h"
#include "tests/support/support.h"

#include <opencv2/core.hpp>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace goshawk;
using namespace goshawk::test;

class SourcesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryFolder> m_folder;

    /// Frame n is flat, with a grey of 10 (n + 1).
    fs::path ramp(const std::string& name, const std::string& options, const char* size = "64x48")
    {
        const fs::path path = m_folder->write(name, "");
        fs::remove(path);
        ffmpeg(words(std::string("-f lavfi -i nullsrc=d=0.8:s=") + size + ",format=gray,geq=10*(N+1) " + options + " " +
                     path.string()));
        return path;
    }

    static int rampNumberOf(FrameReader& reader, int frame)
    {
        return cvRound(cv::mean(reader.read(frame).toBgr())[1] / 10) - 1;
    }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<TemporaryFolder>(); }

    void aFolderMayMixKindsAndHoldStrays()
    {
        for (const auto& [frame, name] : {std::pair{0, "f1.bmp"}, {1, "f2.PNG"}, {2, "f3.tif"}, {3, "f10.jpeg"}})
            ramp(name, "-frames:v 1 -vf select=eq(n\\," + std::to_string(frame) + ")", frame == 2 ? "32x32" : "64x48");
        ramp("folder.jpg", "-frames:v 1");
        for (const char* stray : {"._f1.bmp", "Thumbs.db", "f4.txt", "f5.jpg/inner"})
            m_folder->write(stray, "stray");
        m_folder->write("f4.png", "damaged");
        const auto video = openVideo(m_folder->path());
        const auto reader = video->makeReader(1);
        QCOMPARE(video->info().frames(), 5);
        for (const auto& [frame, shown] : {std::pair{3, 2}, {0, 0}, {1, 1}, {2, 2}, {4, 3}})
            QCOMPARE(rampNumberOf(*reader, frame), shown);
        CHECK_CONTAINS(video->damageNotes().at(0), "1 damaged frame(s), the first of them 3");
    }

    void exifOrientationIsApplied()
    {
        ffmpeg(words("-f lavfi -i nullsrc=s=64x32,format=gray,geq=255*lt(X\\,16)*lt(Y\\,16) -frames:v 1 " +
                     (*m_folder / "plain.jpg").string()));
        const std::string plain = readFile(*m_folder / "plain.jpg");
        // Where the stored top-left corner is shown, for each orientation.
        const std::array<cv::Point, 8> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        for (char code = 1; code <= 8; ++code) {
            const std::string exif = std::string("\xFF\xE1\0\x22"
                                                 "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
                                                 29) +
                                     code + std::string(6, '\0');
            const fs::path folder =
                m_folder->write(std::to_string(code) + "/1.jpg", plain.substr(0, 2) + exif + plain.substr(2))
                    .parent_path();
            const cv::Mat image = openVideo(folder)->makeReader(1)->read(0).toBgr();
            QCOMPARE(image.cols, code < 5 ? 64 : 32);
            const cv::Point corner = corners[static_cast<size_t>(code - 1)];
            QCOMPARE_GT(image.at<cv::Vec3b>(corner.y * (image.rows - 1), corner.x * (image.cols - 1))[0], 200);
        }
    }

    void sequenceFoldersOpenAsTheyAre()
    {
        for (const auto& [images, truth, rate] : {std::tuple{"otb/img", "otb/groundtruth_rect.txt", 25},
                                                  {"mot/img1", "mot/gt/gt.txt", 14},
                                                  {"vot/color", "vot/groundtruth.txt", 60}}) {
            const fs::path inner = ramp(std::string(images) + "/%04d.jpg", "").parent_path();
            m_folder->write(truth, "");
            m_folder->write("mot/seqinfo.ini", "[Sequence]\r\nframerate = 14\r\n");
            m_folder->write("vot/sequence", "fps=60\n");
            for (const fs::path& folder : {inner.parent_path(), inner}) {
                const VideoInfo info = openVideo(folder)->info();
                QCOMPARE(info.frames(), 20);
                QCOMPARE(info.name(), inner.parent_path().filename().string());
                CHECK_NEAR(info.framesPerSecond(), rate, 1e-6);
                QCOMPARE(groundTruthOf(folder), inner.parent_path());
            }
        }
        const fs::path list = m_folder->write("old/images.txt", "../otb/img/0007.jpg\r\n" +
                                                                    (*m_folder / "otb/img/0003.jpg").string() + "\r\n");
        const auto listed = openVideo(list.parent_path());
        QCOMPARE(rampNumberOf(*listed->makeReader(1), 1), 2);
    }

    void dimFootageIsVisibleAndTrackable()
    {
        const Scene scene = driftingScene(12);
        for (const char* name : {"dim.mkv", "dim/%d.png", "tiff/%d.tif"}) {
            const bool isFolder = std::string_view(name).find('/') != std::string_view::npos;
            const fs::path path = m_folder->write(name, "");
            fs::remove(path);
            encode(*film(scene), path,
                   std::string("-vf format=gray16le,lut=c0=val/16") + (isFolder ? "" : " -c:v ffv1"));
            const auto video = openVideo(isFolder ? path.parent_path() : path);
            CHECK_NEAR(cv::mean(video->makeReader(1)->read(0).toBgr())[1],
                       cv::mean(film(scene)->makeReader(1)->read(0).toBgr())[1], 10);
            Project project;
            project.put(newTrack(1, 0, scene.actors.front().boxAt(0), 11));
            fillStaleSpans(project, video, {.device = "cpu"});
            QCOMPARE_GT(overlap(project.track(1)->at(11).value_or(Sample{}).box, scene.actors.front().boxAt(11)), 0.9);
        }
    }

    void aDamagedFrameKeepsItsNumber_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("damaged");
        QTest::newRow("h264") << "a.mp4" << "-c:v libx264 -g 1 -pix_fmt yuv420p" << 12;
        QTest::newRow("h264, near the start") << "a.mkv" << "-c:v libx264 -g 1 -pix_fmt yuv420p" << 3;
        QTest::newRow("mjpeg") << "a.avi" << "-c:v mjpeg -q:v 2 -pix_fmt yuvj420p" << 12;
        QTest::newRow("mpeg4") << "a.avi" << "-c:v mpeg4 -g 1 -q:v 2" << 12;
    }
    void aDamagedFrameKeepsItsNumber()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, options);
        QFETCH(const int, damaged);
        const fs::path whole = ramp(name.toStdString(), options.toStdString());
        const std::string table =
            runProcess("ffprobe", words("-v quiet -show_entries packet=size,pos -of csv=p=0 " + whole.string())).out;
        const std::string row = linesOf(table).at(static_cast<size_t>(damaged));
        const size_t size = parseNumber<size_t>(split(row, ',')[0]).value_or(0);
        const size_t blockHeaderBytes = name.endsWith("mkv") ? 4 : 0;
        const std::string bytes = readFile(whole).replace(
            parseNumber<size_t>(split(row, ',')[1]).value_or(0) + blockHeaderBytes, size, size, '\x55');
        const auto video = openVideo(m_folder->write(name.toStdString(), bytes));
        QCOMPARE(video->info().frames(), 20);
        const auto reader = video->makeReader(1);
        for (const int frame : {damaged, 19, damaged + 1, damaged - 1, damaged})
            QCOMPARE(rampNumberOf(*reader, frame), frame == damaged ? damaged - 1 : frame);
        CHECK_CONTAINS(video->damageNotes().at(0), "the first of them " + std::to_string(damaged));
    }

    void aChangeOfSizeIsScaledToTheFirst()
    {
        const std::string options = "-c:v libx264 -pix_fmt yuv420p";
        const auto video = openVideo(m_folder->write("both.h264", readFile(ramp("a.h264", options)) +
                                                                      readFile(ramp("b.h264", options, "128x128"))));
        QCOMPARE(video->info().frames(), 40);
        const auto reader = video->makeReader(1);
        for (const int frame : {25, 5, 39}) {
            QCOMPARE(rampNumberOf(*reader, frame), frame % 20);
            QVERIFY(reader->read(frame).toBgr().size() == cv::Size(64, 48));
        }
    }

    void aFileInDisguiseReachesNothingElse()
    {
        const fs::path real = ramp("real.ts", "-c:v libx264 -pix_fmt yuv420p");
        const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
        sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        QVERIFY(bind(listener, generic, size) == 0 && listen(listener, 4) == 0 &&
                getsockname(listener, generic, &size) == 0);
        const auto playlist = [](const std::string& target) {
            return "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n" + target +
                   "\n#EXT-X-ENDLIST\n";
        };
        for (const std::string& text :
             {std::string("ffconcat version 1.0\nfile real.ts\n"), playlist(real), playlist("real.ts"),
              playlist("http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a.ts")})
            for (const char* name : {"disguised.mp4", "honest.m3u8"})
                CHECK_ERROR("is not a video", openVideo(m_folder->write(name, text)));
        QCOMPARE(accept(listener, nullptr, nullptr), -1);
        close(listener);
    }

    void aHugePictureIsRefused()
    {
        CHECK_ERROR(
            "limit",
            openVideo(m_folder->write("huge/1.pgm", "P5 20000 20000 255\n" + std::string(100, 'x')).parent_path()));
        CHECK_ERROR("limit", openVideo(m_folder->write("huge.y4m", "YUV4MPEG2 W9000 H9000 F25:1 Cmono\nFRAME\n" +
                                                                       std::string(size_t{9000} * 9000, 'x'))));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, SourcesTest)
#include "sources_test.moc"
