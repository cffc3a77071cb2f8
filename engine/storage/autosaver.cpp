#include "engine/storage/autosaver.h"

namespace goshawk {

Autosaver::Autosaver(std::unique_ptr<ProjectWriter> writer, std::function<void(const std::string&)> onSaved)
    : m_writer(std::move(writer)), m_onSaved(std::move(onSaved)), m_thread(&Autosaver::serve, this)
{
}

Autosaver::~Autosaver()
{
    flush();
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_changed.notify_all();
}

void Autosaver::save(Project project)
{
    auto latest = std::make_shared<const Project>(std::move(project));
    const std::scoped_lock lock(m_mutex);
    m_unsaved.swap(latest);
    ++m_requests;
    m_changed.notify_all();
}

std::string Autosaver::flush()
{
    std::unique_lock lock(m_mutex);
    if (!m_unsaved)
        return "";
    const std::uint64_t request = ++m_requests;
    m_changed.notify_all();
    m_changed.wait(lock, [&] { return m_requestsTried >= request || !m_unsaved; });
    return m_failure;
}

bool Autosaver::isUpToDate() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_unsaved;
}

void Autosaver::serve()
{
    constexpr std::chrono::seconds retryAfter{3};
    for (std::unique_lock lock(m_mutex); !m_closing;) {
        m_changed.wait_for(lock, retryAfter, [&] { return m_closing || (m_unsaved && m_requests > m_requestsTried); });
        if (m_closing || !m_unsaved)
            continue;
        const std::shared_ptr<const Project> project = m_unsaved;
        const std::uint64_t request = m_requests;
        lock.unlock();
        std::string failure;
        try {
            m_writer->save(*project);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        lock.lock();
        m_requestsTried = request;
        m_failure = failure;
        if (failure.empty() && m_unsaved == project)
            m_unsaved = nullptr;
        m_changed.notify_all();
        lock.unlock();
        m_onSaved(failure);
        lock.lock();
    }
}

} // namespace goshawk
