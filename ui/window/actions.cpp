#include "ui/window/actions.h"

#include "ui/window/icons.h"

#include <QRegularExpression>

namespace goshawk::ui {

Actions::Actions(Workbench& workbench, QList<QWidget*> keyWidgets)
    : m_workbench(workbench), m_keyWidgets(std::move(keyWidgets))
{
    connect(&workbench.document, &Document::changed, this, &Actions::refresh);
    connect(&workbench.document, &Document::selectionChanged, this, &Actions::refresh);
    connect(&workbench.comparison, &Comparison::referenceChanged, this, &Actions::refresh);
    connect(&workbench.player, &Player::frameShown, this, &Actions::refresh);
    connect(&workbench.player, &Player::playbackChanged, this, &Actions::refresh);
}

QAction* Actions::add(QMenu* menu, const Spec& spec, const std::function<void()>& run)
{
    auto* action = new QAction(spec.text, this);
    action->setObjectName(QLatin1String(spec.id));
    action->setIcon(iconFor(spec.id));
    action->setToolTip(action->toolTip()); // or it would follow the short text
    action->setIconText(spec.shortText);
    QList<QKeySequence> keys;
    for (const char* key : spec.keys)
        keys << QKeySequence(QLatin1String(key));
    action->setShortcuts(keys);
    if (!keys.empty()) {
        action->setToolTip(
            QStringLiteral("%1 (%2)").arg(action->toolTip(), keys.front().toString(QKeySequence::NativeText)));
        static const QRegularExpression worksAnywhere(QStringLiteral("Ctrl|Alt|F\\d"));
        if (!keys.front().toString().contains(worksAnywhere)) {
            action->setShortcutContext(Qt::WidgetShortcut);
            for (QWidget* widget : std::as_const(m_keyWidgets))
                widget->addAction(action);
        }
    }
    connect(action, &QAction::triggered, this, [this, run, needs = spec.needs] {
        if (isMet(needs))
            run();
        refresh();
    });
    menu->addAction(action);
    m_entries.push_back({action, spec.needs});
    return action;
}

QAction* Actions::addToggle(QMenu* menu, const Spec& spec, const std::function<bool()>& isOn,
                            const std::function<void(bool)>& set)
{
    QAction* action = add(menu, spec, [=] { set(!isOn()); });
    action->setCheckable(true);
    m_entries.back().isOn = isOn;
    return action;
}

QAction* Actions::find(const char* id) const
{
    auto* action = findChild<QAction*>(QLatin1String(id));
    if (!action)
        throw std::logic_error(std::string("there is no action ") + id);
    return action;
}

bool Actions::isMet(Needs needs) const
{
    const Document& document = m_workbench.document;
    if (needs == Needs::Reference)
        return m_workbench.comparison.reference() != nullptr;
    return needs == Needs::Nothing ||
           (needs == Needs::OpenVideo ? document.video() != nullptr : document.selected() != nullptr);
}

void Actions::refresh()
{
    for (const auto& [action, needs, isOn] : m_entries) {
        action->setEnabled(isMet(needs));
        if (isOn)
            action->setChecked(isMet(needs) && isOn());
    }
}

} // namespace goshawk::ui
