#include "app/terminal.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace goshawk::app {
namespace {

std::atomic<int> caughtSignal;
constexpr const char* clearLine = "\r\033[K";

} // namespace

void tell(std::string_view message)
{
    // File names and cells may hold line ends or terminal commands.
    std::fputs(("goshawk: " + onOneLine(message) + "\n").c_str(), stderr);
}

void tellAll(const std::vector<std::string>& messages)
{
    for (const std::string& message : messages)
        tell(message);
}

void printResult(std::string_view text)
{
    OutputFile out("-");
    out.write(text);
    out.commit();
}

void catchInterrupts()
{
    struct sigaction action = {};
    action.sa_handler = [](int signal) { caughtSignal = signal; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM})
        sigaction(signal, &action, nullptr);
}

void throwIfInterrupted()
{
    if (caughtSignal != 0)
        throw Interrupted{128 + caughtSignal};
}

void heedInterrupts(std::int64_t /*done*/, std::int64_t /*total*/)
{
    throwIfInterrupted();
}

std::shared_ptr<const Video> openInterruptibly(const std::filesystem::path& path)
{
    return openVideo(path, heedInterrupts);
}

ProgressBar::~ProgressBar()
{
    if (m_shownAtSeconds > 0)
        std::fputs(clearLine, stderr);
}

double ProgressBar::elapsedSeconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
}

void ProgressBar::show(const FillProgress& progress)
{
    if (m_shownAtSeconds > 0 && !progress.newSetbacks.empty())
        std::fputs(clearLine, stderr);
    tellAll(progress.newSetbacks);
    show(progress.stepsDone, progress.stepsDone + progress.stepsLeft);
}

void ProgressBar::show(std::int64_t framesDone, std::int64_t frames)
{
    throwIfInterrupted();
    static const bool isTerminal = isatty(STDERR_FILENO) != 0;
    const double seconds = elapsedSeconds();
    if (!isTerminal || frames == 0 || seconds - m_shownAtSeconds < 0.1)
        return;
    m_shownAtSeconds = seconds;
    constexpr int width = 30;
    const std::string bar(static_cast<size_t>(width * framesDone / frames), '#');
    std::fputs(fmt::format("{}[{:.<{}}] {} / {}  {:.0f} frames/s", clearLine, bar, width, framesDone, frames,
                           static_cast<double>(framesDone) / seconds)
                   .c_str(),
               stderr);
}

} // namespace goshawk::app
