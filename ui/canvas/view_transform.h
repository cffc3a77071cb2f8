#pragma once

#include <QTransform>

#include <algorithm>

namespace goshawk::ui {

/// Maps the picture's pixels into a widget. It fits the picture until the user zooms or pans.
class ViewTransform {
public:
    void setSizes(QSizeF picture, QSizeF widget)
    {
        m_picture = picture;
        m_widget = widget;
        if (m_fits)
            fit();
    }

    void fit()
    {
        m_zoom = fittingZoom();
        m_centre = {m_picture.width() / 2, m_picture.height() / 2};
        m_fits = true;
    }

    /// What is under `widgetPoint` stays there.
    void zoomAbout(QPointF widgetPoint, double factor)
    {
        const QPointF pinned = toPicture(widgetPoint);
        m_zoom = std::clamp(m_zoom * factor, std::min(1.0, fittingZoom() / 4), std::max(64.0, fittingZoom()));
        centreOn(m_centre + pinned - toPicture(widgetPoint));
    }

    void pan(QPointF widgetShift) { centreOn(m_centre - widgetShift / m_zoom); }

    void centreOn(QPointF picturePoint)
    {
        m_centre = {std::clamp(picturePoint.x(), 0.0, m_picture.width()),
                    std::clamp(picturePoint.y(), 0.0, m_picture.height())};
        m_fits = false;
    }

    double zoom() const { return m_zoom; }
    QTransform toWidget() const
    {
        return {m_zoom,
                0,
                0,
                m_zoom,
                m_widget.width() / 2 - m_centre.x() * m_zoom,
                m_widget.height() / 2 - m_centre.y() * m_zoom};
    }
    QPointF toPicture(QPointF widgetPoint) const { return toWidget().inverted().map(widgetPoint); }

private:
    double fittingZoom() const
    {
        return m_picture.isEmpty() || m_widget.isEmpty()
                   ? 1
                   : std::min(m_widget.width() / m_picture.width(), m_widget.height() / m_picture.height());
    }

    QSizeF m_picture{0, 0};
    QSizeF m_widget{0, 0};
    QPointF m_centre;
    double m_zoom = 1;
    bool m_fits = true;
};

} // namespace goshawk::ui
