#include "ui/window/bars.h"

#include "ui/window/icons.h"

#include <QCoreApplication>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTextDocument>
#include <QToolBar>
#include <QToolButton>

namespace goshawk::ui {
namespace {

struct Bars {
    Q_DECLARE_TR_FUNCTIONS(Bars)
};

QString clockText(double seconds)
{
    const qint64 ms = std::llround(seconds * 1000);
    const auto padded = [](qint64 value, int digits) { return QString::number(value).rightJustified(digits, u'0'); };
    const QString hours = ms >= 3'600'000 ? QString::number(ms / 3'600'000) + u':' : QString();
    return hours + padded(ms / 60'000 % 60, 2) + u':' + padded(ms / 1000 % 60, 2) + u'.' + padded(ms % 1000, 3);
}

QString savedText(const Storage& storage)
{
    switch (storage.state()) {
    case Storage::State::Saving:
        return Bars::tr("saving…");
    case Storage::State::Saved:
        return storage.hasUnnamedWork() ? Bars::tr("saved, without a name") : Bars::tr("saved");
    case Storage::State::Failed:
        return Bars::tr("NOT SAVED");
    default:
        return {};
    }
}

QString statusText(const Workbench& workbench)
{
    const Tracking& tracking = workbench.tracking;
    if (!workbench.document.video())
        return {};
    QStringList parts{tracking.deviceName().isEmpty() ? Bars::tr("starting the device…") : tracking.deviceName()};
    if (tracking.framesPerSecond() > 0)
        parts << Bars::tr("%L1 frames/s").arg(qRound(tracking.framesPerSecond()));
    parts << savedText(workbench.storage);
    parts.removeAll({});
    return parts.join(QStringLiteral(" · "));
}

} // namespace

QToolBar* makeTransportBar(Workbench& workbench, const Actions& actions)
{
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    for (const char* id : {"first", "previous", "play", "next", "last"})
        bar->addAction(actions.find(id));
    auto* place = new QLabel;
    place->setIndent(8);
    bar->addWidget(place);
    const auto refresh = [&workbench, place, play = actions.find("play")] {
        const VideoInfo& info = workbench.document.info();
        const Player& player = workbench.player;
        play->setIcon(iconFor(player.isPlaying() ? "pause" : "play"));
        if (player.image().isNull())
            place->clear();
        else
            place->setText(Bars::tr("frame %1 of 0–%2     %3     %4×")
                               .arg(player.frame())
                               .arg(info.frames() - 1)
                               .arg(clockText(workbench.document.project().measurement.secondsAt(player.frame(),
                                                                                                 info.timesSeconds)))
                               .arg(player.speed()));
    };
    QObject::connect(&workbench.player, &Player::frameShown, bar, refresh);
    QObject::connect(&workbench.player, &Player::playbackChanged, bar, refresh, Qt::QueuedConnection);
    QObject::connect(&workbench.document, &Document::opened, bar, refresh);
    QObject::connect(&workbench.document, &Document::edited, bar, refresh);
    return bar;
}

void fillStatusBar(QStatusBar& bar, Workbench& workbench, QAction& stopAction)
{
    auto* progress = new QProgressBar;
    progress->setAccessibleName(Bars::tr("Tracking"));
    progress->setFixedSize(140, bar.fontMetrics().height() + 2);
    auto* stop = new QToolButton;
    stop->setObjectName(QStringLiteral("stop_button"));
    stop->setText(Bars::tr("Stop"));
    const auto showKey = [stop, &stopAction] { stop->setToolTip(stopAction.toolTip()); };
    showKey();
    QObject::connect(&stopAction, &QAction::changed, stop, showKey);
    stop->setFocusPolicy(Qt::TabFocus);
    auto* status = new QLabel;
    status->setObjectName(QStringLiteral("status"));
    status->setTextFormat(Qt::PlainText);
    status->setMinimumHeight(stop->sizeHint().height()); // or the window would jump as the button comes and goes
    for (QWidget* part : std::initializer_list<QWidget*>{progress, stop, status})
        bar.addPermanentWidget(part);

    const auto refresh = [=, &workbench] {
        const Tracking& tracking = workbench.tracking;
        progress->setVisible(tracking.isBusy());
        stop->setVisible(tracking.isBusy());
        progress->setValue(static_cast<int>(100 * tracking.progress()));
        status->setText(statusText(workbench));
        QStringList details{workbench.storage.failure()};
        if (!tracking.whyNotGpu().isEmpty())
            details << Bars::tr("Tracking on the CPU, because %1.").arg(tracking.whyNotGpu());
        details.removeAll({});
        status->setToolTip(details.empty() ? QString()
                                           : Qt::convertFromPlainText(details.join(u'\n'), Qt::WhiteSpaceNormal));
    };
    refresh();
    QObject::connect(stop, &QToolButton::clicked, &workbench.tracking, &Tracking::stop);
    // Queued, because a progress bar or a message paints the window at once, and these come in the middle of an edit.
    QObject::connect(&workbench.tracking, &Tracking::statusChanged, &bar, refresh, Qt::QueuedConnection);
    QObject::connect(&workbench.storage, &Storage::stateChanged, &bar, refresh, Qt::QueuedConnection);
    QObject::connect(
        &workbench.document, &Document::message, &bar, [&bar](const QString& text) { bar.showMessage(text, 8000); },
        Qt::QueuedConnection);
}

} // namespace goshawk::ui
