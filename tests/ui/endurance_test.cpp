// A seeded random user. GOSHAWK_TEST_ACTIONS and GOSHAWK_TEST_SEED choose a longer or another day.

#include "engine/storage/project_file.h"
#include "tests/support/projects.h"
#include "tests/support/window.h"
#include "ui/dialogs/preferences_dialog.h"
#include "ui/model/convert.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QSpinBox>
#include <QWheelEvent>

using namespace goshawk;
using namespace goshawk::test;

class EnduranceTest : public QObject {
    Q_OBJECT

    TemporaryFolder m_folder;
    std::mt19937 m_random{static_cast<unsigned>(qEnvironmentVariableIntValue("GOSHAWK_TEST_SEED"))};
    std::unique_ptr<User> m_user;
    std::map<std::string, int> m_counts;

    int below(qsizetype count) { return randomBelow(static_cast<int>(count), m_random); }

    template <class Choices>
    Choices::value_type oneOf(const Choices& choices)
    {
        return *std::next(choices.begin(), below(std::ssize(choices)));
    }

    void answerFileDialog(QFileDialog& dialog)
    {
        const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
        const QString suggested = QFileInfo(dialog.selectedFiles().value(0)).fileName();
        const QStringList files = QDir(ui::pathText(m_folder.path())).entryList(QDir::Files);
        const QString name = saves ? QString::number(below(3)) + suggested.right(12)
                             : dialog.fileMode() == QFileDialog::Directory ? "images"
                                                                           : oneOf(files);
        // The dialog stays open if it does not like the name, and is then given another.
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::pathText(m_folder.path()) + '/' + name);
        dialog.setOption(QFileDialog::DontConfirmOverwrite);
        static_cast<QDialog&>(dialog).accept();
    }

    bool answer(QWidget& widget)
    {
        auto* dialog = qobject_cast<QDialog*>(&widget);
        if (qobject_cast<QProgressDialog*>(dialog)) {
            if (below(40) == 0)
                dialog->close();
        } else if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
            oneOf(box->buttons())->click();
        } else if (below(5) == 0) {
            dialog->reject();
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            QTimer::singleShot(0, files, [=, this] { answerFileDialog(*files); });
        } else if (auto* input = qobject_cast<QInputDialog*>(dialog)) {
            if (input->inputMode() == QInputDialog::TextInput)
                input->setTextValue(oneOf(std::array{"2 m", "3 x 2 m", "40,40,50,50", "9,9", "", "-1,nan,1e30,0"}));
            input->accept();
        } else {
            if (qobject_cast<ui::PreferencesDialog*>(dialog)) {
                ++m_counts["changed the device"];
                dialog->findChild<QComboBox*>("device")->setCurrentIndex(oneOf(std::array{0, 1, 0, 1, 0, 1, 2}));
                dialog->findChild<QSpinBox*>("cache")->setValue(oneOf(std::array{0, 1, 8, 300}));
                dialog->findChild<QComboBox*>("theme")->setCurrentIndex(below(3));
            }
            QTimer::singleShot(0, dialog, &QDialog::accept);
        }
        return true;
    }

    void startWindow()
    {
        m_user = nullptr;
        m_user = std::make_unique<User>(preset("fast"), deviceUnderTest(), User::Memory::Kept);
        m_user->handleDialog = [this](QWidget& dialog) { return answer(dialog); };
        openAnother();
    }

    void openAnother()
    {
        ++m_counts["opened a video"];
        m_user->open(m_folder / oneOf(std::array{"a.mp4", "b.mp4", "images"}));
    }

    void quitWhileTracking()
    {
        m_user->draw(randomBox(m_random));
        const bool wasTracking = m_user->tracking.isBusy();
        if (!m_user->window.close())
            return;
        m_counts["quit while tracking"] += wasTracking ? 1 : 0;
        const fs::path file = m_user->window.workbench().storage.namedPath();
        const std::string keyframes = keyframesOf(m_user->document.project());
        m_user = nullptr;
        if (!file.empty()) {
            ++m_counts["checked a saved project"];
            QCOMPARE(QString::fromStdString(keyframesOf(readProjectFile(file).annotations.project)),
                     QString::fromStdString(keyframes));
        }
        startWindow();
    }

    void chooseAnyCommand(bool mustHaveKey)
    {
        std::vector<std::string> ids;
        for (const auto& [action, title] : m_user->window.commands().listed())
            if (action->isEnabled() && action->objectName() != "quit" && !(mustHaveKey && action->shortcut().isEmpty()))
                ids.push_back(action->objectName().toStdString());
        m_user->choose(oneOf(ids).c_str());
    }

    /// Clicks, drags, turns the wheel or types, on whatever is at some place in the window.
    void fiddle()
    {
        QWidget& window = m_user->window;
        const auto anywhere = [&] { return QPoint(below(window.width()), 30 + below(window.height() - 30)); };
        // Titles, tabs and separators are thin, and so are sometimes aimed at.
        const auto isFrame = [](const QWidget* part) {
            return !part || part->inherits("QDockWidget") || part->inherits("QTabBar");
        };
        QPoint at = anywhere();
        for (int tries = below(4) == 0 ? 100 : 0; tries > 0 && !isFrame(window.childAt(at)); --tries)
            at = anywhere();
        const auto modifiers =
            oneOf(std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
        if (const int kind = below(4); kind == 0) {
            QWheelEvent wheel(at, window.mapToGlobal(at), {}, {0, 120 * (below(7) - 3)}, Qt::NoButton, modifiers,
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(window.windowHandle(), &wheel);
        } else if (kind == 1) {
            const QPoint to = at + (anywhere() - at) / 8;
            QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, at);
            QTest::mouseMove(window.windowHandle(), to);
            QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, modifiers, to);
        } else {
            QTest::mouseClick(window.windowHandle(), kind == 2 ? Qt::LeftButton : Qt::RightButton, modifiers, at);
            for (int keys = below(3); keys > 0; --keys)
                QTest::keyClick(window.windowHandle(), oneOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_3, Qt::Key_K,
                                                                        Qt::Key_Return, Qt::Key_Space}));
        }
    }

    void act()
    {
        const int roll = below(100);
        if (roll < 1 || !m_user->window.isVisible()) {
            quitWhileTracking();
        } else if (roll < 2 || !m_user->document.video()) {
            openAnother();
        } else if (roll < 4) {
            m_user->choose("preferences");
        } else if (roll < 14) {
            ++m_counts["undid or redid"];
            m_user->choose(below(3) > 0 ? "undo" : "redo");
        } else if (roll < 26) {
            m_user->draw(randomBox(m_random), below(2) > 0 ? Qt::ShiftModifier : Qt::NoModifier);
        } else if (roll < 34) {
            m_user->player.seek(below(m_user->document.info().frames()));
        } else if (roll < 75) {
            chooseAnyCommand(roll < 62);
        } else {
            fiddle();
        }
        QTest::qWait(below(4) == 0 ? 20 : 0);
    }

