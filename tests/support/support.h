#pragma once

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/tracking/devices.h"
#include "engine/video/scene.h"

#include <QTemporaryDir>
#include <QTest>

/// Fails unless the two numbers differ by at most `tolerance`, and shows both.
#define CHECK_NEAR(actual, expected, tolerance)                                                                        \
    do {                                                                                                               \
        const double checkedActual = (actual);                                                                         \
        const double checkedExpected = (expected);                                                                     \
        QVERIFY2(std::abs(checkedActual - checkedExpected) <= (tolerance),                                             \
                 qPrintable(QString(#actual " is %1, not %2").arg(checkedActual).arg(checkedExpected)));               \
    } while (false)

/// Fails unless the statement throws an Error whose message holds `part`.
#define CHECK_ERROR(part, ...) CHECK_CONTAINS(goshawk::test::errorOf([&] { __VA_ARGS__; }), part)

#define CHECK_CONTAINS(text, part)                                                                                     \
    do {                                                                                                               \
        const std::string checkedText = std::string() + (text);                                                        \
        QVERIFY2(checkedText.find(part) != std::string::npos, checkedText.c_str());                                    \
    } while (false)

namespace goshawk::test {

namespace fs = std::filesystem;

/// "no error" if there was none.
std::string errorOf(const std::function<void()>& action);

class TemporaryFolder {
public:
    fs::path path() const { return m_folder.path().toStdString(); }
    fs::path operator/(const fs::path& name) const { return path() / name; }
    /// Makes the file, and any folders on the way.
    fs::path write(const fs::path& name, std::string_view bytes) const;
    /// Hidden ones too.
    std::vector<std::string> fileNames() const;

private:
    QTemporaryDir m_folder;
};

struct ProcessResult {
    int exitCode = 0;
    std::string out;
    std::string err;
};

/// A crash gives an exit code of -1.
ProcessResult runProcess(const QString& program, const std::vector<std::string>& arguments);
/// Throws if it fails.
void ffmpeg(const std::vector<std::string>& arguments);
/// Splits at spaces.
std::vector<std::string> words(std::string_view text);

/// Encodes a video to a file, with FFmpeg's options for the output.
void encode(const Video& video, const fs::path& file,
            std::string_view options = "-c:v libx264 -preset veryfast -crf 16 -g 25 -pix_fmt yuv420p");

/// One actor that starts in `first` and moves by `stepPx` in each frame.
Scene driftingScene(int frames, Box first = {60, 70, 48, 40}, Point stepPx = {2, 1});

/// "cpu", unless GOSHAWK_TEST_DEVICE says otherwise.
std::string deviceUnderTest();

/// Before the application is made: gives it no screen (unless GOSHAWK_TEST_PLATFORM names one), and this for a home.
void isolateFromUser(const TemporaryFolder& home);

/// Runs a test object. Asked for a device that this machine lacks, it reports "skipped".
int runTests(QObject& tests, int argc, char** argv);

} // namespace goshawk::test

#define GOSHAWK_TEST_MAIN(Application, Tests)                                                                          \
    int main(int argc, char** argv)                                                                                    \
    {                                                                                                                  \
        const goshawk::test::TemporaryFolder home;                                                                     \
        goshawk::test::isolateFromUser(home);                                                                          \
        const Application application(argc, argv);                                                                     \
        Tests tests;                                                                                                   \
        return goshawk::test::runTests(tests, argc, argv);                                                             \
    }
