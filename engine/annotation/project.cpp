#include "engine/annotation/project.h"

#include "engine/core/error.h"

#include <algorithm>

namespace goshawk {

int Vocabulary::indexOfLabel(std::string_view name) const
{
    const auto found = std::ranges::find(labels, name, &Label::name);
    return found == labels.end() ? -1 : static_cast<int>(found - labels.begin());
}

void Vocabulary::addLabel(const std::string& name)
{
    if (!name.empty() && indexOfLabel(name) < 0)
        labels.push_back({name, paletteColour(static_cast<int>(labels.size()))});
}

const Attribute* Vocabulary::attribute(std::string_view name) const
{
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

void Vocabulary::absorb(const Vocabulary& other)
{
    for (const Label& label : other.labels)
        if (std::ranges::count(labels, label.colour, &Label::colour) > 0)
            addLabel(label.name);
        else if (indexOfLabel(label.name) < 0)
            labels.push_back(label);
    for (const Attribute& known : other.attributes)
        if (!attribute(known.name))
            attributes.push_back(known);
}

std::uint32_t paletteColour(int index)
{
    constexpr std::array<std::uint32_t, 7> colours{0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442,
                                                   0xCC79A7, 0xD55E00, 0x0072B2};
    return colours[static_cast<size_t>(std::abs(index)) % colours.size()];
}

TrackPtr Project::track(int id) const
{
    const auto found = tracks.find(id);
    return found == tracks.end() ? nullptr : found->second;
}

void Project::put(Track track)
{
    const int id = track.id;
    tracks[id] = std::make_shared<const Track>(std::move(track));
}

int Project::absorb(const Project& other)
{
    vocabulary.absorb(other.vocabulary);
    const int firstFreeId = std::max(nextTrackId(), other.nextTrackId());
    int renumbered = 0;
    for (const auto& entry : other.tracks) {
        if (!tracks.insert(entry).second) {
            Track moved = *entry.second;
            moved.id = firstFreeId + renumbered++;
            put(std::move(moved));
        }
    }
    return renumbered;
}

int Project::endFrame() const
{
    int end = 0;
    for (const auto& [id, track] : tracks)
        end = std::max(end, track->lastFrame() + (track->keys.back().isOutside() ? 0 : 1));
    return end;
}

bool Project::isStale() const
{
    return std::ranges::any_of(tracks, [](const auto& entry) { return entry.second->isStale(); });
}

void requireWithin(const Project& project, const VideoInfo& video, bool keyframesMustBeInView)
{
    for (const auto& [id, track] : project.tracks) {
        for (const Keyframe& key : track->keys) {
            try {
                // A track may be marked as outside just after the last frame.
                video.requireFrame(key.isOutside() ? key.frame - 1 : key.frame);
                if (keyframesMustBeInView && key.sample.state == BoxState::Keyframe)
                    requireTrackable(key.sample.box, video.geometry.width, video.geometry.height);
            } catch (const Error& error) {
                throw Error("track " + std::to_string(id) + ", frame " + std::to_string(key.frame) + ": " +
                            error.what());
            }
        }
        video.requireFrame(std::max(0, track->reachLast));
    }
}

Project Project::snapshot() const
{
    Project copy = *this;
    for (const auto& entry : tracks) {
        if (!entry.second->isStale())
            continue;
        Track track = *entry.second;
        for (int index = Track::leadSpan; index < track.keyCount(); ++index)
            if (track.span(index).isStale())
                track.span(index).samples = nullptr;
        copy.put(std::move(track));
    }
    return copy;
}

} // namespace goshawk
