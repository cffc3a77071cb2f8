#include "ui/model/track_commands.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"

namespace goshawk::ui {
namespace {

std::string renamed(const Renaming& renaming, const std::string& name)
{
    const auto found = renaming.find(name);
    return found == renaming.end() ? "" : found->second;
}

} // namespace

void placeSelected(Document& document, const QString& name, int frame, const Box& box, Gesture gesture)
{
    const auto place = [&](Track& track) {
        requireTrackable(box, document.info().geometry.width, document.info().geometry.height);
        setKeyframe(track, frame, box);
    };
    document.editSelected(name, place, gesture);
}

void labelSelected(Document& document, const std::string& label)
{
    if (!document.selected() || document.selected()->label == label)
        return;
    document.changeSelected(Document::tr("Set Label"), [&](Track& track, Change& change) {
        track.label = label;
        change.put(track);
        Vocabulary vocabulary = document.project().vocabulary;
        vocabulary.addLabel(label);
        if (vocabulary != document.project().vocabulary)
            change.vocabulary = vocabulary;
    });
}

void renumberSelected(Document& document, int newId)
{
    if (newId == document.selectedId())
        return;
    document.changeSelected(Document::tr("Change Id"), [&](Track& track, Change& change) {
        if (document.project().track(newId))
            throw Error(Document::tr("there is already a track %1; M merges two tracks").arg(newId).toStdString());
        change.tracks[std::exchange(track.id, newId)] = nullptr;
        change.put(track);
    });
}

void deleteSelected(Document& document)
{
    document.changeSelected(Document::tr("Delete Track"),
                            [](Track& track, Change& change) { change.tracks[track.id] = nullptr; });
}

void splitSelected(Document& document, int frame)
{
    document.changeSelected(Document::tr("Split Track"), [&](Track& track, Change& change) {
        change.put(splitOff(track, frame, document.project().nextTrackId()));
        change.put(track);
    });
}

void mergeTracks(Document& document, int keptId, int otherId)
{
    const TrackPtr other = document.project().track(otherId);
    document.select(keptId);
    if (!other || keptId == otherId)
        return;
    document.changeSelected(Document::tr("Merge Tracks"), [&](Track& track, Change& change) {
        requireUnlocked(*other);
        merge(track, *other);
        change.put(track);
        change.tracks[otherId] = nullptr;
    });
}

void toggleSelected(Document& document, const QString& name, bool Track::* flag)
{
    if (!document.selected())
        return;
    Track track = *document.selected();
    track.*flag = !(track.*flag);
    Change change;
    change.put(std::move(track));
    document.apply(name, std::move(change));
}

void changeSettings(Document& document, const Settings& settings)
{
    if (settings == document.project().settings)
        return;
    Change change{.settings = settings};
    for (const auto& entry : document.project().tracks) {
        if (Track track = *entry.second; !track.locked && !track.settings) {
            retrack(track);
            change.put(std::move(track));
        }
    }
    document.applyBulk(Document::tr("Change Tracker"), std::move(change));
}

void changeTrackSettings(Document& document, const std::optional<Settings>& settings)
{
    if (!document.selected() || document.selected()->settings == settings)
        return;
    document.editSelected(Document::tr("Change Tracker"), [&](Track& track) {
        if (document.project().settingsOf(track) != settings.value_or(document.project().settings))
            retrack(track);
        track.settings = settings;
    });
}

void changeMeasurement(Document& document, const QString& name, const std::function<void(Measurement&)>& edit)
{
    document.attempt([&] {
        Measurement changed = document.project().measurement;
        edit(changed);
        requireValid(changed);
        if (changed != document.project().measurement)
            document.apply(name, {.measurement = changed});
    });
}

void changeVocabulary(Document& document, const Vocabulary& vocabulary, const Renaming& labels,
                      const Renaming& attributes)
{
    if (vocabulary == document.project().vocabulary)
        return;
    Change change{.vocabulary = vocabulary};
    for (const auto& [id, before] : document.project().tracks) {
        Track track = *before;
        track.label = renamed(labels, track.label);
        track.attributes.clear();
        for (const auto& [name, values] : before->attributes)
            if (const std::string newName = renamed(attributes, name); !newName.empty())
                track.attributes[newName] = values;
        if (track.label != before->label || track.attributes != before->attributes)
            change.put(std::move(track));
    }
    const QString name = Document::tr("Edit Labels and Attributes");
    change.tracks.empty() ? document.apply(name, std::move(change)) : document.applyBulk(name, std::move(change));
}

int importTracks(Document& document, const Project& imported)
{
    Project joined = document.project();
    const int renumbered = joined.absorb(imported);
    Change change{.tracks = std::move(joined.tracks), .vocabulary = joined.vocabulary};
    std::erase_if(change.tracks, [&](const auto& entry) { return document.project().tracks.contains(entry.first); });
    document.applyBulk(Document::tr("Import"), std::move(change));
    return renumbered;
}

void revertTo(Document& document, const Project& earlier)
{
    Change change{earlier.tracks, earlier.vocabulary, earlier.settings, earlier.measurement};
    for (const auto& entry : document.project().tracks)
        change.tracks.try_emplace(entry.first, nullptr);
    document.applyBulk(Document::tr("Revert"), std::move(change));
}

} // namespace goshawk::ui
