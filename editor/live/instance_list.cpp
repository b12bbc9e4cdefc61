#include "editor/live/instance_list.h"

#include "editor/base/qt_conversions.h"

namespace stateyard::live {

void InstanceList::fill(const GameLink& link, const QString& filter) {
    const QStringList words = filter.split(' ', Qt::SkipEmptyParts);
    std::vector<Row> rows;
    for (const auto& [number, machine] : link.machines()) {
        const QString machineName = toQt(machine.machine.name());
        // Thousands of instances share a few configurations.
        std::map<std::vector<StateId>, std::pair<QString, QString>> places;
        for (const auto& [instance, details] : machine.instances) {
            const auto [place, isNew] = places.try_emplace(details.leaves, QString(), machineName);
            auto& [where, searched] = place->second;
            for (const StateId leaf : isNew ? details.leaves : std::vector<StateId>()) {
                where += (where.isEmpty() ? "" : ", ") + toQt(machine.program->name(leaf));
                searched += " " + toQt(machine.program->path(leaf));
            }
            const auto isThere = [&name = details.name, &searched = searched](const QString& word) {
                return name.contains(word, Qt::CaseInsensitive) || searched.contains(word, Qt::CaseInsensitive);
            };
            if (std::ranges::all_of(words, isThere))
                rows.push_back({number, instance, details.name, where.isEmpty() ? "not started" : where, machineName});
        }
    }
    replace(std::move(rows));
}

// Without a reset, which would scroll the list and swallow a click.
void InstanceList::replace(std::vector<Row> rows) {
    const int before = rowCount({});
    const auto after = static_cast<int>(rows.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    rows_ = std::move(rows);
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (after > 0)
        emit dataChanged(index(0, 0), index(after - 1, 1));
}

QVariant InstanceList::data(const QModelIndex& index, int role) const {
    const Row& row = rows_[index.row()];
    if (role == Qt::DisplayRole)
        return index.column() == 0 ? row.name : row.where;
    if (role == Qt::ToolTipRole)
        return asToolTip(row.name + "\n" + row.machineName + ": " + row.where);
    return {};
}

} // namespace stateyard::live
