#include "ui/dialogs/about.h"

#include "engine/core/error.h"
#include "engine/core/versions.h"
#include "ui/dialogs/dialogs.h"
#include "ui/model/convert.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

namespace goshawk::ui {
namespace {

struct About {
    Q_DECLARE_TR_FUNCTIONS(About)
};

QString deviceText(const QString& name, const QString& whyNotGpu)
{
    return whyNotGpu.isEmpty() ? name : About::tr("%1, because %2").arg(name, whyNotGpu);
}

QString tryDevice(QWidget* parent, const std::string& request)
{
    QString text;
    runWithProgress(parent, About::tr("Starting the device…"), [&](const ProgressCallback& /*progress*/) {
        try {
            const DeviceChoice choice = openDevice(request);
            text = deviceText(toText(choice.device->name()), toText(choice.whyNotGpu));
        } catch (const Error& error) {
            text = toText(error.what());
        }
    });
    return text;
}

} // namespace

void showAbout(QWidget* parent, const Tracking& tracking)
{
    const QString device = tracking.deviceName().isEmpty() ? tryDevice(parent, tracking.options().device)
                                                           : deviceText(tracking.deviceName(), tracking.whyNotGpu());
    const QString report =
        About::tr("Goshawk %1\nDevice: %2\nSystem: %3, Linux %4\nQt: %5 on %6\n%7")
            .arg(toText(goshawkVersion()), device, QSysInfo::prettyProductName(), QSysInfo::kernelVersion(),
                 toText(qVersion()), QGuiApplication::platformName(), toText(libraryVersions()));
    QMessageBox box(QMessageBox::NoIcon, About::tr("About Goshawk"), report, QMessageBox::Close, parent);
    box.setTextFormat(Qt::PlainText);
    const QAbstractButton* copy = box.addButton(About::tr("Copy for a &Bug Report"), QMessageBox::ActionRole);
    box.exec();
    if (box.clickedButton() == copy)
        QGuiApplication::clipboard()->setText(report);
}

} // namespace goshawk::ui