private Q_SLOTS:
    void initTestCase()
    {
        fs::current_path(m_folder.path());
        encode(*film(driftingScene(80)), m_folder / "a.mp4");
        encode(*film(driftingScene(50, {200, 150, 40, 50}, {-2, -1})), m_folder / "b.mp4");
        fs::create_directory("images");
        ffmpeg(words("-i a.mp4 -frames:v 20 images/%04d.jpg"));
        m_folder.write("boxes.csv", "frame,x,y,w,h\n0,60,70,48,40\n1,62,71,48,40\n2,64,72,48,40\n");
    }

    void aDayOfRandomUseBreaksAndLosesNothing()
    {
        // A popup menu runs a loop of its own until something closes it.
        QTimer popupCloser;
        connect(&popupCloser, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
        });
        popupCloser.start(30);
        startWindow();
        const int actions = std::max(600, qEnvironmentVariableIntValue("GOSHAWK_TEST_ACTIONS"));
        for (int done = 0; done < actions && !QTest::currentTestFailed(); ++done) {
            act();
            if (m_user && m_user->document.video())
                requireWithin(m_user->document.project(), m_user->document.info());
        }
        if (m_user)
            m_user->waitForTracking();
        m_user = nullptr;
        for (const auto& [what, count] : m_counts)
            qInfo("%s: %d times", what.c_str(), count);
        QCOMPARE_GT(m_counts["undid or redid"], 0);
    }
};

GOSHAWK_TEST_MAIN(QApplication, EnduranceTest)
#include "endurance_test.moc"
