#include "ui/panels/chart.h"

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

Chart::Chart(std::function<void()> fill) : m_fill(std::move(fill))
{
    setFocusPolicy(Qt::NoFocus);
    setAutoAddPlottableToLegend(false);
    plotLayout()->clear();
    plotLayout()->setRowSpacing(0);
}

QFont Chart::smallFont() const
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    return small;
}

QCPAxisRect* Chart::addAxes(QCPLayoutGrid& grid, int row, int column)
{
    auto* rect = new QCPAxisRect(this);
    grid.addElement(row, column, rect);
    rect->setMinimumMargins({4, 5, 12, 3});
    rect->setMinimumSize(50, 16);
    for (QCPAxis* axis : rect->axes()) {
        axis->setSubTicks(false);
        axis->setTickLabelFont(smallFont());
        axis->setLabelFont(smallFont());
        axis->setPadding(1);
        axis->setLabelPadding(0);
        axis->setTickLabelPadding(3);
        axis->setLayer(QStringLiteral("axes"));
        axis->grid()->setLayer(QStringLiteral("grid"));
        axis->grid()->setZeroLinePen(Qt::NoPen);
        axis->grid()->setPen(QColor(128, 128, 128, 50));
    }
    return rect;
}

QColor Chart::legible(QColor colour) const
{
    const int level = qGray(colour.rgb());
    if (qGray(colours().color(QPalette::Base).rgb()) > 128)
        return level > 150 ? colour.darker(100 * level / 150) : colour;
    return level < 120 ? colour.lighter(135) : colour;
}

void Chart::prepare()
{
    m_fill();
    const QColor text = colours().color(QPalette::Text);
    setBackground(colours().color(QPalette::Base));
    for (const QCPAxisRect* rect : axisRects()) {
        for (QCPAxis* axis : rect->axes()) {
            axis->setTickLabelColor(text);
            axis->setLabelColor(text);
            axis->setBasePen(QColor(Qt::gray));
            axis->setTickPen(QColor(Qt::gray));
        }
    }
    for (QCPItemText* caption : findChildren<QCPItemText*>())
        caption->setColor(text);
}

void Chart::redraw()
{
    if (!isVisible())
        return;
    setBufferDevicePixelRatio(devicePixelRatioF());
    prepare();
    replot(rpQueuedRefresh);
}

void Chart::saveAs(const std::filesystem::path& path, QSize size)
{
    OutputFile file(path);
    const QString draft = pathText(file.placeOfBytes());
    const QRect onScreen = viewport();
    m_isOnPaper = true;
    setViewport({{}, size});
    prepare();
    const bool isSaved = lowerCase(path.extension().native()) == ".pdf"
                             ? savePdf(draft, size.width(), size.height(), QCP::epNoCosmetic, QStringLiteral("Goshawk"))
                             : savePng(draft, size.width(), size.height(), 2);
    m_isOnPaper = false;
    setViewport(onScreen);
    redraw();
    if (!isSaved)
        throw Error(path, "cannot be written");
    file.commit();
}

void Chart::changeEvent(QEvent* event)
{
    QCustomPlot::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        QTimer::singleShot(0, this, &Chart::redraw);
}

void Chart::resizeEvent(QResizeEvent* event)
{
    QCustomPlot::resizeEvent(event);
    QTimer::singleShot(0, this, &Chart::redraw);
}

} // namespace goshawk::ui
