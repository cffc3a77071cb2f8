#include "ui/dialogs/vocabulary_dialog.h"

#include "ui/model/convert.h"

#include <QColorDialog>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QGroupBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include <set>

namespace goshawk::ui {
namespace {

enum Column { Name, Colour = 1, Kind = 1, Changes, Choices };
/// What a cell held when the dialog opened.
constexpr int originalRole = Qt::UserRole;

QTableWidget* makeTable(const QString& name, const QStringList& headers)
{
    auto* table = new QTableWidget(0, static_cast<int>(headers.size()));
    table->setObjectName(name);
    table->setHorizontalHeaderLabels(headers);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setDefaultSectionSize(150);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    return table;
}

int appendRow(QTableWidget& table, const std::string& name)
{
    const int row = table.rowCount();
    table.insertRow(row);
    table.setItem(row, Name, new QTableWidgetItem(toText(name)));
    table.item(row, Name)->setData(originalRole, toText(name));
    return row;
}

std::string nameAt(const QTableWidget& table, int row)
{
    return table.item(row, Name)->text().trimmed().toStdString();
}

Renaming renamingOf(const QTableWidget& table)
{
    Renaming renaming;
    for (int row = 0; row < table.rowCount(); ++row)
        if (const QString original = table.item(row, Name)->data(originalRole).toString(); !original.isEmpty())
            renaming[original.toStdString()] = nameAt(table, row);
    return renaming;
}

bool hasDistinctNames(const QTableWidget& table)
{
    std::set<std::string> names{""};
    for (int row = 0; row < table.rowCount(); ++row)
        if (!names.insert(nameAt(table, row)).second)
            return false;
    return true;
}

QString joinedChoices(const QStringList& choices)
{
    return choices.join(QStringLiteral(", "));
}

} // namespace

VocabularyDialog::VocabularyDialog(const Vocabulary& vocabulary, QWidget* parent)
    : QDialog(parent), m_labels(makeTable(QStringLiteral("labels"), {tr("Name"), tr("Colour")})),
      m_attributes(makeTable(QStringLiteral("attributes"),
                             {tr("Name"), tr("Kind"), tr("Changes over time"), tr("Choices, with commas")})),
      m_problem(new QLabel)
{
    setWindowTitle(tr("Labels and Attributes"));
    for (const Label& label : vocabulary.labels)
        addLabelRow(label);
    for (const Attribute& attribute : vocabulary.attributes)
        addAttributeRow(attribute);
    connect(m_labels, &QTableWidget::itemActivated, this, [this](QTableWidgetItem* item) {
        if (item->column() != Colour)
            return;
        if (const QColor colour = QColorDialog::getColor(item->data(Qt::DecorationRole).value<QColor>(), this);
            colour.isValid())
            item->setData(Qt::DecorationRole, colour);
    });

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &VocabularyDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &VocabularyDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(withButtons(tr("Labels (keys 1 to 9 set the first nine)"), m_labels,
                                  [this] { addLabelRow({"", paletteColour(m_labels->rowCount())}); }));
    layout->addWidget(withButtons(tr("Attributes"), m_attributes, [this] { addAttributeRow({}); }));
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(760, 520);
}

QWidget* VocabularyDialog::withButtons(const QString& title, QTableWidget* table, const std::function<void()>& addRow)
{
    auto* group = new QGroupBox(title);
    table->setAccessibleName(title);
    auto* add = new QPushButton(tr("Add"));
    auto* remove = new QPushButton(tr("Remove"));
    add->setObjectName(table->objectName() + QStringLiteral("_add"));
    connect(add, &QPushButton::clicked, this, [=] {
        addRow();
        table->setCurrentCell(table->rowCount() - 1, Name);
        table->editItem(table->currentItem());
    });
    connect(remove, &QPushButton::clicked, this, [=] { table->removeRow(table->currentRow()); });
    auto* layout = new QGridLayout(group);
    layout->addWidget(table, 0, 0, 3, 1);
    layout->addWidget(add, 0, 1);
    layout->addWidget(remove, 1, 1);
    return group;
}

void VocabularyDialog::addLabelRow(const Label& label)
{
    auto* colour = new QTableWidgetItem(tr("Double-click to change"));
    colour->setData(Qt::DecorationRole, QColor::fromRgb(label.colour));
    colour->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    m_labels->setItem(appendRow(*m_labels, label.name), Colour, colour);
}

void VocabularyDialog::addAttributeRow(const Attribute& attribute)
{
    const int row = appendRow(*m_attributes, attribute.name);
    auto* kind = new QComboBox;
    kind->addItems({tr("Text"), tr("Choice"), tr("Flag"), tr("Number")});
    kind->setCurrentIndex(static_cast<int>(attribute.kind));
    m_attributes->setCellWidget(row, Kind, kind);
    auto* changes = new QTableWidgetItem;
    changes->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable);
    changes->setCheckState(attribute.changes ? Qt::Checked : Qt::Unchecked);
    m_attributes->setItem(row, Changes, changes);
    QStringList choices;
    for (const std::string& choice : attribute.choices)
        choices << toText(choice);
    m_attributes->setItem(row, Choices, new QTableWidgetItem(joinedChoices(choices)));
    m_attributes->item(row, Choices)->setData(originalRole, choices);
}

Vocabulary VocabularyDialog::vocabulary() const
{
    Vocabulary edited;
    for (int row = 0; row < m_labels->rowCount(); ++row)
        edited.labels.push_back(
            {nameAt(*m_labels, row),
             m_labels->item(row, Colour)->data(Qt::DecorationRole).value<QColor>().rgb() & 0xFFFFFFU});
    for (int row = 0; row < m_attributes->rowCount(); ++row) {
        Attribute& attribute = edited.attributes.emplace_back();
        attribute.name = nameAt(*m_attributes, row);
        attribute.kind =
            static_cast<Attribute::Kind>(qobject_cast<QComboBox*>(m_attributes->cellWidget(row, Kind))->currentIndex());
        attribute.changes = m_attributes->item(row, Changes)->checkState() == Qt::Checked;
        // Imported choices may hold commas themselves, so they are split only if they were edited.
        const QTableWidgetItem& cell = *m_attributes->item(row, Choices);
        const QStringList original = cell.data(originalRole).toStringList();
        for (const QString& choice : cell.text() == joinedChoices(original) ? original : cell.text().split(u','))
            if (!choice.trimmed().isEmpty())
                attribute.choices.push_back(choice.trimmed().toStdString());
    }
    return edited;
}

Renaming VocabularyDialog::labelRenaming() const
{
    return renamingOf(*m_labels);
}

Renaming VocabularyDialog::attributeRenaming() const
{
    return renamingOf(*m_attributes);
}

void VocabularyDialog::accept()
{
    if (hasDistinctNames(*m_labels) && hasDistinctNames(*m_attributes))
        QDialog::accept();
    else
        m_problem->setText(tr("Each label and each attribute needs a name of its own."));
}

} // namespace goshawk::ui
