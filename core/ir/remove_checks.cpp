// Interval analysis of one expression at a time. Rounding never changes the order of two results, so the same float
// operation on the ends of its operands gives the ends of its result.
#include "core/ir/remove_checks.h"

#include "core/ir/builder.h"
#include "runtime/vm/arithmetic.h"

#include <array>
#include <functional>
#include <optional>

namespace stateyard::ir {
namespace {

// Empty if the value may be infinite or no number, or if it is of another type.
using Known = std::optional<Bounds>;

Known ifFinite(Bounds bounds) {
    return std::isfinite(bounds.low) && std::isfinite(bounds.high) ? Known(bounds) : std::nullopt;
}

Known anyOf(Type type) {
    return type == intType || type == boolType ? Known(limitsOf(type)) : std::nullopt;
}

bool excludesZero(Bounds bounds) {
    return bounds.low > 0 || bounds.high < 0;
}

Known boundsOfResult(const Node& node, Bounds left, Bounds right) {
    switch (node.op) {
    case Op::Convert: return left;
    case Op::Add: return ifFinite(left + right);
    case Op::Subtract: return ifFinite(left + -right);
    case Op::Multiply: return ifFinite(atCorners(left, right, std::multiplies()));
    case Op::Divide: return excludesZero(right) ? ifFinite(atCorners(left, right, std::divides())) : std::nullopt;
    case Op::Remainder: {
        const double most = node.type == floatType ? right.size() : std::max(right.size() - 1, 0.0);
        return Bounds{left.low < 0 ? -most : 0, left.high > 0 ? most : 0};
    }
    case Op::Negate: return -left;
    case Op::Abs: return Bounds{0, left.size()};
    case Op::Min: return Bounds{std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::Max: return Bounds{std::max(left.low, right.low), std::max(left.high, right.high)};
    case Op::Floor: return Bounds{std::floor(left.low), std::floor(left.high)};
    case Op::Round: return Bounds{vm::roundHalfUp(left.low), vm::roundHalfUp(left.high)};
    default: return anyOf(node.type);
    }
}

// A sum that is sure to fit need not be done in a wider type.
void replaceByOperand(Node& node) {
    Node value = std::move(node.operands[0]);
    const bool isPlain = value.op == Op::Add || value.op == Op::Subtract || value.op == Op::Multiply;
    if (isPlain && node.type == intType && value[0].type == intType && value[1].type == intType)
        value.type = intType;
    node = convert(node.type, std::move(value));
}

class CheckRemover {
public:
    explicit CheckRemover(const Module& module) : module_(module) {}

    Known visit(Node& node) const {
        std::array<Known, 2> last; // of the last operand but one, and of the last
        for (Node& operand : node.operands)
            last = {last[1], visit(operand)};
        const Known& first = node.operands.size() == 1 ? last[1] : last[0];
        switch (node.op) {
        case Op::Constant: return node.type.kind <= Kind::Float ? ifFinite({node.number, node.number}) : std::nullopt;
        case Op::Load: return loaded(node);
        case Op::Block: return last[1];
        case Op::Select: return last[0] && last[1] ? Known(*last[0] | *last[1]) : anyOf(node.type);
        case Op::CheckRange: return checkRange(node, first);
        case Op::CheckNonZero:
            if (first && excludesZero(*first) && node.type != boolType)
                replaceByOperand(node);
            return first;
        case Op::Service: return drawn(node, last[0], last[1]);
        default: return first && last[1] && node.op < Op::Less ? calculate(node, *first, *last[1]) : anyOf(node.type);
        }
    }

private:
    Known loaded(const Node& node) const {
        if (node.type != intType && node.type != floatType)
            return std::nullopt;
        if (node.storage == Storage::Variable)
            return module_.variableLimits[node.symbol];
        if (node.storage == Storage::Length)
            return Bounds{0, node.number};
        if (node.storage == Storage::Field)
            return module_.fieldLimits[node.symbol];
        if (node.storage == Storage::Call && node.symbol == Dt)
            return Bounds{0, vm::toSeconds(std::numeric_limits<std::int64_t>::max())};
        return anyOf(node.type);
    }

    static Known drawn(const Node& node, Known low, Known high) {
        if (isService(node, Service::RandomFraction))
            return Bounds{0, 1};
        return isService(node, Service::RandomBetween) && low && high ? Known(*low | *high) : anyOf(node.type);
    }

    Known checkRange(Node& node, Known value) const {
        const Bounds allowed{module_.faults[node.fault].min, module_.faults[node.fault].max};
        if (!value)
            return ifFinite(allowed);
        if (allowed.low <= value->low && value->high <= allowed.high)
            replaceByOperand(node);
        return value->within(allowed);
    }

    static Known calculate(Node& node, Bounds left, Bounds right) {
        const Known result = boundsOfResult(node, left, right);
        const bool givesFirst =
            (node.op == Op::Min && left.high <= right.low) || (node.op == Op::Max && left.low >= right.high);
        if (givesFirst && node[1].op == Op::Constant)
            replaceByOperand(node);
        return result;
    }

    const Module& module_;
};

} // namespace

void removeNeedlessChecks(Module& module) {
    const CheckRemover remover(module);
    for (Function& function : module.functions) {
        if (function.isDesigners())
            remover.visit(function.body);
    }
}

} // namespace stateyard::ir
