#include "ui/panels/properties_panel.h"

#include "ui/model/convert.h"
#include "ui/model/track_commands.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace goshawk::ui {
namespace {

/// Calls `commit` when the user has typed something and leaves the field or presses Enter.
void onTyped(QLineEdit* field, const std::function<void(const QString&)>& commit)
{
    QObject::connect(field, &QLineEdit::editingFinished, field, [=] {
        if (!field->isModified())
            return;
        field->setModified(false);
        commit(field->text().trimmed());
    });
}

QString stateText(BoxState state)
{
    const std::array texts{PropertiesPanel::tr("keyframe"),     PropertiesPanel::tr("tracked"),
                           PropertiesPanel::tr("interpolated"), PropertiesPanel::tr("imported"),
                           PropertiesPanel::tr("lost"),         PropertiesPanel::tr("outside"),
                           PropertiesPanel::tr("stale")};
    return texts.at(static_cast<size_t>(state));
}

void showUnlessTyping(QLineEdit* field, const QString& text)
{
    if (!field->isModified() && field->text() != text)
        field->setText(text);
}

} // namespace

PropertiesPanel::PropertiesPanel(Workbench& workbench, QList<QAction*> flags)
    : m_workbench(workbench), m_flags(std::move(flags)), m_refresh(50, [this] { refresh(); })
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Queued, since one of the editors that it replaces may have caused the change.
    connect(&workbench.document, &Document::vocabularyChanged, this, &PropertiesPanel::rebuild, Qt::QueuedConnection);
    m_refresh.follow(workbench.document, &Document::changed);
    m_refresh.follow(workbench.document, &Document::selectionChanged);
    m_refresh.follow(workbench.player, &Player::frameShown);
    m_refresh.follow(workbench.document, &Document::message);
    rebuild();
}

void PropertiesPanel::rebuild()
{
    m_showers.clear();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(6, 6, 6, 6);
    addIdentityRows(*form);
    addFlagRows(*form);
    for (const Attribute& attribute : m_workbench.document.project().vocabulary.attributes) {
        auto* name = new QLabel(fontMetrics().elidedText(toText(attribute.name), Qt::ElideRight, 90));
        name->setTextFormat(Qt::PlainText);
        QWidget* editor = makeEditor(attribute);
        editor->setAccessibleName(toText(attribute.name));
        editor->setToolTip(attribute.changes ? tr("From this frame on") : tr("For the whole track"));
        form->addRow(name, editor);
    }
    for (const QLineEdit* field : page->findChildren<QLineEdit*>())
        connect(field, &QLineEdit::returnPressed, this, &PropertiesPanel::finishedTyping, Qt::QueuedConnection);
    for (QComboBox* choice : page->findChildren<QComboBox*>()) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(choice, &QComboBox::activated, this, &PropertiesPanel::finishedTyping, Qt::QueuedConnection);
    }
    setWidget(page);
    refresh();
}

void PropertiesPanel::addIdentityRows(QFormLayout& form)
{
    Document& document = m_workbench.document;
    auto* id = new QLineEdit;
    id->setObjectName(QStringLiteral("id"));
    id->setValidator(new QRegularExpressionValidator(QRegularExpression(QStringLiteral("[0-9]{1,9}")), id));
    onTyped(id, [&document](const QString& text) { renumberSelected(document, text.toInt()); });
    form.addRow(tr("Id"), id);

    auto* label = new QComboBox;
    label->setObjectName(QStringLiteral("label"));
    label->setEditable(true);
    label->setInsertPolicy(QComboBox::NoInsert);
    label->setCompleter(nullptr); // or "car" could not be typed once there is a "cart"
    label->lineEdit()->setPlaceholderText(tr("Type a label"));
    for (const Label& known : document.project().vocabulary.labels)
        label->addItem(toText(known.name));
    onTyped(label->lineEdit(), [&document](const QString& text) { labelSelected(document, text.toStdString()); });
    connect(label, &QComboBox::textActivated, this,
            [&document](const QString& text) { labelSelected(document, text.toStdString()); });
    form.addRow(tr("Label"), label);

    auto* place = new QLabel;
    place->setWordWrap(true);
    form.addRow(tr("Box"), place);
    m_showers.emplace_back([=](const Track& track, int frame) {
        showUnlessTyping(id, id->isEnabled() ? QString::number(track.id) : QString());
        showUnlessTyping(label->lineEdit(), toText(track.label));
        const Sample sample = track.at(frame).value_or(Sample{{}, BoxState::Outside});
        const auto number = [](float value) { return QString::number(value, 'f', 0); };
        place->setText(sample.state == BoxState::Outside
                           ? tr("none here\n")
                           : QStringLiteral("%1, %2  %3 × %4\n%5")
                                 .arg(number(sample.box.x), number(sample.box.y), number(sample.box.w),
                                      number(sample.box.h), stateText(sample.state)));
    });
}

