#include "tests/support/support.h"

#include <QRegularExpression>

using namespace goshawk;
using namespace goshawk::test;

/// Installs the build, moves it, and uses it as the manual says.
class InstallTest : public QObject {
    Q_OBJECT

    TemporaryFolder m_folder;
    const fs::path m_prefix = m_folder / "moved here";

    static std::string outputOf(const fs::path& program, const std::vector<std::string>& arguments)
    {
        const ProcessResult result = runProcess(QString::fromStdString(program), arguments);
        if (result.exitCode != 0)
            throw Error(program, result.out + result.err);
        return result.out;
    }

    /// The first block of code in that language.
    static std::string example(const std::string& language)
    {
        const std::string page = readFile(GOSHAWK_SOURCE_DIR "/docs/library.md");
        const size_t begin = page.find('\n', page.find("```" + language));
        return page.substr(begin, page.find("```", begin) - begin);
    }

    std::string completionsOf(const std::string& line) const
    {
        return outputOf("bash", {"-c",
                                 R"(. "$0/share/bash-completion/completions/goshawk"; COMP_WORDS=(goshawk "$@")
                                    COMP_CWORD=$#; _goshawk "$0/bin/goshawk" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                                    echo -n "${COMPREPLY[*]}")",
                                 m_prefix, words(line).front(), words(line)[1], words(line)[2]});
    }

private Q_SLOTS:
    void initTestCase()
    {
        outputOf("cmake", {"--install", GOSHAWK_BUILD_DIR, "--prefix", m_folder / "first"});
        fs::rename(m_folder / "first", m_prefix);
    }

    void theProgramTracks()
    {
        encode(*film(driftingScene(10)), m_folder / "clip.mp4");
        CHECK_CONTAINS(
            outputOf(m_prefix / "bin/goshawk", {"track", m_folder / "clip.mp4", "--box", "60,70,48,40", "-o", "-"}),
            "\n1,9,");
    }

    void theManualsExampleBuildsAndFollowsItsTarget()
    {
        m_folder.write("example/CMakeLists.txt", example("cmake"));
        m_folder.write("example/main.cpp", example("cpp"));
        outputOf("cmake", {"-S", m_folder / "example", "-B", m_folder / "build", "-G", "Ninja",
                           "-DCMAKE_PREFIX_PATH=" + m_prefix.string()});
        outputOf("cmake", {"--build", m_folder / "build"});
        const QString last = QString::fromStdString(linesOf(outputOf(m_folder / "build/follow", {})).back());
        const QRegularExpressionMatch place = QRegularExpression("from \\(([0-9.]+), ([0-9.]+)\\)").match(last);
        CHECK_NEAR(place.captured(1).toDouble(), 190, 1.5);
        CHECK_NEAR(place.captured(2).toDouble(), 160, 1.5);
        QVERIFY(outputOf("ldd", {m_folder / "build/follow"}).find("Qt6") == std::string::npos);
    }

    void theManPageHasEverySubcommand()
    {
        const std::string page = outputOf("zcat", {m_prefix / "share/man/man1/goshawk.1.gz"});
        for (const char* part : {".SS goshawk track", ".SS goshawk trax", "\\-\\-keyframes", "EXIT STATUS"})
            CHECK_CONTAINS(page, part);
    }

    void theShellCompletesOptionsAndValues()
    {
        QCOMPARE(completionsOf("track a.mp4 --key"), std::string("--keyframes"));
        QCOMPARE(completionsOf("track a.mp4 --ou"), std::string("--output"));
        QCOMPARE(completionsOf("convert --to yo"), std::string("yolo yolo-obb"));
        QCOMPARE(completionsOf("track --set lost_t"), std::string("lost_timeout="));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, InstallTest)
#include "install_test.moc"
