#pragma once

#include "ui/model/curve_store.h"
#include "ui/model/workbench.h"

#include <QWidget>

class QCheckBox;
class QMenu;

namespace goshawk::ui {

class Chart;
class PlotStack;
struct FrameAxis;

/// Quantities of the selected track, or of all that are listed, over the stretch that the timeline shows.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    PlotsPanel(Workbench& workbench, QAction* save);
    ~PlotsPanel() override;

    /// By their ids; at least one.
    void showQuantities(const std::vector<std::string_view>& ids);
    /// Of the selected track; null until they are up to date.
    const CurveStore::Curves* selectedCurves() const;
    /// Throws an Error.
    void saveAs(const std::filesystem::path& path);
    QSize sizeHint() const override { return {380, 290}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fillQuantityMenu(QMenu& menu);
    void setShown(const Quantity& quantity, bool isShown);
    void followMouse();
    void followComparison();
    FrameAxis axis() const;
    std::optional<double> frameAt(double pixelX) const;
    std::vector<int> shownTrackIds() const;
    void updateSources();
    void fill();

    Workbench& m_workbench;
    CurveStore m_store;
    Chart* m_chart;
    std::unique_ptr<PlotStack> m_stack;
    QCheckBox* m_showsAll;
    QCheckBox* m_isInSeconds;
    std::set<const Quantity*> m_quantities;
    Calibration m_calibration;
    /// While a button is down: where it was pressed, and the frame that stays under the mouse.
    std::optional<std::pair<double, double>> m_grab;
    bool m_hasPanned = false;
    Throttle m_sourcing;
    Throttle m_drawing;
};

} // namespace goshawk::ui
