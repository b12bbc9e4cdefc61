#include "editor/panels/outline_model.h"

#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/style/icons.h"

namespace stateyard::panels {

OutlineModel::OutlineModel(document::Document& document) : document_(document) {
    copyShape();
    connect(&document, &document::Document::changed, this, &OutlineModel::follow);
}

void OutlineModel::copyShape() {
    const Machine& machine = document_.machine();
    nodes_.assign(machine.states.extent(), {});
    for (const StateHandle state : machine.subtree()) {
        const std::vector<StateHandle>& children = nodes_[indexOf(state)].children = machine[state].children;
        for (int row = 0; row < std::ssize(children); ++row)
            nodes_[indexOf(children[row])] = {state, row, {}};
    }
}

void OutlineModel::follow(const edit::Edit& edit) {
    const bool reshaped = std::ranges::any_of(edit.states, [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return !before || !after || before->children != after->children;
    });
    if (reshaped) {
        emit layoutAboutToBeChanged();
        copyShape();
        for (const QModelIndex& old : persistentIndexList())
            changePersistentIndex(old, indexFor(stateOf(old)));
        emit layoutChanged();
        return;
    }
    for (const auto& [state, change] : edit.states) {
        if (state != rootState &&
            (change.before->name != change.after->name || change.before->kind != change.after->kind))
            emit dataChanged(indexFor(state), indexFor(state));
    }
}

QModelIndex OutlineModel::indexFor(StateHandle state) const {
    const int row = nodes_[indexOf(state)].row;
    return row < 0 ? QModelIndex() : createIndex(row, 0, indexOf(state));
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexFor(nodes_[parent.internalId()].children[row]) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return indexFor(nodes_[child.internalId()].parent);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(nodes_[parent.internalId()].children.size());
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable : Qt::NoItemFlags;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const Machine& machine = document_.machine();
    if (!machine.states.has(stateOf(index)))
        return {};
    const State& state = machine[stateOf(index)];
    if (role == Qt::DecorationRole)
        return style::icon(style::iconName(state), &style::Theme::quietText);
    return role == Qt::DisplayRole || role == Qt::EditRole ? toQt(state.name) : QVariant();
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int) {
    const auto refusal = document::renameState(document_, stateOf(index), value.toString().trimmed().toStdString(),
                                               document::EditSeries::None);
    if (refusal)
        document_.showMessage(*refusal);
    return !refusal;
}

} // namespace stateyard::panels
