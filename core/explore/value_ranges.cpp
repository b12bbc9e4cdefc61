#include "core/explore/value_ranges.h"

#include "core/explore/value_bounds.h"
#include "core/ir/services.h"
#include "core/support/containers.h"

#include <cmath>
#include <map>

namespace stateyard::explore {
namespace {

constexpr double stepsBeforeOverflow = 1e7;
constexpr double anyNumberOfSteps = 1e300;
// A range that still grows after these is taken to be as wide as its type.
constexpr int mostRounds = 30;
constexpr double longestUpdate = 0x1p63 / 1e9;

using ir::Bounds;
using ir::Node;
using ir::Op;
using ir::Storage;

Bounds limitsOf(const vm::Cell& cell) {
    return {leastOf(cell), mostOf(cell)};
}

// The range of a collection is that of all its items.
Bounds startsOf(const Variable& variable, const Declarations& declarations) {
    const double start = valueOf(startOf(variable, declarations)).asFloat();
    Bounds all{start, start};
    for (const InitialItem& item : variable.initialItems)
        all = all | Bounds{valueOf(item.value).asFloat(), valueOf(item.value).asFloat()};
    return all;
}

Bounds quotientOf(Bounds left, Bounds right, bool isDivisorWhole) {
    if (right.low > 0 || right.high < 0)
        return atCorners(left, right, std::divides());
    const double size = isDivisorWhole || left.size() == 0 ? left.size() : HUGE_VAL;
    return {-size, size};
}

// What an assignment can store: the variable's own value plus something in `added`, or else something in `fresh`.
struct AssignmentRange {
    std::optional<Bounds> added{};
    std::optional<Bounds> fresh{};
};

void widen(std::optional<Bounds>& bounds, const std::optional<Bounds>& more) {
    if (more)
        bounds = *more | bounds.value_or(*more);
}

// How far one piece of code, or all that run in one step, can move a variable down and up.
using DeltaBoundsByState = std::map<std::uint32_t, Bounds>;
// How far running some code once can move each slot.
using Changes = std::map<std::uint32_t, Bounds>;

class RangeAnalysis {
public:
    RangeAnalysis(const compile::Context& context, const ir::Module& module, const std::vector<bool>& sentByGame,
                  const LoadedRanges& loaded, double steps)
        : steps_(steps), module_(module), tables_(context.tables), firstField_(tables_.variables.size()) {
        const Declarations& declarations = context.machine.declarations;
        for (const Variable& variable : declarations.variables) {
            limits_.push_back(limitsOf(tables_.variables[limits_.size()]));
            starts_.push_back(variable.input ? limits_.back() : startsOf(variable, declarations));
        }
        for (const auto& [variable, range] : loaded) {
            Bounds& start = starts_[indexOf(variable)];
            start = start | (steps == anyNumberOfSteps ? range.always : range.soon).within(limits_[indexOf(variable)]);
        }
        limits_.resize(firstField_ + tables_.fieldNames.size());
        starts_.resize(limits_.size());
        for (std::size_t event = 0; event < tables_.events.size(); ++event) {
            for (const vm::Cell& field : tables_.events[event].fields) {
                const Bounds limits = limitsOf(field);
                const std::size_t slot = firstField_ + field.key;
                limits_[slot] = limits_[slot] | limits;
                starts_[slot] = starts_[slot] | (sentByGame[event] ? limits : Bounds().within(limits));
            }
        }
        addLocals();
        ranges_ = starts_;
        findWritesAfterGuards();
    }

    ValueRanges run() {
        for (int round = 0; grow(round >= mostRounds);)
            ++round;
        for (int round = 0; round < mostRounds && shrink();)
            ++round;
        ValueRanges found{.mayOverflow = {}, .byNode = {}, .byVariable = ranges_};
        found.byVariable.resize(firstField_);
        found_ = &found;
        writeAll();
        return found;
    }

private:
    struct Local {
        std::uint32_t slot = ir::none;
        Bounds range{}; // without a slot
    };

    struct WriteSummary {
        Bounds fresh;
        Bounds values;
        Bounds addedOnce{};
        std::map<CodePart, DeltaBoundsByState> changes{};
    };

