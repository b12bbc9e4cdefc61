#include "editor/tuning/table_clipboard.h"

#include "core/support/text.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::tuning {
namespace {

struct PastedCell {
    QModelIndex index;
    QString text;
};
using PastedCells = Expected<std::vector<PastedCell>, QString>;

std::optional<int> sectionNamed(const TuningModel& model, Qt::Orientation orientation, const QString& name) {
    const int count = orientation == Qt::Vertical ? model.rowCount() : model.columnCount();
    for (int section = 0; section < count; ++section) {
        if (model.headerData(section, orientation, Qt::DisplayRole).toString().simplified() == name.simplified())
            return section;
    }
    return std::nullopt;
}

PastedCells cellsByName(const TuningModel& model, std::span<const QStringList> rows, int firstColumn) {
    QStringList titles;
    if (!sectionNamed(model, Qt::Vertical, rows.front().front())) {
        titles = rows.front();
        rows = rows.subspan(1);
    }
    std::vector<PastedCell> cells;
    for (const QStringList& line : rows) {
        const auto row = sectionNamed(model, Qt::Vertical, line.front());
        if (!row)
            return "The table has no row called " + toQt(quote(line.front().toStdString())) + ".";
        for (int position = 1; position < line.size(); ++position) {
            const auto column = titles.isEmpty() ? firstColumn + position - 1
                                                 : sectionNamed(model, Qt::Horizontal, titles.value(position));
            if (column)
                cells.push_back({model.index(*row, *column), line[position]});
            else if (!line[position].isEmpty())
                return "The table has no column called " + toQt(quote(titles.value(position).toStdString())) + ".";
        }
    }
    return cells;
}

std::vector<PastedCell> cellsByPosition(const TuningModel& model, const std::vector<QStringList>& rows,
                                        const QModelIndexList& selected) {
    std::vector<PastedCell> cells;
    if (rows.size() == 1 && rows.front().size() == 1) {
        for (const QModelIndex& index : selected)
            cells.push_back({index, rows.front().front()});
        return cells;
    }
    const QModelIndex corner = *std::min_element(selected.begin(), selected.end());
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < rows[row].size(); ++column)
            cells.push_back({model.index(corner.row() + row, corner.column() + column), rows[row][column]});
    }
    return cells;
}

} // namespace

std::vector<std::vector<SheetCell>> sheetOf(const TuningModel& model, const QModelIndexList& cells) {
    std::set<int> rows;
    std::set<int> columns;
    for (const QModelIndex& index : cells) {
        rows.insert(index.row());
        columns.insert(index.column());
    }
    const bool hasNames = cells.size() == static_cast<qsizetype>(model.rowCount()) * model.columnCount();
    std::vector<std::vector<SheetCell>> sheet;
    if (hasNames) {
        sheet.push_back({{"Name"}});
        for (const Column& column : model.table().columns)
            sheet.back().push_back({column.title});
    }
    for (const int row : rows) {
        std::vector<SheetCell>& line = sheet.emplace_back();
        if (hasNames)
            line.push_back({toQt(model.table().rows[row].name)});
        for (const int column : columns) {
            const QModelIndex index = model.index(row, column);
            line.push_back({index.data(Qt::EditRole).toString(),
                            std::holds_alternative<std::string>(model.cell(index).tunable.value)});
        }
    }
    return sheet;
}

Expected<TuningModel::Values, QString> valuesToPaste(const TuningModel& model, std::vector<QStringList> rows,
                                                     const QModelIndexList& selected) {
    const auto beginsWithName = [&](const QStringList& row) {
        return row.size() > 1 && sectionNamed(model, Qt::Vertical, row.front());
    };
    const bool hasNames = std::ranges::any_of(rows, beginsWithName);
    if (hasNames)
        std::erase_if(rows, [](const QStringList& row) { return row.join("").trimmed().isEmpty(); });
    else if (selected.isEmpty())
        return QString("Select the cell to paste into.");
    const PastedCells cells =
        hasNames ? cellsByName(model, rows,
                               selected.isEmpty() ? 0 : std::ranges::min(selected, {}, &QModelIndex::column).column())
                 : cellsByPosition(model, rows, selected);
    if (!cells)
        return cells.error();
    TuningModel::Values values;
    for (const auto& [index, text] : *cells) {
        if (text.trimmed().isEmpty() && (!index.isValid() || model.cell(index).tunable.type.kind != TypeKind::String))
            continue;
        if (!index.isValid())
            return QString("The pasted cells reach beyond the table.");
        auto value = model.parse(index, text);
        if (!value)
            return value.error();
        values.emplace_back(index, std::move(*value));
    }
    return values;
}

} // namespace stateyard::tuning
