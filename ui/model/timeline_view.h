#pragma once

#include "ui/model/player.h"

namespace goshawk::ui {

/// The stretch of the video that the timeline shows, and the tracks in it that pass the label filter.
class TimelineView : public QObject {
    Q_OBJECT

public:
    TimelineView(Document& document, Player& player);

    /// Frame n covers n to n + 1.
    double first() const { return m_first; }
    double length() const { return m_length; }
    void show(double first, double length);
    /// `frame` keeps its place on screen.
    void zoomAbout(double frame, double factor);

    /// Nothing lets all labels pass.
    void setLabelFilter(std::optional<std::string> label);
    /// Rising.
    const std::vector<int>& trackIds() const { return m_trackIds; }
    /// Its place among those; -1 if no track is selected.
    int selectedRow() const;

Q_SIGNALS:
    void rangeChanged();
    void tracksAboutToChange();
    void tracksChanged();

private:
    void findTracks();

    Document& m_document;
    double m_first = 0;
    double m_length = 1;
    std::optional<std::string> m_label;
    std::vector<int> m_trackIds;
};

} // namespace goshawk::ui