    // A local that is written only once needs no slot: its range is that of its value.
    void addLocals() {
        firstLocal_ = limits_.size();
        for (const ir::Function& code : module_.functions) {
            std::vector<Local>& locals = locals_.emplace_back(code.isDesigners() ? code.locals.size() : 0);
            if (locals.empty())
                continue;
            forEachNode(code.body, [&](const Node& one) {
                if (one.op != Op::Store || one.storage != Storage::Local || locals[one.symbol].slot != ir::none)
                    return;
                locals[one.symbol].slot = static_cast<std::uint32_t>(limits_.size());
                limits_.push_back(limitsOf(one[0].type));
            });
        }
        starts_.resize(limits_.size());
    }

    // Of the variable or the local that a Load or a Store is about, or none.
    std::uint32_t slotOf(const Node& place) const {
        if (place.op != Op::Load && place.op != Op::Store && place.op != Op::Declare)
            return ir::none;
        if (place.storage == Storage::Local)
            return locals_[function_][place.symbol].slot;
        return place.storage == Storage::Variable ? place.symbol : ir::none;
    }

    bool grow(bool toTheLimits) {
        bool grew = false;
        writeAll();
        for (std::size_t slot = 0; slot < ranges_.size(); ++slot) {
            if (const Bounds next = ranges_[slot] | reachOf(slot); next != ranges_[slot]) {
                ranges_[slot] = toTheLimits ? limits_[slot] : next;
                grew = true;
            }
        }
        return grew;
    }

    bool shrink() {
        const std::vector<Bounds> before = ranges_;
        writeAll();
        for (std::size_t slot = 0; slot < ranges_.size(); ++slot)
            ranges_[slot] = reachOf(slot).within(written_[slot].values).within(before[slot]);
        return ranges_ != before;
    }

    Bounds reachOf(std::size_t slot) const {
        Bounds inAStep;
        for (const auto& [part, changes] : written_[slot].changes)
            inAStep = inAStep + atOnce(changes);
        const Bounds inAllSteps{inAStep.low * steps_, inAStep.high * steps_};
        return (written_[slot].fresh + written_[slot].addedOnce + inAllSteps).within(limits_[slot]);
    }

    // The code of a state and of its ancestors, and that of regions side by side, can run in one step.
    Bounds atOnce(DeltaBoundsByState own) const {
        DeltaBoundsByState inside;
        for (own.try_emplace(0);;) {
            const auto deepest = own.extract(std::prev(own.end()));
            const Bounds total = deepest.mapped() + inside[deepest.key()];
            if (deepest.key() == 0)
                return total;
            const std::uint32_t parent = tables_.states[deepest.key()].parent;
            own.try_emplace(parent);
            inside[parent] =
                tables_.states[parent].shape == vm::Shape::Parallel ? inside[parent] + total : inside[parent] | total;
        }
    }

    void writeAll() {
        written_.clear();
        for (const Bounds start : starts_)
            written_.push_back({start, start});
        for (std::uint32_t function = 0; function < module_.functions.size(); ++function) {
            const ir::Function& code = module_.functions[function];
            if (!code.isDesigners())
                continue;
            narrowed_.clear();
            if (function_ = guardBefore(code.site); function_ != ir::none) {
                assume(module_.functions[function_].body[0][0]);
                std::erase_if(narrowed_, [this](const auto& entry) { return mayChangeAfterGuard_[entry.first]; });
            }
            function_ = function;
            writeChanges(code.site, changesBy(code.body));
        }
    }

    std::uint32_t guardBefore(CodeSite site) const {
        return site.part == CodePart::Action ? tables_.transitions[site.owner].guard : ir::none;
    }

    std::uint32_t stateOf(CodeSite site) const {
        return site.transition() ? tables_.transitions[site.owner].source : site.owner;
    }

