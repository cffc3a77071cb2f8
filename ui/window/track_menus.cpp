#include "ui/window/track_menus.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/box_text.h"
#include "engine/core/error.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"
#include "ui/window/dialogs.h"
#include "ui/window/vocabulary_dialog.h"

namespace goshawk::ui {
namespace {

using enum Actions::Needs;

bool isOutsideAt(const Track& track, int frame)
{
    const int index = track.spanAt(frame);
    return index >= 0 && track.key(index).isOutside();
}

/// The track's box here or, where it has none, the nearest one before, or its first.
Box nearestBox(const Track& track, int frame)
{
    const int index = std::max(0, track.spanAt(frame));
    const int last = track.key(index).frame + track.filledLength(index);
    return track.at(std::clamp(frame, track.firstFrame(), last)).value_or(track.key(index).sample).box;
}

void toggleKeyframe(Track& track, int frame)
{
    const std::optional<Sample> sample = track.at(frame);
    if (sample && sample->state == BoxState::Keyframe) {
        if (!removeKeyframe(track, frame))
            throw Error(TrackMenus::tr("this is the track's only keyframe; Delete removes the track").toStdString());
    } else if (sample && sample->state != BoxState::Outside && sample->state != BoxState::Lost) {
        pinKeyframe(track, frame);
    } else {
        setKeyframe(track, frame, nearestBox(track, frame));
    }
}

void showOrHideTarget(Track& track, int frame, bool isOutside)
{
    if (isOutside)
        setOutside(track, frame);
    else if (!removeKeyframe(track, frame))
        setKeyframe(track, frame, nearestBox(track, frame));
}

} // namespace

TrackMenus::TrackMenus(Workbench& workbench, Actions& actions, Canvas& canvas, QMenu* editMenu, QMenu* trackMenu)
    : m_workbench(workbench), m_document(workbench.document), m_actions(actions), m_canvas(canvas)
{
    addHistory(editMenu);
    addKeyframeActions(editMenu);
    addNudges(editMenu->addMenu(tr("N&udge Box")));
    addLabelActions(editMenu);
    addTrackingActions(trackMenu);
    addFlags(trackMenu);
    addSurgery(trackMenu);
    connect(&m_document, &Document::opened, this, [this] { m_mergingId = Document::noTrack; });
    connect(
        &m_document, &Document::selectionChanged, this,
        [this] {
            if (m_mergingId != Document::noTrack && m_document.selected()) {
                m_canvas.cancelGesture();
                mergeTracks(m_document, std::exchange(m_mergingId, Document::noTrack), m_document.selectedId());
            }
        },
        Qt::QueuedConnection);
}

void TrackMenus::addEdit(QMenu* menu, const Actions::Spec& spec, const FrameEdit& edit)
{
    m_actions.add(menu, spec, [this, edit, name = QString(spec.text).remove(u'&')] {
        m_document.editSelected(name, [&](Track& track) { edit(track, m_workbench.player.frame()); });
    });
}

void TrackMenus::addFlag(QMenu* menu, const Actions::Spec& spec, const std::function<bool(const Track&, int)>& isOn,
                         const std::function<void(Track&, int, bool)>& set)
{
    m_actions.addToggle(
        menu, spec, [this, isOn] { return isOn(*m_document.selected(), m_workbench.player.frame()); },
        [this, set, name = QString(spec.text).remove(u'&')](bool on) {
            m_document.editSelected(name, [&](Track& track) { set(track, m_workbench.player.frame(), on); });
        });
}

void TrackMenus::addHistory(QMenu* menu)
{
    const QUndoStack& history = m_document.undoStack();
    m_actions.adopt(menu, {"undo", tr("&Undo"), {"Ctrl+Z"}}, history.createUndoAction(nullptr, tr("&Undo")));
    m_actions.adopt(menu, {"redo", tr("&Redo"), {"Ctrl+Shift+Z", "Ctrl+Y"}},
                    history.createRedoAction(nullptr, tr("&Redo")));
    menu->addSeparator();
}

void TrackMenus::addKeyframeActions(QMenu* menu)
{
    m_actions.add(menu, {"new", tr("&New Track"), {"N"}, OpenVideo}, [this] {
        m_canvas.armNewTrack();
        Q_EMIT m_document.message(tr("Drag a box around the new target"));
    });
    m_actions.add(menu, {"delete", tr("&Delete Track"), {"Del"}}, [this] { deleteSelected(m_document); });
    addEdit(menu, {"keyframe", tr("Set or Remove &Keyframe"), {"K"}}, toggleKeyframe);
    m_actions.add(menu, {"type_new", tr("Type a New Track's Box…"), {"Shift+N"}, OpenVideo}, [this] { typeBox(true); });
    m_actions.add(menu, {"type_box", tr("&Type the Box…"), {"Shift+K"}}, [this] { typeBox(false); });
}

void TrackMenus::typeBox(bool isNewTrack)
{
    m_workbench.player.setPlaying(false);
    const int frame = m_workbench.player.frame();
    const Geometry picture = m_document.info().geometry;
    const float width = real(picture.width);
    const float height = real(picture.height);
    const Box offered = isNewTrack ? Box::about({width / 2, height / 2}, std::ceil(width / 8), std::ceil(height / 8))
                                   : nearestBox(*m_document.selected(), frame);
    QString text = QStringLiteral("%1, %2, %3, %4").arg(offered.x).arg(offered.y).arg(offered.w).arg(offered.h);
    if (offered.angleDeg != 0)
        text += QStringLiteral(", %1").arg(offered.angleDeg);
    askForText(m_canvas.window(), tr("Left, top, width and height in pixels, and an angle if it is turned:"), text,
               [&](const std::string& typed) {
                   const std::optional<Box> box = parseBox(typed);
                   if (!box)
                       throw Error(tr("a box is four or five numbers with commas between them").toStdString());
                   requireTrackable(*box, picture.width, picture.height);
                   if (isNewTrack)
                       m_document.addTrack(frame, *box);
                   else
                       m_document.editSelected(tr("Type Box"), [&](Track& track) { setKeyframe(track, frame, *box); });
               });
}

void TrackMenus::addNudges(QMenu* menu)
{
    const std::array<std::pair<Actions::Spec, Box>, 10> nudges{{
        {{"nudge_left", tr("Left"), {"Shift+Left"}}, {-1, 0}},
        {{"nudge_right", tr("Right"), {"Shift+Right"}}, {1, 0}},
        {{"nudge_up", tr("Up"), {"Shift+Up"}}, {0, -1}},
        {{"nudge_down", tr("Down"), {"Shift+Down"}}, {0, 1}},
        {{"narrower", tr("Narrower"), {"Ctrl+Shift+Left"}}, {0, 0, -1, 0}},
        {{"wider", tr("Wider"), {"Ctrl+Shift+Right"}}, {0, 0, 1, 0}},
        {{"shorter", tr("Shorter"), {"Ctrl+Shift+Up"}}, {0, 0, 0, -1}},
        {{"taller", tr("Taller"), {"Ctrl+Shift+Down"}}, {0, 0, 0, 1}},
        {{"turn_left", tr("Turn Anticlockwise"), {","}}, {0, 0, 0, 0, -1}},
        {{"turn_right", tr("Turn Clockwise"), {"."}}, {0, 0, 0, 0, 1}},
    }};
    for (const auto& [spec, change] : nudges)
        m_actions.add(menu, spec, [this, change = change] { nudge(change); });
}

void TrackMenus::nudge(const Box& change)
{
    const int frame = m_workbench.player.frame();
    if (const std::pair place{m_document.selectedId(), frame};
        std::exchange(m_nudged, place) != place || m_nudging == 0)
        m_nudging = newGesture();
    m_document.editSelected(
        tr("Nudge Box"),
        [&](Track& track) {
            const Box was = nearestBox(track, frame);
            const Box box{was.x + change.x, was.y + change.y, was.w + change.w, was.h + change.h,
                          was.angleDeg + change.angleDeg};
            requireTrackable(box, m_document.info().geometry.width, m_document.info().geometry.height);
            setKeyframe(track, frame, box);
        },
        m_nudging);
}

void TrackMenus::addLabelActions(QMenu* menu)
{
    menu->addSeparator();
    QMenu* labels = menu->addMenu(tr("Set &Label"));
    std::vector<QAction*> numbered;
    for (size_t index = 0; index < 9; ++index) {
        const std::string digit = std::to_string(index + 1);
        const std::string id = "label_" + digit;
        const QString text = tr("Label %1").arg(index + 1);
        numbered.push_back(m_actions.add(labels, {id.c_str(), text, {digit.c_str()}}, [this, index] {
            if (const std::vector<Label>& known = m_document.project().vocabulary.labels; index < known.size())
                labelSelected(m_document, std::string(known[index].name));
        }));
    }
    const auto showNames = [this, numbered] {
        const std::vector<Label>& known = m_document.project().vocabulary.labels;
        for (size_t index = 0; QAction * action : numbered) {
            action->setText(index < known.size() ? withoutMnemonics(toText(known[index].name).simplified())
                                                 : tr("Label %1").arg(index + 1));
            ++index;
        }
    };
    showNames();
    connect(&m_document, &Document::vocabularyChanged, this, showNames);
    m_actions.add(menu, {"vocabulary", tr("Labels and &Attributes…"), {}, OpenVideo}, [this] {
        VocabularyDialog dialog(m_document.project().vocabulary, m_canvas.window());
        if (dialog.exec() == QDialog::Accepted)
            changeVocabulary(m_document, dialog.vocabulary(), dialog.labelRenaming(), dialog.attributeRenaming());
    });
}

void TrackMenus::addTrackingActions(QMenu* menu)
{
    const auto lastFrame = [this] { return m_document.info().frames() - 1; };
    addEdit(menu, {"forward", tr("Track &Forward"), {"Return", "Enter"}},
            [=](Track& track, int) { trackForward(track, lastFrame()); });
    addEdit(menu, {"backward", tr("Track &Backward"), {"Shift+Return", "Shift+Enter"}},
            [](Track& track, int) { trackBackward(track, 0); });
    m_actions.add(menu, {"stop", tr("&Stop"), {"Esc"}, OpenVideo}, [this] { stop(); });
    m_actions.add(menu, {"resume", tr("Track All St&ale Spans"), {"Ctrl+Return"}, OpenVideo},
                  [this] { m_workbench.tracking.resume(); });
    addFlag(
        menu, {"interpolate", tr("&Interpolate This Span"), {"I"}},
        [](const Track& track, int frame) { return track.span(track.spanAt(frame)).fill == Fill::Interpolation; },
        [](Track& track, int frame, bool isOn) { setFill(track, frame, isOn ? Fill::Interpolation : Fill::Tracking); });
    QMenu* presets = menu->addMenu(tr("Trac&ker"));
    for (const std::string& name : presetNames())
        m_actions.addToggle(
            presets, {name.c_str(), toText(name), {}, OpenVideo},
            [=, this] { return m_document.project().settings == preset(name); },
            [=, this](bool) { changeSettings(m_document, preset(name)); });
    menu->addSeparator();
}

void TrackMenus::stop()
{
    if (std::exchange(m_mergingId, Document::noTrack) != Document::noTrack)
        Q_EMIT m_document.message({});
    else if (!m_canvas.cancelGesture())
        m_workbench.tracking.stop();
}

void TrackMenus::addFlags(QMenu* menu)
{
    addFlag(menu, {"outside", tr("&Outside"), {"O"}}, isOutsideAt, showOrHideTarget);
    addFlag(
        menu, {"occluded", tr("O&ccluded"), {"Q"}},
        [](const Track& track, int frame) { return valueAt(track.occluded, frame); },
        [](Track& track, int frame, bool isOn) { setFrom(track.occluded, frame, isOn); });
    addFlag(
        menu, {"rotated", tr("Ro&tated"), {"T"}}, [](const Track& track, int) { return track.rotated; },
        [](Track& track, int, bool isOn) { setRotated(track, isOn); });
    const auto addPlainFlag = [&](const Actions::Spec& spec, bool Track::* flag) {
        m_actions.addToggle(
            menu, spec, [=, this] { return (*m_document.selected()).*flag; },
            [=, this](bool) { toggleSelected(m_document, QString(spec.text).remove(u'&'), flag); });
    };
    addPlainFlag({"locked", tr("&Locked"), {"L"}}, &Track::locked);
    addPlainFlag({"hidden", tr("&Hidden"), {"H"}}, &Track::hidden);
    menu->addSeparator();
    addEdit(menu, {"reviewed", tr("&Reviewed up to Here"), {"Y"}}, markReviewed);
    addEdit(menu, {"unreviewed", tr("Clear Re&view Marks"), {"Shift+Y"}},
            [](Track& track, int) { clearReview(track); });
    menu->addSeparator();
}

void TrackMenus::addSurgery(QMenu* menu)
{
    m_actions.add(menu, {"merge", tr("&Merge With…"), {"M"}}, [this] {
        m_mergingId = m_document.selectedId();
        Q_EMIT m_document.message(tr("Now select the track to merge into track %1, or press Esc").arg(m_mergingId));
    });
    m_actions.add(menu, {"split", tr("S&plit Here"), {"Alt+M"}},
                  [this] { splitSelected(m_document, m_workbench.player.frame()); });
    addEdit(menu, {"cut_before", tr("Cut B&efore Here"), {"["}}, cutBefore);
    addEdit(menu, {"cut_after", tr("C&ut After Here"), {"]"}}, cutAfter);
    menu->addSeparator();
    const auto inBulk = [this](void (*edit)(Track&)) {
        return [this, edit](Track& track, int) {
            if (std::ranges::none_of(track.keys, [](const Keyframe& key) { return key.after.fill == Fill::Imported; }))
                throw Error(tr("this track has no imported boxes").toStdString());
            Q_EMIT m_document.aboutToChangeInBulk();
            edit(track);
        };
    };
    addEdit(menu, {"release", tr("Release to Tracker")}, inBulk(releaseToTracker));
    addEdit(menu, {"thin", tr("Thi&n to Keyframes")}, inBulk([](Track& track) { thinToKeyframes(track); }));
}

} // namespace goshawk::ui
