// The boxes for a set, a table or a list of a running machine: one for each key, or else a line for all the items.
#pragma once

#include "editor/run_panels/value_input.h"

class QCheckBox;

namespace stateyard::run_panels {

class CollectionInput final : public QWidget {
public:
    struct Change {
        simulate::Items items;
        // If only one key has changed: that key, and its value.
        std::optional<std::pair<Literal, Literal>> single{};
    };
    using Chosen = std::function<void(const Change&)>;

    CollectionInput(simulate::ValueSlot slot, bool isReadOnly, const Chosen& chosen);

    void showItems(const simulate::Items& items);

private:
    simulate::Items itemsWith(std::size_t key, const Literal& value) const;
    void addLine(bool isReadOnly, const Chosen& chosen);

    simulate::ValueSlot slot_;
    QVBoxLayout* column_;

    std::vector<QCheckBox*> members_;
    std::vector<ValueInput*> values_;
    simulate::Items items_;
    fields::LineField* line_ = nullptr;
};

} // namespace stateyard::run_panels
