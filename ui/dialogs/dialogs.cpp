#include "ui/dialogs/dialogs.h"

#include "engine/core/error.h"
#include "ui/model/convert.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QInputDialog>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

#include <future>

namespace goshawk::ui {
namespace {

struct Cancelled {};

void setUp(QMessageBox& box, QMessageBox::Icon icon, const QString& text)
{
    box.setIcon(icon);
    box.setWindowTitle(QStringLiteral("Goshawk"));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
}

} // namespace

void showProblem(QWidget* parent, const QString& text)
{
    QMessageBox box(parent);
    setUp(box, QMessageBox::Warning, text);
    box.exec();
}

void showNotes(QWidget* parent, const QString& text, const std::vector<std::string>& notes)
{
    if (notes.empty())
        return;
    QStringList lines{text, {}};
    for (const std::string& note : notes)
        lines << QStringLiteral("• ") + toText(note);
    QMessageBox box(parent);
    setUp(box, QMessageBox::Information, lines.join(u'\n'));
    box.exec();
}

int ask(QWidget* parent, const QString& question, const QStringList& answers, const QString& refusal)
{
    QMessageBox box(parent);
    setUp(box, QMessageBox::Question, question);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::AcceptRole);
    box.setDefaultButton(qobject_cast<QPushButton*>(buttons.front()));
    box.setEscapeButton(refusal.isEmpty() ? box.addButton(QMessageBox::Cancel)
                                          : box.addButton(refusal, QMessageBox::RejectRole));
    box.exec();
    return static_cast<int>(buttons.indexOf(box.clickedButton()));
}

bool attempt(QWidget* parent, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Error& error) {
        showProblem(parent, toText(error.what()));
        return false;
    }
}

void askForText(QWidget* parent, const QString& question, QString text,
                const std::function<void(const std::string&)>& use)
{
    bool isGiven = false;
    do
        text = QInputDialog::getText(parent, QStringLiteral("Goshawk"), question, QLineEdit::Normal, text, &isGiven);
    while (isGiven && !attempt(parent, [&] { use(text.toStdString()); }));
}

bool waitWithProgress(QWidget* parent, const QString& text, const std::function<std::optional<double>()>& progress)
{
    constexpr int resolution = 1000;
    constexpr int quietMs = 300;
    QProgressDialog dialog(parent);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    dialog.setLabel(label);
    dialog.setWindowModality(Qt::WindowModal);
    dialog.reset(); // stops its own timer, which would show it
    QTimer poll;
    poll.start(5);
    QElapsedTimer clock;
    clock.start();
    for (std::optional<double> share; (share = progress());) {
        if (dialog.wasCanceled())
            return false;
        if (clock.elapsed() > quietMs) {
            dialog.setMaximum(*share > 0 ? resolution : 0);
            if (*share > 0)
                dialog.setValue(std::min(resolution - 1, static_cast<int>(*share * resolution)));
            if (!dialog.wasCanceled())
                dialog.show();
        }
        QCoreApplication::processEvents(
            QEventLoop::WaitForMoreEvents |
            (dialog.isVisible() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents));
    }
    return true;
}

bool runWithProgress(QWidget* parent, const QString& text, const std::function<void(const ProgressCallback&)>& work)
{
    std::atomic<double> share = 0;
    std::atomic<bool> isCancelled = false;
    std::future<void> result = std::async(std::launch::async, work, [&](std::int64_t done, std::int64_t total) {
        if (isCancelled)
            throw Cancelled{};
        share = static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total, 1));
    });
    const auto progress = [&] {
        return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? std::nullopt
                                                                                     : std::optional<double>(share);
    };
    isCancelled = !waitWithProgress(parent, text, progress);
    while (!waitWithProgress(parent, QCoreApplication::translate("dialogs", "Stopping…"), progress)) {
    }
    try {
        result.get();
        return !isCancelled;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::exception& error) {
        showProblem(parent, toText(error.what()));
        return false;
    }
}

} // namespace goshawk::ui
