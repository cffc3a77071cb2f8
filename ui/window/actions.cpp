#include "ui/window/actions.h"

#include "ui/window/icons.h"

#include <QApplication>
#include <QRegularExpression>

namespace goshawk::ui {
namespace {

/// An open menu leaves the focus where it was, so its letters would otherwise act as shortcuts there.
class KeysForPopups : public QObject {
public:
    explicit KeysForPopups(QObject* parent) : QObject(parent) { qApp->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride || !QApplication::activePopupWidget())
            return false;
        event->accept();
        return true;
    }
};

} // namespace

QString plainText(QString menuText)
{
    return menuText.remove(u'&').remove(u'…');
}

QString keysText(const QList<QKeySequence>& keys)
{
    QStringList names;
    for (const QKeySequence& key : keys)
        names << key.toString(QKeySequence::NativeText);
    return names.join(Actions::tr(" or "));
}

Actions::Actions(Workbench& workbench, QList<QWidget*> keyWidgets)
    : m_workbench(workbench), m_keyWidgets(std::move(keyWidgets))
{
    new KeysForPopups(this);
    connect(&workbench.document, &Document::changed, this, &Actions::refresh);
    connect(&workbench.document, &Document::selectionChanged, this, &Actions::refresh);
    connect(&workbench.comparison, &Comparison::referenceChanged, this, &Actions::refresh);
    connect(&workbench.player, &Player::frameShown, this, &Actions::refresh);
    connect(&workbench.player, &Player::playbackChanged, this, &Actions::refresh);
}

void Actions::adopt(QMenu* menu, const Spec& spec, QAction* action)
{
    action->setParent(this);
    action->setObjectName(QLatin1String(spec.id));
    action->setIcon(iconFor(spec.id));
    action->setIconText(spec.shortText);
    QList<QKeySequence> keys;
    for (const char* key : spec.keys)
        keys << QKeySequence(QLatin1String(key));
    menu->addAction(action);
    m_entries.push_back({action, menu, plainText(spec.text), keys});
}

void Actions::setKeys(const Entry& entry, const QList<QKeySequence>& keys)
{
    static const QRegularExpression worksAnywhere(QStringLiteral("Ctrl|Alt|F\\d"));
    const bool isPlainKey = !keys.empty() && !keys.front().toString().contains(worksAnywhere);
    entry.action->setShortcuts(keys);
    entry.action->setShortcutContext(isPlainKey ? Qt::WidgetShortcut : Qt::WindowShortcut);
    entry.action->setToolTip(keys.empty() ? entry.text : tr("%1 (%2)").arg(entry.text, keysText(keys.first(1))));
    for (QWidget* widget : std::as_const(m_keyWidgets))
        isPlainKey ? widget->addAction(entry.action) : widget->removeAction(entry.action);
}

void Actions::useKeys(const KeyMap& changed)
{
    for (const Entry& entry : m_entries) {
        QList<QKeySequence> keys = entry.defaultKeys;
        for (const auto& taken : changed)
            keys.removeIf([&](const QKeySequence& key) { return taken.second.contains(key); });
        const auto own = changed.find(entry.action->objectName());
        setKeys(entry, own == changed.end() ? keys : own->second);
    }
}

KeyMap Actions::defaultKeys() const
{
    KeyMap keys;
    for (const Entry& entry : m_entries)
        keys[entry.action->objectName()] = entry.defaultKeys;
    return keys;
}

std::vector<std::pair<const QAction*, QString>> Actions::listed() const
{
    std::vector<std::pair<const QAction*, QString>> all;
    for (const Entry& entry : m_entries) {
        QStringList way{entry.text};
        for (const QMenu* menu = entry.menu; menu; menu = qobject_cast<const QMenu*>(menu->parent()))
            way.prepend(plainText(menu->title()));
        all.emplace_back(entry.action, way.join(QStringLiteral(" › ")));
    }
    return all;
}

QAction* Actions::add(QMenu* menu, const Spec& spec, const std::function<void()>& run)
{
    auto* action = new QAction(spec.text);
    adopt(menu, spec, action);
    m_entries.back().needs = spec.needs;
    connect(action, &QAction::triggered, this, [this, run, needs = spec.needs] {
        if (isMet(needs))
            run();
        refresh();
    });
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
    for (const Entry& entry : m_entries) {
        if (entry.needs)
            entry.action->setEnabled(isMet(*entry.needs));
        if (entry.isOn)
            entry.action->setChecked(entry.action->isEnabled() && entry.isOn());
    }
}

} // namespace goshawk::ui
