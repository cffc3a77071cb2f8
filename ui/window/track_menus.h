#pragma once

#include "ui/canvas/canvas.h"
#include "ui/window/actions.h"

namespace goshawk::ui {

/// The Edit and Track menus: all that changes annotations.
class TrackMenus : public QObject {
    Q_OBJECT

public:
    TrackMenus(Workbench& workbench, Actions& actions, Canvas& canvas, QMenu* editMenu, QMenu* trackMenu);

private:
    using FrameEdit = std::function<void(Track&, int frame)>;

    /// An action that changes the selected track at the frame on show.
    void addEdit(QMenu* menu, const Actions::Spec& spec, const FrameEdit& edit);
    void addFlag(QMenu* menu, const Actions::Spec& spec, const std::function<bool(const Track&, int)>& isOn,
                 const std::function<void(Track&, int, bool)>& set);
    void addHistory(QMenu* menu);
    void addKeyframeActions(QMenu* menu);
    void addNudges(QMenu* menu);
    void addLabelActions(QMenu* menu);
    void addTrackingActions(QMenu* menu);
    void addFlags(QMenu* menu);
    void addSurgery(QMenu* menu);
    void typeBox(bool isNewTrack);
    void nudge(const Box& change);
    void stop();

    Workbench& m_workbench;
    Document& m_document;
    Actions& m_actions;
    Canvas& m_canvas;
    /// The track that the next one selected is merged into.
    int m_mergingId = Document::noTrack;
    /// Nudges of one box in a row are one undo step.
    std::pair<int, int> m_nudged;
    Gesture m_nudging = 0;
};

} // namespace goshawk::ui
