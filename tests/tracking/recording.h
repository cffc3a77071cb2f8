#pragma once

#include "engine/tracking/devices.h"
#include "engine/tracking/tracker.h"
#include "tests/support/support.h"
#include "tests/tracking/twins.h"

#include <opencv2/imgproc.hpp>

#include <deque>
#include <map>

namespace goshawk::test {

/// One run that starts on one frame and steps to the next, with the buffers after each stage and after each group.
class Recording {
public:
    using Plane = twin::Plane;
    using Planes = twin::Planes;

    struct Buffers {
        Planes pixels, cellColours, features, probeFeatures, responses, kernels, filter;
        std::vector<float> basis, colours;
        std::vector<Peak> peaks;
        Lane lane{};
    };

    Recording(const Settings& settings, const Box& box) : m_tracker(*m_device, settings, 1)
    {
        Scene scene = driftingScene(2, box, {3.25, -1.5});
        scene.width = 321;
        scene.height = 239;
        const auto video = film(scene);
        for (int number = 0; number < 2; ++number) {
            cv::Mat image = video->makeReader(1)->read(number).toBgr();
            cv::Mat noise(image.size(), image.type());
            cv::RNG(number + 1).fill(noise, cv::RNG::UNIFORM, 0, 12);
            frames.emplace_back(*m_device, Picture(cv::Mat(image + noise)), number);
        }
        m_tracker.backend().observer = [this](StageName name) {
            auto& byName = m_isStarted ? stepped : started;
            byName[name.text()] = byName[name.group] = capture();
        };
        m_tracker.start(std::array{Seed{0, {&frames[0], box}, true}});
        m_isStarted = true;
        estimate = m_tracker.step(std::array{RunFrame{0, &frames[1]}}).front();
    }

    const Context& context() { return m_tracker.backend().context(); }

    template <class Element>
    std::vector<Element> fetch(const Element* device, int count)
    {
        std::vector<Element> host(device ? static_cast<size_t>(count) : 0);
        if (!host.empty())
            m_tracker.backend().download(host.data(), device, host.size() * sizeof(Element));
        return host;
    }

    /// Luma, U and V.
    Planes level(int frame, int index)
    {
        const FrameView& view = frames[static_cast<size_t>(frame)].view();
        const FrameLevel at = view.level(index);
        std::vector<std::uint8_t> bytes = fetch(view.bytes, static_cast<int>(at.endBytes()));
        const auto pitch = static_cast<size_t>(at.pitchBytes());
        std::vector<cv::Mat> planes;
        cv::split(cv::Mat(at.chromaHeight(), at.chromaWidth(), CV_8UC2, &bytes[at.chromaOffsetBytes()], pitch), planes);
        return {Plane(cv::Mat(at.height, at.width, CV_8U, &bytes[at.offsetBytes], pitch)), Plane(planes[0]),
                Plane(planes[1])};
    }

private:
    Planes planes(const float* device, int count, int side)
    {
        const std::vector<float> values = fetch(device, count * side * side);
        Planes all;
        for (int plane = 0; plane < count && !values.empty(); ++plane)
            all.emplace_back(cv::Mat(values).reshape(1, count * side).rowRange(plane * side, (plane + 1) * side));
        return all;
    }

    /// Brought back from half spectra.
    Planes spatial(const Complex* device, int count)
    {
        const Grid grid = context().grid;
        const std::vector<Complex> halves = fetch(device, count * grid.frequencies());
        Planes all;
        for (int plane = 0; plane < count; ++plane) {
            twin::Spectrum full(grid.side, grid.side);
            for (int f = 0; f < grid.frequencies(); ++f) {
                const Complex value = itemOf(halves.data(), plane, grid.frequencies())[f];
                const int v = f / grid.spectrumColumns();
                const int u = f % grid.spectrumColumns();
                full((grid.side - v) % grid.side, (grid.side - u) % grid.side) = {value.re, -value.im};
                full(v, u) = {value.re, value.im};
            }
            all.push_back(twin::inverse(full));
        }
        return all;
    }

    Buffers capture()
    {
        const Context& c = context();
        const int side = c.grid.side;
        Buffers buffers;
        buffers.pixels = planes(c.windows.pixels, c.hypotheses * c.windows.pixelPlanes, c.grid.sidePx());
        buffers.cellColours = planes(c.windows.cellColours, 3 * c.hypotheses, side);
        buffers.features =
            planes(c.windows.features, std::max(c.hypotheses * c.windows.featurePlanes, maskedChannels), side);
        buffers.responses = planes(c.responses, c.hypotheses, side);
        buffers.kernels = planes(c.kernelPlanes, c.hypotheses, side);
        buffers.filter = spatial(c.model(0, c.layout.filter), c.channels);
        buffers.peaks = fetch(c.peaks, c.hypotheses);
        buffers.lane = fetch(c.lanes, 1).front();
        if (c.isMasked()) {
            buffers.probeFeatures = planes(c.probes.features, c.probes.windows * hogChannels, c.probes.grid.side);
            buffers.basis = fetch(c.model(0, c.layout.basis), maskedChannels * mostChannels);
            buffers.colours = fetch(c.model(0, c.layout.colours), 3 * histogramBins);
        }
        return buffers;
    }

    std::shared_ptr<Device> m_device = openDevice(deviceUnderTest()).device;
    Tracker m_tracker;
    bool m_isStarted = false;

public:
    std::deque<Frame> frames;
    std::map<std::string, Buffers> started;
    std::map<std::string, Buffers> stepped;
    Estimate estimate;
};

} // namespace goshawk::test
