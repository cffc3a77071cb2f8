#include "ui/model/preferences.h"

#include "engine/tracking/devices.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

QSettings userSettings()
{
    return QSettings(QStringLiteral("goshawk"), QStringLiteral("goshawk"));
}

Preferences Preferences::load()
{
    QSettings file = userSettings();
    Preferences loaded;
    if (const std::string device = file.value("device").toString().toStdString(); isDeviceRequest(device))
        loaded.device = device;
    loaded.cacheMegabytes = std::clamp(file.value("cache_megabytes").toInt(), 0, mostCacheMegabytes);
    loaded.theme = static_cast<Theme>(std::clamp(file.value("theme").toInt(), 0, static_cast<int>(Theme::Dark)));
    file.beginGroup("keys");
    for (const QString& id : file.childKeys()) {
        QList<QKeySequence>& keys = loaded.keys[id] = QKeySequence::listFromString(file.value(id).toString());
        keys.removeIf([](const QKeySequence& key) { return key.toString().isEmpty(); });
    }
    return loaded;
}

bool Preferences::save() const
{
    QSettings file = userSettings();
    file.setValue("device", toText(device));
    file.setValue("cache_megabytes", cacheMegabytes);
    file.setValue("theme", static_cast<int>(theme));
    file.beginGroup("keys");
    file.remove("");
    for (const auto& [id, sequences] : keys)
        file.setValue(id, QKeySequence::listToString(sequences));
    file.sync();
    return file.status() != QSettings::AccessError;
}

} // namespace goshawk::ui
