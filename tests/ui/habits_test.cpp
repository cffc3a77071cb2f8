#include "tests/support/window.h"
#include "ui/dialogs/preferences_dialog.h"
#include "ui/model/history.h"

#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QKeySequenceEdit>
#include <QSpinBox>
#include <QTreeWidget>

using namespace goshawk;
using namespace goshawk::test;

/// What people expect of any desktop program.
class HabitsTest : public QObject {
    Q_OBJECT

    TemporaryFolder m_folder;
    const fs::path m_clip = m_folder / "a & b.mp4";

    static void editPreferences(User& user, const std::function<void(QDialog&)>& edit)
    {
        user.handleDialog = [&](QWidget& widget) {
            auto* dialog = qobject_cast<ui::PreferencesDialog*>(&widget);
            if (dialog) {
                edit(*dialog);
                dialog->accept();
            }
            return dialog != nullptr;
        };
        user.choose("preferences");
        user.handleDialog = {};
    }

    static void assignKey(QDialog& dialog, const QString& command, const char* key)
    {
        auto* list = dialog.findChild<QTreeWidget*>();
        list->setCurrentItem(list->findItems(command, Qt::MatchEndsWith).at(0));
        auto* field = dialog.findChild<QKeySequenceEdit*>();
        field->setKeySequence(QKeySequence(key));
        Q_EMIT field->editingFinished();
    }

    static void dragTracksToTheTop(User& user)
    {
        QWindow* window = user.window.windowHandle();
        const QPoint title = user.find<QDockWidget>("tracks").pos() + QPoint(80, 8);
        QTest::mousePress(window, Qt::LeftButton, {}, title);
        for (const QPoint to : {title + QPoint(40, 0), QPoint(600, 300), QPoint(600, title.y())})
            QTest::mouseMove(window, to);
        QTest::mouseRelease(window, Qt::LeftButton, {}, QPoint(600, title.y()));
    }

    static QStringList namelessControlsIn(const QWidget& window)
    {
        QStringList nameless;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const bool isPart = widget->focusProxy() || widget->parentWidget()->focusProxy() == widget ||
                                widget->window() != &window || widget->inherits("QTabBar");
            // Qt names a combo box by its current text.
            const bool isNamed =
                qobject_cast<QComboBox*>(widget)
                    ? !widget->accessibleName().isEmpty() || hasLabel(widget)
                    : !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart && !isNamed)
                nameless << widget->metaObject()->className() + (' ' + widget->objectName()) + " in " +
                                widget->parentWidget()->metaObject()->className();
        }
        return nameless;
    }

    static bool hasLabel(QWidget* widget)
    {
        return !QAccessible::queryAccessibleInterface(widget)->relations(QAccessible::Label).empty();
    }

