#include "app/arguments.h"
#include "engine/formats/label_file.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace goshawk::app {

int runWindow(const WindowArguments& arguments, char* programName)
{
    const Settings settings = settingsOf(arguments.tracker);
    EngineOptions options = engineOptionsOf(arguments.tracker);
    const Vocabulary vocabulary = arguments.labels.empty() ? Vocabulary{} : readLabelFile(arguments.labels);
    // Qt would abort, with advice about its plugins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        throw Error("there is no display for the window; the subcommands need none (see --help)");
    if (std::error_code error; !arguments.path.empty() && !exists(std::filesystem::status(arguments.path, error)))
        throw Error(arguments.path, error.message());

    const ui::Preferences preferences = ui::Preferences::load();
    if (arguments.tracker.device.empty())
        options.device = preferences.device;
    if (options.cache.budgetBytes == 0)
        options.cache.budgetBytes = preferences.cacheBytes();
    const std::jthread warming = warmUpDevice(options.device);
    int argc = 1;
    const QApplication application(argc, &programName);
    QApplication::setDesktopFileName(QStringLiteral("goshawk"));
    QApplication::setWindowIcon(QIcon::fromTheme(QStringLiteral("goshawk")));
    ui::MainWindow window(options, settings);
    window.opener().shareVocabulary(vocabulary);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (arguments.demo)
            window.opener().openDemo();
        else if (!arguments.path.empty())
            window.opener().open(arguments.path);
        else
            window.opener().offerUnnamedWork();
    });
    return QApplication::exec();
}

} // namespace goshawk::app
