#pragma once

#include "engine/analysis/crowd_scores.h"
#include "engine/analysis/scores.h"
#include "ui/model/background.h"
#include "ui/model/document.h"
#include "ui/model/throttle.h"

namespace goshawk::ui {

/// What the tracks are held against, neither of which is saved: a read-only reference, and each track as it was
/// before its settings last changed.
class Comparison : public QObject {
    Q_OBJECT

public:
    struct Reference {
        std::filesystem::path path;
        float origin = 0;
        Project project;
    };
    struct Verdict {
        Pairing pairing;
        /// By the id of the project's track.
        std::map<int, Scores> ofTracks;
        /// Of all the reference's tracks, paired or not.
        Scores mean;
        CrowdScores crowd;
    };
    struct Place {
        int trackId = 0;
        int frame = 0;
        double iou = 0;
    };

    explicit Comparison(Document& document);

    /// Null if there is none.
    const Reference* reference() const { return m_reference.get(); }
    void setReference(std::shared_ptr<const Reference> reference);
    /// Empty until it has been worked out, and a little behind the latest edit.
    const Verdict& verdict() const { return m_verdict; }
    TrackPtr referenceOf(int trackId) const;
    /// Where the selected track, or any if none is, agrees least. From there it goes on to the next worst stretch.
    std::optional<Place> nextWorst(int frameOnShow);

    TrackPtr ghostOf(int trackId) const;
    void dropGhosts();

Q_SIGNALS:
    void referenceChanged();
    void changed();

private:
    void judge();

    Document& m_document;
    std::shared_ptr<const Reference> m_reference;
    Verdict m_verdict;
    std::vector<Place> m_visited;
    Tracks m_ghosts;
    Throttle m_judging;
    Background m_background;
};

} // namespace goshawk::ui
