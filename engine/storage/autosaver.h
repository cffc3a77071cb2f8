#pragma once

#include "engine/storage/project_file.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace goshawk {

/// Saves the latest state of a project on a thread of its own, and tries again after a failure.
class Autosaver {
public:
    /// `onSaved` is called on that thread after each try, with the failure or with nothing.
    Autosaver(std::unique_ptr<ProjectWriter> writer, std::function<void(const std::string& failure)> onSaved);
    /// Waits for a last try.
    ~Autosaver();
    Autosaver(const Autosaver&) = delete;
    Autosaver& operator=(const Autosaver&) = delete;

    void save(Project project);
    /// Waits for a try at all that was handed in, and returns its failure or nothing.
    std::string flush();
    bool isUpToDate() const;

private:
    void serve();

    std::unique_ptr<ProjectWriter> m_writer;
    std::function<void(const std::string&)> m_onSaved;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::shared_ptr<const Project> m_unsaved;
    std::uint64_t m_requests = 0;
    std::uint64_t m_requestsTried = 0;
    std::string m_failure;
    bool m_closing = false;
    std::jthread m_thread;
};

} // namespace goshawk
