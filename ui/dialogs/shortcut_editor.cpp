#include "ui/dialogs/shortcut_editor.h"

#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace goshawk::ui {
namespace {

QString idOf(const QTreeWidgetItem& item)
{
    return item.data(0, Qt::UserRole).toString();
}

} // namespace

ShortcutEditor::ShortcutEditor(const Actions& actions)
    : m_defaults(actions.defaultKeys()), m_list(new QTreeWidget), m_field(new QKeySequenceEdit), m_note(new QLabel)
{
    m_list->setAccessibleName(tr("Commands"));
    m_list->setHeaderLabels({tr("Command"), tr("Key")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    for (const auto& [action, title] : actions.listed()) {
        auto* item = new QTreeWidgetItem({title});
        item->setData(0, Qt::UserRole, action->objectName());
        m_list->addTopLevelItem(item);
        m_keys[action->objectName()] = action->shortcuts();
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_note->setTextFormat(Qt::PlainText);
    m_note->setWordWrap(true);
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Search commands"));
    search->setAccessibleName(search->placeholderText());
    auto* caption = new QLabel(tr("New &key"));
    caption->setBuddy(m_field);
    auto* remove = new QPushButton(tr("&No Key"));
    remove->setAutoDefault(false);

    auto* row = new QHBoxLayout;
    row->addWidget(caption);
    row->addWidget(m_field, 1);
    row->addWidget(remove);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(search);
    layout->addWidget(m_list);
    layout->addLayout(row);
    layout->addWidget(m_note);
    showKeys();

    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (QTreeWidgetItemIterator item(m_list); *item; ++item)
            (*item)->setHidden(!(*item)->text(0).contains(text, Qt::CaseInsensitive));
    });
    connect(remove, &QPushButton::clicked, this, [this] { assign({}); });
    connect(m_field, &QKeySequenceEdit::editingFinished, this, [this] {
        if (!m_field->keySequence().isEmpty())
            assign(QKeySequence(m_field->keySequence()[0]));
        m_field->clear();
    });
}

void ShortcutEditor::assign(const QKeySequence& key)
{
    if (!m_list->currentItem())
        return;
    m_note->clear();
    for (QTreeWidgetItemIterator item(m_list); *item; ++item)
        if (m_keys[idOf(**item)].removeAll(key) > 0 && *item != m_list->currentItem())
            m_note->setText(tr("%1 was taken from %2.").arg(keysText({key}), (*item)->text(0)));
    m_keys[idOf(*m_list->currentItem())] = QList<QKeySequence>(key.isEmpty() ? 0 : 1, key);
    showKeys();
}

void ShortcutEditor::restoreDefaults()
{
    m_keys = m_defaults;
    m_note->clear();
    showKeys();
}

void ShortcutEditor::showKeys()
{
    for (QTreeWidgetItemIterator item(m_list); *item; ++item)
        (*item)->setText(1, keysText(m_keys[idOf(**item)]));
}

KeyMap ShortcutEditor::changedKeys() const
{
    KeyMap changed = m_keys;
    std::erase_if(changed, [&](const auto& entry) { return m_defaults.at(entry.first) == entry.second; });
    return changed;
}

} // namespace goshawk::ui
