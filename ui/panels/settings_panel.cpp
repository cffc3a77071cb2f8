#include "ui/panels/settings_panel.h"

#include "ui/model/convert.h"
#include "ui/model/track_commands.h"
#include "ui/panels/button_row.h"
#include "ui/panels/number_box.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>

namespace goshawk::ui {
namespace {

enum Scope { ForProject, ForTrack };

/// A parameter without an upper limit can be off, which the box has as a value below its least.
constexpr double off = -1;
constexpr double largestShown = 1e6;

} // namespace

SettingsPanel::SettingsPanel(Workbench& workbench, const QList<QAction*>& commands)
    : m_workbench(workbench), m_scope(new QComboBox), m_presets(new QComboBox)
{
    setAccessibleName(tr("Tracker settings"));
    m_scope->setObjectName(QStringLiteral("scope"));
    m_scope->setAccessibleName(tr("What the settings are for"));
    m_scope->addItems({tr("Project"), tr("This track")});
    m_presets->setObjectName(QStringLiteral("preset"));
    m_presets->setAccessibleName(tr("Preset"));
    m_presets->setPlaceholderText(tr("changed"));
    for (const std::string& name : presetNames())
        m_presets->addItem(toText(name));
    m_presets->addItem(tr("as the project"));
    auto* choices = new QHBoxLayout;
    for (QComboBox* choice : {m_scope, m_presets}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choices->addWidget(choice);
    }

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(2, 2, 2, 2);
    form->setVerticalSpacing(2);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (const Parameter& parameter : parameters().subspan(1)) // the first is the filter, which a preset sets
        addRow(*form, parameter);
    auto* scroller = new QScrollArea;
    scroller->setWidget(page);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->setSpacing(3);
    layout->addLayout(choices);
    layout->addWidget(scroller, 1);
    layout->addLayout(makeButtonRow(commands));

    connect(m_scope, &QComboBox::currentIndexChanged, this, &SettingsPanel::refresh);
    connect(m_presets, &QComboBox::activated, this, &SettingsPanel::choosePreset);
    connect(&workbench.document, &Document::edited, this, &SettingsPanel::refresh, Qt::QueuedConnection);
    connect(&workbench.document, &Document::selectionChanged, this, &SettingsPanel::followSelection);
    followSelection();
}

void SettingsPanel::addRow(QFormLayout& form, const Parameter& parameter)
{
    QWidget* editor = nullptr;
    if (parameter.choices.empty()) {
        const bool canBeOff = std::isinf(parameter.most);
        auto* box = new NumberBox(canBeOff ? off : parameter.least, std::min(parameter.most, largestShown));
        box->setSpecialValueText(canBeOff ? tr("off") : QString());
        if (parameter.stride > 0 || canBeOff) {
            box->setStepType(QAbstractSpinBox::DefaultStepType);
            box->setSingleStep(std::max(parameter.stride, 1));
        }
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [&](double value) { set(parameter, value < 0 ? INFINITY : value); });
        m_showers.emplace_back([box, &parameter](const Settings& shown) {
            box->display(std::isinf(parameter.get(shown)) ? off : toText(parameter.valueText(shown)).toDouble());
        });
        editor = box;
    } else {
        auto* box = new QComboBox;
        for (const std::string_view choice : parameter.choices)
            box->addItem(toText(choice));
        connect(box, &QComboBox::activated, this, [&](int index) { set(parameter, index); });
        m_showers.emplace_back(
            [box, &parameter](const Settings& shown) { box->setCurrentIndex(static_cast<int>(parameter.get(shown))); });
        editor = box;
    }
    auto* label = new QLabel(toText(parameter.name));
    editor->setObjectName(label->text());
    editor->setAccessibleName(label->text());
    for (QWidget* part : {static_cast<QWidget*>(label), editor})
        part->setToolTip(QStringLiteral("%1\n%2 %3")
                             .arg(toText(parameter.help), toText(parameter.rangeText()), toText(parameter.unit)));
    form.addRow(label, editor);
    m_showers.emplace_back(
        [&form, editor, &parameter](const Settings& shown) { form.setRowVisible(editor, parameter.appliesTo(shown)); });
}

bool SettingsPanel::isForTrack() const
{
    return m_scope->currentIndex() == ForTrack && m_workbench.document.selected();
}

const Settings& SettingsPanel::settings() const
{
    const Project& project = m_workbench.document.project();
    return isForTrack() ? project.settingsOf(*m_workbench.document.selected()) : project.settings;
}

void SettingsPanel::apply(const Settings& changed)
{
    isForTrack() ? changeTrackSettings(m_workbench.document, changed) : changeSettings(m_workbench.document, changed);
    refresh();
}

void SettingsPanel::set(const Parameter& parameter, double value)
{
    Settings changed = settings();
    const double steps = parameter.stride > 0 ? std::round((value - parameter.least) / parameter.stride) : 0;
    parameter.set(changed, parameter.stride > 0 ? parameter.least + steps * parameter.stride : value);
    apply(changed);
}

void SettingsPanel::choosePreset(int index)
{
    if (index < std::ssize(presetNames()))
        apply(preset(presetNames()[static_cast<size_t>(index)]));
    else
        changeTrackSettings(m_workbench.document, std::nullopt);
    refresh();
}

void SettingsPanel::followSelection()
{
    const TrackPtr track = m_workbench.document.selected();
    m_scope->setCurrentIndex(track && track->settings ? ForTrack : ForProject);
    refresh();
}

void SettingsPanel::refresh()
{
    const TrackPtr track = m_workbench.document.selected();
    setEnabled(m_workbench.document.video() != nullptr);
    m_scope->setEnabled(track != nullptr);
    m_scope->setItemText(ForTrack, track ? tr("Track %1").arg(track->id) : tr("This track"));
    const std::vector<std::string> names = presetNames();
    const auto same = std::ranges::find(names, settings(), preset);
    m_presets->setCurrentIndex(isForTrack() && !track->settings ? m_presets->count() - 1
                               : same == names.end()            ? -1
                                                                : static_cast<int>(same - names.begin()));
    for (const auto& show : m_showers)
        show(settings());
}

} // namespace goshawk::ui
