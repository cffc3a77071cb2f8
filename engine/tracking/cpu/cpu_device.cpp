#include "engine/tracking/cpu/cpu_device.h"

#include "engine/tracking/cpu/host_memory.h"
#include "engine/tracking/cpu/serial_team.h"
#include "engine/tracking/cpu/vectorised.h"
#include "engine/tracking/stages/pyramid.h"

#include <fmt/format.h>
#include <unistd.h>

namespace goshawk {
namespace {

class CpuFrameStorage final : public FrameStorage {
public:
    explicit CpuFrameStorage(const FrameView& shape) : m_firstLevel(shape.level(0)), m_memory(shape.sizeBytes()) {}

    void write(const std::function<void(std::uint8_t*)>& fill) override
    {
        fill(deviceBytes());
        runVectorised([bytes = deviceBytes(), first = m_firstLevel] {
            const SerialTeam team(nullptr);
            FrameLevel source = first;
            for (int level = 1; level < FrameView::levels; ++level, source = source.halved())
                for (int row = 0; row < source.halved().height; ++row)
                    halveLevelRow(team, bytes, source, row);
        });
    }

    std::uint8_t* deviceBytes() const override { return m_memory.data<std::uint8_t>(); }

private:
    FrameLevel m_firstLevel;
    HostMemory m_memory;
};

class CpuDevice final : public Device {
public:
    explicit CpuDevice(std::shared_ptr<CpuBudget> budget) : m_budget(std::move(budget)) {}

    bool isGpu() const override { return false; }

    std::string name() const override
    {
        constexpr std::array vectors{"", ", AVX2", ", AVX-512"};
        return fmt::format("CPU ({} thread{}{})", m_budget->threads(), m_budget->threads() == 1 ? "" : "s",
                           vectors[static_cast<size_t>(bestInstructionSet())]);
    }

    size_t freeBytes() const override
    {
        // Pages that hold cached files count as used, so the system's own figure says little; assume half.
        return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE)) / 2;
    }

    Appetite appetite() const override { return {4 * m_budget->threads(), 16 * m_budget->threads()}; }

    std::unique_ptr<FrameStorage> makeFrameStorage(const FrameView& shape) override
    {
        return std::make_unique<CpuFrameStorage>(shape);
    }

    std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs) override
    {
        return makeCpuBackend(*m_budget, settings, runs);
    }

private:
    std::shared_ptr<CpuBudget> m_budget;
};

} // namespace

std::shared_ptr<Device> makeCpuDevice(std::shared_ptr<CpuBudget> budget)
{
    return std::make_shared<CpuDevice>(std::move(budget));
}

} // namespace goshawk
