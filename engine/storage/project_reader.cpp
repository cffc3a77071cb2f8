#include "engine/core/checksum.h"
#include "engine/core/error.h"
#include "engine/storage/database.h"
#include "engine/storage/project_file.h"
#include "engine/storage/schema.h"
#include "engine/video/scene.h"

#include <fmt/format.h>

namespace goshawk {
namespace {

void expect(bool holds, const char* what)
{
    if (!holds)
        throw Error(fmt::format("is damaged: {}", what));
}

template <class Element>
std::vector<Element> elementsOf(Blob bytes, std::int64_t storedChecksum)
{
    expect(bytes.size() % sizeof(Element) == 0 && checksum(bytes) == storedChecksum, "a checksum is wrong");
    std::vector<Element> elements(bytes.size() / sizeof(Element));
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(elements.data()));
    return elements;
}

template <class Enum>
Enum enumOf(std::int64_t number, Enum last)
{
    expect(number >= 0 && number <= static_cast<int>(last), "a state or kind is unknown");
    return static_cast<Enum>(number);
}

Sample sampleOf(const Box& box, std::int64_t state, float confidence, float doubt)
{
    expect(box.isValid(), "a box is empty or not finite");
    return {box, enumOf(state, BoxState::Outside), confidence, doubt};
}

Statement firstRow(const Database& database, const char* sql)
{
    Statement statement(database, sql);
    expect(statement.nextRow(), "a table is empty");
    return statement;
}

int versionOf(const Database& database)
{
    return firstRow(database, "PRAGMA user_version").integer(0);
}

StoredProject readHeader(const Database& database, const std::filesystem::path& path)
{
    database.execute("BEGIN"); // one consistent view, whatever a writer does meanwhile
    if (firstRow(database, "PRAGMA application_id").integer(0) != schema::applicationId)
        throw Error("is not a Goshawk project");
    if (const int version = versionOf(database); version > schema::version)
        throw Error(fmt::format("has format version {}, and this Goshawk reads up to {}; update Goshawk to open it",
                                version, schema::version));
    StoredProject stored;
    VideoInfo& video = stored.annotations.video;
    const Statement row =
        firstRow(database, "SELECT identity, settings, video_path, fingerprint, width, height FROM project");
    stored.identity = row.text(0);
    expect(stored.identity.find_first_not_of("0123456789abcdef") == std::string::npos, "its identity is not a number");
    assignLines(stored.annotations.project.settings, row.text(1));
    if (const std::string relative = row.text(2); !relative.empty())
        video.path = (std::filesystem::canonical(path).parent_path() / relative).lexically_normal();
    video.fingerprint = static_cast<std::uint32_t>(row.wideInteger(3));
    video.codec = video.path.empty() && video.fingerprint != 0 ? VideoInfo::generated : "";
    video.geometry = Geometry::plain(row.integer(4), row.integer(5));
    const Statement times = firstRow(database, "SELECT seconds, checksum FROM frame_times");
    video.timesSeconds = elementsOf<double>(times.blob(0), times.wideInteger(1));
    return stored;
}

Vocabulary readVocabulary(const Database& database)
{
    Vocabulary vocabulary;
    for (Statement row(database, "SELECT name, colour FROM labels ORDER BY position"); row.nextRow();)
        vocabulary.labels.push_back({row.text(0), static_cast<std::uint32_t>(row.integer(1))});
    for (Statement row(database, "SELECT name, kind, changes FROM attributes ORDER BY position"); row.nextRow();)
        vocabulary.attributes.push_back(
            {row.text(0), enumOf(row.integer(1), Attribute::Kind::Number), row.integer(2) != 0});
    for (Statement row(database, "SELECT attribute, value FROM choices ORDER BY attribute, position"); row.nextRow();) {
        const auto attribute = static_cast<size_t>(row.integer(0));
        expect(attribute < vocabulary.attributes.size(), "a choice has no attribute");
        vocabulary.attributes[attribute].choices.push_back(row.text(1));
    }
    return vocabulary;
}

Measurement readMeasurement(const Database& database)
{
    Statement row(
        database,
        "SELECT calibration, origin, y_up, at_bottom, frames_per_second, smoothing_seconds, exported FROM measurement");
    if (!row.nextRow())
        return {};
    const Measurement measurement{row.text(0).empty() ? Calibration{} : parseCalibration(row.text(0)),
                                  row.text(1).empty() ? std::nullopt : std::optional(parsePoints(row.text(1)).front()),
                                  row.integer(2) != 0,
                                  row.integer(3) != 0,
                                  row.wideReal(4),
                                  row.wideReal(5),
                                  row.integer(6) != 0};
    requireValid(measurement);
    return measurement;
}

class TrackReader {
public:
    TrackReader(const Database& database, int frames) : m_database(database), m_frames(frames > 0 ? frames : mostFrames)
    {
    }

