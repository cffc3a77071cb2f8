#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

namespace goshawk::ui {

/// Crops of the selected target along the stretch that the timeline shows, so that drift is seen at a glance.
class ReviewStrip : public QWidget {
    Q_OBJECT

public:
    explicit ReviewStrip(Workbench& workbench);

    const std::vector<int>& frames() const { return m_frames; }
    QRect cellRect(int index) const;
    bool isComplete() const { return m_images.size() == m_frames.size(); }
    QSize sizeHint() const override { return {600, 84}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void reset();
    void chooseFrames();
    void paintCell(QPainter& painter, const Track& track, int frame, const QRect& cell) const;

    Workbench& m_workbench;
    std::unique_ptr<FrameFetcher> m_fetcher;
    Throttle m_choosing;
    std::vector<int> m_frames;
    /// Whole pictures, so that an edit needs no decoding.
    std::map<int, QImage> m_images;
};

} // namespace goshawk::ui
