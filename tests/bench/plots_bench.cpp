// In the real window: the longest stall while the plots of 20 tracks over 100,000 frames are panned.

#include "engine/annotation/track_edits.h"
#include "tests/bench/in_window.h"
#include "ui/panels/plots_panel.h"

#include <QCheckBox>

#include <random>

using namespace goshawk;
using test::User;

namespace {

constexpr int frames = 100'000;

Track wanderer(int id, std::mt19937& random)
{
    std::normal_distribution<float> noise;
    Samples samples;
    for (int frame = 1; frame < frames; ++frame) {
        const float wave = std::sin(real(frame) / real(500 + 90 * id));
        samples.push_back({{100 + 80 * wave, 100 + noise(random), 40 + 10 * wave + noise(random), 40, 20 * wave},
                           BoxState::Tracked,
                           0.7F + noise(random) / 10});
    }
    Track track = newTrack(id, 0, samples.front().box, frames - 1);
    track.keys.front().after = {.samples = std::make_shared<const Samples>(std::move(samples))};
    return track;
}

/// The longest time in which the GUI thread did not get round to a timer.
double longestStallMs(const std::function<bool()>& goesOn)
{
    std::int64_t lastNs = nowNs();
    std::int64_t longestNs = 0;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout,
                     [&] { longestNs = std::max(longestNs, nowNs() - std::exchange(lastNs, nowNs())); });
    pulse.start(1);
    User::waitUntil([&] { return !goesOn(); }, "the plots");
    return static_cast<double>(longestNs) / 1e6;
}

void measure(const bench::Arguments& /*arguments*/)
{
    User user({}, "cpu");
    std::mt19937 random(1);
    Project project;
    for (int id = 1; id <= 20; ++id)
        project.put(wanderer(id, random));
    user.document.open(film({320, 240, frames, 30, {}}), project);
    QTest::qWait(500);
    auto& plots = user.find<ui::PlotsPanel>();
    user.find<QCheckBox>("all_tracks").setChecked(true);
    const QDeadlineTimer heard(300);
    fmt::print("longest stall, ms\n  while the curves are worked out {:.0f}\n",
               longestStallMs([&] { return !heard.hasExpired() || !plots.selectedCurves(); }));

    QWidget& chart = *plots.findChild<QWidget*>("chart");
    ui::TimelineView& view = user.window.workbench().timeline;
    for (const int length : {90'000, 20'000, 2000, 200}) {
        view.show((frames - length) / 2.0, length);
        QTest::qWait(100);
        const double first = view.first();
        const QPoint middle = chart.rect().center();
        QTest::mousePress(&chart, Qt::LeftButton, {}, middle);
        int moves = 0;
        QTimer hand;
        QObject::connect(&hand, &QTimer::timeout,
                         [&] { QTest::mouseMove(&chart, middle + QPoint(qRound(100 * std::sin(++moves / 20.0)), 0)); });
        hand.start(8);
        const double stallMs = longestStallMs([&] { return moves < 200; });
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, middle);
        if (view.first() == first)
            throw Error("the plots did not pan");
        fmt::print("  panning {} frames in view {:.0f}\n", length, stallMs);
    }
}

} // namespace

int main(int argc, char** argv)
{
    return bench::runInWindow(argc, argv, 0, "", measure);
}
