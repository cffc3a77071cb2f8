#include "ui/panels/track_list.h"

#include "ui/model/convert.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>
#include <QVBoxLayout>

namespace goshawk::ui {

TrackListModel::TrackListModel(Workbench& workbench) : m_workbench(workbench)
{
    connect(&workbench.timeline, &TimelineView::tracksAboutToChange, this, &TrackListModel::beginResetModel);
    connect(&workbench.timeline, &TimelineView::tracksChanged, this, &TrackListModel::endResetModel);
    connect(&workbench.document, &Document::changed, this, [this] {
        if (const int rows = TrackListModel::rowCount({}); rows > 0)
            Q_EMIT dataChanged(index(0, 0), index(rows - 1, columns - 1));
    });
}

int TrackListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_workbench.timeline.trackIds().size());
}

int TrackListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : columns;
}

QVariant TrackListModel::data(const QModelIndex& index, int role) const
{
    const Project& project = m_workbench.document.project();
    const TrackPtr track =
        index.isValid() ? project.track(m_workbench.timeline.trackIds()[static_cast<size_t>(index.row())]) : nullptr;
    if (track && role == Qt::DecorationRole && index.column() == Title)
        return colourOf(*track, project.vocabulary);
    if (!track || role != Qt::DisplayRole)
        return {};
    if (index.column() == Title)
        return titleOf(*track);
    if (index.column() == Frames)
        return QStringLiteral("%1–%2").arg(track->firstFrame()).arg(track->lastFrame());
    return track->hidden ? tr("hidden") : track->locked ? tr("locked") : QString();
}

TrackList::TrackList(Workbench& workbench)
    : m_workbench(workbench), m_model(workbench), m_filter(new QComboBox), m_table(new QTableView)
{
    m_filter->setAccessibleName(tr("Label filter"));
    m_table->setAccessibleName(tr("Tracks"));
    m_table->setModel(&m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setIconSize({10, 10});
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    QHeaderView& header = *m_table->horizontalHeader();
    header.hide();
    header.setMinimumSectionSize(0);
    header.setResizeContentsPrecision(0);
    header.setSectionResizeMode(QHeaderView::ResizeToContents);
    header.setSectionResizeMode(TrackListModel::Title, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_filter, m_table}) {
        part->setFocusPolicy(Qt::TabFocus); // a click leaves the keys with the canvas
        layout->addWidget(part);
    }

    connect(&workbench.document, &Document::vocabularyChanged, this, &TrackList::fillFilter);
    connect(m_filter, &QComboBox::activated, this, &TrackList::applyFilter);
    connect(&workbench.document, &Document::selectionChanged, this, &TrackList::showSelection);
    connect(&m_model, &QAbstractItemModel::modelReset, this, &TrackList::showSelection);
    const auto idOf = [this](const QModelIndex& index) {
        return m_workbench.timeline.trackIds()[static_cast<size_t>(index.row())];
    };
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [=, this](const QModelIndex& index) {
                // Later, since selecting may change the rows under the view's hands.
                if (index.isValid() && idOf(index) != m_workbench.document.selectedId())
                    QTimer::singleShot(0, this, [this, id = idOf(index)] { m_workbench.document.select(id); });
            });
    connect(m_table, &QTableView::doubleClicked, this, [=, this](const QModelIndex& index) {
        m_workbench.player.seek(m_workbench.document.project().track(idOf(index))->firstFrame());
    });
    fillFilter();
}

void TrackList::fillFilter()
{
    const QVariant chosen = m_filter->currentData();
    m_filter->clear();
    m_filter->addItem(tr("All labels"));
    m_filter->addItem(tr("No label"), QStringLiteral(""));
    for (const Label& label : m_workbench.document.project().vocabulary.labels)
        m_filter->addItem(toText(label.name), toText(label.name));
    m_filter->setCurrentIndex(chosen.isValid() ? std::max(0, m_filter->findData(chosen)) : 0);
    applyFilter();
}

void TrackList::applyFilter()
{
    const QVariant label = m_filter->currentData();
    m_workbench.timeline.setLabelFilter(label.isValid() ? std::optional(label.toString().toStdString()) : std::nullopt);
}

void TrackList::showSelection()
{
    m_table->selectionModel()->setCurrentIndex(m_model.index(m_workbench.timeline.selectedRow(), 0),
                                               QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace goshawk::ui
