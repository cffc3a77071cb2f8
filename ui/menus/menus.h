#pragma once

#include "ui/canvas/canvas.h"
#include "ui/files/files.h"
#include "ui/window/actions.h"

#include <QCoreApplication>

namespace goshawk::ui {

/// What the menus act on. It must outlive their actions.
struct MenuContext {
    QWidget& window;
    Workbench& workbench;
    Document& document;
    Actions& actions;
    Canvas& canvas;
    Files& files;

    /// Brings it to the front, since what the user has asked for shows there.
    template <class Panel>
    Panel& reveal() const
    {
        auto& panel = *window.findChild<Panel*>();
        panel.parentWidget()->show();
        panel.parentWidget()->raise();
        return panel;
    }
};

void fillFileMenu(QMenu* menu, const MenuContext& context);
/// Undo, keyframes, nudges and labels.
void fillEditMenu(QMenu* menu, const MenuContext& context);
/// Tracking, flags, review marks, cuts and merges.
void fillTrackMenu(QMenu* menu, const MenuContext& context);
/// Playback, and moving between frames, keyframes and tracks.
void fillGoMenu(QMenu* menu, const MenuContext& context);
/// Zoom, aids and brightness.
void fillViewMenu(QMenu* menu, const MenuContext& context);

// The three parts of the Analyse menu.
void addMeasuring(QMenu* menu, const MenuContext& context);
void addComparing(QMenu* menu, const MenuContext& context);
void addTuning(QMenu* menu, const MenuContext& context);

} // namespace goshawk::ui
