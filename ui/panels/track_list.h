#pragma once

#include "ui/model/workbench.h"

#include <QAbstractTableModel>
#include <QWidget>

class QComboBox;
class QTableView;

namespace goshawk::ui {

/// The tracks that the timeline has in view.
class TrackListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Title, Frames, Flags, columns };

    explicit TrackListModel(Workbench& workbench);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    Workbench& m_workbench;
};

class TrackList : public QWidget {
    Q_OBJECT

public:
    explicit TrackList(Workbench& workbench);

private:
    void fillFilter();
    void applyFilter();
    void showSelection();

    Workbench& m_workbench;
    TrackListModel m_model;
    QComboBox* m_filter;
    QTableView* m_table;
};

} // namespace goshawk::ui
