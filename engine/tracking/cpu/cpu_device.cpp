#include "engine/tracking/cpu/cpu_device.h"

#include "engine/core/vectorised.h"
#include "engine/tracking/cpu/host_memory.h"
#include "engine/tracking/cpu/serial_team.h"
#include "engine/tracking/stages/pyramid.h"

#include <fmt/format.h>
#include <unistd.h>

namespace goshawk {
namespace {

class CpuFrameStorage final : public FrameStorage {
public:
    explicit CpuFrameStorage(size_t sizeBytes) : m_memory(sizeBytes) {}

    void write(const FrameView& view, const std::function<void(std::uint8_t*)>& fill) override
    {
        fill(view.bytes);
        PyramidBand::forEachPass(view, [](const PyramidBand& bands) {
            runVectorised([=] {
                const SerialTeam team(nullptr);
                for (int band = 0; band < bands.count(); ++band)
                    bands.halve(team, band);
            });
        });
    }

    std::uint8_t* deviceBytes() const override { return m_memory.data<std::uint8_t>(); }

private:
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

    std::unique_ptr<FrameStorage> makeFrameStorage(size_t sizeBytes) override
    {
        return std::make_unique<CpuFrameStorage>(sizeBytes);
    }

    std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs, Transforms transforms) override
    {
        return makeCpuBackend(*m_budget, settings, runs, transforms);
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
