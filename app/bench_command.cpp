#include "app/arguments.h"
#include "app/facts.h"
#include "engine/timing/step_rate.h"
#include "engine/video/frame_export.h"
#include "engine/video/joined_video.h"
#include "engine/video/scene.h"

#include <QTemporaryDir>
#include <fmt/format.h>

namespace goshawk::app {
namespace {

constexpr int loopFrames = 60;

Box targetAt(int frame)
{
    const float turn = 2 * pi * real(frame) / loopFrames;
    return Box::about({960 + 90 * std::cos(turn), 540 + 60 * std::sin(turn)}, 120, 180);
}

void measureSteps(Device& device, const Video& video, Facts& facts)
{
    const std::deque<Frame> frames = loadFrames(device, video, 33);
    const int batch = device.appetite().runs;
    facts["batch_targets"] = batch;
    for (const std::string& name : presetNames()) {
        Tracker tracker(device, preset(name), batch);
        facts[name + "_step_us"] = std::round(1e7 * secondsPerStep(tracker, frames, targetAt(0), {})) / 10;
        facts[name + "_batch_target_frames_per_s"] =
            std::lround(batch / secondsPerStep(tracker, frames, targetAt(0), {.targets = batch, .passes = 3}));
        throwIfInterrupted();
    }
}

/// Over a few seconds from the first result, so without the time that the device takes to start.
void measureFileToResult(const std::shared_ptr<const Video>& video, const EngineOptions& options, int targets,
                         Facts& facts)
{
    constexpr std::int64_t lengthNs = 3'000'000'000;
    Settings settings;
    settings.lostTimeoutSeconds = INFINITY;
    std::vector<Job> jobs;
    jobs.reserve(static_cast<size_t>(targets));
    for (int target = 0; target < targets; ++target)
        jobs.push_back({jobs.size(),
                        {{0, nthCopy(targetAt(0), target)}, 1, std::nullopt, false, settings},
                        video->info().frames() - 1});
    TrackingThread engine(video, options);
    engine.submit(jobs, Priority::Sweep);
    std::optional<std::int64_t> startNs;
    double frames = 0;
    while (!startNs || nowNs() - *startNs < lengthNs) {
        const EngineReport report = engine.takeReport(std::chrono::milliseconds(50));
        throwIfInterrupted();
        if (!report.failure.empty())
            throw Error(report.failure);
        tellAll(report.setbacks);
        if (!report.decoders.empty())
            facts["decoders"] = report.decoders;
        for (const JobUpdate& update : report.updates)
            frames += startNs ? static_cast<double>(update.estimates.size()) / targets : 0;
        if (!startNs && !report.updates.empty())
            startNs = nowNs();
    }
    facts[fmt::format("file_frames_per_s_{}_target{}", targets, targets == 1 ? "" : "s")] =
        std::lround(frames * 1e9 / static_cast<double>(nowNs() - *startNs));
}

} // namespace

void runBench(const BenchArguments& arguments)
{
    const EngineOptions options = engineOptionsOf(arguments.tracker);
    const DeviceChoice choice = openDevice(options.device, std::make_shared<CpuBudget>(options.threads));
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Error("no temporary folder for the test clip: " + folder.errorString().toStdString());
    const std::filesystem::path path = folder.filePath(QStringLiteral("clip.mp4")).toStdString();
    renderVideo(
        *film({1920, 1080, loopFrames, 30, {{targetAt}}}), path, [](cv::Mat& /*image*/, int /*frame*/) {},
        heedInterrupts);
    const auto clip = openInterruptibly(path);

    Facts facts{{"device", choice.device->name()}, {"clip", "generated, 1920x1080, " + clip->info().codec}};
    if (!choice.whyNotGpu.empty())
        facts["why_not_gpu"] = choice.whyNotGpu;
    measureSteps(*choice.device, *clip, facts);
    for (const int targets : {1, 16})
        measureFileToResult(looped(clip, 5000), options, targets, facts);
    printFacts(facts, arguments.json);
}

} // namespace goshawk::app
