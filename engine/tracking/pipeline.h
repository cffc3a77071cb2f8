#pragma once

#include "engine/timing/timing_record.h"
#include "engine/tracking/stages/basis.h"
#include "engine/tracking/stages/choose.h"
#include "engine/tracking/stages/features.h"
#include "engine/tracking/stages/histogram.h"
#include "engine/tracking/stages/judge.h"
#include "engine/tracking/stages/kernel_filter.h"
#include "engine/tracking/stages/look.h"
#include "engine/tracking/stages/masked_filter.h"
#include "engine/tracking/stages/probes.h"
#include "engine/tracking/stages/sample.h"
#include "engine/tracking/stages/search.h"
#include "engine/tracking/stages/stillness.h"

namespace goshawk {

/// The side of the presets' probes, in cells.
constexpr int usualProbeSide = 8;

/// A stage over a pass, compiled for one size of grid.
template <int Side, class Stage>
struct Sized : Stage {
    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        Stage stage = *this;
        if constexpr (Side != anySide)
            stage.pass.grid.side = Side;
        if constexpr (Side == usualProbeSide)
            stage.pass.becomeProbes();
        stage(team, context, place);
    }
};

/// The order of the stages, for every back end. An Executor runs each call for all its lanes:
///   run(name, stages…)                 every share of the stages, each by a Team (see cpu/serial_team.h). Several
///                                      must have the same shares, and each may read only its own share of the last.
///   transform(group, direction, set)   unnormalised 2-D transforms by its library; the inverse spoils the spectra
///   sideBySide(branches…)              calls that do not depend on each other; only the first may transform
///   partitionFor(windows)              how finely to cut a stage that has this many windows a lane
template <class Executor, int Side>
class Pipeline {
public:
    Pipeline(Executor& executor, const Context& context) : m_executor(executor), m_context(context) {}

    void run(Program program)
    {
        switch (program) {
        case Program::Start:
            run("start", LabelStage{});
            [[fallthrough]];
        case Program::AddLook:
            m_context.isMasked() ? learnMaskedLook(program == Program::Start) : trainKernelised();
            break;
        case Program::Sweep:
            respondMasked("sweep", windows(Purpose::Tiles, sweepWindows));
            run("sweep", DecisionStage<Shortlist>{});
            break;
        case Program::Verify:
            respondMasked("verify", windows(Purpose::AtCandidate, 1));
            m_executor.run({"verify", "recognise"}, LookStage{}, DecisionStage<Recognise>{});
            break;
        case Program::Track:
            m_context.isMasked() ? trackMasked() : trackKernelised();
            break;
        }
    }

private:
    using Forward = TransformStage<Side, Direction::Forward>;
    using Inverse = TransformStage<Side, Direction::Inverse>;

    template <class Stage>
    void run(const char* group, const Stage& stage)
    {
        m_executor.run({group, Stage::name}, stage);
    }

    template <Direction Way>
    void run(const char* group, const TransformStage<anySide, Way>& stage)
    {
        m_executor.transform(group, Way, stage.set);
    }

    /// One kernel, unless a library has to do the transforms among them.
    template <class... Stages>
    void fuse(StageName name, const Stages&... stages)
    {
        if constexpr (Side == anySide)
            (run(name.group, stages), ...);
        else
            m_executor.run(name, stages...);
    }

    Pass windows(Purpose purpose, int count) const
    {
        Pass pass = m_context.windows;
        pass.purpose = purpose;
        pass.windows = count;
        pass.partition = m_executor.partitionFor(count);
        return pass;
    }

    void describe(const char* group, const Pass& pass)
    {
        run(group, Sized<Side, SampleStage>{pass});
        run(group, Sized<Side, HistogramStage>{pass});
        run(group, Sized<Side, FeaturesStage>{pass});
    }

    void transformFeatures(const char* group, const Pass& pass)
    {
        run(group, Forward{{pass.features, m_context.spectra, pass.windows, pass.featurePlanes}});
    }

    PlaneSet responses(int count) const { return {m_context.responses, m_context.products, count}; }

    void findPeaks(const char* group, int count) { fuse({group, "peak"}, Inverse{responses(count)}, PeakStage{count}); }

