#include "core/bytecode/partial_evaluator.h"

#include "core/bytecode/emit.h"
#include "core/ir/services.h"

#include <ranges>
#include <utility>

namespace stateyard::bytecode {
namespace {

constexpr int mostTurnsOfALoop = 16;

Term exactly(std::int64_t number) {
    return {vm::none, number};
}

std::int64_t asInt(double limit) {
    return static_cast<std::int64_t>(std::clamp<double>(limit, Interval().low, Interval().high));
}

template <typename Value>
Value& entryFor(WordMap<Value>& all, std::uint32_t word) {
    const auto found = std::ranges::find(all, word, &WordMap<Value>::value_type::first);
    return found != all.end() ? found->second : all.emplace_back(word, Value()).second;
}

} // namespace

void PartialEvaluator::begin(std::uint32_t event) {
    event_ = event;
    flow_ = Flow::Onward;
    slots_.assign(module_.callSlots.size(), exactly(0));
    written.clear();
    withoutOverflow_.clear();
    question.reset();
    slowPathReasons = 0;
}

Term PartialEvaluator::call(std::uint32_t function, std::span<const Term> arguments) {
    const ir::Function& called = module_.functions[function];
    const std::size_t outer = std::exchange(firstLocal_, slots_.size());
    slots_.resize(firstLocal_ + called.locals.size());
    std::ranges::copy(arguments, slots_.begin() + firstLocal_);
    run(called.body);
    flow_ = isStuck() ? flow_ : Flow::Onward;
    slots_.resize(std::exchange(firstLocal_, outer));
    return result_;
}

Interval PartialEvaluator::rangeOf(std::uint32_t word) const {
    for (const auto& [which, range] : known | std::views::reverse) {
        if (which == word)
            return range;
    }
    const auto next = std::ranges::upper_bound(tables_.variables, word, {}, &vm::Cell::offset);
    if (next == tables_.variables.begin())
        return {0, std::ssize(tables_.states) - 1};
    const auto variable = std::prev(next);
    const ir::Bounds limits = ir::Bounds{variable->min, variable->max}.within(limitsOf(ir::typeOf(variable->type)));
    return {asInt(limits.low), asInt(limits.high)};
}

bool PartialEvaluator::isAbove(Term term, std::int64_t threshold) {
    if (term.word == vm::none)
        return term.number > threshold;
    const Interval range = rangeOf(term.word);
    threshold -= term.number;
    if (range.low <= threshold && threshold < range.high && !isStuck()) {
        question = {term.word, static_cast<std::int32_t>(threshold)};
        giveUp();
    }
    return range.low > threshold;
}

void PartialEvaluator::run(const Node& statement) {
    if (--budget < 0)
        giveUp();
    if (isStuck())
        return;
    switch (statement.op) {
    case ir::Op::Block:
        for (auto one = statement.operands.begin(); one != statement.operands.end() && flow_ == Flow::Onward; ++one)
            run(*one);
        break;
    case ir::Op::If: run(statement[holds(statement[0]) ? 1 : 2]); break;
    case ir::Op::While: loop(statement); break;
    case ir::Op::Switch: choose(statement); break;
    case ir::Op::Notify: notify(static_cast<vm::Hook>(statement.symbol)); break;
    case ir::Op::Break: flow_ = Flow::Breaking; break;
    case ir::Op::Declare:
    case ir::Op::Store: store(statement); break;
    case ir::Op::Return:
        result_ = statement.operands.empty() ? Term() : value(statement[0]);
        flow_ = isStuck() ? flow_ : Flow::Returning;
        break;
    default: value(statement);
    }
}

void PartialEvaluator::loop(const Node& node) {
    for (int turns = 0; flow_ == Flow::Onward && holds(node[0]); ++turns)
        turns < mostTurnsOfALoop ? run(node[1]) : giveUp();
    flow_ = flow_ == Flow::Breaking ? Flow::Onward : flow_;
}

// Narrows down the case by halves.
void PartialEvaluator::choose(const Node& node) {
    const Term subject = value(node[0]);
    const auto isPast = [&](const Node& one) { return isAbove(subject, static_cast<std::int64_t>(one.number)); };
    const bool isComplete = node.symbol == 1;
    const auto found =
        std::partition_point(node.operands.begin() + 1, node.operands.end() - (isComplete ? 1 : 0), isPast);
    if (found != node.operands.end() && (isComplete || isAbove(subject, std::int64_t{found->symbol} - 1)))
        run((*found)[0]);
}

std::uint32_t PartialEvaluator::wordAt(const Node& place) {
    const std::uint32_t word = wordOf(place, tables_);
    const Term index = indexIn(place) != nullptr ? value(*indexIn(place)) : exactly(0);
    // The words of a list are not all within its limits.
    const bool isInList = (place.readsVariable() || place.writesVariable()) &&
                          tables_.variables[place.symbol].collection == Collection::List;
    if (word == vm::none || index.word != vm::none || place.storage == ir::Storage::Status || isInList)
        giveUp();
    return word + index.number;
}

Term PartialEvaluator::read(std::uint32_t word) const {
    const auto found = std::ranges::find(written, word, &WordMap<Term>::value_type::first);
    if (found != written.end())
        return found->second;
    const Interval range = rangeOf(word);
    return range.low == range.high ? exactly(range.low) : Term{word, 0};
}

Term PartialEvaluator::load(const Node& node) {
    if (node.storage == ir::Storage::Local)
        return slots_[firstLocal_ + node.symbol];
    if (node.storage == ir::Storage::Call && node.operands.empty())
        return slots_[node.symbol];
    const std::uint32_t word = wordAt(node);
    return isStuck() ? Term() : read(word);
}

// A patch can set a word or add to it, but cannot copy another.
void PartialEvaluator::store(const Node& node) {
    const Term term = value(node[0]);
    if (node.storage == ir::Storage::Local)
        slots_[firstLocal_ + node.symbol] = term;
    else if (node.storage == ir::Storage::Call && node.operands.size() == 1)
        slots_[node.symbol] = term;
    else if (const std::uint32_t word = wordAt(node); term.word == vm::none || term.word == word)
        entryFor(written, word) = term;
    else
        giveUp();
}

Term PartialEvaluator::value(const Node& node) {
    if (isStuck() || node.type == ir::floatType || node.type == ir::textType)
        return stuck();
    switch (node.op) {
    case ir::Op::Foreign:
    case ir::Op::Constant: return exactly(static_cast<std::int64_t>(node.number));
    case ir::Op::Load: return load(node);
    case ir::Op::Convert: return value(node[0]);
    case ir::Op::Select: return value(node[holds(node[0]) ? 1 : 2]);
    case ir::Op::Call: return callWithArguments(node);
    case ir::Op::CheckRange: return check(node);
    case ir::Op::Add:
    case ir::Op::Subtract:
    case ir::Op::Min:
    case ir::Op::Max: return compute(node);
    case ir::Op::Service:
        // It gives up at anything that would fill a queue.
        if (isService(node, ir::Service::HasSent) || isService(node, ir::Service::PopRaised))
            return exactly(0);
        // All that depends on it is callbacks.
        if (isService(node, ir::Service::IsWatched))
            return slowPathReasons |= vm::UpdatesWatched, exactly(0);
        return isService(node, ir::Service::CurrentEvent) ? exactly(event_) : stuck();
    default: return node.op >= ir::Op::Less && node.op <= ir::Op::Or ? exactly(holds(node) ? 1 : 0) : stuck();
    }
}

Term PartialEvaluator::callWithArguments(const Node& node) {
    std::array<Term, 2> arguments;
    if (node.operands.size() > arguments.size())
        return stuck();
    std::ranges::transform(node.operands, arguments.begin(), [this](const Node& one) { return value(one); });
    return call(node.symbol, std::span(arguments).first(node.operands.size()));
}

void PartialEvaluator::notify(vm::Hook hook) {
    if (hook >= vm::Hook::OnEnter)
        slowPathReasons |= vm::StatesWatched;
}

Term PartialEvaluator::compute(const Node& node) {
    const Term left = value(node[0]);
    const Term right = value(node[1]);
    if (right.word != vm::none)
        return stuck();
    if (node.op == ir::Op::Min)
        return isAbove(left, right.number) ? right : left;
    if (node.op == ir::Op::Max)
        return isAbove(left, right.number - 1) ? left : right;
    const Term total{left.word, left.number + (node.op == ir::Op::Add ? right.number : -right.number)};
    return total.number < Interval().low || total.number > Interval().high ? stuck() : total;
}

// An overflow is too rare to ask about at once: the patch itself can find most.
Term PartialEvaluator::check(const Node& node) {
    const Term term = value(node[0]);
    const ir::FaultSite& fault = module_.faults[node.fault];
    if (fault.kind == FaultKind::Overflow && term.word != vm::none) {
        Interval& safe = entryFor(withoutOverflow_, term.word);
        safe = {std::max(safe.low, Interval().low - term.number), std::min(safe.high, Interval().high - term.number)};
    } else if ((std::isfinite(fault.min) && !isAbove(term, asInt(fault.min) - 1)) ||
               (std::isfinite(fault.max) && isAbove(term, asInt(fault.max)))) {
        giveUp();
    }
    return term;
}

bool PartialEvaluator::holds(const Node& condition) {
    switch (condition.op) {
    case ir::Op::Not: return !holds(condition[0]);
    case ir::Op::And: return holds(condition[0]) && holds(condition[1]);
    case ir::Op::Or: return holds(condition[0]) || holds(condition[1]);
    case ir::Op::Between: {
        const Term term = value(condition[0]);
        return isAbove(term, asInt(condition[1].number) - 1) && !isAbove(term, asInt(condition[2].number));
    }
    default: return condition.isComparison() ? compare(condition) : isAbove(value(condition), 0);
    }
}

bool PartialEvaluator::compare(const Node& comparison) {
    const Term left = value(comparison[0]);
    const Term right = value(comparison[1]);
    if (right.word != vm::none)
        giveUp();
    switch (comparison.op) {
    case ir::Op::Less: return !isAbove(left, right.number - 1);
    case ir::Op::LessOrEqual: return !isAbove(left, right.number);
    case ir::Op::Greater: return isAbove(left, right.number);
    case ir::Op::GreaterOrEqual: return isAbove(left, right.number - 1);
    default:
        return (!isAbove(left, right.number) && isAbove(left, right.number - 1)) == (comparison.op == ir::Op::Equal);
    }
}

void PartialEvaluator::ruleOutOverflow(std::uint32_t firstUnchecked) {
    for (const auto& [word, safe] : withoutOverflow_) {
        const Term last = read(word);
        const std::int64_t checked = last.word == word && word < firstUnchecked ? last.number : 0;
        const Interval all;
        if ((safe.low > all.low - std::min<std::int64_t>(checked, 0) && !isAbove({word, 0}, safe.low - 1)) ||
            (safe.high < all.high - std::max<std::int64_t>(checked, 0) && isAbove({word, 0}, safe.high)))
            giveUp();
    }
}

} // namespace stateyard::bytecode
