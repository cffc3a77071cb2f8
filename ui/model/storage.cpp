#include "ui/model/storage.h"

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "ui/model/convert.h"

#include <QDir>
#include <QStandardPaths>

namespace goshawk::ui {
namespace {

namespace fs = std::filesystem;

fs::path dataFolder(const char* purpose)
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "goshawk" / purpose;
}

} // namespace

Storage::Storage(Document& document)
    : m_document(document), m_identity(newProjectIdentity()), m_saving(200, [this] { saveNow(); })
{
    m_snapshotThread.setMaxThreadCount(1);
    connect(&document, &Document::aboutToClose, this, &Storage::close);
    connect(&document, &Document::edited, this, [this] {
        m_wasEdited = m_editedSinceSnapshot = true;
        m_discardsOnClose = false;
    });
    connect(&document, &Document::changed, this, [this] {
        // Looking at a video, or at the demo, leaves nothing behind.
        m_isDirty = m_wasEdited || m_saver;
        m_saving.request();
        Q_EMIT stateChanged();
    });
    connect(&document, &Document::aboutToChangeInBulk, this,
            [this] { takeSnapshot(QT_TR_NOOP("before a large change")); });
    connect(&m_snapshotTimer, &QTimer::timeout, this, [this] {
        if (m_editedSinceSnapshot)
            takeSnapshot(QT_TR_NOOP("while working"));
    });
    m_snapshotTimer.start(std::chrono::minutes(10));
}

Storage::~Storage()
{
    disconnect(); // the window is half gone, and must hear no more
    close();
}

void Storage::close()
{
    flush();
    if (m_discardsOnClose || m_document.project().tracks.empty())
        dropUnnamedWork();
    m_saver = nullptr;
    m_path.clear();
    m_identity = newProjectIdentity();
    m_wasEdited = m_isDirty = m_editedSinceSnapshot = m_discardsOnClose = false;
    m_failure.clear();
}

void Storage::use(std::unique_ptr<ProjectWriter> writer, const fs::path& path)
{
    m_saver = std::make_unique<Autosaver>(std::move(writer), [this, path](const std::string& failure) {
        QMetaObject::invokeMethod(
            this,
            [=, this] {
                if (path == m_path)
                    setFailure(toText(failure));
            },
            Qt::QueuedConnection);
    });
    m_path = path;
    setFailure({});
}

void Storage::attach(const fs::path& path, const std::string& identity, const VideoInfo& storedVideo)
{
    auto writer = std::make_unique<ProjectWriter>(path, m_document.info(), identity);
    if (isSameFootage(storedVideo, m_document.info()))
        writer->adopt(m_document.project());
    m_identity = identity;
    use(std::move(writer), fs::absolute(path));
    takeSnapshot(QT_TR_NOOP("at opening"));
    std::error_code ignored;
    m_isDirty = !storedVideo.path.empty() && !fs::equivalent(storedVideo.path, m_document.info().path, ignored);
    m_saving.request(); // a video that had to be looked for is remembered
}

void Storage::saveAs(const fs::path& path)
{
    std::error_code ignored;
    if (m_saver && fs::equivalent(path, m_path, ignored)) {
        if (const QString cause = flush(); !cause.isEmpty())
            throw Error(cause.toStdString());
        return;
    }
    requireDifferentFiles(path, m_document.info().path);
    auto writer = std::make_unique<ProjectWriter>(path, m_document.info(), m_identity);
    writer->save(m_document.project());
    dropUnnamedWork();
    use(std::move(writer), fs::absolute(path));
}

void Storage::dropUnnamedWork()
{
    m_wasEdited = m_isDirty = false;
    if (!hasUnnamedWork())
        return;
    m_saver = nullptr;
    std::error_code ignored;
    fs::remove(std::exchange(m_path, {}), ignored);
}

void Storage::saveNow()
{
    if (!m_isDirty)
        return;
    try {
        if (!m_saver) {
            const fs::path path = dataFolder("unnamed") / (m_identity + ".goshawk");
            makeFolder(path.parent_path());
            use(std::make_unique<ProjectWriter>(path, m_document.info(), m_identity), path);
        }
        m_saver->save(m_document.project());
        m_isDirty = false;
    } catch (const Error& error) {
        setFailure(toText(error.what()));
    }
}

QString Storage::flush()
{
    saveNow();
    if (m_saver)
        m_failure = toText(m_saver->flush());
    return m_isDirty || m_saver ? m_failure : QString();
}

void Storage::setFailure(const QString& cause)
{
    const bool begins = m_failure.isEmpty() && !cause.isEmpty();
    m_failure = cause;
    Q_EMIT stateChanged();
    if (begins)
        Q_EMIT failed(cause);
}

fs::path Storage::namedPath() const
{
    return m_path.parent_path() == dataFolder("unnamed") ? fs::path() : m_path;
}

Storage::State Storage::state() const
{
    if (!m_failure.isEmpty())
        return State::Failed;
    if (m_isDirty || (m_saver && !m_saver->isUpToDate()))
        return State::Saving;
    return m_saver ? State::Saved : State::NothingToSave;
}

std::vector<Snapshot> Storage::snapshots() const
{
    return Snapshots(dataFolder("snapshots"), m_identity).list();
}

void Storage::takeSnapshot(const std::string& reason)
{
    m_editedSinceSnapshot = false;
    if (m_document.project().tracks.empty())
        return;
    m_snapshotThread.start([this, reason, snapshots = Snapshots(dataFolder("snapshots"), m_identity),
                            annotations = Annotations{m_document.project(), m_document.info()}] {
        try {
            snapshots.add(annotations, reason);
        } catch (const std::exception& error) {
            Q_EMIT m_document.message(tr("No snapshot was taken: %1").arg(toText(error.what())));
        }
    });
}

std::vector<fs::path> Storage::unnamedWork()
{
    std::vector<fs::path> paths;
    const QDir folder(pathText(dataFolder("unnamed")));
    for (const QFileInfo& file : folder.entryInfoList({QStringLiteral("*.goshawk")}, QDir::Files, QDir::Time))
        if (const fs::path path = toPath(file.filePath()); !isProjectInUse(path))
            paths.push_back(path);
    return paths;
}

} // namespace goshawk::ui