    void readInto(Project& project)
    {
        for (Statement row(m_database,
                           "SELECT id, label, rotated, locked, hidden, reach_first, reach_last FROM tracks");
             row.nextRow();) {
            expect(row.integer(0) >= 0 && row.integer(0) < mostTrackIds + mostFrames && row.integer(5) >= 0 &&
                       row.integer(6) >= -1 && row.integer(6) < m_frames,
                   "a track is out of range");
            Track& track = m_tracks[row.integer(0)];
            track.id = row.integer(0);
            track.label = row.text(1);
            track.rotated = row.integer(2) != 0;
            track.locked = row.integer(3) != 0;
            track.hidden = row.integer(4) != 0;
            track.reachFirst = row.integer(5);
            track.reachLast = row.integer(6);
        }
        readKeyframes();
        readSpans();
        for (Statement row(m_database, "SELECT track, frame, occluded FROM occlusions"); row.nextRow();)
            trackOf(row).occluded[row.integer(1)] = row.integer(2) != 0;
        for (Statement row(m_database, "SELECT track, name, frame, value FROM attribute_values"); row.nextRow();)
            trackOf(row).attributes[row.text(1)][row.integer(2)] = row.text(3);
        if (versionOf(m_database) >= 2)
            for (Statement row(m_database, "SELECT track, settings FROM track_settings"); row.nextRow();)
                assignLines(trackOf(row).settings.emplace(), row.text(1));
        for (auto& entry : m_tracks) {
            requireWhole(entry.second);
            project.put(std::move(entry.second));
        }
    }

private:
    Track& trackOf(const Statement& row)
    {
        const auto found = m_tracks.find(row.integer(0));
        expect(found != m_tracks.end(), "a row belongs to no track");
        return found->second;
    }

    void readKeyframes()
    {
        Statement row(
            m_database,
            "SELECT track, frame, x, y, w, h, angle, state, confidence, doubt FROM keyframes ORDER BY track, frame");
        while (row.nextRow()) {
            std::vector<Keyframe>& keys = trackOf(row).keys;
            const int frame = row.integer(1);
            expect(frame > (keys.empty() ? -1 : keys.back().frame) && frame <= m_frames, "a keyframe is out of range");
            const Box box{row.real(2), row.real(3), row.real(4), row.real(5), row.real(6)};
            keys.push_back({frame, sampleOf(box, row.integer(7), row.real(8), row.real(9))});
        }
    }

    void readSpans()
    {
        for (Statement row(m_database, "SELECT track, frame, fill, reviewed, stale, checksum, boxes FROM spans");
             row.nextRow();) {
            Track& track = trackOf(row);
            expect(row.integer(1) == schema::leadFrame || track.keyAt(row.integer(1)) != nullptr,
                   "a span has no keyframe");
            const std::vector stored = elementsOf<schema::StoredSample>(row.blob(6), row.wideInteger(5));
            Samples samples;
            samples.reserve(stored.size());
            for (const auto& [x, y, w, h, angleDeg, confidence, doubt, state] : stored)
                samples.push_back(sampleOf({x, y, w, h, angleDeg}, state, confidence, doubt));
            track.span(track.spanAt(row.integer(1))) = {
                enumOf(row.integer(2), Fill::Imported), row.integer(3) != 0, row.integer(4) != 0 ? newTicket() : 0,
                samples.empty() ? nullptr : std::make_shared<const Samples>(std::move(samples))};
        }
    }

    static void requireWhole(const Track& track)
    {
        expect(!track.keys.empty() && !track.keys.front().isOutside(), "a track has no keyframe");
        for (int index = Track::leadSpan; index < track.keyCount(); ++index) {
            const Span& span = track.span(index);
            const bool hasBoxes = !span.isStale() && span.fill != Fill::Interpolation;
            expect(!span.isStale() || track.spanLength(index) > 0, "an empty span is stale");
            expect(span.sampleCount() == (hasBoxes ? track.filledLength(index) : 0), "a span lacks boxes");
        }
    }

    const Database& m_database;
    int m_frames;
    std::map<int, Track> m_tracks;
};

} // namespace

StoredProject readProjectHeader(const std::filesystem::path& path)
{
    return inFile(path, [&] { return readHeader(Database(path, Database::Access::Read), path); });
}

StoredProject readProjectFile(const std::filesystem::path& path)
{
    return inFile(path, [&] {
        const Database database(path, Database::Access::Read);
        StoredProject stored = readHeader(database, path);
        expect(firstRow(database, "PRAGMA quick_check(1)").text(0) == "ok", "SQLite's check of it fails");
        stored.annotations.project.vocabulary = readVocabulary(database);
        if (versionOf(database) >= 2)
            stored.annotations.project.measurement = readMeasurement(database);
        TrackReader(database, stored.annotations.video.frames()).readInto(stored.annotations.project);
        return stored;
    });
}

std::shared_ptr<const Video> reopenVideo(const VideoInfo& stored)
{
    auto video = stored.isGenerated() ? film(demoScene()) : openVideo(stored.path);
    if (!isSameFootage(stored, video->info()))
        throw Error(stored.path, "is not the footage that the annotations were made on");
    return video;
}

bool isSameFootage(const VideoInfo& stored, const VideoInfo& video)
{
    return stored.fingerprint == video.fingerprint && stored.frames() == video.frames() &&
           stored.geometry.width == video.geometry.width && stored.geometry.height == video.geometry.height;
}

} // namespace goshawk