private Q_SLOTS:
    void initTestCase() { encode(*film(driftingScene(40)), m_clip); }

    void theNextWindowHasTheLayoutTheFilesAndTheFrame()
    {
        {
            User user;
            user.open(m_clip);
            user.goTo(23);
            user.find<QDockWidget>("response").close();
            user.window.addDockWidget(Qt::RightDockWidgetArea, &user.find<QDockWidget>("tracks"));
            QVERIFY(user.window.close());
        }
        User user({}, "cpu", User::Memory::Kept);
        QVERIFY(user.find<QDockWidget>("response").isHidden());
        QCOMPARE(user.window.dockWidgetArea(&user.find<QDockWidget>("tracks")), Qt::RightDockWidgetArea);
        auto& recent = user.find<QMenu>("recent");
        Q_EMIT recent.aboutToShow();
        QVERIFY(recent.actions().front()->text().endsWith("a && b.mp4"));
        recent.actions().front()->trigger();
        User::waitUntil([&] { return user.player.isSettled(); }, "the picture");
        QCOMPARE(user.player.frame(), 23);
        QCOMPARE(ui::recentFiles().size(), 1);

        user.find<QDockWidget>("plots").setFloating(true);
        user.choose("reset_layout");
        QVERIFY(user.find<QDockWidget>("response").isVisible());
        QVERIFY(!user.find<QDockWidget>("plots").isFloating());
        QCOMPARE(user.window.dockWidgetArea(&user.find<QDockWidget>("tracks")), Qt::LeftDockWidgetArea);
        QCOMPARE(user.window.tabifiedDockWidgets(&user.find<QDockWidget>("properties")).size(), 2);
        recent.actions().back()->trigger();
        QVERIFY(ui::recentFiles().empty());
    }

    void preferencesActAtOnceAndLast()
    {
        {
            User user({}, "auto");
            user.open(m_clip);
            user.draw({60, 70, 48, 40});
            editPreferences(user, [](QDialog& dialog) {
                dialog.findChild<QComboBox*>("device")->setCurrentIndex(1);
                dialog.findChild<QSpinBox*>("cache")->setValue(64);
                dialog.findChild<QComboBox*>("theme")->setCurrentIndex(2);
                assignKey(dialog, "Ten Frames On", "F"); // which was the next frame's
                assignKey(dialog, "Locked", "P");
            });
            user.waitForTracking();
            QCOMPARE(user.tracking.options().device, std::string("cpu"));
            QCOMPARE(user.tracking.options().cache.budgetBytes, size_t{64} << 20U);
            QVERIFY(user.tracking.whyNotGpu().isEmpty());
            QCOMPARE_LT(user.window.palette().window().color().lightness(), 100);
            user.press("F");
            QCOMPARE(user.player.frame(), 10);
            CHECK_NEAR(user.sample().box.x, 80, 1.5);
            user.document.undoStack().undo();
        }
        User user({}, "cpu", User::Memory::Kept);
        QCOMPARE(user.window.commands().find("on_ten")->toolTip(), "Ten Frames On (F)");
        QCOMPARE(user.window.commands().find("next")->shortcuts(), {QKeySequence("Right")});
        QCOMPARE(ui::Preferences::load().cacheMegabytes, 64);
        QCOMPARE(std::ranges::count(user.window.findChildren<QCheckBox*>(), QString("Locked (P)"), &QWidget::toolTip),
                 1);
    }

    void theWindowCanGoJustAfterAPanelWasDropped()
    {
        auto user = std::make_unique<User>();
        user->window.canvas().raise(); // after the tab bars among the window's children
        dragTracksToTheTop(*user);
        const QPointer canvas = &user->window.canvas();
        user = nullptr;
        QVERIFY(!canvas);
    }

    void aSeparatorCanBeTakenJustAfterAPanelWasDropped()
    {
        User user;
        dragTracksToTheTop(user);
        auto& plots = user.find<QDockWidget>("plots");
        const int width = plots.width();
        const QPoint separator = plots.pos() + QPoint(-3, 20);
        QTest::mousePress(user.window.windowHandle(), Qt::LeftButton, {}, separator);
        QTest::qWait(300);
        QTest::mouseMove(user.window.windowHandle(), separator - QPoint(50, 0));
        QTest::qWait(20);
        QTest::mouseRelease(user.window.windowHandle(), Qt::LeftButton, {}, separator - QPoint(50, 0));
        QCOMPARE(user.window.dockWidgetArea(&plots), Qt::RightDockWidgetArea);
        QCOMPARE(plots.width(), width + 50);
    }

    void openingAVideoEndsPlayback()
    {
        User user;
        user.choose("demo");
        QVERIFY(user.player.isPlaying());
        user.document.open(nullptr, {});
        QVERIFY(!user.player.isPlaying());
        QCOMPARE(user.player.target(), 0);
    }

    void theWindowCanPaintInTheMiddleOfAnEdit()
    {
        User user;
        user.choose("demo");
        int paintings = 0;
        const auto paint = [&] { paintings += user.window.grab().isNull() ? 0 : 1; };
        connect(&user.document, &ui::Document::edited, &user.window, paint);
        connect(&user.document, &ui::Document::opened, &user.window, paint);
        user.choose("delete");
        user.document.open(nullptr, {});
        QCOMPARE(paintings, 2);
    }

    void aSpoiltConfigurationGivesTheDefaults()
    {
        for (const char* key : {"device", "cache_megabytes", "theme", "keys/play", "keys/gone", "window/layout"})
            ui::userSettings().setValue(key, "-7 nonsense");
        const User user({}, "cpu", User::Memory::Kept);
        const ui::Preferences loaded = ui::Preferences::load();
        QVERIFY(loaded.device == "auto" && loaded.cacheMegabytes == 0 && loaded.theme == ui::Theme::Desktop);
        QVERIFY(user.find<QDockWidget>("tracks").isVisible());
    }

    void noTwoCommandsShareAnIdOrAKey()
    {
        const User user;
        QStringList idsAndKeys;
        for (const auto& [action, title] : user.window.commands().listed()) {
            idsAndKeys << "id " + action->objectName();
            for (const QKeySequence& key : action->shortcuts())
                idsAndKeys << key.toString();
        }
        QCOMPARE(idsAndKeys.removeDuplicates(), 0);
        QVERIFY(!idsAndKeys.contains("")); // as a misspelt key would be
    }

    void theKeyboardAloneAnnotatesAndReachesEachPanel()
    {
        User user;
        encode(*film(driftingScene(20)), m_folder / "keys.mp4");
        user.open(m_folder / "keys.mp4");
        for (const char* answer : {"60, 70, 48", "OK", "60, 70, 48, 40"})
            user.willAnswer(answer);
        user.press("Shift+N");
        CHECK_CONTAINS(user.messages(), "four or five numbers");
        user.waitForTracking();
        user.press("V");
        CHECK_NEAR(user.sample().box.x, 80, 1.5);
        user.willAnswer("81,80,48,40");
        user.press("Shift+K");
        QCOMPARE(user.sample().box, (Box{81, 80, 48, 40}));
        user.willAnswer("10,10,110,10");
        user.willAnswer("2 m");
        user.press("Alt+A");
        QTest::keyClick(user.window.windowHandle(), Qt::Key_T); // the menu's T, not the one that lets a box turn
        QVERIFY(!user.document.selected()->rotated);
        QCOMPARE(user.document.project().measurement.calibration.points.size(), 2);

        QStringList visited;
        for (user.press("F6"); !user.window.canvas().hasFocus() && visited.size() < 20; user.press("F6"))
            for (const QDockWidget* dock : user.window.findChildren<QDockWidget*>())
                if (dock->isAncestorOf(QApplication::focusWidget()))
                    visited << dock->objectName();
        QCOMPARE(visited.join(' '), "tracks properties tracker measure plots timings compare timeline");
    }

    void aTypedAngleMakesARotatedTrack()
    {
        User user;
        user.open(m_clip);
        user.willAnswer("60,70,48,40,15");
        user.press("Shift+N");
        QVERIFY(user.document.selected()->rotated);
        user.waitForTracking();
        user.press("Right");
        CHECK_NEAR(user.sample().box.angleDeg, 15, 2);
        user.document.undoStack().undo();
    }

    void everyControlHasANameForScreenReaders()
    {
        User user;
        user.choose("demo");
        QCOMPARE(namelessControlsIn(user.window).join("; "), "");
        QStringList inDialogs;
        user.handleDialog = [&](QWidget& dialog) {
            inDialogs += namelessControlsIn(dialog);
            return dialog.close();
        };
        for (const char* id : {"preferences", "vocabulary", "export_yolo"})
            user.choose(id);
        QCOMPARE(inDialogs.join("; "), "");
    }

    void aboutCopiesTheDeviceAndTheVersions()
    {
        User user;
        user.willAnswer("Copy");
        user.choose("about");
        for (const char* part : {"Goshawk 0.", "Device: CPU", "Qt: 6.", "FFmpeg: ", "SQLite: 3."})
            CHECK_CONTAINS(QApplication::clipboard()->text().toStdString(), part);
    }
};

GOSHAWK_TEST_MAIN(QApplication, HabitsTest)
#include "habits_test.moc"