void PropertiesPanel::addFlagRows(QFormLayout& form)
{
    auto* grid = new QGridLayout;
    for (int place = 0; QAction * flag : std::as_const(m_flags)) {
        auto* box = new QCheckBox(flag->iconText());
        box->setFocusPolicy(Qt::TabFocus);
        box->setToolTip(flag->toolTip());
        box->setChecked(flag->isChecked());
        connect(flag, &QAction::changed, box, [=] { box->setToolTip(flag->toolTip()); });
        connect(box, &QCheckBox::clicked, flag, &QAction::trigger);
        connect(flag, &QAction::toggled, box, &QCheckBox::setChecked);
        grid->addWidget(box, place / 2, place % 2);
        ++place;
    }
    form.addRow(grid);
}

QWidget* PropertiesPanel::makeEditor(const Attribute& attribute)
{
    const auto commit = [this, attribute](const QString& value) { setAttribute(attribute, value); };
    const auto showWith = [&](const std::function<void(const QString&)>& show) {
        m_showers.emplace_back([show, name = attribute.name](const Track& track, int frame) {
            show(toText(track.attributeAt(name, frame)));
        });
    };
    if (attribute.kind == Attribute::Kind::Flag) {
        auto* box = new QCheckBox;
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QCheckBox::clicked, this,
                [=](bool isOn) { commit(isOn ? QStringLiteral("true") : QStringLiteral("false")); });
        showWith([box](const QString& value) { box->setChecked(value.compare(u"true", Qt::CaseInsensitive) == 0); });
        return box;
    }
    if (attribute.kind == Attribute::Kind::Choice) {
        auto* choice = new QComboBox;
        choice->addItem({});
        for (const std::string& option : attribute.choices)
            choice->addItem(toText(option));
        connect(choice, &QComboBox::textActivated, this, commit);
        showWith([choice](const QString& value) {
            choice->setPlaceholderText(value); // shown if it is no longer among the choices
            choice->setCurrentIndex(choice->findText(value));
        });
        return choice;
    }
    auto* field = new QLineEdit;
    if (attribute.kind == Attribute::Kind::Number)
        field->setValidator(
            new QRegularExpressionValidator(QRegularExpression(QStringLiteral(R"((-?\d+(\.\d+)?)?)")), field));
    onTyped(field, commit);
    showWith([field](const QString& value) { showUnlessTyping(field, value); });
    return field;
}

void PropertiesPanel::setAttribute(const Attribute& attribute, const QString& value)
{
    m_workbench.document.editSelected(tr("Set Attribute"), [&](Track& track) {
        Steps<std::string>& steps = track.attributes[attribute.name];
        if (!attribute.changes)
            steps.clear();
        setFrom(steps, attribute.changes ? m_workbench.player.frame() : 0, value.toStdString());
        if (steps.empty())
            track.attributes.erase(attribute.name);
    });
}

void PropertiesPanel::refresh()
{
    const TrackPtr track = m_workbench.document.selected();
    widget()->setEnabled(track != nullptr);
    const Track none{.keys = {{.frame = -2, .sample = {}}}};
    for (const auto& show : m_showers)
        show(track ? *track : none, m_workbench.player.frame());
}

} // namespace goshawk::ui
