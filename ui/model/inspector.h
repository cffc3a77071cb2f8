#pragma once

#include "ui/model/player.h"
#include "ui/model/tracking.h"

namespace goshawk::ui {

/// What the tracker saw in one frame of one track.
struct Insight {
    struct Run {
        int direction = 1;
        std::shared_ptr<const Inspection> seen;
    };

    int trackId = Document::noTrack;
    int frame = -1;
    /// The frame's picture.
    QImage image;
    Sample stored;
    std::vector<Run> runs;
    /// The replay did not give the stored result: the span was cut, or tracked elsewhere or with other settings.
    bool isRecomputed = false;
    /// Why there are no runs.
    QString reason;
};

/// Replays the selected track's runs up to the frame on show.
class Inspector : public QObject {
    Q_OBJECT

public:
    Inspector(Document& document, Player& player, Tracking& tracking);

    const Insight& insight() const { return m_insight; }
    /// It does no work while nothing shows its results.
    void setWatchedBy(const QObject* view, bool isWatched);

Q_SIGNALS:
    void insightChanged();

private:
    void refresh();
    QString planReplays(std::vector<Job>& jobs, Sample& stored) const;
    void take(JobId id, const std::shared_ptr<const Inspection>& inspection);
    void forget();

    Document& m_document;
    Player& m_player;
    Tracking& m_tracking;
    Throttle m_refresh;
    std::set<const QObject*> m_watchers;
    Insight m_insight;
    /// The last replays that were begun, and what they have brought so far.
    std::vector<Job> m_jobs;
    Insight m_next;
    int m_jobsLeft = 0;
    QElapsedTimer m_sinceBegun;
};

} // namespace goshawk::ui
