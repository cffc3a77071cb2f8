#pragma once

#include "engine/annotation/measurement.h"
#include "engine/annotation/track.h"
#include "engine/video/video.h"

namespace goshawk {

struct Label {
    std::string name;
    /// 0xRRGGBB.
    std::uint32_t colour = 0;

    bool operator==(const Label&) const = default;
};

struct Attribute {
    /// Project files store these numbers.
    enum class Kind { Text = 0, Choice = 1, Flag = 2, Number = 3 };

    std::string name;
    Kind kind = Kind::Text;
    /// Its value can change from a frame on; otherwise a track has one.
    bool changes = false;
    std::vector<std::string> choices = {};

    bool operator==(const Attribute&) const = default;
};

/// The flag by which MOT's ground truth takes a box out of the scoring.
constexpr const char* ignoredAttribute = "ignored";

/// The labels and attributes that tracks may have, in the order that numbers them in exports.
struct Vocabulary {
    std::vector<Label> labels;
    std::vector<Attribute> attributes;

    /// -1 if there is none.
    int indexOfLabel(std::string_view name) const;
    /// Adds the label, in the next colour, unless it is empty or known.
    void addLabel(const std::string& name);
    const Attribute* attribute(std::string_view name) const;
    /// Appends the labels and attributes of `other` that it lacks.
    void absorb(const Vocabulary& other);

    bool operator==(const Vocabulary&) const = default;
};

/// Colours that stay apart for colour-blind people (Okabe and Ito's), round and round.
std::uint32_t paletteColour(int index);

using TrackPtr = std::shared_ptr<const Track>;
/// By id.
using Tracks = std::map<int, TrackPtr>;

/// All the annotations of one video. A copy is a cheap snapshot.
struct Project {
    Tracks tracks;
    Vocabulary vocabulary;
    Settings settings;
    Measurement measurement = {};

    int nextTrackId() const { return tracks.empty() ? 1 : tracks.rbegin()->first + 1; }
    /// Null if there is none.
    TrackPtr track(int id) const;
    const Settings& settingsOf(const Track& track) const { return track.settings ? *track.settings : settings; }
    /// Adds or replaces.
    void put(Track track);
    /// Adds the tracks, labels and attributes of `other`. A track whose id is taken gets a new one; returns how many
    /// did.
    int absorb(const Project& other);
    bool isStale() const;
    /// One past the last frame that has a box.
    int endFrame() const;
    /// A copy without the previews of stale spans, all of which another thread may read.
    Project snapshot() const;
};

/// Throws an Error if a track has a box in a frame that the video lacks.
void requireWithin(const Project& project, const VideoInfo& video, bool keyframesMustBeInView = false);

/// A project with what is known of its video. Without the video that may be nothing: no frames, and a size of zero.
struct Annotations {
    Project project;
    VideoInfo video;
};

} // namespace goshawk
