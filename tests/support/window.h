#pragma once

#include "tests/support/support.h"
#include "ui/window/main_window.h"

#include <deque>

namespace goshawk::test {

/// The real window, driven by mouse and keys as a person would.
class User {
public:
    enum class Memory { Blank, Kept };

    /// With a blank memory, the window knows nothing of earlier ones' preferences, layout and files.
    explicit User(const Settings& settings = {}, const std::string& device = deviceUnderTest(),
                  Memory memory = Memory::Blank);

    ui::MainWindow window;
    ui::Document& document = window.workbench().document;
    ui::Player& player = window.workbench().player;
    ui::Tracking& tracking = window.workbench().tracking;

    /// The next dialog gets this: a file name for a file dialog, the text for a question, or else the start of a
    /// button's text.
    void willAnswer(const std::string& answer) { m_answers.push_back(QString::fromStdString(answer)); }
    /// Takes over each modal dialog for which it returns true.
    std::function<bool(QWidget& dialog)> handleDialog;
    /// The texts of all message boxes so far. One that was not expected is closed.
    const std::string& messages() const { return m_messages; }
    bool hasAnswered() const { return m_answers.empty(); }
    void forgetAnswers() { m_answers.clear(); }

    /// By dropping it on the window.
    void open(const fs::path& path);
    void choose(const char* actionId) const { window.commands().find(actionId)->trigger(); }
    /// Such as "K" or "Ctrl+Z". It goes to the widget with the focus, and the picture is then waited for.
    void press(const char* keys);
    void goTo(int frame);
    /// Leaves the spans beside the frame on show stale. Keys would turn the event loop, and let the tracking finish.
    void nudgeAndStop() const
    {
        choose("nudge_right");
        choose("stop");
    }

    /// Points are in the picture.
    void mouse(QTest::MouseAction action, Point at, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
    void drag(Point from, Point to, Qt::KeyboardModifiers modifiers = {});
    void draw(const Box& box, Qt::KeyboardModifiers modifiers = {})
    {
        drag({box.x, box.y}, {box.x + box.w, box.y + box.h}, modifiers);
    }

    /// Throws if it does not come about.
    static void waitUntil(const std::function<bool()>& holds, const char* what);
    void waitForTracking() const;
    /// Of the selected track, in the frame on show; invalid if there is none.
    Sample sample() const;

    template <class Widget>
    Widget& find(const char* name = nullptr) const
    {
        auto* found = window.findChild<Widget*>(name);
        if (!found)
            throw std::runtime_error("the window lacks a widget");
        return *found;
    }

private:
    void answerDialog();

    std::deque<QString> m_answers;
    std::string m_messages;
    QTimer m_watch;
};

} // namespace goshawk::test
