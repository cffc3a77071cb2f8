#pragma once

#include "engine/annotation/project.h"

#include <chrono>

namespace goshawk {

struct Snapshot {
    std::filesystem::path path;
    std::chrono::system_clock::time_point time;
    std::string reason;
};

/// Earlier states of one project, each a project file of its own, so that they also outlive damage to the original.
class Snapshots {
public:
    Snapshots(const std::filesystem::path& root, std::string identity);

    /// The newest first.
    std::vector<Snapshot> list() const;
    /// Drops the oldest beyond a few of each reason, so that one kind cannot push the others out.
    void add(const Annotations& annotations, const std::string& reason) const;

private:
    std::string m_identity;
    std::filesystem::path m_folder;
};

} // namespace goshawk