    void writeChanges(CodeSite site, const Changes& changes) {
        for (const auto& [variable, change] : changes) {
            if (variable >= firstLocal_) {
                written_[variable].addedOnce = change;
                continue;
            }
            std::uint32_t state = stateOf(site);
            CodePart part = site.part;
            // A history state's default runs on the way in, besides the action that leads there.
            if (tables_.states[state].isHistory())
                std::tie(state, part) = std::pair(tables_.states[state].parent, CodePart::None);
            WriteSummary& written = written_[variable];
            if (runsOnlyOnce(site))
                written.addedOnce = written.addedOnce + change;
            else
                written.changes[part][state] = written.changes[part][state] | change;
        }
    }

    // As the machine starts, or as it finishes.
    bool runsOnlyOnce(CodeSite site) const {
        const auto finishes = [this](std::uint32_t state) {
            return tables_.states[state].shape == vm::Shape::Final && tables_.states[state].parent == 0;
        };
        if (site.state())
            return site.part == CodePart::Entry && (site.owner == 0 || finishes(site.owner));
        return std::ranges::any_of(tables_.transitions[site.owner].targets.of(tables_.lists), finishes);
    }

    // Exit code, and the actions of other regions, run between a guard and its action.
    void findWritesAfterGuards() {
        std::map<std::uint32_t, std::uint32_t> laneOfUsers;
        std::vector<bool> isShared(firstField_);
        mayChangeAfterGuard_.resize(firstField_);
        for (const ir::Function& code : module_.functions) {
            if (code.site.part != CodePart::Exit && code.site.part != CodePart::Action)
                continue;
            const vm::State& state = tables_.states[stateOf(code.site)];
            forEachNode(code.body, [&](const Node& one) {
                const bool writes = one.writes(Storage::Variable);
                if (writes)
                    mayChangeAfterGuard_[one.symbol] = true;
                if (code.site.part == CodePart::Exit
                        ? writes
                        : (writes || one.reads(Storage::Variable)) &&
                              (state.lanes > 1 ||
                               laneOfUsers.try_emplace(one.symbol, state.lane).first->second != state.lane))
                    isShared[one.symbol] = true;
            });
        }
        for (std::size_t variable = 0; variable < firstField_; ++variable)
            mayChangeAfterGuard_[variable] = mayChangeAfterGuard_[variable] && isShared[variable];
    }

    // Narrows the variables that a condition such as `combo < 5 && hp > 0` compares.
    void assume(const Node& condition) {
        if (condition.op == Op::And)
            std::ranges::for_each(condition.operands, [this](const Node& part) { assume(part); });
        if (condition.op < Op::Less || condition.op > Op::GreaterOrEqual || !condition[0].reads(Storage::Variable) ||
            !condition[0].operands.empty())
            return;
        const bool isStrict = condition.op == Op::Less || condition.op == Op::Greater;
        const double gap = isStrict && condition[0].type == ir::intType ? 1 : 0;
        const Bounds other = rangeOf(condition[1]);
        narrowed_[condition[0].symbol] =
            rangeOf(condition[0])
                .within(condition.op <= Op::LessOrEqual ? Bounds{-HUGE_VAL, other.high - gap}
                                                        : Bounds{other.low + gap, HUGE_VAL});
    }

    static void add(Changes& changes, const Changes& more, double times = 1) {
        for (const auto& [slot, change] : more)
            changes[slot] = changes[slot] + Bounds{change.low * times, change.high * times};
    }

    void forgetNarrowing(const Node& code) {
        if (!narrowed_.empty())
            forEachNode(code, [this](const Node& one) {
                if (one.writes(Storage::Variable))
                    narrowed_.erase(one.symbol);
            });
    }

    // By the statements inside a value, such as those of a function that it calls.
    Changes changesWithin(const Node& value) {
        Changes changes;
        for (const Node& part : value.operands) {
            const bool isStatement = value.op == Op::Block && &part != &value.operands.back();
            add(changes, isStatement ? changesBy(part) : changesWithin(part));
        }
        return changes;
    }

    Changes changesByBranches(const Node& branch) {
        Changes changes = changesWithin(branch[0]);
        rangeOf(branch[0]);
        const std::map<std::uint32_t, Bounds> narrowedBefore = narrowed_;
        assume(branch[0]);
        forgetNarrowing(branch[0]);
        Changes either = changesBy(branch[1]);
        narrowed_ = narrowedBefore;
        for (const auto& [slot, change] : changesBy(branch[2]))
            either[slot] = either[slot] | change;
        add(changes, either);
        return changes;
    }

