#include "engine/annotation/track_edits.h"
#include "engine/core/box_text.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/vocabulary_dialog.h"
#include "ui/menus/menus.h"
#include "ui/menus/track_actions.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

struct Edit {
    Q_DECLARE_TR_FUNCTIONS(Edit)
};

void toggleKeyframe(Track& track, int frame)
{
    const std::optional<Sample> sample = track.at(frame);
    if (sample && sample->state == BoxState::Keyframe) {
        if (!removeKeyframe(track, frame))
            throw Error(Edit::tr("this is the track's only keyframe; Delete removes the track").toStdString());
    } else if (sample && sample->state != BoxState::Outside && sample->state != BoxState::Lost) {
        pinKeyframe(track, frame);
    } else {
        setKeyframe(track, frame, track.nearestBox(frame));
    }
}

void typeBox(const MenuContext& context, bool isNewTrack)
{
    context.workbench.player.setPlaying(false);
    const int frame = context.workbench.player.frame();
    const Geometry picture = context.document.info().geometry;
    const float width = real(picture.width);
    const float height = real(picture.height);
    const Box offered = isNewTrack ? Box::about({width / 2, height / 2}, std::ceil(width / 8), std::ceil(height / 8))
                                   : context.document.selected()->nearestBox(frame);
    QString text = QStringLiteral("%1, %2, %3, %4").arg(offered.x).arg(offered.y).arg(offered.w).arg(offered.h);
    if (offered.angleDeg != 0)
        text += QStringLiteral(", %1").arg(offered.angleDeg);
    askForText(&context.window, Edit::tr("Left, top, width and height in pixels, and an angle if it is turned:"), text,
               [&](const std::string& typed) {
                   const std::optional<Box> box = parseBox(typed);
                   if (!box)
                       throw Error(Edit::tr("a box is four or five numbers with commas between them").toStdString());
                   requireTrackable(*box, picture.width, picture.height);
                   if (isNewTrack)
                       context.document.addTrack(frame, *box);
                   else
                       placeSelected(context.document, Edit::tr("Type Box"), frame, *box);
               });
}

/// Nudges of one box in a row are one undo step.
class Nudger {
public:
    void nudge(const MenuContext& context, const Box& change)
    {
        const int frame = context.workbench.player.frame();
        if (const std::pair place{context.document.selectedId(), frame}; std::exchange(m_place, place) != place)
            m_gesture = newGesture();
        const Box was = context.document.selected()->nearestBox(frame);
        placeSelected(
            context.document, Edit::tr("Nudge Box"), frame,
            {was.x + change.x, was.y + change.y, was.w + change.w, was.h + change.h, was.angleDeg + change.angleDeg},
            m_gesture);
    }

private:
    std::pair<int, int> m_place{Document::noTrack, 0};
    Gesture m_gesture = 0;
};

void addHistory(QMenu* menu, const MenuContext& context)
{
    const QUndoStack& history = context.document.undoStack();
    context.actions.adopt(menu, {"undo", Edit::tr("&Undo"), {"Ctrl+Z"}},
                          history.createUndoAction(nullptr, Edit::tr("&Undo")));
    context.actions.adopt(menu, {"redo", Edit::tr("&Redo"), {"Ctrl+Shift+Z", "Ctrl+Y"}},
                          history.createRedoAction(nullptr, Edit::tr("&Redo")));
    menu->addSeparator();
}

void addKeyframeActions(QMenu* menu, const MenuContext& context)
{
    context.actions.add(menu, {"new", Edit::tr("&New Track"), {"N"}, OpenVideo}, [&] {
        context.canvas.armNewTrack();
        Q_EMIT context.document.message(Edit::tr("Drag a box around the new target"));
    });
    context.actions.add(menu, {"delete", Edit::tr("&Delete Track"), {"Del"}},
                        [&] { deleteSelected(context.document); });
    addEdit(menu, context, {"keyframe", Edit::tr("Set or Remove &Keyframe"), {"K"}}, toggleKeyframe);
    context.actions.add(menu, {"type_new", Edit::tr("Type a New Track's Box…"), {"Shift+N"}, OpenVideo},
                        [&] { typeBox(context, true); });
    context.actions.add(menu, {"type_box", Edit::tr("&Type the Box…"), {"Shift+K"}}, [&] { typeBox(context, false); });
}

