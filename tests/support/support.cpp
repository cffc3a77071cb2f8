#include "tests/support/support.h"

#include "engine/core/output_file.h"

#include <QProcess>

#include <fstream>

namespace goshawk::test {

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view bytes) const
{
    const fs::path file = path() / name;
    makeFolder(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::vector<std::string> TemporaryFolder::fileNames() const
{
    std::vector<std::string> names;
    for (const fs::path& entry : fs::directory_iterator(path()))
        names.push_back(entry.filename());
    std::ranges::sort(names);
    return names;
}

ProcessResult runProcess(const QString& program, const std::vector<std::string>& arguments)
{
    QStringList list;
    for (const std::string& argument : arguments)
        list << QString::fromStdString(argument);
    QProcess process;
    process.start(program, list);
    process.closeWriteChannel();
    const bool hasEnded = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

void ffmpeg(const std::vector<std::string>& arguments)
{
    std::vector<std::string> all = words("-nostdin -v error -y");
    all.insert(all.end(), arguments.begin(), arguments.end());
    if (const ProcessResult result = runProcess("ffmpeg", all); result.exitCode != 0)
        throw Error("ffmpeg failed on " + all.back() + ": " + result.err);
}

std::vector<std::string> words(std::string_view text)
{
    std::vector<std::string> found;
    for (const std::string_view word : split(text, ' '))
        if (!word.empty())
            found.emplace_back(word);
    return found;
}

void encode(const Video& video, const fs::path& file, std::string_view options)
{
    const TemporaryFolder folder;
    const VideoInfo& info = video.info();
    std::string raw;
    const auto reader = video.makeReader(1);
    for (int frame = 0; frame < info.frames(); ++frame) {
        const cv::Mat image = reader->read(frame).toBgr().clone();
        raw.append(image.ptr<char>(), image.total() * image.elemSize());
    }
    std::vector<std::string> arguments = words(QStringLiteral("-f rawvideo -pix_fmt bgr24 -s %1x%2 -r %3 -i %4 %5")
                                                   .arg(info.geometry.width)
                                                   .arg(info.geometry.height)
                                                   .arg(info.framesPerSecond())
                                                   .arg(folder.write("raw", raw).c_str(), std::string(options).c_str())
                                                   .toStdString());
    arguments.push_back("file:" + file.string());
    ffmpeg(arguments);
}

Scene driftingScene(int frames, Box first, Point stepPx)
{
    const auto boxAt = [=](int frame) {
        return Box{first.x + stepPx.x * real(frame), first.y + stepPx.y * real(frame), first.w, first.h,
                   first.angleDeg};
    };
    return {.width = 320, .height = 240, .frames = frames, .actors = {{boxAt}}};
}

std::string deviceUnderTest()
{
    return qEnvironmentVariable("GOSHAWK_TEST_DEVICE", "cpu").toStdString();
}

void isolateFromUser(const TemporaryFolder& home)
{
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("GOSHAWK_TEST_PLATFORM", "offscreen").toUtf8());
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    qputenv("XDG_CONFIG_HOME", (home / "config").c_str());
    qputenv("XDG_RUNTIME_DIR", home.path().c_str());
}

int runTests(QObject& tests, int argc, char** argv)
{
    constexpr int skipped = 77;
    if (deviceUnderTest() != "cpu") {
        if (const std::string whyNot = openDevice("auto").whyNotGpu; !whyNot.empty()) {
            qInfo("skipped: %s", whyNot.c_str());
            return skipped;
        }
    }
    qputenv("QTEST_FUNCTION_TIMEOUT", "3600000"); // ms; a long run under a sanitizer outlasts Qt's five minutes
    return QTest::qExec(&tests, argc, argv);
}

} // namespace goshawk::test
