#include "core/explore/unknown_values.h"

#include "core/explore/value_bounds.h"

#include <array>

namespace stateyard::explore {
namespace {

using UnknownKind = Abstraction::Unknown::Kind;

bool holds(ir::Op op, double left, double right) {
    switch (op) {
    case ir::Op::Less: return left < right;
    case ir::Op::LessOrEqual: return left <= right;
    case ir::Op::Greater: return left > right;
    case ir::Op::GreaterOrEqual: return left >= right;
    default: return (left == right) == (op == ir::Op::Equal);
    }
}

} // namespace

void UnknownValues::beginStep(const vm::Event* sent, bool areInputsFixed) {
    hasGuessed_ = areInputsFixed;
    isGamesEventNext_ = sent != nullptr;
    known_.clear();
    for (const Abstraction::Unknown& unknown : abstraction_.unknowns) {
        Knowledge& known = known_.emplace_back(
            Knowledge{unknown.bounds, unknown.kind != UnknownKind::Field && unknown.kind != UnknownKind::Difference});
        if (sent == nullptr || unknown.kind != UnknownKind::Field)
            continue;
        if (const auto field = std::ranges::find(sent->fields, unknown.subject, &vm::Cell::key);
            field != sent->fields.end())
            known = {{leastOf(*field), mostOf(*field)}, true};
    }
}

void UnknownValues::noteEventTaken() {
    if (std::exchange(isGamesEventNext_, false))
        return;
    for (std::size_t unknown = 0; unknown < known_.size(); ++unknown) {
        if (abstraction_.unknowns[unknown].kind == UnknownKind::Field)
            known_[unknown] = {abstraction_.unknowns[unknown].bounds, false};
    }
}

bool UnknownValues::guess() {
    hasGuessed_ = true;
    return choices_.choose(2, Decider::Unknown) == 1;
}

void UnknownValues::assign(const Abstraction::Assignment& assignment) {
    known_[assignment.unknown] = {assignment.bounds, false};
    const std::uint32_t variable = abstraction_.unknowns[assignment.unknown].subject;
    for (std::size_t position = 0; position < known_.size(); ++position) {
        const Abstraction::Unknown& one = abstraction_.unknowns[position];
        if (one.kind == UnknownKind::Difference && (one.subject == variable || one.other == variable))
            known_[position].bounds = one.bounds;
    }
}

bool UnknownValues::compare(const Abstraction::Comparison& comparison, double other) {
    const Abstraction::Unknown& unknown = abstraction_.unknowns[comparison.unknown];
    Knowledge& known = known_[comparison.unknown];
    const ir::Bounds all = unknown.kind == UnknownKind::Answer ? unknown.bounds : known.bounds;
    const double below = unknown.isWhole ? std::ceil(other) - 1 : std::nextafter(other, -HUGE_VAL);
    const double above = unknown.isWhole ? std::floor(other) + 1 : std::nextafter(other, HUGE_VAL);
    // The numbers below the other, at it and above it. Neighbours with one outcome are one part.
    std::array<ir::Bounds, 3> parts;
    std::size_t count = 0;
    for (ir::Bounds part : {ir::Bounds{all.low, below}, {other, other}, {above, all.high}}) {
        part = {std::max(part.low, all.low), std::min(part.high, all.high)};
        if (unknown.isWhole)
            part = {std::ceil(part.low), std::floor(part.high)};
        if (part.low > part.high)
            continue;
        if (count > 0 && holds(comparison.op, parts[count - 1].low, other) == holds(comparison.op, part.low, other))
            parts[count - 1].high = part.high;
        else
            parts[count++] = part;
    }
    if (count == 0)
        return guess();
    Decider decider = unknown.kind == UnknownKind::Answer ? Decider::Game : Decider::Unknown;
    if (known.isFromBefore && (unknown.kind == UnknownKind::Input || unknown.kind == UnknownKind::Field))
        decider = deciderOfInputs();
    hasGuessed_ = hasGuessed_ || (count > 1 && !known.isFromBefore);
    known.bounds = parts[choices_.choose(count, decider)];
    return holds(comparison.op, known.bounds.low, other);
}

} // namespace stateyard::explore