    Changes changesBy(const Node& statement) {
        Changes changes;
        if (statement.op == Op::Block) {
            for (const Node& one : statement.operands)
                add(changes, changesBy(one));
        } else if (statement.op == Op::If) {
            changes = changesByBranches(statement);
        } else if (statement.op == Op::While) {
            forgetNarrowing(statement);
            add(changes, changesBy(statement[1]), statement.number);
        } else {
            changes = changesWithin(statement);
            if (const std::uint32_t slot = statement.op == Op::Load ? ir::none : slotOf(statement); slot != ir::none)
                changes[slot] = changes[slot] + assign(slot, statement[0]);
            else
                rangeOf(statement);
        }
        for (const auto& [slot, change] : changes)
            narrowed_.erase(slot);
        return changes;
    }

    Bounds assign(std::uint32_t variable, const Node& value) {
        WriteSummary& written = written_[variable];
        written.values = written.values | rangeOf(value).within(limits_[variable]);
        const AssignmentRange stored = storedBy(value, variable);
        if (stored.fresh)
            written.fresh = written.fresh | stored.fresh->within(limits_[variable]);
        return stored.added.value_or(Bounds()) | Bounds();
    }

    AssignmentRange storedBy(const Node& value, std::uint32_t variable) {
        const auto shifted = [](AssignmentRange stored, Bounds by) {
            return AssignmentRange{stored.added ? std::optional(*stored.added + by) : std::nullopt,
                                   stored.fresh ? std::optional(*stored.fresh + by) : std::nullopt};
        };
        if (value.op == Op::Load && slotOf(value) == variable)
            return {Bounds()};
        AssignmentRange result;
        switch (value.op) {
        case Op::CheckRange: return storedBy(value[0], variable);
        case Op::Block: return storedBy(value.operands.back(), variable);
        case Op::Subtract: return shifted(storedBy(value[0], variable), -rangeOf(value[1]));
        case Op::Add:
            result = storedBy(value[1], variable);
            return result.added ? shifted(result, rangeOf(value[0]))
                                : shifted(storedBy(value[0], variable), *result.fresh);
        case Op::Select:
        case Op::Min:
        case Op::Max:
            // Each gives one of its operands.
            for (const Node& part : std::span(value.operands).last(2)) {
                const AssignmentRange one = storedBy(part, variable);
                widen(result.added, one.added);
                widen(result.fresh, one.fresh);
            }
            if (result.fresh && value.op != Op::Select)
                result.fresh = result.fresh->within(rangeOf(value));
            return result;
        default: return {{}, rangeOf(value)};
        }
    }

    Bounds rangeOf(const Node& node) {
        const Bounds range = workOut(node);
        if (found_ != nullptr) {
            Bounds& noted = found_->byNode.try_emplace(&node, range).first->second;
            noted = noted | range;
        }
        return range;
    }

    Bounds workOut(const Node& node) {
        // `changesWithin` has been through a block's statements.
        if (node.op == Op::Block)
            return rangeOf(node.operands.back());
        auto parts = mapTo<Bounds>(node.operands, [&](const Node& operand) { return rangeOf(operand); });
        if (node.writes(Storage::Local))
            locals_[function_][node.symbol].range = parts[0];
        if (node.writes(Storage::NewField)) {
            WriteSummary& written = written_[firstField_ + node.symbol];
            written.values = written.fresh = written.fresh | parts[0];
        }
        return isNumber(node.type) ? resultOf(node, parts) : Bounds();
    }

    Bounds read(const Node& load) const {
        switch (load.storage) {
        case Storage::Variable:
            return narrowed_.contains(load.symbol) ? narrowed_.at(load.symbol) : ranges_[load.symbol];
        case Storage::Field: return ranges_[firstField_ + load.symbol];
        case Storage::Length: return {0, load.number};
        case Storage::Local:
            return slotOf(load) == ir::none ? locals_[function_][load.symbol].range : ranges_[slotOf(load)];
        case Storage::Call: return {0, longestUpdate};
        default: return limitsOf(load.type);
        }
    }

