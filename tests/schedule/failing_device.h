#pragma once

#include "engine/tracking/devices.h"

namespace goshawk::test {

/// The CPU, except that every `period`-th call to a back end fails, until that has happened `failures` times.
class FailingDevice final : public Device {
public:
    FailingDevice(const std::shared_ptr<CpuBudget>& budget, const DeviceFailure& failure, int period, int failures)
        : m_cpu(openDevice("cpu", budget).device), m_fail([failure] { throw DeviceFailure(failure); }),
          m_period(period), m_failuresLeft(failures)
    {
    }

    bool isGpu() const override { return false; }
    std::string name() const override { return "failing device"; }
    size_t freeBytes() const override { return m_cpu->freeBytes(); }
    Appetite appetite() const override { return {8, 32}; }
    std::unique_ptr<FrameStorage> makeFrameStorage(size_t sizeBytes) override
    {
        return m_cpu->makeFrameStorage(sizeBytes);
    }

    std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs, Transforms transforms) override
    {
        return std::make_unique<FailingBackend>(*this, m_cpu->makeBackend(settings, runs, transforms));
    }

private:
    class FailingBackend final : public Backend {
    public:
        FailingBackend(FailingDevice& device, std::unique_ptr<Backend> sound)
            : m_device(device), m_sound(std::move(sound))
        {
        }

        void execute(std::span<const Task> tasks, std::span<Outcome> outcomes) override
        {
            if (++m_device.m_calls % m_device.m_period == 0 && m_device.m_failuresLeft-- > 0)
                m_device.m_fail();
            m_sound->execute(tasks, outcomes);
        }
        const Context& context() const override { return m_sound->context(); }
        void download(void* host, const void* device, size_t bytes) const override
        {
            m_sound->download(host, device, bytes);
        }
        void upload(void* device, const void* host, size_t bytes) override { m_sound->upload(device, host, bytes); }

    private:
        FailingDevice& m_device;
        std::unique_ptr<Backend> m_sound;
    };

    std::shared_ptr<Device> m_cpu;
    std::function<void()> m_fail;
    int m_period;
    int m_failuresLeft;
    int m_calls = 0;
};

} // namespace goshawk::test
