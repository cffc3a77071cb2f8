#pragma once

#include "engine/timing/timing_record.h"

#include <QWidget>

namespace goshawk::ui {

/// The kernels of one step along its time, with a lane for each branch that runs beside another.
class StepTimeline : public QWidget {
    Q_OBJECT

public:
    StepTimeline();

    void display(std::vector<TimingRecord> step);
    const std::vector<TimingRecord>& step() const { return m_step; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    std::int64_t lengthNs() const;
    QRectF barOf(const TimingRecord& record) const;

    std::vector<TimingRecord> m_step;
};

} // namespace goshawk::ui