    /// Hands the spectrum of the kernel between the windows and the template, in `products`, to the stages `after`.
    template <class... Stages>
    void applyKernel(const char* group, Purpose purpose, StageName name, const Stages&... after)
    {
        const bool trains = purpose == Purpose::AtPose;
        const Comparison comparison{trains ? 1 : m_context.hypotheses, trains};
        const Pass pass = windows(purpose, comparison.windows);
        describe(group, pass);
        if constexpr (Side == anySide)
            transformFeatures(group, pass);
        run(group, CorrelateStage<Side>{comparison});
        if (m_context.shape.kernel == KernelKind::Linear) {
            run(name.group, TotalStage{comparison});
            (run(name.group, after), ...);
            return;
        }
        const PlaneSet kernels{m_context.kernelPlanes, m_context.products, pass.windows};
        fuse(name, TotalStage{comparison}, Inverse{kernels}, GaussianStage{comparison}, Forward{kernels}, after...);
    }

    void trackKernelised()
    {
        applyKernel("search", Purpose::Hypotheses, {"response", "peak"}, RespondStage{},
                    Inverse{responses(m_context.hypotheses)}, PeakStage{m_context.hypotheses});
        run("response", ChooseStage{});
        trainKernelised();
    }

    void trainKernelised() { applyKernel("train", Purpose::AtPose, {"model", "solve"}, DualWeightsStage{}); }

    void respondMasked(const char* group, const Pass& pass)
    {
        describe(group, pass);
        transformFeatures(group, pass);
        run(group, MaskedResponseStage{pass.windows, pass.partition.frequencies});
        findPeaks(group, pass.windows);
    }

    template <int ProbeSide>
    void describeProbesOfSide()
    {
        const Pass& pass = m_context.probes;
        m_executor.run({"shape", "features"}, Sized<ProbeSide, SampleStage>{pass},
                       Sized<ProbeSide, HistogramStage>{pass}, Sized<ProbeSide, FeaturesStage>{pass});
    }

    void describeProbes()
    {
        m_context.probes.grid.side == usualProbeSide ? describeProbesOfSide<usualProbeSide>()
                                                     : describeProbesOfSide<anySide>();
        run("shape", ProbeTransformStage{});
    }

    void trainMasked()
    {
        const int frequencies = m_executor.partitionFor(1).frequencies;
        const PlaneSet drafts{m_context.kernelPlanes, m_context.maskedFilters, 1, m_context.channels, true};
        run("draft", SolveStage{true, frequencies});
        fuse({"draft", "mask"}, Inverse{drafts}, MaskStage{}, Forward{drafts});
        run("model", SolveStage{false, frequencies});
    }

    void trackMasked()
    {
        respondMasked("search", windows(Purpose::AtPose, 1));
        run("search", LookStage{2});
        m_executor.run({"search", "judge"}, StillnessStage{}, DecisionStage<Judge>{});
        m_executor.sideBySide([&] { trainMasked(); },
                              [&] {
                                  describeProbes();
                                  run("shape", ReshapeStage{});
                                  run("shape", ProbeTemplateStage{});
                              },
                              [&] { run("model", ColourModelStage{}); });
    }

    void learnMaskedLook(bool isFirst)
    {
        const Pass pass = windows(Purpose::AtPose, 1);
        run("start", Sized<Side, SampleStage>{pass});
        run("start", LookStage{});
        run("model", ColourModelStage{});
        run("start", Sized<Side, HistogramStage>{pass});
        if (isFirst) {
            run("start", StillnessStage{});
            Pass unprojected = pass;
            unprojected.featureSet = FeatureSet::Unprojected;
            unprojected.featurePlanes = maskedChannels;
            run("projection", Sized<Side, FeaturesStage>{unprojected});
            run("projection", CovarianceStage{});
            run("projection", BasisStage{});
        }
        run("start", Sized<Side, FeaturesStage>{pass});
        transformFeatures("start", pass);
        describeProbes();
        run("shape", ProbeTemplateStage{});
        trainMasked();
        if (isFirst) {
            run("start", MaskedResponseStage{1, pass.partition.frequencies});
            findPeaks("start", 1);
            run("start", DecisionStage<Calibrate>{});
        }
    }

    Executor& m_executor;
    const Context& m_context;
};

template <class Executor>
void runProgram(Executor& executor, const Context& context, Program program)
{
    switch (context.fusedSide) {
    case fusedSides[0]:
        return Pipeline<Executor, fusedSides[0]>(executor, context).run(program);
    case fusedSides[1]:
        return Pipeline<Executor, fusedSides[1]>(executor, context).run(program);
    default:
        return Pipeline<Executor, anySide>(executor, context).run(program);
    }
}

} // namespace goshawk
