#include "ui/model/history.h"

#include "ui/model/convert.h"
#include "ui/model/preferences.h"

namespace goshawk::ui {
namespace {

constexpr const char* filesKey = "history/files";
constexpr const char* framesKey = "history/frames";

QStringList listAt(const char* key)
{
    return userSettings().value(key).toStringList();
}

void store(const char* key, const QString& newest, QStringList older, int most)
{
    older.prepend(newest);
    userSettings().setValue(key, older.mid(0, most));
}

QString prefixOf(const VideoInfo& video)
{
    return QStringLiteral("%1-%2:").arg(video.fingerprint, 0, 16).arg(video.frames());
}

} // namespace

QStringList recentFiles()
{
    return listAt(filesKey);
}

void noteRecentFile(const std::filesystem::path& path)
{
    const QString newest = pathText(absolute(path));
    QStringList older = recentFiles();
    older.removeAll(newest);
    store(filesKey, newest, older, 10);
}

void forgetRecentFiles()
{
    userSettings().remove(filesKey);
}

int lastFrameOf(const VideoInfo& video)
{
    for (const QString& entry : listAt(framesKey))
        if (entry.startsWith(prefixOf(video)))
            return entry.section(u':', 1).toInt();
    return 0;
}

void noteLastFrame(const VideoInfo& video, int frame)
{
    QStringList older = listAt(framesKey);
    older.removeIf([&](const QString& entry) { return entry.startsWith(prefixOf(video)); });
    store(framesKey, prefixOf(video) + QString::number(frame), older, 500);
}

} // namespace goshawk::ui
