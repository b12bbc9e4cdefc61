#include "core/compile/unknown_words.h"

#include <algorithm>

namespace stateyard {
namespace {

Interval limitsOf(const vm::Cell& variable) {
    if (variable.type.kind == TypeKind::Bool)
        return {0, 1};
    const Interval all;
    return {static_cast<std::int64_t>(std::max<double>(variable.min, all.low)),
            static_cast<std::int64_t>(std::min<double>(variable.max, all.high))};
}

} // namespace

Term UnknownWords::read(std::uint32_t word) const {
    const auto found = written_.find(word);
    return found == written_.end() ? Term{word, 0} : found->second;
}

Interval UnknownWords::rangeOf(std::uint32_t word) const {
    if (const auto found = known_.find(word); found != known_.end())
        return found->second;
    const auto variable = std::ranges::lower_bound(tables_.variables, word, {}, &vm::Cell::offset);
    return variable != tables_.variables.end() && variable->offset == word ? limitsOf(*variable) : Interval{};
}

bool UnknownWords::isAbove(Term term, std::int64_t threshold) {
    const Interval range = term.word == vm::none ? Interval{0, 0} : rangeOf(term.word);
    threshold -= term.number;
    if (range.low <= threshold && threshold < range.high && !isStuck_) {
        question_ = {term.word, static_cast<std::int32_t>(threshold)};
        isStuck_ = true;
    }
    return range.low > threshold;
}

bool UnknownWords::run(std::uint32_t address) {
    stack_.assign(1, {vm::none, 1});
    while (address != vm::none && goesOn()) {
        const vm::Instruction& instruction = tables_.code.instructions[address++];
        if (instruction.op == vm::Op::Return)
            break;
        if (instruction.op == vm::Op::Jump || (instruction.op == vm::Op::JumpIfFalse && !isAbove(pop(), 0)))
            address = instruction.a;
        else if (instruction.op != vm::Op::JumpIfFalse)
            perform(instruction);
    }
    return !isStuck_ && isAbove(pop(), 0);
}

void UnknownWords::perform(const vm::Instruction& instruction) {
    using vm::Op;
    const std::uint32_t a = instruction.a;
    const Term number{vm::none, instruction.b};
    switch (instruction.op) {
    case Op::PushInt: stack_.push_back(number); break;
    case Op::LoadInt: stack_.push_back(read(a)); break;
    case Op::SetInt: write(a, number); break;
    case Op::AddToInt: write(a, sum(read(a), number)); break;
    case Op::Store: store(tables_.variables[a], pop()); break;
    case Op::IntBetween: pushTruth(isWithin(read(a), {instruction.b, instruction.c})); break;
    case Op::Not: pushTruth(!isAbove(pop(), 0)); break;
    case Op::In:
        pushTruth(isWithin(read(vm::Layout::firstLane + tables_.states[a].lane), {a, tables_.states[a].end - 1}));
        break;
    case Op::IntAdd:
    case Op::IntSubtract:
    case Op::IntCompare: {
        const Term right = pop();
        const Term left = pop();
        if (right.word != vm::none)
            giveUp();
        else if (instruction.op == Op::IntCompare)
            pushTruth(relates(left, right, a));
        else
            stack_.push_back(sum(left, {vm::none, instruction.op == Op::IntAdd ? right.number : -right.number}));
        break;
    }
    default: giveUp();
    }
}

Term UnknownWords::pop() {
    const Term top = stack_.back();
    stack_.pop_back();
    return top;
}

bool UnknownWords::relates(Term left, Term right, std::uint32_t relation) {
    const auto holdsIf = [relation](vm::Relation outcome) { return (relation & outcome) != 0; };
    if (holdsIf(vm::Above) != holdsIf(vm::Same) && isAbove(left, right.number))
        return holdsIf(vm::Above);
    if (holdsIf(vm::Below) != holdsIf(vm::Same) && !isAbove(left, right.number - 1))
        return holdsIf(vm::Below);
    return holdsIf(vm::Same);
}

Term UnknownWords::sum(Term left, Term right) {
    const Term total{left.word, left.number + right.number};
    const Interval all;
    if (total.number < all.low || total.number > all.high)
        giveUp();
    if (total.word != vm::none) {
        Interval& safe = withoutOverflow_[total.word];
        safe = {std::max(safe.low, all.low - total.number), std::min(safe.high, all.high - total.number)};
    }
    return total;
}

void UnknownWords::store(const vm::Cell& variable, Term term) {
    const Interval limits = limitsOf(variable);
    const bool isLow = limits.low > Interval{}.low && !isAbove(term, limits.low - 1);
    const bool isBeyond = isLow || (limits.high < Interval{}.high && isAbove(term, limits.high));
    if (isBeyond)
        term = {vm::none, isLow ? limits.low : limits.high};
    if ((isBeyond && !variable.clamp) || (term.word != vm::none && term.word != variable.offset))
        giveUp();
    write(variable.offset, term);
}

void UnknownWords::ruleOutOverflow(std::uint32_t firstUnchecked) {
    for (const auto& [word, safe] : withoutOverflow_) {
        const Term last = read(word);
        const std::int64_t checked = last.word == word && word < firstUnchecked ? last.number : 0;
        const Interval all;
        if ((safe.low > all.low - std::min<std::int64_t>(checked, 0) && !isAbove({word, 0}, safe.low - 1)) ||
            (safe.high < all.high - std::max<std::int64_t>(checked, 0) && isAbove({word, 0}, safe.high)))
            giveUp();
    }
}

} // namespace stateyard
