#include "engine/storage/snapshots.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/storage/project_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace goshawk {

namespace fs = std::filesystem;
using std::chrono::milliseconds;
using std::chrono::system_clock;

Snapshots::Snapshots(const fs::path& root, std::string identity)
    : m_identity(std::move(identity)), m_folder(root / m_identity)
{
}

std::vector<Snapshot> Snapshots::list() const
{
    std::vector<Snapshot> snapshots;
    std::error_code none;
    for (const fs::path& path : fs::directory_iterator(m_folder, none)) {
        const std::string name = path.stem();
        const size_t space = name.find(' ');
        if (const auto ms = parseNumber<std::int64_t>(name.substr(0, space)); ms && path.extension() == ".goshawk")
            snapshots.push_back({path, system_clock::time_point(milliseconds(*ms)), name.substr(space + 1)});
    }
    std::ranges::sort(snapshots, std::greater{}, &Snapshot::time);
    return snapshots;
}

void Snapshots::add(const Annotations& annotations, const std::string& reason) const
{
    makeFolder(m_folder);
    const auto ms = std::chrono::duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
    ProjectWriter(m_folder / fmt::format("{} {}.goshawk", ms, reason), annotations.video, m_identity)
        .save(annotations.project);
    constexpr int keptOfEachReason = 4;
    std::error_code ignored;
    for (int seen = 0; const Snapshot& snapshot : list())
        if (snapshot.reason == reason && ++seen > keptOfEachReason)
            fs::remove(snapshot.path, ignored);
}

} // namespace goshawk
