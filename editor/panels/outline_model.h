// The tree of states, for the outline. It keeps its own copy of the shape, which views may ask about while it changes.
#pragma once

#include "editor/document/document.h"

#include <QAbstractItemModel>

namespace stateyard::panels {

class OutlineModel final : public QAbstractItemModel {
public:
    explicit OutlineModel(document::Document& document);

    static StateHandle stateOf(const QModelIndex& index) {
        return StateHandle{static_cast<std::uint32_t>(index.internalId())};
    }
    QModelIndex indexFor(StateHandle state) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 1; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Node {
        StateHandle parent{};
        int row = -1; // of a state that is gone
        std::vector<StateHandle> children;
    };

    void copyShape();
    void follow(const edit::Edit& edit);

    document::Document& document_;
    std::vector<Node> nodes_; // by handle
};

} // namespace stateyard::panels
