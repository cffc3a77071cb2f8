#pragma once

#include <qcustomplot.h>

#include <filesystem>

namespace goshawk::ui {

/// A plot with no axes yet, in the palette's colours, that can be saved for print.
class Chart : public QCustomPlot {
public:
    /// `fill` gives the graphs their data and pens; it is called whenever the size or the colours have changed.
    explicit Chart(std::function<void()> fill);

    QCPAxisRect* addAxes(QCPLayoutGrid& grid, int row, int column);
    QFont smallFont() const;
    /// On screen the widget's, and on paper black on white.
    const QPalette& colours() const { return m_isOnPaper ? m_paper : palette(); }
    /// `colour`, darker or lighter where it would be faint against the background.
    QColor legible(QColor colour) const;
    bool isOnPaper() const { return m_isOnPaper; }

    void redraw();
    /// As PDF if the name says so, and else as PNG. Throws an Error.
    void saveAs(const std::filesystem::path& path, QSize size);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void prepare();

    std::function<void()> m_fill;
    QPalette m_paper{Qt::black, Qt::white, Qt::white, Qt::gray, Qt::gray, Qt::black, Qt::white};
    bool m_isOnPaper = false;
};

} // namespace goshawk::ui