void addNudges(QMenu* menu, const MenuContext& context)
{
    const std::array<std::pair<Actions::Spec, Box>, 10> nudges{{
        {{"nudge_left", Edit::tr("Left"), {"Shift+Left"}}, {-1, 0}},
        {{"nudge_right", Edit::tr("Right"), {"Shift+Right"}}, {1, 0}},
        {{"nudge_up", Edit::tr("Up"), {"Shift+Up"}}, {0, -1}},
        {{"nudge_down", Edit::tr("Down"), {"Shift+Down"}}, {0, 1}},
        {{"narrower", Edit::tr("Narrower"), {"Ctrl+Shift+Left"}}, {0, 0, -1, 0}},
        {{"wider", Edit::tr("Wider"), {"Ctrl+Shift+Right"}}, {0, 0, 1, 0}},
        {{"shorter", Edit::tr("Shorter"), {"Ctrl+Shift+Up"}}, {0, 0, 0, -1}},
        {{"taller", Edit::tr("Taller"), {"Ctrl+Shift+Down"}}, {0, 0, 0, 1}},
        {{"turn_left", Edit::tr("Turn Anticlockwise"), {","}}, {0, 0, 0, 0, -1}},
        {{"turn_right", Edit::tr("Turn Clockwise"), {"."}}, {0, 0, 0, 0, 1}},
    }};
    const auto nudger = std::make_shared<Nudger>();
    for (const auto& [spec, change] : nudges)
        context.actions.add(menu, spec, [&context, nudger, change = change] { nudger->nudge(context, change); });
}

void addLabelActions(QMenu* menu, const MenuContext& context)
{
    menu->addSeparator();
    QMenu* labels = menu->addMenu(Edit::tr("Set &Label"));
    std::vector<QAction*> numbered;
    for (size_t index = 0; index < 9; ++index) {
        const std::string digit = std::to_string(index + 1);
        const std::string id = "label_" + digit;
        const QString text = Edit::tr("Label %1").arg(index + 1);
        numbered.push_back(context.actions.add(labels, {id.c_str(), text, {digit.c_str()}}, [&context, index] {
            if (const std::vector<Label>& known = context.document.project().vocabulary.labels; index < known.size())
                labelSelected(context.document, std::string(known[index].name));
        }));
    }
    const auto showNames = [&context, numbered] {
        const std::vector<Label>& known = context.document.project().vocabulary.labels;
        for (size_t index = 0; QAction * action : numbered) {
            action->setText(index < known.size() ? withoutMnemonics(toText(known[index].name).simplified())
                                                 : Edit::tr("Label %1").arg(index + 1));
            ++index;
        }
    };
    showNames();
    QObject::connect(&context.document, &Document::vocabularyChanged, menu, showNames);
    context.actions.add(menu, {"vocabulary", Edit::tr("Labels and &Attributes…"), {}, OpenVideo}, [&] {
        VocabularyDialog dialog(context.document.project().vocabulary, &context.window);
        if (dialog.exec() == QDialog::Accepted)
            changeVocabulary(context.document, dialog.vocabulary(), dialog.labelRenaming(), dialog.attributeRenaming());
    });
}

} // namespace

void fillEditMenu(QMenu* menu, const MenuContext& context)
{
    addHistory(menu, context);
    addKeyframeActions(menu, context);
    addNudges(menu->addMenu(Edit::tr("N&udge Box")), context);
    addLabelActions(menu, context);
}

} // namespace goshawk::ui
