#pragma once

#include "engine/storage/autosaver.h"
#include "engine/storage/snapshots.h"
#include "ui/model/document.h"
#include "ui/model/throttle.h"

#include <QThreadPool>

namespace goshawk::ui {

/// Keeps the document on disk: in its project file or, until it has one, in the user's data folder.
class Storage : public QObject {
    Q_OBJECT

public:
    enum class State { NothingToSave, Saving, Saved, Failed };

    explicit Storage(Document& document);
    ~Storage() override;

    /// Says that the document was just read from this file. Throws an Error if the file cannot be written or is in
    /// use; edits then go to the data folder, as for work without a name.
    void attach(const std::filesystem::path& path, const std::string& identity, const VideoInfo& storedVideo);
    /// Throws an Error, and changes nothing, unless the work is safely in the new file.
    void saveAs(const std::filesystem::path& path);
    /// Waits until all is on disk; returns the failure or nothing.
    QString flush();
    /// Work that has no name is deleted when the document closes, unless it is edited before that.
    void discardOnClose() { m_discardsOnClose = true; }

    /// Empty until the user has chosen one.
    std::filesystem::path namedPath() const;
    bool hasUnnamedWork() const { return m_saver && namedPath().empty(); }
    State state() const;
    const QString& failure() const { return m_failure; }
    std::vector<Snapshot> snapshots() const;

    /// Work without a name that no window has open, the newest first.
    static std::vector<std::filesystem::path> unnamedWork();

Q_SIGNALS:
    void stateChanged();
    /// Once, when saving begins to fail.
    void failed(const QString& cause);

private:
    void close();
    void dropUnnamedWork();
    void saveNow();
    void use(std::unique_ptr<ProjectWriter> writer, const std::filesystem::path& path);
    void setFailure(const QString& cause);
    void takeSnapshot(const std::string& reason);

    Document& m_document;
    std::string m_identity;
    std::filesystem::path m_path;
    std::unique_ptr<Autosaver> m_saver;
    Throttle m_saving;
    bool m_wasEdited = false;
    bool m_isDirty = false;
    bool m_discardsOnClose = false;
    bool m_editedSinceSnapshot = false;
    QString m_failure;
    QTimer m_snapshotTimer;
    QThreadPool m_snapshotThread;
};

} // namespace goshawk::ui
