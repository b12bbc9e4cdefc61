// The Tuning panel's table as Qt's views want it, with what can be done to its cells.
#pragma once

#include "editor/tuning/tuning_writer.h"

#include <QAbstractTableModel>

namespace stateyard::tuning {

class TuningModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    using Values = std::vector<std::pair<QModelIndex, Literal>>;

    TuningModel(workspace::Tabs& tabs, const project::ProjectModel& project) : reader_(tabs, project), writer_(tabs) {}

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(table_.rows.size()); }
    int columnCount(const QModelIndex& = {}) const override { return static_cast<int>(table_.columns.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
    }
    bool setData(const QModelIndex& index, const QVariant& typed, int role) override;

    // The path of the machine whose values are shown.
    void setSubject(const QString& path);
    const TuningTable& table() const { return table_; }
    const edit::ValueInUse& cell(const QModelIndex& index) const { return table_.cells[index.column()][index.row()]; }
    // What it was before it was tuned, since its file was last saved.
    const Literal& originalOf(const QModelIndex& index) const;
    bool isTuned(const QModelIndex& index) const { return originalOf(index) != cell(index).tunable.value; }
    void forgetOriginals(const QString& file);
    // Or why it is no value for that cell, with the names of its row and column.
    Expected<Literal, QString> parse(const QModelIndex& index, const QString& text) const;

    TuningWriter& writer() { return writer_; }
    // Gives the cell that the first of them is now: a row moves when its number becomes a constant.
    QModelIndex write(const Values& asked);
    // To their originals.
    void reset(const QModelIndexList& cells);
    // The uses among them get the machine's own value again.
    void inherit(const QModelIndexList& cells);

signals:
    void messagePosted(const QString& text, bool isError);
    void cellMoved(const QPersistentModelIndex& to);

private:
    // A variable goes by its name, and a number in code by its place.
    using RowKey = std::variant<std::string, std::tuple<Element, CodePart, std::size_t>>;
    using CellKey = std::tuple<QString, std::string, QString, RowKey>; // the column, the machine and the row

    CellKey keyOf(const Column& column, const edit::Tunable& row) const;
    // Without the shared cells that stay as they are, or why two of them cannot both be written.
    Expected<Values, QString> withEachSharedVariableOnce(const Values& values) const;
    void keepOriginalsOf(const edit::Tunable& number, const std::string& constant);
    void reread(bool isOwnEdit);
    QString toolTipOf(const QModelIndex& index) const;

    TableReader reader_;
    TuningWriter writer_;
    QString subject_;
    TuningTable table_;
    std::map<CellKey, Literal> originals_;
};

} // namespace stateyard::tuning
