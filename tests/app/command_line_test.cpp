#include "engine/formats/format.h"
#include "engine/video/image_folder.h"
#include "tests/support/ball.h"
#include "tests/support/projects.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <fmt/format.h>
#include <opencv2/core.hpp>

#include <csignal>

using namespace goshawk;
using namespace goshawk::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 30;
    const Scene m_scene = driftingScene(frames);
    const QString m_program = QCoreApplication::applicationDirPath() + "/goshawk";
    TemporaryFolder m_folder;

    ProcessResult goshawk(const std::string& arguments) const { return runProcess(m_program, words(arguments)); }

    Project projectOf(const std::string& arguments) const
    {
        const ProcessResult result = goshawk(arguments + " -o -");
        if (result.exitCode != 0)
            throw Error(result.err);
        Notes notes;
        return readAnnotations(m_folder.write("stdout.csv", result.out), {}, notes).project;
    }

    QJsonObject factsOf(const std::string& arguments) const
    {
        return QJsonDocument::fromJson(goshawk(arguments + " --json").out.c_str()).object();
    }

private Q_SLOTS:
    void initTestCase()
    {
        fs::current_path(m_folder.path());
        encode(*film(m_scene), "clip.mp4");
        std::string truth;
        for (int frame = 0; frame < frames; ++frame)
            truth += fmt::format("{},{},48,40\n", 61 + 2 * frame, 71 + frame);
        m_folder.write("truth.txt", truth);
        m_folder.write("keys.csv", "frame,x,y,w,h,state\n2,64,72,48,40,\n5,0,0,9,9,tracked\n8,76,78,48,40,keyframe\n12,"
                                   ",,,,outside\n25,110,95,48,40,\n");
    }

    void helpVersionAndInfo()
    {
        CHECK_CONTAINS(goshawk("--help").out, "track");
        CHECK_CONTAINS(goshawk("track --help").out, "--keyframes");
        QVERIFY(goshawk("--version").out.starts_with("goshawk 0."));
        CHECK_CONTAINS(goshawk("info clip.mp4").out, "frames: 30\nwidth: 320\nheight: 240\n");
        QCOMPARE(factsOf("info clip.mp4")["fps"].toDouble(), 30.0);
    }

    void boxesAreTrackedWhereAsked()
    {
        const auto statesAfter = [&](const std::string& options) {
            return statesOf(*projectOf("track clip.mp4 " + options).track(1));
        };
        QCOMPARE(statesAfter("--box 60,70,48,40"), 'K' + std::string(29, 't'));
        QCOMPARE(statesAfter("--box=70,75,48,40@5 --direction backward --preset kcf"), "tttttK");
        QCOMPARE(statesAfter("--box 70,75,48,40@5 --direction both --frames 3:8 --threads 1 --cache 1MB"), "...ttKtt");
        QCOMPARE(statesAfter("--box 64,72,48,40 --frames 2:5"), "..Ktt");
        QCOMPARE(statesAfter("--keyframes keys.csv"), "..KtttttKtttO............Ktttt");
        QCOMPARE(statesAfter("--keyframes keys.csv --frames 4:7"), "....ttt");
        const Project two = projectOf("track clip.mp4 --box -5,-5,30,30 --box 60,70,48,40 --rotated");
        QCOMPARE_GT(overlap(two.track(2)->at(29).value_or(Sample{}).box, m_scene.actors.front().boxAt(29)), 0.85);
    }

    void aResultIsScoredAndConverted()
    {
        QCOMPARE(goshawk("track clip.mp4 --box 60,70,48,40 -o work.goshawk --timings log.csv").exitCode, 0);
        CHECK_CONTAINS(readFile("log.csv"), ",29,search.peak,");
        const QJsonObject scores = factsOf("eval work.goshawk truth.txt --origin 1");
        QCOMPARE_GT(scores["mean_iou"].toDouble(), 0.95);
        QCOMPARE(scores["precision"].toDouble(), 1.0);
        QCOMPARE(goshawk("convert work.goshawk -o -").out, goshawk("track clip.mp4 --box 60,70,48,40 -o -").out);
        QVERIFY(goshawk("convert work.goshawk -o - --to otb --origin 1").out.starts_with("61,71,48,40\n"));
        QCOMPARE(goshawk("convert work.goshawk -o set --to yolo --every 10").exitCode, 0);
        QVERIFY(fs::exists("set/images/val/clip_000020.jpg"));

        const std::string before = readFile("work.goshawk");
        for (const char* command :
             {"track clip.mp4 --box 1,1,9,9 -o work.goshawk", "convert keys.csv -o work.goshawk --to csv"})
            CHECK_CONTAINS(goshawk(command).err, "holds keyframes");
        QVERIFY(readFile("work.goshawk") == before);
        QCOMPARE(goshawk("convert keys.csv -o work.goshawk --overwrite").exitCode, 0);
    }

    void printedSettingsCanBeReadBack()
    {
        m_folder.write("settings.txt", goshawk("settings --preset kcf --set window=64").out);
        QCOMPARE(goshawk("track clip.mp4 --box 60,70,48,40 --settings settings.txt -o -").out,
                 goshawk("track clip.mp4 --box 60,70,48,40 --preset kcf --set window=64 -o -").out);
        const std::string manual = readFile(GOSHAWK_SOURCE_DIR "/docs/tracker.md");
        for (const Parameter& parameter : parameters())
            CHECK_CONTAINS(manual, fmt::format("| `{}` | {} | {} | {} |", parameter.name, parameter.unit,
                                               parameter.rangeText(), parameter.help));
    }

    void framesAreTheVeryPictures()
    {
        QCOMPARE(goshawk("frames clip.mp4 --select 20,5 -o some/frames").exitCode, 0);
        QCOMPARE(std::distance(fs::directory_iterator("some/frames"), {}), 2);
        QCOMPARE(cv::norm(readImage("some/frames/frame_000020.png").toBgr(),
                          openVideo("clip.mp4")->makeReader(1)->read(20).toBgr()),
                 0.0);
        m_folder.write("some/images.txt", "frames/frame_000005.png\nframes/frame_000005.png\n");
        m_folder.write("some/region.txt", "70,75,118,75,118,115,70,115\n");
        QCOMPARE(statesOf(*projectOf("track some").track(1)), "Kt");
    }

    void aRenderedVideoKeepsItsTimesAndShowsTheBoxes()
    {
        ffmpeg(words("-i clip.mp4 -fps_mode passthrough -enc_time_base 1:1000 -vf "
                     "format=yuv444p,crop=319:239:0:0,settb=1/1000,setpts=10*N+N*N uneven.mkv"));
        QCOMPARE(goshawk("render uneven.mkv --tracks truth.txt --origin 1 -o boxes.mp4").exitCode, 0);
        const auto source = openVideo("uneven.mkv");
        const auto rendered = openVideo("boxes.mp4");
        QCOMPARE(rendered->info().frames(), frames);
        for (size_t frame = 0; frame < frames; ++frame)
            CHECK_NEAR(rendered->info().timesSeconds[frame], source->info().timesSeconds[frame], 1e-4);
        const cv::Scalar edge = cv::mean(rendered->makeReader(1)->read(10).toBgr()(cv::Rect(85, 119, 38, 2)));
        CHECK_NEAR(cv::norm(edge - cv::Scalar(0x00, 0x9F, 0xE6)), 0, 40);
    }

    void traxFollowsSeveralObjects()
    {
        QCOMPARE(goshawk("frames clip.mp4 --select 0,1,2 -o trax").exitCode, 0);
        const auto frame = [&](int number) {
            return fmt::format("@@TRAX:frame \"file://{}/trax/frame_00000{}.png\" \n", m_folder.path().string(),
                               number);
        };
        QProcess tracker;
        tracker.start(m_program, {"trax"});
        tracker.write(("@@TRAX:initialize \"60,70,48,40\" \"id=1\"\nnoise\n" + frame(0) +
                       "@@TRAX:initialize 200,20,30,30\n" + frame(1) + frame(2) +
                       "@@TRAX:initialize\n@@TRAX:initialize \"1,2,30,40\"\n" + frame(0) + frame(9))
                          .c_str());
        QVERIFY(tracker.waitForFinished());
        const std::vector<std::string> lines = linesOf(tracker.readAllStandardOutput().toStdString());
        QCOMPARE(lines.size(), 8U);
        QVERIFY(lines[0].starts_with("@@TRAX:hello \"trax.version=4\""));
        QCOMPARE(lines[3], "@@TRAX:state \"200.0000,20.0000,30.0000,30.0000\" \"confidence=1.0000\"");
        CHECK_NEAR(parseNumber<double>(lines[4].substr(14, 7)).value_or(0), 64, 1);
        QVERIFY(lines[6].starts_with("@@TRAX:state \"1.0000,2.0000"));
        QVERIFY(lines[7].starts_with("@@TRAX:quit") && tracker.exitCode() == 1);
    }

    void mistakesGetOneLineAndTheirExitCode()
    {
        const std::string track = "track clip.mp4 -o out.csv ";
        const std::string box = "--box 60,70,48,40 ";
        const std::vector<std::tuple<std::string, int, std::string>> cases{
            {"track none.mp4 -o out.csv " + box, 1, "none.mp4: No such file"},
            {"info truth.txt", 1, "truth.txt: is not a video"},
            {track + "--box 1,1,0,5", 1, "clip.mp4: the box 1,1,0,5 is empty"},
            {track + "--box nan,1,5,5", 1, "finite"},
            {track + "--box 400,1,5,5", 1, "wholly outside"},
            {track + "--box 1,1,5,5@30", 1, "has no frame 30"},
            {track + box + "--device cuda:99", 1, "cuda:99 cannot be used"},
            {track + box + "--timings nowhere/log.csv", 1, "nowhere/log.csv: cannot be written"},
            {track + box + "--settings truth.txt", 1, "truth.txt: line 1"},
            {"track none.mp4 -o nowhere/out.csv " + box, 1, "nowhere/out.csv: cannot be written"},
            {"track clip.mp4 -o clip.mp4 --to csv " + box, 1, "another name"},
            {"track clip.mp4 -o /dev/full " + box, 1, "No space"},
            {"frames clip.mp4 --select 3,99 -o never", 1, "has no frame 99"},
            {"render clip.mp4 --tracks truth.txt -o out.csv", 1, "must end in .mp4"},
            {track, 2, "--box or --keyframes"},
            {track + "--box 1,2,3", 2, "X,Y,W,H"},
            {track + box + "--preset best", 2, "no preset 'best'"},
            {track + box + "--set window=7", 2, "window cannot be"},
            {track + box + "--frames 9:3", 2, "A:B"},
            {track + box + "--device gpu", 2, "no device"},
            {"--preset kcf " + track + box, 2, "must come before"},
            {"convert keys.csv -o out.txt", 2, "--to"},
            {"track clip.mp4 --what", 2, "--help"},
        };
        for (const auto& [arguments, exitCode, message] : cases) {
            const ProcessResult result = goshawk(arguments);
            CHECK_CONTAINS(result.err, message);
            QCOMPARE(result.exitCode, exitCode);
            QCOMPARE(std::ranges::count(result.err, '\n'), 1);
        }
        QVERIFY(!fs::exists("out.csv") && !fs::exists("never"));
    }

    void anInterruptLeavesNoFile()
    {
        const TemporaryFolder out;
        ffmpeg(words("-stream_loop 300 -i clip.mp4 -c copy long.mp4"));
        QProcess job;
        job.start(m_program, {"track", "long.mp4", "--box", "0,0,300,200", "--preset", "kcf", "-o",
                              (out / "a.csv").c_str(), "--timings", (out / "log.csv").c_str()});
        QTRY_VERIFY(!out.fileNames().empty());
        kill(static_cast<pid_t>(job.processId()), SIGINT);
        QVERIFY(job.waitForFinished());
        QCOMPARE(job.exitCode(), 130);
        QVERIFY(out.fileNames().empty());
    }

    void aThrownBallFallsAtTheRightRate()
    {
        const Box box = filmThrownBall("ball.mp4");
        const std::string job = fmt::format("track ball.mp4 --box {},{},{},{} ", box.x, box.y, box.w, box.h);
        const std::string calibration = "--calibrate 20,400,220,400=2m --y-up";
        const std::string csv = goshawk(job + calibration + " -o -").out;
        CHECK_NEAR(meanOfColumn(csv, "acceleration_y_m_per_s2"), -gravity, 0.02 * gravity);
        CHECK_NEAR(meanOfColumn(csv, "velocity_x_m_per_s"), ballSpeedAcross, 0.02 * ballSpeedAcross);
        CHECK_NEAR(meanOfColumn(csv, "width_m"), box.w / 100, 0.02);

        // A project keeps the calibration, and the columns do not come back as attributes.
        QCOMPARE(goshawk(job + calibration + " -o ball.goshawk").exitCode, 0);
        QCOMPARE(goshawk("convert ball.goshawk -o -").out, csv);
        m_folder.write("ball.csv", csv);
        QVERIFY(projectOf("convert ball.csv").vocabulary.attributes.empty());
        CHECK_NEAR(
            meanOfColumn(goshawk("convert ball.csv --calibrate 0,0,0,50=50cm -o -").out, "acceleration_cm_per_s2"),
            100 * gravity, 2 * gravity);
        CHECK_CONTAINS(goshawk("convert truth.txt --from otb --motion -o -").err, "give the video or a frame rate");
        CHECK_NEAR(meanOfColumn(goshawk("convert truth.txt --from otb --fps 10 -o -").out, "velocity_x_px_per_s"), 20,
                   1e-4);
        for (const char* wrong :
             {"--calibrate 1,2,3=4m", "--calibrate 0,0,9,9=4", "--zero 1", "--fps -3", "--smooth nan"})
            QCOMPARE(goshawk(job + wrong + " -o -").exitCode, 2);
    }

    void aBenchmarkIsScoredDespiteABrokenSequence()
    {
        const std::string truth = readFile("truth.txt");
        m_folder.write("bench/plain.mp4", readFile("clip.mp4"));
        m_folder.write("bench/plain.TXT", truth);
        m_folder.write("bench/cars/car-1/groundtruth.txt", truth);
        fs::create_directory("bench/cars/car-1/img");
        ffmpeg(words("-i clip.mp4 -vf crop=300:200:0:0 bench/cars/car-1/img/%08d.jpg"));
        QCOMPARE(goshawk("track clip.mp4 --box 60,70,48,40 -o alone.csv").exitCode, 0);
        QCOMPARE(goshawk("eval --dataset bench --origin 1").err, "");
        const QJsonObject whole = factsOf("eval --dataset bench --origin 1");
        QCOMPARE(whole["frames"].toInt(), 2 * frames);
        QCOMPARE(whole["sequences"][0]["name"].toString(), "cars/car-1");
        QCOMPARE_GT(whole["sequences"][0]["auc"].toDouble(), 0.85);
        QCOMPARE(whole["sequences"][1]["auc"].toDouble(),
                 factsOf("eval alone.csv truth.txt --origin 1")["auc"].toDouble());

        m_folder.write("bench/broken.mp4", "no video");
        m_folder.write("bench/broken.txt", truth);
        m_folder.write("bench/lonely.mp4", readFile("clip.mp4"));
        const ProcessResult result = goshawk("eval --dataset bench --origin 1");
        QCOMPARE(result.exitCode, 1);
        CHECK_CONTAINS(result.err, "broken was left out: bench/broken.mp4: is not a video");
        CHECK_CONTAINS(result.err, "lonely was left out: bench/lonely.mp4: has no ground truth");
        CHECK_CONTAINS(result.out, fmt::format("60      {:.3f}", whole["auc"].toDouble()));
        QCOMPARE(goshawk("eval alone.csv truth.txt --preset fast").exitCode, 2);
    }

    void benchMeasuresEveryPresetAndTheFile()
    {
        const ProcessResult result = goshawk("bench --device cpu --json");
        QCOMPARE(result.err, "");
        const QJsonObject facts = QJsonDocument::fromJson(result.out.c_str()).object();
        QVERIFY(facts["device"].toString().startsWith("CPU"));
        for (const char* key : {"accurate_step_us", "fast_step_us", "kcf_batch_target_frames_per_s",
                                "file_frames_per_s_1_target", "file_frames_per_s_16_targets"})
            QCOMPARE_GT(facts[key].toDouble(), 0.0);
    }

    void olderProcessorsTrackAlike()
    {
        if (QSysInfo::buildCpuArchitecture() != "x86_64")
            QSKIP("only x86-64 has several instruction sets");
        const std::string job = "track clip.mp4 --box 60,70,48,40 --frames 0:4 --device cpu";
        const Box expected = projectOf(job).track(1)->at(3).value_or(Sample{}).box;
        for (const char* model : {"Nehalem", "Haswell"}) {
            const ProcessResult result = runProcess(
                "qemu-x86_64", words(fmt::format("-cpu {} {} {} -o old.csv", model, m_program.toStdString(), job)));
            QCOMPARE(result.exitCode, 0);
            QVERIFY(result.err.find("AVX-512") == std::string::npos);
            Notes notes;
            QCOMPARE_GT(
                overlap(readAnnotations("old.csv", {}, notes).project.track(1)->at(3).value_or(Sample{}).box, expected),
                0.99);
        }
    }

    void theProgramNeedsNoNvidiaLibrary()
    {
        const std::string libraries = runProcess("ldd", {m_program.toStdString()}).out;
        CHECK_CONTAINS(libraries, "libavcodec");
        QVERIFY(libraries.find("libcuda") == std::string::npos && libraries.find("libcufft") == std::string::npos);
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, CommandLineTest)
#include "command_line_test.moc"
