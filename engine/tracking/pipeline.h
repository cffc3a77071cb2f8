#pragma once

#include "engine/tracking/stages/basis.h"
#include "engine/tracking/stages/choose.h"
#include "engine/tracking/stages/features.h"
#include "engine/tracking/stages/histogram.h"
#include "engine/tracking/stages/judge.h"
#include "engine/tracking/stages/look.h"
#include "engine/tracking/stages/masked_filter.h"
#include "engine/tracking/stages/probes.h"
#include "engine/tracking/stages/stillness.h"

namespace goshawk {

/// The order of the stages, for every back end. An Executor runs each call for all its lanes:
///   run(group, stage)                          every share of the stage, each by a Team (see cpu/serial_team.h)
///   forward(group, planes, spectra, count)     unnormalised 2-D transforms of `count` planes a lane
///   inverse(group, spectra, planes, count)     the way back, also unnormalised; it spoils `spectra`
/// Group and stage together name a row in the timings.
template <class Executor>
class Pipeline {
public:
    Pipeline(Executor& executor, const Context& context) : m_executor(executor), m_context(context) {}

    void run(Program program)
    {
        switch (program) {
        case Program::Start:
            m_executor.run("start", LabelStage{});
            [[fallthrough]];
        case Program::AddLook:
            m_context.isMasked() ? learnMaskedLook(program == Program::Start) : trainKernelised();
            break;
        case Program::Sweep:
            respondMasked("sweep", windows(Purpose::Tiles, sweepWindows));
            m_executor.run("sweep", DecisionStage<Shortlist>{});
            break;
        case Program::Verify:
            respondMasked("verify", windows(Purpose::AtCandidate, 1));
            m_executor.run("verify", LookStage{});
            m_executor.run("verify", DecisionStage<Recognise>{});
            break;
        case Program::Track:
            m_context.isMasked() ? trackMasked() : trackKernelised();
            break;
        }
    }

private:
    Pass windows(Purpose purpose, int count) const
    {
        Pass pass = m_context.windows;
        pass.purpose = purpose;
        pass.windows = count;
        return pass;
    }

    void describe(const char* group, const Pass& pass)
    {
        m_executor.run(group, SampleStage{pass});
        m_executor.run(group, HistogramStage{pass});
        m_executor.run(group, FeaturesStage{pass});
    }

    void transform(const char* group, const Pass& pass)
    {
        m_executor.forward(group, pass.features, m_context.spectra, pass.windows * pass.featurePlanes);
    }

    void findPeaks(const char* group, int count)
    {
        m_executor.inverse(group, m_context.products, m_context.responses, count);
        m_executor.run(group, PeakStage{count});
    }

    /// Leaves the kernel's spectrum in `products`.
    void applyKernel(const char* group, int count, bool ofTemplate)
    {
        m_executor.run(group, CorrelateStage{count, ofTemplate});
        if (m_context.settings.kernel == KernelKind::Linear)
            return;
        m_executor.inverse(group, m_context.products, m_context.kernelPlanes, count);
        m_executor.run(group, GaussianStage{count});
        m_executor.forward(group, m_context.kernelPlanes, m_context.products, count);
    }

    void trackKernelised()
    {
        const Pass pass = windows(Purpose::Hypotheses, m_context.hypotheses);
        describe("search", pass);
        transform("search", pass);
        applyKernel("kernel", pass.windows, false);
        m_executor.run("response", RespondStage{});
        findPeaks("response", pass.windows);
        m_executor.run("response", ChooseStage{});
        trainKernelised();
    }

    void trainKernelised()
    {
        const Pass pass = windows(Purpose::AtPose, 1);
        describe("train", pass);
        transform("train", pass);
        m_executor.run("model", TemplateStage{});
        applyKernel("model", 1, true);
        m_executor.run("model", DualWeightsStage{});
    }

    void respondMasked(const char* group, const Pass& pass)
    {
        describe(group, pass);
        transform(group, pass);
        m_executor.run(group, MaskedResponseStage{pass.windows});
        findPeaks(group, pass.windows);
    }

    void describeProbes()
    {
        describe("shape", m_context.probes);
        m_executor.run("shape", ProbeTransformStage{});
    }

    void trainMasked()
    {
        m_executor.run("shape", ProbeTemplateStage{});
        m_executor.run("draft", SolveStage{true});
        m_executor.inverse("draft", m_context.maskedFilters, m_context.kernelPlanes, m_context.channels);
        m_executor.run("draft", MaskStage{});
        m_executor.forward("draft", m_context.kernelPlanes, m_context.maskedFilters, m_context.channels);
        m_executor.run("model", SolveStage{false});
    }

    void trackMasked()
    {
        respondMasked("search", windows(Purpose::AtPose, 1));
        m_executor.run("search", LookStage{2});
        m_executor.run("search", StillnessStage{});
        m_executor.run("search", DecisionStage<Judge>{});
        describeProbes();
        m_executor.run("shape", ReshapeStage{});
        m_executor.run("model", ColourModelStage{});
        trainMasked();
    }

    void learnMaskedLook(bool isFirst)
    {
        const Pass pass = windows(Purpose::AtPose, 1);
        m_executor.run("start", SampleStage{pass});
        m_executor.run("start", LookStage{});
        m_executor.run("model", ColourModelStage{});
        m_executor.run("start", HistogramStage{pass});
        if (isFirst) {
            m_executor.run("start", StillnessStage{});
            Pass unprojected = pass;
            unprojected.featureSet = FeatureSet::Unprojected;
            unprojected.featurePlanes = maskedChannels;
            m_executor.run("projection", FeaturesStage{unprojected});
            m_executor.run("projection", CovarianceStage{});
            m_executor.run("projection", BasisStage{});
        }
        m_executor.run("start", FeaturesStage{pass});
        transform("start", pass);
        describeProbes();
        trainMasked();
        if (isFirst) {
            m_executor.run("start", MaskedResponseStage{1});
            findPeaks("start", 1);
            m_executor.run("start", DecisionStage<Calibrate>{});
        }
    }

    Executor& m_executor;
    const Context& m_context;
};

} // namespace goshawk
