#include "engine/schedule/checkpoints.h"

namespace goshawk {
namespace {

constexpr int closestSteps = 64;
/// A trail this short is dropped whole, and not thinned.
constexpr size_t shortTrail = 8;

} // namespace

Checkpoints::Trail* Checkpoints::find(const RunSpec& run)
{
    const auto found = std::ranges::find(m_trails, run, &Trail::run);
    if (found == m_trails.end())
        return nullptr;
    m_trails.splice(m_trails.begin(), m_trails, found);
    return &m_trails.front();
}

bool Checkpoints::wants(const RunSpec& run, int steps)
{
    if (m_budgetBytes == 0 || steps < closestSteps)
        return false;
    const Trail* trail = find(run);
    return !trail || steps - nearest(run, steps).steps >= trail->spacingSteps;
}

void Checkpoints::add(const RunSpec& run, int steps, Tracker::Checkpoint state)
{
    if (!find(run))
        m_trails.push_front({.run = run, .spacingSteps = closestSteps, .states = {}});
    erase(m_trails.front(), steps);
    m_sizeBytes += state.size();
    m_trails.front().states[steps] = std::move(state);
    shrinkToBudget();
}

void Checkpoints::setLatest(const RunSpec& run, int steps, Tracker::Checkpoint state)
{
    if (Trail* trail = find(run)) {
        erase(*trail, std::exchange(trail->latestSteps, -1));
        if (trail->states.contains(steps))
            return;
    }
    const bool fillsGap = wants(run, steps);
    add(run, steps, std::move(state));
    if (Trail* trail = find(run); trail && !fillsGap)
        trail->latestSteps = steps;
}

Checkpoints::Saved Checkpoints::nearest(const RunSpec& run, int steps)
{
    const Trail* trail = find(run);
    if (!trail || trail->states.upper_bound(steps) == trail->states.begin())
        return {};
    const auto& [savedSteps, state] = *std::prev(trail->states.upper_bound(steps));
    return {savedSteps, &state};
}

void Checkpoints::erase(Trail& trail, int steps)
{
    if (const auto node = trail.states.extract(steps))
        m_sizeBytes -= node.mapped().size();
}

void Checkpoints::shrinkToBudget()
{
    while (m_sizeBytes > m_budgetBytes) {
        Trail& longest =
            *std::ranges::max_element(m_trails, {}, [](const Trail& trail) { return trail.states.size(); });
        const bool thins = longest.states.size() > shortTrail;
        Trail& victim = thins ? longest : m_trails.back();
        std::vector<int> doomed;
        for (bool isOdd = false; const auto& entry : victim.states)
            if (isOdd = !isOdd; isOdd || !thins)
                doomed.push_back(entry.first);
        for (const int steps : doomed)
            erase(victim, steps);
        victim.spacingSteps *= 2;
        if (!thins)
            m_trails.pop_back();
    }
}

} // namespace goshawk
