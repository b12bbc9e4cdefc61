#include "editor/tuning/tuning_model.h"

#include "core/support/containers.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/icons.h"
#include "editor/tuning/spreadsheet.h"

#include <QFileInfo>

namespace stateyard::tuning {

using edit::Tunable;
using Source = edit::ValueInUse::Source;

void TuningModel::setSubject(const QString& path) {
    subject_ = path;
    reread(false);
}

// A reset would close the cell that is being typed in, and take the keyboard from the table.
void TuningModel::reread(bool isOwnEdit) {
    TuningTable fresh = reader_.read(subject_);
    if (fresh.columns == table_.columns &&
        (isOwnEdit ? fresh.rows.size() == table_.rows.size()
                   : std::ranges::equal(fresh.rows, table_.rows, {}, &Tunable::name, &Tunable::name))) {
        table_ = std::move(fresh);
        if (rowCount() > 0) {
            emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        }
        return;
    }
    beginResetModel();
    table_ = std::move(fresh);
    endResetModel();
}

TuningModel::CellKey TuningModel::keyOf(const Column& column, const Tunable& row) const {
    return {column.file, column.use, subject_,
            row.isVariable() ? RowKey(row.name) : RowKey(std::tuple(row.place.element, row.place.part, row.token))};
}

const Literal& TuningModel::originalOf(const QModelIndex& index) const {
    const auto found = originals_.find(keyOf(table_.columns[index.column()], table_.rows[index.row()]));
    const Literal& now = cell(index).tunable.value;
    return found != originals_.end() && found->second.index() == now.index() ? found->second : now;
}

void TuningModel::forgetOriginals(const QString& file) {
    std::erase_if(originals_, [&](const auto& entry) {
        const QString& own = std::get<0>(entry.first);
        return own.isEmpty() || QFileInfo(own) == QFileInfo(file);
    });
}

QString TuningModel::toolTipOf(const QModelIndex& index) const {
    const edit::ValueInUse& own = cell(index);
    QStringList lines;
    if (isTuned(index))
        lines.push_back("It was " + toQt(toText(valueOf(originalOf(index)))) + ".");
    if (own.source == Source::SharedVariable)
        lines.push_back("It is shared: this is the value of " + toQt(own.tunable.name) + " in " +
                        QFileInfo(table_.columns[index.column()].file).fileName() + ".");
    else if (own.source == Source::Setting)
        lines.push_back("This use has its own value. Press Delete to give it the default.");
    else if (index.column() > 0)
        lines.push_back("This use has the default. Type or drag to give it its own value.");
    return asToolTip(lines.join('\n'));
}

QVariant TuningModel::data(const QModelIndex& index, int role) const {
    const QString text = toQt(toText(valueOf(cell(index).tunable.value)));
    switch (role) {
    case Qt::DisplayRole: return table_.rows[index.row()].kind == Tunable::Kind::Duration ? text + " s" : text;
    case Qt::EditRole: return cell(index).tunable.type.isNumber() ? localNumber(text, QLocale()) : text;
    case Qt::ToolTipRole: return toolTipOf(index);
    default: return {};
    }
}

QVariant TuningModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section >= (orientation == Qt::Horizontal ? columnCount() : rowCount()))
        return {};
    if (orientation == Qt::Horizontal) {
        const Column& column = table_.columns[section];
        const QString where = QFileInfo(column.file).fileName() + (column.isUse() ? ", state " + toQt(column.use) : "");
        return role == Qt::DisplayRole ? column.title : role == Qt::ToolTipRole ? asToolTip(where) : QVariant();
    }
    constexpr std::array icons{"tuning", "variable", "timer", "dice"};
    constexpr std::array kinds{"A constant", "The first value of a variable", "A duration, in seconds", "A weight"};
    const Tunable& row = table_.rows[section];
    switch (role) {
    case Qt::DisplayRole: return toQt(row.name);
    case Qt::DecorationRole: return style::icon(icons[indexOf(row.kind)], &style::Theme::quietText);
    case Qt::ToolTipRole:
        return asToolTip((toQt(row.name) + "\n" + kinds[indexOf(row.kind)] + ". " + toQt(row.note)).trimmed());
    default: return {};
    }
}

