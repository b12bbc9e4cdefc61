// Lowers sets, tables and lists to arrays. An index is always a plain value, so reading it twice does no harm.
#include "core/lower/code_lowering.h"

namespace stateyard::lower {

using language::Method;
using namespace ir;

Node CodeLowering::itemOf(std::uint32_t variable, Node position) const {
    return ir::at(load(Storage::Variable, typeOf(tables_.variables[variable].type), variable),
                  convert(intType, std::move(position)));
}

Node CodeLowering::emptyItem(std::uint32_t variable) {
    const Type type = typeOf(tables_.variables[variable].type);
    return type == textType ? context_.text("") : constant(type, 0);
}

void CodeLowering::forEachPosition(std::uint32_t variable, const std::function<void(const Node&)>& write) {
    const vm::Cell& cell = tables_.variables[variable];
    builder_.countUp("position", intValue(0),
                     cell.collection == Collection::List ? lengthOf(variable) : intValue(cell.capacity), write);
    builder_.function.body.operands.back().number = cell.capacity;
}

void CodeLowering::checkIndex(const Expr& item, const Node& position) {
    const std::uint32_t variable = item.operands[0].symbol;
    if (tables_.variables[variable].collection != Collection::List)
        return;
    Node isThere = position < lengthOf(variable);
    if (position.op != Op::Constant || position.number < 0)
        isThere = position >= 0 && std::move(isThere);
    builder_.add(
        at(item.operands[0].span).require(std::move(isThere), FaultKind::BadIndex, tables_.variables[variable].name));
}

Node CodeLowering::item(const Expr& indexed) {
    const bool isAssigned = assignedItem_ != nullptr && assignedItem_->span == indexed.span &&
                            std::exchange(assignedItem_, nullptr) != nullptr;
    return builder_.apart([&] {
        Node position = isAssigned ? assignedPosition_ : value(indexed.operands[1]);
        if (position.op != Op::Load)
            position = keep(std::move(position));
        checkIndex(indexed, position);
        return itemOf(indexed.operands[0].symbol, std::move(position));
    });
}

Node CodeLowering::limitedFor(const Expr& variable, const Expr& given) {
    const vm::Cell& cell = tables_.variables[variable.symbol];
    Node stored = storable(given);
    return limited(at(variable.span), cell, std::move(stored), limitsOf(cell));
}

// The value may shorten the list, so the index is checked after it.
void CodeLowering::assignItem(const Statement& assignment) {
    const Expr& variable = assignment.target.operands[0];
    const Node position = keep(value(assignment.target.operands[1]));
    if (assignment.isCompound) {
        assignedItem_ = &assignment.target;
        assignedPosition_ = position;
    }
    Node stored = limitedFor(variable, assignment.value);
    if (tables_.variables[variable.symbol].collection == Collection::List)
        stored = keep(std::move(stored));
    checkIndex(assignment.target, position);
    builder_.add(set(itemOf(variable.symbol, position), std::move(stored)));
}

// The new items may be worked out from the old, and a run-time error in one changes none.
void CodeLowering::assignItems(const Statement& assignment) {
    const std::uint32_t variable = assignment.target.symbol;
    const Collection collection = tables_.variables[variable].collection;
    const std::vector<Expr>& given = assignment.value.operands;
    std::vector<Node> items(given.size());
    for (std::size_t written = 0; written < given.size(); ++written) {
        const bool isTable = collection == Collection::Table;
        const Expr& one = isTable ? given[written].operands[0] : given[written];
        items[isTable ? given[written].symbol : written] =
            keep(collection == Collection::Set ? value(one) : limitedFor(assignment.target, one));
    }
    if (collection != Collection::Table)
        forEachPosition(variable, [&](const Node& position) {
            builder_.add(set(itemOf(variable, position), emptyItem(variable)));
        });
    for (std::uint32_t position = 0; position < items.size(); ++position)
        builder_.add(collection == Collection::Set ? set(itemOf(variable, items[position]), 1)
                                                   : set(itemOf(variable, intValue(position)), items[position]));
    if (collection == Collection::List)
        builder_.add(set(lengthOf(variable), static_cast<double>(items.size())));
}

Node CodeLowering::sizeOf(std::uint32_t variable) {
    if (tables_.variables[variable].collection == Collection::List)
        return lengthOf(variable);
    return builder_.apart([&] {
        Node count = builder_.declare("count", intValue(0));
        forEachPosition(variable, [&](const Node& position) {
            builder_.add(when(itemOf(variable, position), set(count, count + 1)));
        });
        return count;
    });
}

Node CodeLowering::method(const Expr& call) {
    const std::uint32_t variable = call.operands[0].symbol;
    const vm::Cell& cell = tables_.variables[variable];
    const auto member = [&] {
        Node key = value(call.operands[1]);
        return itemOf(variable, key.op == Op::Load ? std::move(key) : keep(std::move(key)));
    };
    switch (static_cast<Method>(call.symbol)) {
    case Method::Has: return builder_.apart(member);
    case Method::Add:
    case Method::Delete: return builder_.apart([&] { builder_.add(set(member(), call.is(Method::Add) ? 1 : 0)); });
    case Method::Clear:
        return builder_.apart([&] {
            forEachPosition(variable, [&](const Node& position) { builder_.add(set(itemOf(variable, position), 0)); });
        });
    case Method::Push:
        return builder_.apart([&] {
            const Node added = keep(limitedFor(call.operands[0], call.operands[1]));
            const Node length = lengthOf(variable);
            builder_.add(
                block(at(call.operands[0].span).require(length < cell.capacity, FaultKind::ListFull, cell.name),
                      set(itemOf(variable, length), added), set(length, length + 1)));
        });
    case Method::Pop:
    case Method::Shift: return takeItem(call);
    case Method::Includes: return findItem(call) >= 0;
    case Method::IndexOf: return findItem(call);
    case Method::Join: break;
    }
    return joined(call);
}

Node CodeLowering::takeItem(const Expr& call) {
    const std::uint32_t variable = call.operands[0].symbol;
    const Node length = lengthOf(variable);
    return builder_.apart([&] {
        builder_.add(
            at(call.operands[0].span).require(length > 0, FaultKind::ListEmpty, tables_.variables[variable].name));
        builder_.add(set(length, length - 1));
        Node taken = declare("taken", itemOf(variable, call.is(Method::Pop) ? length : intValue(0)));
        if (call.is(Method::Shift))
            forEachPosition(variable, [&](const Node& position) {
                builder_.add(set(itemOf(variable, position), itemOf(variable, position + 1)));
            });
        builder_.add(set(itemOf(variable, length), emptyItem(variable)));
        return taken;
    });
}

Node CodeLowering::findItem(const Expr& call) {
    const std::uint32_t variable = call.operands[0].symbol;
    return builder_.apart([&] {
        const Node wanted = keep(storable(call.operands[1]));
        Node found = builder_.declare("found", constant(intType, -1));
        forEachPosition(variable, [&](const Node& position) {
            builder_.add(when(equal(itemOf(variable, position), wanted),
                              block(set(found, position), make(Op::Break, voidType))));
        });
        return found;
    });
}

} // namespace stateyard::lower