    Bounds checked(const Node& check, Bounds given) const {
        const ir::FaultSite& fault = module_.faults[check.fault];
        const Bounds fitting = given.within({fault.min, fault.max});
        if (found_ != nullptr && fault.kind == FaultKind::Overflow && fitting != given)
            found_->mayOverflow.insert(&check);
        return fitting;
    }

    Bounds resultOf(const Node& node, const std::vector<Bounds>& parts) const {
        switch (node.op) {
        case Op::Constant: return {node.number, node.number};
        case Op::Load: return read(node);
        case Op::Convert:
        case Op::CheckNonZero: return parts.back();
        case Op::CheckRange: return checked(node, parts[0]);
        case Op::Negate: return -parts[0];
        case Op::Abs: return {0, parts[0].size()};
        case Op::Add: return parts[0] + parts[1];
        case Op::Subtract: return parts[0] + -parts[1];
        case Op::Multiply: return atCorners(parts[0], parts[1], std::multiplies());
        case Op::Divide:
            return quotientOf(parts[0], parts[1], node[1].op == Op::CheckNonZero && node[1][0].op == Op::Convert);
        case Op::Remainder: return (parts[0] | Bounds()).within({-parts[1].size(), parts[1].size()});
        case Op::Floor: return {std::floor(parts[0].low), std::floor(parts[0].high)};
        case Op::Round: return {std::floor(parts[0].low), std::ceil(parts[0].high)};
        case Op::Sqrt: return {0, std::sqrt(parts[0].size())};
        case Op::Select: return parts[1] | parts[2];
        case Op::Min: return atCorners(parts[0], parts[1], [](double a, double b) { return std::min(a, b); });
        case Op::Max: return atCorners(parts[0], parts[1], [](double a, double b) { return std::max(a, b); });
        case Op::Service: return isService(node, ir::Service::RandomBetween) ? parts[0] | parts[1] : Bounds{0, 1};
        case Op::Call:
            if (const auto resultsFor = module_.functions[node.symbol].resultsFor)
                return resultsFor(parts);
            [[fallthrough]];
        default: return limitsOf(node.type);
        }
    }

    double steps_;
    const ir::Module& module_;
    const vm::Tables& tables_;
    // The lists below have a slot for each variable, then for each field's key, and then for some locals.
    std::size_t firstField_;
    std::size_t firstLocal_ = 0;
    std::vector<Bounds> limits_;
    std::vector<Bounds> starts_;
    std::vector<Bounds> ranges_;
    std::vector<WriteSummary> written_;
    std::vector<bool> mayChangeAfterGuard_;    // by variable
    std::map<std::uint32_t, Bounds> narrowed_; // by the conditions on the way to the code in hand
    std::vector<std::vector<Local>> locals_;   // by function
    std::uint32_t function_ = 0;               // the one in hand
    ValueRanges* found_ = nullptr;             // only once the ranges are final
};

} // namespace

ir::Bounds ValueRanges::of(const ir::Node& number) const {
    return number.op == Op::Constant ? Bounds{number.number, number.number}
                                     : valueAt(byNode, &number).value_or(limitsOf(number.type));
}

std::optional<double> ValueRanges::constantOf(const ir::Node& value) const {
    return isNumber(value.type) && of(value).low == of(value).high ? std::optional(of(value).low) : std::nullopt;
}

ValueRanges rangesOf(const compile::Context& context, const ir::Module& module, const std::vector<bool>& sentByGame,
                     const LoadedRanges& loaded) {
    ValueRanges ranges = RangeAnalysis(context, module, sentByGame, loaded, anyNumberOfSteps).run();
    ValueRanges soon = RangeAnalysis(context, module, sentByGame, loaded, stepsBeforeOverflow).run();
    ranges.mayOverflow = std::move(soon.mayOverflow);
    ranges.soonByVariable = std::move(soon.byVariable);
    return ranges;
}

} // namespace stateyard::explore
