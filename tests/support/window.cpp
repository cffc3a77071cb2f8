#include "tests/support/window.h"

#include "ui/model/convert.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>

namespace goshawk::test {

namespace {

EngineOptions prepare(const std::string& device, User::Memory memory)
{
    if (memory == User::Memory::Blank)
        ui::userSettings().clear();
    return {.device = device};
}

} // namespace

User::User(const Settings& settings, const std::string& device, Memory memory)
    : window(prepare(device, memory), settings)
{
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // The offscreen platform complains of each window that it cannot size.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("This plugin does not support"))
                usual(type, context, text);
        });
    window.resize(1440, 900);
    window.show();
    window.activateWindow();
    waitUntil([&] { return window.isActiveWindow(); }, "the window");
    QObject::connect(&m_watch, &QTimer::timeout, [this] { answerDialog(); });
    m_watch.start(5);
}

void User::answerDialog()
{
    if (QWidget* dialog = QApplication::activeModalWidget(); dialog && handleDialog && handleDialog(*dialog))
        return;
    auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    if (auto* input = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
        if (m_answers.empty())
            return input->reject();
        input->setTextValue(m_answers.front());
        m_answers.pop_front();
        return input->accept();
    }
    if (!files && !box)
        return;
    if (box)
        m_messages += box->text().toStdString() + "\n";
    if (m_answers.empty()) {
        (box ? static_cast<QDialog*>(box) : files)->close();
        return;
    }
    const QString answer = m_answers.front();
    m_answers.pop_front();
    if (files) {
        files->findChild<QLineEdit*>("fileNameEdit")->setText(answer);
        QMetaObject::invokeMethod(files, "accept", Qt::QueuedConnection);
        return;
    }
    for (QAbstractButton* button : box->buttons())
        if (button->text().remove('&').startsWith(answer))
            return button->click();
    QFAIL(qPrintable("no button '" + answer + "' for: " + box->text()));
}

void User::waitUntil(const std::function<bool()>& holds, const char* what)
{
    QTimer wakeUp;
    wakeUp.start(2);
    for (const QDeadlineTimer deadline(std::chrono::minutes(3)); !holds();
         QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents))
        if (deadline.hasExpired())
            throw std::runtime_error(std::string("waited in vain for ") + what);
}

void User::open(const fs::path& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(ui::pathText(path))});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &drop);
    QCoreApplication::processEvents(); // the opening runs to its end in here
    waitUntil([&] { return !document.video() || player.isSettled(); }, "the first frame");
}

void User::press(const char* keys)
{
    if (!window.isActiveWindow()) {
        window.activateWindow();
        waitUntil([&] { return window.isActiveWindow(); }, "the focus");
    }
    QTest::keySequence(window.windowHandle(), QKeySequence(keys));
    waitUntil([&] { return !document.video() || player.isPlaying() || player.isSettled(); }, "a frame");
}

void User::goTo(int frame)
{
    player.seek(frame);
    waitUntil([&] { return player.isSettled(); }, "a frame");
}

void User::mouse(QTest::MouseAction action, Point at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    const QPoint place = window.canvas().mapTo(&window, window.canvas().view().toWidget().map(ui::toQt(at)).toPoint());
    QTest::mouseEvent(action, window.windowHandle(), action == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                      place);
}

void User::drag(Point from, Point to, Qt::KeyboardModifiers modifiers)
{
    mouse(QTest::MousePress, from, modifiers);
    mouse(QTest::MouseMove, {(from.x + to.x) / 2, (from.y + to.y) / 2});
    mouse(QTest::MouseMove, to);
    mouse(QTest::MouseRelease, to, modifiers);
}

void User::waitForTracking() const
{
    waitUntil([&] { return !tracking.isBusy(); }, "the tracking");
}

Sample User::sample() const
{
    return document.selected() ? document.selected()->at(player.frame()).value_or(Sample{}) : Sample{};
}

} // namespace goshawk::test
