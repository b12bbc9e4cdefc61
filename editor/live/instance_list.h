// A table model of the game's instances that match a filter, with their active states.
#pragma once

#include "editor/live/game_link.h"

#include <QAbstractTableModel>

namespace stateyard::live {

class InstanceList final : public QAbstractTableModel {
public:
    struct Row {
        link::MachineNumber machine;
        link::InstanceNumber instance;
        QString name;
        QString where;
        QString machineName;
    };

    // Each word of the filter must be in the instance's name, its machine's, or the path of an active state.
    void fill(const GameLink& link, const QString& filter);
    const std::vector<Row>& rows() const { return rows_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex&) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void replace(std::vector<Row> rows);

    std::vector<Row> rows_;
};

} // namespace stateyard::live
