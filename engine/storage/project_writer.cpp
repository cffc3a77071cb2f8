#include "engine/core/checksum.h"
#include "engine/core/error.h"
#include "engine/storage/project_changes.h"
#include "engine/storage/project_file.h"
#include "engine/storage/schema.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <utility>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

/// With links resolved, so that all ways to one file share a lock.
fs::path resolved(const fs::path& path)
{
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : real;
}

fs::path hiddenBeside(const fs::path& path, const char* suffix)
{
    return path.parent_path() / ("." + path.filename().string() + suffix);
}

void syncToDisk(const fs::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // Some file systems cannot sync a folder, and say EINVAL.
    const bool failed = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL);
    const int cause = errno;
    close(descriptor);
    if (failed)
        throw Error(std::generic_category().message(cause));
}

} // namespace

std::string newProjectIdentity()
{
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

bool isProjectInUse(const fs::path& path)
{
    const int descriptor = open(hiddenBeside(resolved(path), ".lock").c_str(), O_RDONLY | O_CLOEXEC);
    const bool inUse = descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    close(descriptor);
    return inUse;
}

ProjectWriter::ProjectWriter(const fs::path& path, VideoInfo video, std::string identity)
    : m_path(resolved(path)), m_twinPath(hiddenBeside(m_path, ".twin")), m_lockPath(hiddenBeside(m_path, ".lock")),
      m_video(std::move(video)), m_identity(std::move(identity))
{
    std::error_code ignored;
    if (fs::exists(m_path, ignored) && (!fs::is_regular_file(m_path, ignored) || access(m_path.c_str(), W_OK) != 0))
        throw Error(path, "cannot be written: it is read-only, or not a plain file");
    inFile(path, [&] { lock(); });
}

ProjectWriter::~ProjectWriter()
{
    unlink(m_twinPath.c_str());
    unlink(m_lockPath.c_str());
    close(m_lock);
}

void ProjectWriter::lock()
{
    // The system drops the lock when its holder dies. One who ends well also removes the file, maybe under our hands.
    for (struct stat status = {}; status.st_nlink == 0; fstat(m_lock, &status)) {
        close(m_lock);
        m_lock = open(m_lockPath.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (m_lock < 0)
            throw Error("cannot be written: " + std::generic_category().message(errno));
        if (flock(m_lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(m_lock);
            throw Error("is open in another Goshawk window or command");
        }
    }
}

void ProjectWriter::writeTwin(const Project& project)
{
    std::error_code error;
    std::optional<Project> before = std::exchange(m_inTwin, std::nullopt);
    if (!before || !fs::exists(m_twinPath, error)) {
        fs::remove(m_twinPath, error);
        before = m_inFile && fs::copy_file(m_path, m_twinPath, error) ? m_inFile : std::nullopt;
        if (!before)
            fs::remove(m_twinPath, error);
    }
    {
        const Database database(m_twinPath, Database::Access::Write);
        // A twin that was cut short is thrown away, so it needs no journal.
        database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN EXCLUSIVE");
        if (!before) {
            database.execute(fmt::format("PRAGMA application_id = {}; {}", schema::applicationId, schema::tables));
            const Blob times = std::as_bytes(std::span(m_video.timesSeconds));
            Statement(database, "INSERT INTO frame_times VALUES(?, ?)").run(times, checksum(times));
        }
        database.execute(fmt::format("PRAGMA user_version = {}; {}", schema::version, schema::laterTables));
        const std::string videoPath =
            m_video.path.empty() ? "" : resolved(m_video.path).lexically_relative(m_path.parent_path()).string();
        database.execute("DELETE FROM project");
        Statement(database, "INSERT INTO project VALUES(?, ?, ?, ?, ?, ?)")
            .run(m_identity, toLines(project.settings), std::as_bytes(std::span(videoPath)), m_video.fingerprint,
                 m_video.geometry.width, m_video.geometry.height);
        writeChanges(database, before ? *before : Project{}, project, m_video);
        database.execute("COMMIT");
    }
    if (const fs::file_status status = fs::status(m_path, error); fs::exists(status))
        fs::permissions(m_twinPath, status.permissions(), error);
    syncToDisk(m_twinPath);
}

void ProjectWriter::save(const Project& project)
{
    try {
        writeTwin(project);
        // After an exchange the old file is the next twin, which spares a copy. Not every file system can do it.
        if (m_inFile && renameat2(AT_FDCWD, m_twinPath.c_str(), AT_FDCWD, m_path.c_str(), RENAME_EXCHANGE) == 0)
            m_inTwin = std::move(m_inFile);
        else if (std::rename(m_twinPath.c_str(), m_path.c_str()) != 0)
            throw Error(std::generic_category().message(errno));
        m_inFile = project;
        syncToDisk(m_path.parent_path());
    } catch (const Error& error) {
        m_inTwin.reset();
        unlink(m_twinPath.c_str());
        throw Error(m_path, std::string("cannot be saved: ") + error.what());
    }
}

} // namespace goshawk
