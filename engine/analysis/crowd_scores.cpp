#include "engine/analysis/crowd_scores.h"

#include "engine/analysis/assignment.h"

#include <algorithm>
#include <unordered_map>

namespace goshawk {
namespace {

struct Seen {
    int id = 0;
    Box box;
};

struct FrameBoxes {
    std::vector<Seen> known;
    std::vector<Seen> found;
};

/// MOT15's ground truth has the flag where a result has its confidence.
bool isIgnored(const Track& truth, int frame, const Sample& sample)
{
    return (sample.state == BoxState::Imported && sample.confidence == 0) ||
           truth.attributeAt(ignoredAttribute, frame) == "true";
}

std::map<int, FrameBoxes> byFrame(const Project& result, const Project& truth)
{
    std::map<int, FrameBoxes> frames;
    const auto gather = [&](const Project& project, std::vector<Seen> FrameBoxes::* side) {
        for (const auto& entry : project.tracks) {
            const Track& track = *entry.second;
            track.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
                if (sample.isVisible() && (side == &FrameBoxes::found || !isIgnored(track, frame, sample)))
                    (frames[frame].*side).push_back({track.id, sample.box.hull()});
            });
        }
    };
    gather(truth, &FrameBoxes::known);
    gather(result, &FrameBoxes::found);
    return frames;
}

double shareOf(std::int64_t part, std::int64_t whole)
{
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

} // namespace

double CrowdScores::mota() const
{
    return shareOf(matches - falsePositives() - idSwitches, trueBoxes);
}

double CrowdScores::idf1() const
{
    return shareOf(2 * idMatches, trueBoxes + foundBoxes);
}

CrowdScores scoreCrowd(const Project& result, const Project& truth)
{
    // More than any sum of overlaps, so that a pair of the frame before stays together for as long as it can.
    constexpr double forStayingTogether = 1000;
    CrowdScores scores;
    std::map<std::pair<int, int>, int> framesTogether;
    std::unordered_map<int, int> partnerBefore;
    std::unordered_map<int, int> lastPartner;
    for (const auto& [frame, boxes] : byFrame(result, truth)) {
        scores.trueBoxes += std::ssize(boxes.known);
        scores.foundBoxes += std::ssize(boxes.found);
        if (boxes.known.empty() || boxes.found.empty())
            continue;
        std::vector<Candidate> candidates;
        for (const Seen& known : boxes.known) {
            const auto before = partnerBefore.find(known.id);
            for (const Seen& found : boxes.found) {
                if (const double iou = overlap(known.box, found.box); iou >= 0.5) {
                    const bool stays = before != partnerBefore.end() && before->second == found.id;
                    candidates.push_back({known.id, found.id, iou + (stays ? forStayingTogether : 0)});
                    ++framesTogether[{known.id, found.id}];
                }
            }
        }
        partnerBefore.clear();
        for (const Candidate& pair : bestPairs(candidates)) {
            ++scores.matches;
            int& last = lastPartner.try_emplace(pair.left, pair.right).first->second;
            scores.idSwitches += last != pair.right ? 1 : 0;
            partnerBefore[pair.left] = last = pair.right;
        }
    }
    std::vector<Candidate> identities;
    identities.reserve(framesTogether.size());
    for (const auto& [ids, frames] : framesTogether)
        identities.push_back({ids.first, ids.second, static_cast<double>(frames)});
    for (const Candidate& pair : bestPairs(identities))
        scores.idMatches += framesTogether.at({pair.left, pair.right});
    return scores;
}

} // namespace goshawk
