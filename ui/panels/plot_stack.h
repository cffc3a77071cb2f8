#pragma once

#include "ui/model/curve_store.h"
#include "ui/panels/chart.h"
#include "ui/panels/frame_axis.h"

namespace goshawk::ui {

/// Draws curves in a chart: a row for each quantity, over the same frames.
class PlotStack {
public:
    struct Line {
        const CurveStore::Curves* curves = nullptr;
        QString name;
        QPen pen;
        /// Its lost stretches are shaded.
        bool isSelected = false;
    };

    explicit PlotStack(Chart& chart) : m_chart(chart) {}

    void setQuantities(const std::vector<const Quantity*>& quantities);
    void draw(std::span<const Line> lines, const FrameAxis& axis, double firstFrame, double lastFrame);
    /// Without drawing the curves again.
    void moveCursor(double key);
    /// Nothing until the rows have been drawn, and so have a size.
    std::optional<double> keyAt(double pixelX) const;

private:
    struct Row {
        const Quantity* quantity = nullptr;
        QCPAxisRect* axes = nullptr;
        QCPItemText* caption = nullptr;
        QCPItemStraightLine* cursor = nullptr;
        QCPGraph* lost = nullptr;
        std::vector<QCPGraph*> graphs = {};
    };

    void addRow(const Quantity& quantity, bool isLast);
    void fillLegend(std::span<const Line> lines);

    Chart& m_chart;
    QCPMarginGroup* m_margins = new QCPMarginGroup(&m_chart);
    QCPLegend* m_legend = nullptr;
    std::vector<Row> m_rows;
};

} // namespace goshawk::ui
