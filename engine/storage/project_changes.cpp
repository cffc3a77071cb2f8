#include "engine/storage/project_changes.h"

#include "engine/core/checksum.h"
#include "engine/storage/schema.h"

#include <cmath>

namespace goshawk {
namespace {

/// The samples of a stale span are not stored, and not this thread's to read.
bool isStoredAlike(const Span& a, const Span& b)
{
    return a.fill == b.fill && a.reviewed == b.reviewed && a.isStale() == b.isStale() &&
           (a.isStale() || a.samples == b.samples || a.sampleCount() + b.sampleCount() == 0);
}

void writeVocabulary(const Database& database, const Vocabulary& vocabulary)
{
    database.execute("DELETE FROM labels; DELETE FROM attributes; DELETE FROM choices");
    Statement putLabel(database, "INSERT INTO labels VALUES(?, ?, ?)");
    Statement putAttribute(database, "INSERT INTO attributes VALUES(?, ?, ?, ?)");
    Statement putChoice(database, "INSERT INTO choices VALUES(?, ?, ?)");
    for (int position = 0; const Label& label : vocabulary.labels)
        putLabel.run(position++, label.name, label.colour);
    for (int position = 0; const Attribute& attribute : vocabulary.attributes) {
        putAttribute.run(position, attribute.name, attribute.kind, attribute.changes);
        for (int place = 0; const std::string& choice : attribute.choices)
            putChoice.run(position, place++, choice);
        ++position;
    }
}

/// Without a row, a project has the default one.
void writeMeasurement(const Database& database, const Measurement& measurement)
{
    database.execute("DELETE FROM measurement");
    Statement(database, "INSERT INTO measurement VALUES(?, ?, ?, ?, ?, ?, ?)")
        .run(measurement.calibration.text(), measurement.origin ? textOf({&*measurement.origin, 1}) : "",
             measurement.yPointsUp, measurement.isAtBottom, measurement.framesPerSecond, measurement.smoothingSeconds,
             measurement.isExported);
}

class TrackWriter {
public:
    TrackWriter(const Database& database, const VideoInfo& video) : m_database(database), m_video(video) {}

    void remove(const Track& track)
    {
        write(track, Track{.id = track.id});
        m_dropTrack.run(track.id);
    }

    void write(const Track& before, const Track& after)
    {
        const int id = after.id;
        m_putTrack.run(id, after.label, after.rotated, after.locked, after.hidden, after.reachFirst, after.reachLast);
        writeSpan(id, schema::leadFrame, before.lead, after.lead);
        for (const Keyframe& key : before.keys) {
            if (!after.keyAt(key.frame)) {
                m_dropKey.run(id, key.frame);
                m_dropSpan.run(id, key.frame);
            }
        }
        for (const Keyframe& key : after.keys) {
            const Keyframe* old = before.keyAt(key.frame);
            if (!old || old->sample != key.sample)
                writeKey(id, key);
            writeSpan(id, key.frame, old ? old->after : Span{}, key.after);
        }
        if (before.settings != after.settings)
            after.settings ? m_putSettings.run(id, toLines(*after.settings)) : m_dropSettings.run(id);
        if (before.occluded != after.occluded) {
            m_dropOcclusions.run(id);
            for (const auto& [frame, occluded] : after.occluded)
                m_putOcclusion.run(id, frame, occluded);
        }
        if (before.attributes != after.attributes) {
            m_dropValues.run(id);
            for (const auto& [name, steps] : after.attributes)
                for (const auto& [frame, value] : steps)
                    m_putValue.run(id, name, frame, value);
        }
    }

private:
    void writeKey(int id, const Keyframe& key)
    {
        const auto& [box, state, confidence, doubt] = key.sample;
        const double time = key.frame < m_video.frames() ? m_video.timesSeconds[static_cast<size_t>(key.frame)] : NAN;
        m_putKey.run(id, key.frame, time, box.x, box.y, box.w, box.h, box.angleDeg, state, confidence, doubt);
    }

    /// A span without a row is an empty one.
    void writeSpan(int id, int frame, const Span& before, const Span& after)
    {
        if (isStoredAlike(before, after))
            return;
        if (isStoredAlike(Span{}, after)) {
            m_dropSpan.run(id, frame);
            return;
        }
        std::vector<schema::StoredSample> stored;
        if (!after.isStale() && after.samples)
            for (const auto& [box, state, confidence, doubt] : *after.samples)
                stored.push_back(
                    {box.x, box.y, box.w, box.h, box.angleDeg, confidence, doubt, static_cast<std::uint32_t>(state)});
        const Blob bytes = std::as_bytes(std::span(stored));
        m_putSpan.run(id, frame, after.fill, after.reviewed, after.isStale(), checksum(bytes), bytes);
    }

    const Database& m_database;
    const VideoInfo& m_video;
    Statement m_putTrack{m_database, "REPLACE INTO tracks VALUES(?, ?, ?, ?, ?, ?, ?)"};
    Statement m_dropTrack{m_database, "DELETE FROM tracks WHERE id = ?"};
    Statement m_putSettings{m_database, "REPLACE INTO track_settings VALUES(?, ?)"};
    Statement m_dropSettings{m_database, "DELETE FROM track_settings WHERE track = ?"};
    Statement m_putKey{m_database, "REPLACE INTO keyframes VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"};
    Statement m_dropKey{m_database, "DELETE FROM keyframes WHERE track = ? AND frame = ?"};
    Statement m_putSpan{m_database, "REPLACE INTO spans VALUES(?, ?, ?, ?, ?, ?, ?)"};
    Statement m_dropSpan{m_database, "DELETE FROM spans WHERE track = ? AND frame = ?"};
    Statement m_putOcclusion{m_database, "INSERT INTO occlusions VALUES(?, ?, ?)"};
    Statement m_dropOcclusions{m_database, "DELETE FROM occlusions WHERE track = ?"};
    Statement m_putValue{m_database, "INSERT INTO attribute_values VALUES(?, ?, ?, ?)"};
    Statement m_dropValues{m_database, "DELETE FROM attribute_values WHERE track = ?"};
};

} // namespace

void writeChanges(const Database& database, const Project& before, const Project& after, const VideoInfo& video)
{
    if (before.vocabulary != after.vocabulary)
        writeVocabulary(database, after.vocabulary);
    if (before.measurement != after.measurement)
        writeMeasurement(database, after.measurement);
    TrackWriter writer(database, video);
    for (const auto& [id, track] : before.tracks)
        if (!after.tracks.contains(id))
            writer.remove(*track);
    const Track none;
    for (const auto& [id, track] : after.tracks)
        if (const TrackPtr old = before.track(id); old != track)
            writer.write(old ? *old : none, *track);
}

} // namespace goshawk
