#include "ui/panels/stage_table.h"

#include "ui/model/convert.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace goshawk::ui {
namespace {

constexpr int barRole = Qt::UserRole;

/// Draws a bar behind the stage's name.
class BarDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRectF bar = option.rect.adjusted(0, 1, 0, -1);
        bar.setWidth(bar.width() * index.data(barRole).toDouble());
        QColor colour = option.palette.color(index.data(Qt::FontRole).isValid() ? QPalette::Mid : QPalette::Highlight);
        colour.setAlpha(90);
        painter->fillRect(bar, colour);
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

StageTable::StageTable()
{
    setAccessibleName(tr("Time of each stage"));
    setMinimumHeight(3 * fontMetrics().height());
    setHeaderLabels({tr("Stage"), tr("Median µs"), tr("95% µs"), tr("Pinned µs"), tr("Share")});
    headerItem()->setToolTip(
        Share, tr("Of the time in tracking steps. For decoding and upload, which run beside them: of all the time."));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(QAbstractItemView::NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setItemDelegateForColumn(Stage, new BarDelegate(this));
    header()->setStretchLastSection(false);
    // Fitting the columns to their contents would measure every row again for each cell that changes.
    for (const Column column : {Median, Percentile95, Pinned, Share})
        setColumnWidth(column,
                       std::max(header()->sectionSizeHint(column), fontMetrics().horizontalAdvance(tr("000000.0"))));
    header()->setSectionResizeMode(Stage, QHeaderView::Stretch);
    display({}, {});
}

void StageTable::display(std::vector<StageSummary> stages, const std::vector<StageSummary>& pinned)
{
    setColumnHidden(Percentile95, !pinned.empty());
    setColumnHidden(Pinned, pinned.empty());
    for (const StageSummary& earlier : pinned)
        if (std::ranges::count(stages, earlier.name, &StageSummary::name) == 0)
            stages.push_back({earlier.name, earlier.isPartOfStep});
    // The costliest first; whole percents, so that rows do not trade places over noise.
    std::ranges::stable_sort(stages, {}, [](const StageSummary& stage) {
        return stage.isPartOfStep ? -std::lround(stage.share * 100) : LONG_MIN;
    });
    double largestShare = 1e-9;
    for (const StageSummary& stage : stages)
        largestShare = std::max(largestShare, stage.isPartOfStep ? stage.share : 0);
    while (topLevelItemCount() > std::ssize(stages))
        delete topLevelItem(topLevelItemCount() - 1);
    QFont italic = font();
    italic.setItalic(true);
    for (int row = 0; const StageSummary& stage : stages) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setText(Stage, toText(stage.name));
        item->setData(Stage, barRole, stage.isPartOfStep ? stage.share / largestShare : stage.share);
        item->setData(Stage, Qt::FontRole, stage.isPartOfStep ? QVariant() : italic);
        const auto ifTimed = [&](const QString& text) { return stage.count > 0 ? text : QString(); };
        item->setText(Median, ifTimed(QString::number(stage.medianUs, 'f', 1)));
        item->setText(Percentile95, QString::number(stage.percentile95Us, 'f', 1));
        const auto earlier = std::ranges::find(pinned, stage.name, &StageSummary::name);
        item->setText(Pinned, earlier == pinned.end() ? QString() : QString::number(earlier->medianUs, 'f', 1));
        item->setText(Share, ifTimed(QString::number(100 * stage.share, 'f', 1) + u'%'));
        for (const Column column : {Median, Percentile95, Pinned, Share})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        ++row;
    }
}

} // namespace goshawk::ui
