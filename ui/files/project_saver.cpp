#include "ui/files/project_saver.h"

#include "ui/dialogs/dialogs.h"
#include "ui/model/history.h"
#include "ui/model/track_commands.h"

namespace goshawk::ui {

ProjectSaver::ProjectSaver(QWidget& window, Workbench& workbench, const FileChooser& chooser)
    : m_window(window), m_workbench(workbench), m_chooser(chooser)
{
    connect(&workbench.storage, &Storage::failed, this, &ProjectSaver::reportSaveFailure, Qt::QueuedConnection);
}

bool ProjectSaver::save()
{
    return (!m_workbench.storage.namedPath().empty() && m_workbench.storage.flush().isEmpty()) || saveAs();
}

bool ProjectSaver::saveAs()
{
    const std::filesystem::path path = m_chooser.askWhereBeside(tr("Save the Project As"), QStringLiteral(".goshawk"),
                                                                {tr("Goshawk projects (*.goshawk)")});
    return !path.empty() && attempt(&m_window, [&] {
        m_workbench.storage.saveAs(path);
        noteRecentFile(m_workbench.storage.namedPath());
    });
}

void ProjectSaver::revert(const Snapshot& snapshot)
{
    Project earlier;
    if (runWithProgress(&m_window, tr("Reading the snapshot…"), [&](const ProgressCallback& /*progress*/) {
            earlier = readProjectFile(snapshot.path).annotations.project;
        }))
        revertTo(m_workbench.document, earlier);
}

void ProjectSaver::reportSaveFailure(const QString& cause)
{
    const QString text =
        tr("%1.\n\nYour work is safe in this window, and Goshawk keeps trying. You can also save it elsewhere.")
            .arg(cause);
    if (m_workbench.storage.state() == Storage::State::Failed &&
        ask(&m_window, text, {tr("Save As…")}, tr("Keep Trying")) == 0)
        saveAs();
}

bool ProjectSaver::mayLeave()
{
    if (m_workbench.document.video())
        noteLastFrame(m_workbench.document.info(), m_workbench.player.target());
    Storage& storage = m_workbench.storage;
    if (const QString cause = storage.flush(); !cause.isEmpty()) {
        const int answer = ask(&m_window, tr("%1.\n\nThe latest changes are in this window only.").arg(cause),
                               {tr("Save As…"), tr("Lose Them")});
        return answer == 1 || (answer == 0 && saveAs());
    }
    if (!storage.hasUnnamedWork() || m_workbench.document.project().tracks.empty())
        return true;
    const int answer = ask(&m_window,
                           tr("This work has no file name yet. If you keep it, it is offered back when you next start "
                              "Goshawk or open this video."),
                           {tr("Save As…"), tr("Keep for Later"), tr("Discard")});
    if (answer == 2)
        storage.discardOnClose();
    return answer > 0 || (answer == 0 && saveAs());
}

} // namespace goshawk::ui
