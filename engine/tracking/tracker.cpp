#include "engine/tracking/tracker.h"

#include "engine/core/error.h"
#include "engine/tracking/stages/masked_filter.h"

#include <cstring>

namespace goshawk {
namespace {

/// A step's waves: its rounds of sweeping, then Verify, then Track.
constexpr int wavesPerStep = TileGrid::mostRounds + 2;

Pose poseOf(const Box& box)
{
    return {{box.centre().x, box.centre().y}, {box.w, box.h}, box.angleDeg * pi / 180};
}

Box boxOf(const Pose& pose)
{
    return Box::about({pose.centre.x, pose.centre.y}, pose.size.x, pose.size.y, pose.angleRad * 180 / pi);
}

Task taskOn(const Frame& frame, Program program, int run, int wave)
{
    Task task{};
    task.program = program;
    task.slot = run;
    task.wave = wave;
    task.frameNumber = frame.number();
    task.frame = frame.view();
    return task;
}

Task taskOn(const Sighting& sighting, Program program, const Seed& seed)
{
    if (!sighting.box.isWithinLimits())
        throw Error("a run cannot start from a box that is empty or not finite");
    Task task = taskOn(*sighting.frame, program, seed.run, program == Program::Start ? 0 : 1);
    task.box = poseOf(sighting.box);
    task.rotated = seed.rotated;
    task.hasGoal = seed.goal.frame != nullptr;
    task.growth = {1, 1};
    if (seed.goal.frame) {
        const float steps = real(std::max(1, std::abs(seed.goal.frame->number() - seed.first.frame->number())));
        const Vec2 ratio = describablePose(poseOf(seed.goal.box)).size / describablePose(poseOf(seed.first.box)).size;
        task.growth = {std::pow(ratio.x, 1 / steps), std::pow(ratio.y, 1 / steps)};
    }
    return task;
}

template <class Element>
std::vector<Element> fetch(const Backend& backend, const Element* device, int count)
{
    std::vector<Element> host(static_cast<size_t>(count));
    backend.download(host.data(), device, host.size() * sizeof(Element));
    return host;
}

template <class ValueAt>
std::vector<float> tabulate(int side, ValueAt valueAt)
{
    std::vector<float> map;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            map.push_back(valueAt(row, column));
    return map;
}

} // namespace

Tracker::Tracker(Device& device, const Settings& settings, int runs, Transforms transforms)
    : m_backend(device.makeBackend(settings, runs, transforms)), m_tuning(settings),
      m_progress(static_cast<size_t>(runs))
{
}

Tracker::Progress& Tracker::progressOf(int run)
{
    return m_progress.at(static_cast<size_t>(run));
}

void Tracker::start(std::span<const Seed> seeds)
{
    m_queue.clear();
    for (const Seed& seed : seeds) {
        m_queue.emplace_back(taskOn(seed.first, Program::Start, seed), m_queue.size());
        if (seed.goal.frame)
            m_queue.emplace_back(taskOn(seed.goal, Program::AddLook, seed), m_queue.size());
    }
    for (const Seed& seed : seeds)
        progressOf(seed.run) = {.started = true, .tuning = seed.tuning.value_or(m_tuning)};
    execute();
}

void Tracker::queueStep(RunFrame work, size_t estimate, int mostRounds)
{
    Progress& progress = progressOf(work.run);
    if (!progress.started)
        throw Error("a run was stepped before it was started");
    const int firstWave = progress.stepsQueued * wavesPerStep;
    const auto queue = [&](Program program, int wave, int round) {
        Task task = taskOn(*work.frame, program, work.run, firstWave + wave);
        task.dueStep = progress.steps + progress.stepsQueued;
        task.round = round;
        m_queue.emplace_back(task, estimate);
    };
    // The device skips a search that turns out not to be needed, so no result depends on how far ahead we queue.
    const int rounds = std::min(progress.searchRounds, mostRounds);
    for (int round = 0; round < rounds; ++round)
        queue(Program::Sweep, round, round);
    if (rounds > 0)
        queue(Program::Verify, wavesPerStep - 2, rounds);
    queue(Program::Track, wavesPerStep - 1, rounds);
    ++progress.stepsQueued;
}

void Tracker::execute()
{
    std::ranges::sort(m_queue, {}, [](const auto& entry) { return std::pair{entry.first.wave, entry.second}; });
    m_tasks.clear();
    int waves = 0;
    for (int lastWave = -1; const auto& [task, estimate] : m_queue) {
        waves += task.wave != lastWave ? 1 : 0;
        lastWave = task.wave;
        m_tasks.push_back(task);
        m_tasks.back().wave = waves - 1;
        m_tasks.back().tuning = progressOf(task.slot).tuning;
    }
    m_outcomes.assign(m_tasks.size(), {});
    m_backend->execute(m_tasks, m_outcomes);
    m_backend->firstStep += waves;
}

std::span<const Estimate> Tracker::step(std::span<const RunFrame> work)
{
    m_estimates.resize(work.size());
    m_isEstimated.assign(work.size(), false);
    for (size_t left = work.size(); left > 0;) {
        m_queue.clear();
        // While one run searches, a search costs the others no launch, and spares a wait if they get lost too.
        int mostRounds = 0;
        for (const RunFrame& pair : work) {
            Progress& progress = progressOf(pair.run);
            progress.stepsQueued = 0;
            mostRounds = std::max(mostRounds, progress.searches ? progress.searchRounds : 0);
        }
        for (size_t index = 0; index < work.size(); ++index)
            if (!m_isEstimated[index])
                queueStep(work[index], index, mostRounds);
        execute();
        const size_t leftBefore = left;
        for (size_t index = 0; index < m_queue.size(); ++index) {
            const auto& [task, estimate] = m_queue[index];
            const Outcome& outcome = m_outcomes[index];
            if (!outcome.done)
                continue;
            m_estimates[estimate] = {boxOf(outcome.box), outcome.confidence, outcome.lost, outcome.weak};
            m_isEstimated[estimate] = true;
            Progress& progress = progressOf(task.slot);
            ++progress.steps;
            progress.searchRounds = outcome.searchRounds;
            progress.searches = outcome.searches;
            --left;
        }
        if (left == leftBefore)
            throw Error("a run was given frames of different sizes");
    }
    return m_estimates;
}

Inspection Tracker::inspect(RunFrame work)
{
    Inspection seen;
    seen.estimate = step({&work, 1}).front();
    const Outcome& outcome = m_outcomes.back();
    const Context& context = m_backend->context();
    const int side = context.grid.side;
    const int cells = context.grid.cells();
    seen.side = side;
    seen.winner = outcome.winner;
    seen.window = boxOf(outcome.window);
    seen.peakCells = {outcome.peak.shiftCells.x, outcome.peak.shiftCells.y};
    seen.peakHeight = outcome.peak.height;
    for (int hypothesis = 0; hypothesis < context.hypotheses; ++hypothesis) {
        const std::vector<float> cyclic = fetch(*m_backend, itemOf(context.responses, hypothesis, cells), cells);
        seen.responses.push_back(tabulate(side, [&](int row, int column) {
            return itemOf(cyclic.data(), (row + side / 2) % side, side)[(column + side / 2) % side];
        }));
    }
    if (context.isMasked()) {
        seen.colourMap = fetch(*m_backend, itemOf(context.windows.features, context.channels, cells), cells);
        const Mask mask(context, fetch(*m_backend, context.lanes, 1).front());
        seen.mask = tabulate(side, [&](int row, int column) { return mask.at(row, column); });
    } else {
        seen.scales = context.shape.scales;
        seen.angles = context.shape.angles;
    }
    return seen;
}

Tracker::Checkpoint Tracker::save(int run) const
{
    const Context& context = m_backend->context();
    const Progress& progress = m_progress.at(static_cast<size_t>(run));
    Checkpoint checkpoint(sizeof progress + context.layout.sizeBytes);
    std::memcpy(checkpoint.data(), &progress, sizeof progress);
    m_backend->download(&checkpoint[sizeof progress], context.model(run, ModelField<std::byte>{}),
                        context.layout.sizeBytes);
    return checkpoint;
}

void Tracker::restore(int run, const Checkpoint& checkpoint)
{
    const Context& context = m_backend->context();
    Progress& progress = progressOf(run);
    if (checkpoint.size() != sizeof progress + context.layout.sizeBytes)
        throw Error("a checkpoint was made with other settings");
    std::memcpy(static_cast<void*>(&progress), checkpoint.data(), sizeof progress);
    m_backend->upload(context.model(run, ModelField<std::byte>{}), &checkpoint[sizeof progress],
                      context.layout.sizeBytes);
}

} // namespace goshawk
