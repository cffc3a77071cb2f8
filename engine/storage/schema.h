#pragma once

// The layout of a project file. What has been released can only be changed with a new version and a migration.

#include "engine/annotation/project.h"

#include <bit>

namespace goshawk::schema {

constexpr int applicationId = 0x47534857; // "GSHW"
constexpr int version = 2;

/// As version 1 has them.
constexpr const char* tables = R"(
CREATE TABLE project(identity TEXT, settings TEXT, video_path BLOB, fingerprint INTEGER, width INTEGER, height INTEGER);
CREATE TABLE frame_times(seconds BLOB, checksum INTEGER);
CREATE TABLE labels(position INTEGER PRIMARY KEY, name TEXT, colour INTEGER);
CREATE TABLE attributes(position INTEGER PRIMARY KEY, name TEXT, kind INTEGER, changes INTEGER);
CREATE TABLE choices(attribute INTEGER, position INTEGER, value TEXT, PRIMARY KEY(attribute, position));
CREATE TABLE tracks(id INTEGER PRIMARY KEY, label TEXT, rotated INTEGER, locked INTEGER, hidden INTEGER,
                    reach_first INTEGER, reach_last INTEGER);
CREATE TABLE keyframes(track INTEGER, frame INTEGER, time REAL, x REAL, y REAL, w REAL, h REAL, angle REAL,
                       state INTEGER, confidence REAL, doubt REAL, PRIMARY KEY(track, frame)) WITHOUT ROWID;
CREATE TABLE spans(track INTEGER, frame INTEGER, fill INTEGER, reviewed INTEGER, stale INTEGER, checksum INTEGER,
                   boxes BLOB, PRIMARY KEY(track, frame));
CREATE TABLE occlusions(track INTEGER, frame INTEGER, occluded INTEGER, PRIMARY KEY(track, frame)) WITHOUT ROWID;
CREATE TABLE attribute_values(track INTEGER, name TEXT, frame INTEGER, value TEXT, PRIMARY KEY(track, name, frame));
)";

/// Version 2 adds these and changes nothing else, so they also bring an older file up to date.
constexpr const char* laterTables = R"(
CREATE TABLE IF NOT EXISTS track_settings(track INTEGER PRIMARY KEY, settings TEXT);
CREATE TABLE IF NOT EXISTS measurement(calibration TEXT, origin TEXT, y_up INTEGER, at_bottom INTEGER,
                                       frames_per_second REAL, smoothing_seconds REAL, exported INTEGER);
)";

/// In `spans`, the frame of the span before the first keyframe; any other has its keyframe's.
constexpr int leadFrame = -1;

/// One entry of `spans.boxes`.
struct StoredSample {
    float x, y, w, h, angleDeg, confidence, doubt;
    std::uint32_t state;
};
static_assert(sizeof(StoredSample) == 32 && std::endian::native == std::endian::little);

} // namespace goshawk::schema