Expected<Literal, QString> TuningModel::parse(const QModelIndex& index, const QString& text) const {
    const Tunable& tunable = cell(index).tunable;
    auto value = edit::parseTunable(table_.declaring, tunable,
                                    (tunable.type.isNumber() ? plainNumber(text, QLocale()) : text).toStdString());
    if (value)
        return std::move(*value);
    return toQt(table_.rows[index.row()].name) +
           (columnCount() > 1 ? ", " + table_.columns[index.column()].title : "") + ": " + toQt(value.error());
}

bool TuningModel::setData(const QModelIndex& index, const QVariant& typed, int) {
    const auto value = parse(index, typed.toString());
    if (!value) {
        emit messagePosted(value.error(), true);
        return false;
    }
    writer_.beginStep();
    write({{index, *value}});
    return true;
}

Expected<TuningModel::Values, QString> TuningModel::withEachSharedVariableOnce(const Values& values) const {
    Values kept;
    std::map<std::pair<QString, std::string>, Literal> shared;
    for (const auto& [index, value] : values) {
        const edit::ValueInUse& own = cell(index);
        if (own.source == Source::SharedVariable && own.tunable.value == value)
            continue;
        if (own.source == Source::SharedVariable &&
            shared.try_emplace({table_.columns[index.column()].file, own.tunable.name}, value).first->second != value)
            return "Nothing was changed. Several uses share " + toQt(own.tunable.name) +
                   ", so they cannot have different values.";
        kept.emplace_back(index, value);
    }
    return kept;
}

void TuningModel::keepOriginalsOf(const Tunable& number, const std::string& constant) {
    for (const Column& column : table_.columns) {
        if (const auto original = valueAt(originals_, keyOf(column, number)))
            originals_.insert_or_assign(keyOf(column, {.name = constant, .place = {}}), *original);
    }
    emit messagePosted("That number is now the constant " + toQt(constant) + ", so each use can have its own.", false);
}

QModelIndex TuningModel::write(const Values& asked) {
    const auto values = withEachSharedVariableOnce(asked);
    emit messagePosted(values ? QString() : values.error(), !values);
    if (!values ||
        std::ranges::all_of(*values, [this](const auto& one) { return cell(one.first).tunable.value == one.second; }))
        return asked.empty() ? QModelIndex() : asked.front().first;
    std::vector<CellChange> changes;
    std::vector<Tunable> rows;
    for (const auto& [index, value] : *values) {
        const Tunable& row = rows.emplace_back(table_.rows[index.row()]);
        changes.push_back({row.name, table_.columns[index.column()], value});
        originals_.try_emplace(keyOf(changes.back().column, row), cell(index).tunable.value);
    }
    if (const auto failure = writer_.write(subject_, changes))
        emit messagePosted(*failure, true);
    for (std::size_t position = 0; position < changes.size(); ++position) {
        if (changes[position].row != rows[position].name)
            keepOriginalsOf(rows[position], changes[position].row);
    }
    reread(true);
    const auto row = std::ranges::find(table_.rows, changes.front().row, &Tunable::name);
    const QModelIndex first = index(static_cast<int>(row - table_.rows.begin()), values->front().first.column());
    if (changes.front().row != rows.front().name)
        emit cellMoved(first);
    return first;
}

void TuningModel::reset(const QModelIndexList& cells) {
    Values values;
    for (const QModelIndex& index : cells) {
        if (isTuned(index))
            values.emplace_back(index, originalOf(index));
    }
    writer_.beginStep();
    write(values);
}

void TuningModel::inherit(const QModelIndexList& cells) {
    Values values;
    for (const QModelIndex& index : cells) {
        if (cell(index).source == Source::Setting)
            values.emplace_back(index, table_.rows[index.row()].value);
    }
    writer_.beginStep();
    write(values);
}

} // namespace stateyard::tuning
