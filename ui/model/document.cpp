#include "ui/model/document.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

/// Undo and redo both swap the stored state with the live one, so tracking results that came in between are kept.
class Document::Command final : public QUndoCommand {
public:
    Command(Document& document, const QString& name, Change change, Gesture gesture)
        : QUndoCommand(name), m_document(document), m_change(std::move(change)), m_gesture(gesture)
    {
    }

    void undo() override { m_document.exchange(m_change); }
    void redo() override { m_document.exchange(m_change); }
    int id() const override { return m_gesture != 0 ? m_gesture : -1; }
    /// This one already holds the state from before the gesture.
    bool mergeWith(const QUndoCommand* /*later*/) override { return true; }

private:
    Document& m_document;
    Change m_change;
    Gesture m_gesture;
};

Gesture newGesture()
{
    static Gesture last = 0;
    return ++last;
}

void requireUnlocked(const Track& track)
{
    if (track.locked)
        throw Error(Document::tr("track %1 is locked; L unlocks it").arg(track.id).toStdString());
}

void Document::open(std::shared_ptr<const Video> video, Project project)
{
    select(noTrack); // which remembers its label for the next video
    Q_EMIT aboutToClose();
    m_undoStack.clear();
    m_video = std::move(video);
    m_project = std::move(project);
    m_selectedId = m_project.tracks.empty() ? noTrack : m_project.tracks.begin()->first;
    Q_EMIT opened();
    Q_EMIT vocabularyChanged();
    Q_EMIT selectionChanged();
    Q_EMIT changed();
}

const VideoInfo& Document::info() const
{
    static const VideoInfo none;
    return m_video ? m_video->info() : none;
}

void Document::select(int trackId)
{
    if (const TrackPtr left = selected()) {
        m_lastLabel = left->label;
        m_lastRotated = left->rotated;
    }
    if (std::exchange(m_selectedId, m_project.track(trackId) ? trackId : noTrack) != m_selectedId)
        Q_EMIT selectionChanged();
}

void Document::exchange(Change& change)
{
    std::vector<int> ids;
    Tracks retunedTracks;
    int toSelect = m_selectedId;
    for (auto& [id, track] : change.tracks) {
        const TrackPtr replaced = m_project.track(id);
        if (track && replaced &&
            track->settings.value_or(change.settings.value_or(m_project.settings)) != m_project.settingsOf(*replaced))
            retunedTracks[id] = replaced;
        if (track) {
            m_project.tracks[id] = track;
            const auto other = change.tracks.find(toSelect);
            toSelect = other == change.tracks.end() || !replaced ? id : toSelect;
        } else {
            m_project.tracks.erase(id);
        }
        track = replaced;
        ids.push_back(id);
    }
    if (change.vocabulary)
        std::swap(*change.vocabulary, m_project.vocabulary);
    if (change.settings)
        std::swap(*change.settings, m_project.settings);
    if (change.measurement)
        std::swap(*change.measurement, m_project.measurement);

    if (!retunedTracks.empty())
        Q_EMIT retuned(retunedTracks);
    Q_EMIT edited(ids);
    if (change.vocabulary)
        Q_EMIT vocabularyChanged();
    // An undo shows what it has changed; a change to many tracks leaves the selection alone.
    select(ids.size() <= 2 ? toSelect : m_selectedId);
    Q_EMIT changed();
}

void Document::apply(const QString& name, Change change, Gesture gesture)
{
    m_undoStack.push(new Command(*this, name, std::move(change), gesture));
}

void Document::applyBulk(const QString& name, Change change)
{
    Q_EMIT aboutToChangeInBulk();
    apply(name, std::move(change));
}

bool Document::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Error& error) {
        const QString cause = toText(error.what());
        Q_EMIT message(cause.left(1).toUpper() + cause.mid(1));
        return false;
    }
}

bool Document::changeSelected(const QString& name, const std::function<void(Track&, Change&)>& fill, Gesture gesture)
{
    return selected() && attempt([&] {
               Track track = *selected();
               requireUnlocked(track);
               Change change;
               fill(track, change);
               apply(name, std::move(change), gesture);
           });
}

bool Document::editSelected(const QString& name, const std::function<void(Track&)>& edit, Gesture gesture)
{
    const auto fill = [&](Track& track, Change& change) {
        edit(track);
        change.put(std::move(track));
    };
    return changeSelected(name, fill, gesture);
}

void Document::addTrack(int frame, const Box& box)
{
    attempt([&] {
        requireTrackable(box, info().geometry.width, info().geometry.height);
        select(noTrack);
        Track track = newTrack(m_project.nextTrackId(), frame, box, info().frames() - 1);
        track.label = m_project.vocabulary.indexOfLabel(m_lastLabel) >= 0 ? m_lastLabel : "";
        track.rotated = track.rotated || m_lastRotated;
        Change change;
        change.put(std::move(track));
        apply(tr("New Track"), std::move(change));
    });
}

void Document::cancel(Gesture gesture)
{
    const QUndoCommand* last = m_undoStack.command(m_undoStack.index() - 1);
    if (!last || last->id() != gesture)
        return;
    m_undoStack.undo();
    // Pushing drops what could be redone, and an obsolete command is dropped itself.
    auto* nothing = new QUndoCommand;
    nothing->setObsolete(true);
    m_undoStack.push(nothing);
}

} // namespace goshawk::ui
