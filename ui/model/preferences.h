#pragma once

#include <QKeySequence>
#include <QSettings>

#include <map>

namespace goshawk::ui {

/// The user's configuration file, which all windows share.
QSettings userSettings();

/// The file stores these numbers.
enum class Theme { Desktop = 0, Light = 1, Dark = 2 };

/// By action id.
using KeyMap = std::map<QString, QList<QKeySequence>>;

struct Preferences {
    static constexpr int mostCacheMegabytes = 1 << 20;

    /// As openDevice() takes it.
    std::string device = "auto";
    /// Zero takes a share of what is free.
    int cacheMegabytes = 0;
    Theme theme = Theme::Desktop;
    /// Only those that differ from the defaults.
    KeyMap keys = {};

    size_t cacheBytes() const { return static_cast<size_t>(cacheMegabytes) << 20U; }
    /// A value that makes no sense gives way to its default.
    static Preferences load();
    /// False if the file cannot be written.
    bool save() const;
};

} // namespace goshawk::ui
