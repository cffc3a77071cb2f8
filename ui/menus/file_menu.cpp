#include "ui/files/imports.h"
#include "ui/menus/menus.h"
#include "ui/model/convert.h"
#include "ui/model/history.h"

#include <QDateTime>

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct File {
    Q_DECLARE_TR_FUNCTIONS(File)
};

void fillRecentMenu(QMenu* menu, const MenuContext& context)
{
    menu->clear();
    for (const QString& path : recentFiles()) {
        const QString text = menu->fontMetrics().elidedText(path.simplified(), Qt::ElideLeft, 500);
        menu->addAction(withoutMnemonics(text), menu, [=, &context] { context.files.opener.open(toPath(path)); });
    }
    const bool hasFiles = !menu->isEmpty();
    menu->addSeparator();
    menu->addAction(File::tr("&Clear the List"), menu, forgetRecentFiles)->setEnabled(hasFiles);
}

void fillRevertMenu(QMenu* menu, const MenuContext& context)
{
    menu->clear();
    for (const Snapshot& snapshot : context.workbench.storage.snapshots()) {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(std::chrono::system_clock::to_time_t(snapshot.time));
        const QString text =
            File::tr("To %1, %2")
                .arg(time.toString(QStringLiteral("yyyy-MM-dd HH:mm:ss")), Storage::tr(snapshot.reason.c_str()));
        menu->addAction(withoutMnemonics(text), menu, [=, &context] { context.files.saver.revert(snapshot); });
    }
    if (menu->isEmpty())
        menu->addAction(File::tr("No snapshots yet"))->setEnabled(false);
}

} // namespace

void fillFileMenu(QMenu* menu, const MenuContext& context)
{
    Actions& actions = context.actions;
    Files& files = context.files;
    actions.add(menu, {"open", File::tr("&Open…"), {"Ctrl+O"}, Nothing}, [&] { files.opener.choose(false); });
    actions.add(menu, {"open_folder", File::tr("Open Image &Folder…"), {"Ctrl+Shift+O"}, Nothing},
                [&] { files.opener.choose(true); });
    QMenu* recent = menu->addMenu(File::tr("Open Re&cent"));
    recent->setObjectName(QStringLiteral("recent"));
    QObject::connect(recent, &QMenu::aboutToShow, menu, [=, &context] { fillRecentMenu(recent, context); });
    actions.add(menu, {"demo", File::tr("Open &Demo"), {}, Nothing}, [&] { files.opener.openDemo(); });
    actions.add(menu, {"next_video", File::tr("&Next Video"), {"Ctrl+PgDown"}, OpenVideo},
                [&] { files.opener.openNeighbour(1); });
    actions.add(menu, {"previous_video", File::tr("&Previous Video"), {"Ctrl+PgUp"}, OpenVideo},
                [&] { files.opener.openNeighbour(-1); });
    menu->addSeparator();
    actions.add(menu, {"save", File::tr("&Save"), {"Ctrl+S"}, OpenVideo}, [&] { files.saver.save(); });
    actions.add(menu, {"save_as", File::tr("Save &As…"), {"Ctrl+Shift+S"}, OpenVideo}, [&] { files.saver.saveAs(); });
    QMenu* revert = menu->addMenu(File::tr("&Revert"));
    revert->setObjectName(QStringLiteral("revert"));
    QObject::connect(revert, &QMenu::aboutToShow, menu, [=, &context] { fillRevertMenu(revert, context); });
    menu->addSeparator();
    actions.add(menu, {"import", File::tr("&Import Annotations…"), {"Ctrl+I"}, OpenVideo},
                [&] { importChosenFile(&context.window, context.document, files.chooser); });
    QMenu* exports = menu->addMenu(File::tr("&Export Annotations"));
    for (const Format& format : formats()) {
        const std::string id = "export_" + std::string(format.name);
        const std::vector<const char*> keys(format.name == "csv" ? 1 : 0, "Ctrl+E");
        if (format.name != "goshawk")
            actions.add(exports, {id.c_str(), toText(format.title) + u'…', keys, OpenVideo},
                        [&] { files.exporter.exportAnnotations(format); });
    }
    actions.add(menu, {"export_dataset", File::tr("Export Several Pro&jects…"), {}, Nothing},
                [&] { files.exporter.exportProjects(); });
    actions.add(menu, {"export_frames", File::tr("Export Annotated Fra&mes…"), {}, OpenVideo},
                [&] { files.exporter.exportFrames(); });
    actions.add(menu, {"render", File::tr("Export &Video with Boxes…"), {}, OpenVideo},
                [&] { files.exporter.exportVideo(); });
    actions.add(menu, {"export_timings", File::tr("Export &Timing Log…"), {}, OpenVideo},
                [&] { files.exporter.exportTimings(); });
    menu->addSeparator();
    actions.add(menu, {"load_labels", File::tr("&Load Labels…"), {}, OpenVideo}, [&] {
        if (const std::optional<Vocabulary> loaded = loadChosenLabels(&context.window, context.document, files.chooser))
            files.opener.shareVocabulary(*loaded);
    });
    actions.add(menu, {"save_labels", File::tr("Save La&bels…"), {}, OpenVideo}, [&] { files.exporter.saveLabels(); });
    menu->addSeparator();
    actions.add(menu, {"quit", File::tr("&Quit"), {"Ctrl+Q"}, Nothing}, [&] { context.window.close(); });
}

} // namespace goshawk::ui
