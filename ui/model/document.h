#pragma once

#include "engine/annotation/project.h"

#include <QUndoStack>

namespace goshawk::ui {

/// What one undo step replaces.
struct Change {
    /// Null removes the track.
    Tracks tracks = {};
    std::optional<Vocabulary> vocabulary = {};
    std::optional<Settings> settings = {};
    std::optional<Measurement> measurement = {};

    void put(Track track)
    {
        const int id = track.id;
        tracks[id] = std::make_shared<const Track>(std::move(track));
    }
};

/// Edits that follow each other with the same gesture are one undo step.
using Gesture = int;
Gesture newGesture();

/// The open video, its project, the selection and the undo history.
class Document : public QObject {
    Q_OBJECT

public:
    static constexpr int noTrack = -1;

    /// Null closes it.
    void open(std::shared_ptr<const Video> video, Project project);
    const std::shared_ptr<const Video>& video() const { return m_video; }
    /// With no frames while no video is open.
    const VideoInfo& info() const;
    const Project& project() const { return m_project; }
    QUndoStack& undoStack() { return m_undoStack; }

    int selectedId() const { return m_selectedId; }
    TrackPtr selected() const { return m_project.track(m_selectedId); }
    void select(int trackId);

    void apply(const QString& name, Change change, Gesture gesture = 0);
    /// apply(), for a change so large that a snapshot is taken first.
    void applyBulk(const QString& name, Change change);
    /// Changes the selected track. A locked track, or an Error from `edit`, changes nothing and tells the user why.
    bool editSelected(const QString& name, const std::function<void(Track&)>& edit, Gesture gesture = 0);
    /// editSelected(), where `fill` says what the change is, given a copy of the track.
    bool changeSelected(const QString& name, const std::function<void(Track&, Change&)>& fill, Gesture gesture = 0);
    /// Runs `action`; an Error from it is shown to the user.
    bool attempt(const std::function<void()>& action);
    /// Adds and selects a track like the one last selected, to be tracked to the end.
    void addTrack(int frame, const Box& box);
    /// Takes back the gesture if it is the last step, and leaves no trace of it.
    void cancel(Gesture gesture);

    /// For tracking results, which belong to the edit that caused them and are no step of their own.
    Project& projectForTracking() { return m_project; }

Q_SIGNALS:
    void aboutToClose();
    void opened();
    /// By an edit, an undo or a redo.
    void edited(const std::vector<int>& trackIds);
    /// Just before edited(): the tracks whose settings it has changed, as they were.
    void retuned(const goshawk::Tracks& earlier);
    /// By anything, tracking included.
    void changed();
    void vocabularyChanged();
    void aboutToChangeInBulk();
    void selectionChanged();
    void message(const QString& text);

private:
    class Command;

    /// Puts `change` into the project, and leaves in it what was there.
    void exchange(Change& change);

    std::shared_ptr<const Video> m_video;
    Project m_project;
    QUndoStack m_undoStack;
    int m_selectedId = noTrack;
    std::string m_lastLabel;
    bool m_lastRotated = false;
};

/// Throws an Error that says how to unlock it.
void requireUnlocked(const Track& track);

} // namespace goshawk::ui
