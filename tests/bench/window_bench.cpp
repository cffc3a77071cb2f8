// In the real window, with all panels open: the job of `goshawk track --box … --set lost_timeout=off`, and holding
// the key that steps backward.

#include "engine/annotation/track_edits.h"
#include "tests/bench/in_window.h"

#include <QDockWidget>

using namespace goshawk;
using test::User;

namespace {

void measureJob(const bench::Arguments& arguments)
{
    const std::int64_t startNs = nowNs();
    const std::jthread warming = warmUpDevice(arguments[1]);
    Settings settings;
    settings.lostTimeoutSeconds = INFINITY;
    User user(settings, arguments[1]);
    for (QDockWidget* dock : user.window.findChildren<QDockWidget*>())
        dock->show();
    user.open(arguments[0]);
    const int frames = user.document.info().frames();
    ui::Change change;
    for (const std::string& box : std::span(arguments).subspan(2))
        change.put(newTrack(static_cast<int>(change.tracks.size()) + 1, 0, bench::boxOf(box), frames - 1));
    user.document.apply("", change);
    user.document.select(1);
    while (user.tracking.isBusy())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    const double seconds = static_cast<double>(nowNs() - startNs) / 1e9;
    fmt::print("{}: {} frames in {:.2f} s from making the window, {:.0f} frames/s\n",
               user.tracking.deviceName().toStdString(), frames, seconds, frames / seconds);
}

void measureSteppingBack(const bench::Arguments& arguments)
{
    User user({}, arguments[1]);
    user.open(arguments[0]);
    const int presses = std::min(300, user.document.info().frames() - 1);
    user.goTo(presses);
    std::vector<std::int64_t> shownNs{nowNs()};
    QObject::connect(&user.player, &ui::Player::frameShown, &user.window, [&] { shownNs.push_back(nowNs()); });
    QTimer repeat;
    repeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&repeat, &QTimer::timeout, [&] { QTest::keyClick(&user.window.canvas(), Qt::Key_Left); });
    repeat.start(33);
    while (user.player.frame() > 0)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    std::int64_t longestNs = 0;
    for (size_t index = 1; index < shownNs.size(); ++index)
        longestNs = std::max(longestNs, shownNs[index] - shownNs[index - 1]);
    fmt::print("with the key repeating 30 times a second, {:.1f} frames/s were shown; the longest wait was {} ms\n",
               static_cast<double>(shownNs.size() - 1) * 1e9 / static_cast<double>(shownNs.back() - shownNs.front()),
               longestNs / 1'000'000);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::runInWindow(argc, argv, 2, "VIDEO DEVICE [X,Y,W,H]...   (with no box: stepping backward)",
                              argc > 3 ? measureJob : measureSteppingBack);
}
