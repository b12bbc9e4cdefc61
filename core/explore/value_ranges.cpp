#include "core/explore/value_ranges.h"

#include "core/explore/limits.h"

#include <cmath>
#include <map>

namespace stateyard::explore {
namespace {

constexpr double stepsForeseen = 1e7;
// A range that still grows after these is taken to be as wide as its type.
constexpr int mostRounds = 30;
constexpr double longestUpdate = 0x1p63 / 1e9;

struct Bounds {
    double low = 0;
    double high = 0;

    double size() const { return std::max(-low, high); }
    Bounds within(Bounds limits) const {
        return {std::clamp(low, limits.low, limits.high), std::clamp(high, limits.low, limits.high)};
    }
    Bounds operator-() const { return {-high, -low}; }
    Bounds operator+(Bounds other) const { return {low + other.low, high + other.high}; }
    Bounds operator|(Bounds other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Bounds&) const = default;
};

Bounds limitsOf(const vm::Cell& cell) {
    return {leastOf(cell), mostOf(cell)};
}

Bounds limitsOf(ValueType type) {
    return limitsOf(vm::Cell{.name = {}, .type = type});
}

// For an operation that rises or falls with each operand.
template <typename Operation>
Bounds atCorners(Bounds left, Bounds right, Operation operation) {
    const auto [low, high] = std::minmax({operation(left.low, right.low), operation(left.low, right.high),
                                          operation(left.high, right.low), operation(left.high, right.high)});
    return {low, high};
}

Bounds quotientOf(Bounds left, Bounds right, bool isDivisorWhole) {
    if (right.low > 0 || right.high < 0)
        return atCorners(left, right, std::divides());
    const double size = isDivisorWhole || left.size() == 0 ? left.size() : HUGE_VAL;
    return {-size, size};
}

Bounds powerOf(Bounds base, Bounds exponent) {
    const Bounds sizes{base.low > 0 ? base.low : 0, base.size()};
    const double size = 1.000001 * atCorners(sizes, exponent, [](double a, double b) { return std::pow(a, b); }).high;
    return {base.low < 0 ? -size : 0, size};
}

Bounds extremeOf(ExprKind kind, const std::vector<Bounds>& parts) {
    Bounds result = parts[0];
    for (std::size_t position = 1; position < parts.size(); ++position) {
        const bool isMax = kind == ExprKind::Max || (kind == ExprKind::Clamp && position == 1);
        result = atCorners(result, parts[position],
                           [isMax](double a, double b) { return isMax ? std::max(a, b) : std::min(a, b); });
    }
    return result;
}

// What an assignment can store: the variable's own value plus something in `added`, or else something in `fresh`.
struct Stored {
    std::optional<Bounds> added{};
    std::optional<Bounds> fresh{};
};

void widen(std::optional<Bounds>& bounds, const std::optional<Bounds>& more) {
    if (more)
        bounds = *more | bounds.value_or(*more);
}

// How far one piece of code, or all that run in one step, can move a variable down and up.
using ChangeByState = std::map<std::uint32_t, Bounds>;

class RangeAnalysis {
public:
    RangeAnalysis(const Build& build, const std::vector<bool>& sentByGame)
        : build_(build), tables_(build.tables), firstField_(tables_.variables.size()) {
        const Declarations& declarations = build.machine.declarations;
        for (const Variable& variable : declarations.variables) {
            limits_.push_back(limitsOf(tables_.variables[limits_.size()]));
            const double start = valueOf(startOf(variable, declarations)).asFloat();
            starts_.push_back(variable.input ? limits_.back() : Bounds{start, start});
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
        ranges_ = starts_;
        findWritesAfterGuards();
    }

    Operations run() {
        for (int round = 0; grow(round >= mostRounds);)
            ++round;
        for (int round = 0; round < mostRounds && shrink();)
            ++round;
        Operations found;
        overflows_ = &found;
        writeAll();
        return found;
    }

private:
    struct Written {
        Bounds fresh;
        Bounds values;
        Bounds addedOnce{};
        std::map<CodePart, ChangeByState> changes{};
    };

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
        const Bounds inAllSteps{inAStep.low * stepsForeseen, inAStep.high * stepsForeseen};
        return (written_[slot].fresh + written_[slot].addedOnce + inAllSteps).within(limits_[slot]);
    }

    // The code of a state and of its ancestors, and that of regions side by side, can run in one step.
    Bounds atOnce(ChangeByState own) const {
        ChangeByState inside;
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
        const ParsedCode* before = nullptr;
        for (const ParsedCode& code : build_.code) {
            narrowed_.clear();
            if (before != nullptr && before->place.part == CodePart::Guard &&
                before->place.element == code.place.element) {
                assume(std::get<Expr>(before->tree));
                std::erase_if(narrowed_, [this](const auto& entry) { return mayChangeAfterGuard_[entry.first]; });
            }
            if (const auto* block = std::get_if<Block>(&code.tree))
                writeBlock(code.place, *block);
            else
                rangeOf(std::get<Expr>(code.tree));
            before = &code;
        }
    }

    void writeBlock(const Place& place, const Block& block) {
        std::uint32_t state = build_.idOf(scopeOf(build_.machine, place.element));
        CodePart part = place.part;
        // A history state's default runs on the way in, besides the action that leads there.
        if (tables_.states[state].isHistory())
            std::tie(state, part) = std::pair(tables_.states[state].parent, CodePart::None);
        for (const auto& [variable, change] : changesBy(block)) {
            Written& written = written_[variable];
            if (runsOnlyOnce(place))
                written.addedOnce = written.addedOnce + change;
            else
                written.changes[part][state] = written.changes[part][state] | change;
        }
    }

    // As the machine starts, or as it finishes.
    bool runsOnlyOnce(const Place& place) const {
        const auto finishes = [this](std::uint32_t state) {
            return tables_.states[state].shape == vm::Shape::Final && tables_.states[state].parent == 0;
        };
        if (const auto* state = std::get_if<StateHandle>(&place.element))
            return place.part == CodePart::Entry && (*state == rootState || finishes(build_.idOf(*state)));
        const vm::Transition& transition = tables_.transitions[build_.idOf(std::get<TransitionHandle>(place.element))];
        return std::ranges::any_of(transition.targets.of(tables_.lists), finishes);
    }

    // Exit code, and the actions of other regions, run between a guard and its action.
    void findWritesAfterGuards() {
        std::map<std::uint32_t, std::uint32_t> laneOfWriters;
        mayChangeAfterGuard_.resize(firstField_);
        for (const ParsedCode& code : build_.code) {
            if (code.place.part != CodePart::Exit && code.place.part != CodePart::Action)
                continue;
            const vm::State& state = tables_.states[build_.idOf(scopeOf(build_.machine, code.place.element))];
            const auto note = [&](const Statement& one) {
                const std::uint32_t variable = one.target.symbol;
                if (one.kind == StatementKind::Assign &&
                    (code.place.part == CodePart::Exit || state.lanes > 1 ||
                     laneOfWriters.try_emplace(variable, state.lane).first->second != state.lane))
                    mayChangeAfterGuard_[variable] = true;
            };
            forEachStatement(std::get<Block>(code.tree), note);
        }
    }

    // Narrows the variables that a condition such as `combo < 5 && hp > 0` compares.
    void assume(const Expr& condition) {
        const std::vector<Expr>& parts = condition.operands;
        if (condition.kind == ExprKind::And)
            std::ranges::for_each(parts, [this](const Expr& part) { assume(part); });
        if (condition.kind < ExprKind::Less || condition.kind > ExprKind::GreaterOrEqual ||
            parts[0].kind != ExprKind::Variable)
            return;
        const bool isStrict = condition.kind == ExprKind::Less || condition.kind == ExprKind::Greater;
        const double gap = isStrict && parts[0].type.kind == TypeKind::Int ? 1 : 0;
        const Bounds other = rangeOf(parts[1]);
        narrowed_[parts[0].symbol] =
            rangeOf(parts[0]).within(condition.kind <= ExprKind::LessOrEqual ? Bounds{-HUGE_VAL, other.high - gap}
                                                                             : Bounds{other.low + gap, HUGE_VAL});
    }

    std::map<std::uint32_t, Bounds> changesBy(const Block& block) {
        std::map<std::uint32_t, Bounds> changes;
        for (const Statement& statement : block) {
            const Bounds value = rangeOf(statement.value);
            const std::map<std::uint32_t, Bounds> narrowedBefore = narrowed_;
            assume(statement.value);
            std::map<std::uint32_t, Bounds> own = changesBy(statement.then);
            narrowed_ = narrowedBefore;
            for (const auto& [variable, change] : changesBy(statement.otherwise))
                own[variable] = own[variable] | change;
            if (statement.kind == StatementKind::Assign)
                own[statement.target.symbol] = assign(statement, value);
            for (const auto& [variable, change] : own) {
                changes[variable] = changes[variable] + change;
                narrowed_.erase(variable);
            }
        }
        return changes;
    }

    Bounds assign(const Statement& assignment, Bounds value) {
        const std::uint32_t variable = assignment.target.symbol;
        const Stored stored = storedBy(assignment.value, variable);
        Written& written = written_[variable];
        written.values = written.values | value.within(limits_[variable]);
        if (stored.fresh)
            written.fresh = written.fresh | stored.fresh->within(limits_[variable]);
        return stored.added.value_or(Bounds()) | Bounds();
    }

    Stored storedBy(const Expr& value, std::uint32_t variable) {
        const std::vector<Expr>& parts = value.operands;
        const auto shifted = [](Stored stored, Bounds by) {
            return Stored{stored.added ? std::optional(*stored.added + by) : std::nullopt,
                          stored.fresh ? std::optional(*stored.fresh + by) : std::nullopt};
        };
        Stored result;
        switch (value.kind) {
        case ExprKind::Variable: return value.symbol == variable ? Stored{Bounds()} : Stored{{}, rangeOf(value)};
        case ExprKind::Subtract: return shifted(storedBy(parts[0], variable), -rangeOf(parts[1]));
        case ExprKind::Add:
            result = storedBy(parts[1], variable);
            return result.added ? shifted(result, rangeOf(parts[0]))
                                : shifted(storedBy(parts[0], variable), *result.fresh);
        case ExprKind::Conditional:
        case ExprKind::Min:
        case ExprKind::Max:
        case ExprKind::Clamp:
            // Each gives one of its operands.
            for (const Expr& part : std::span(parts).subspan(value.kind == ExprKind::Conditional ? 1 : 0)) {
                const Stored one = storedBy(part, variable);
                widen(result.added, one.added);
                widen(result.fresh, one.fresh);
            }
            if (result.fresh && value.kind != ExprKind::Conditional)
                result.fresh = result.fresh->within(rangeOf(value));
            return result;
        default: return {{}, rangeOf(value)};
        }
    }

    Bounds rangeOf(const Expr& expression) {
        std::vector<Bounds> parts;
        parts.reserve(expression.operands.size());
        for (const Expr& operand : expression.operands)
            parts.push_back(rangeOf(operand));
        if (expression.kind == ExprKind::Raise || expression.kind == ExprKind::Send)
            writeFields(expression);
        if (expression.type.kind != TypeKind::Int && expression.type.kind != TypeKind::Float)
            return {};
        const Bounds result = resultOf(expression, parts);
        const Bounds fitting = result.within(limitsOf(expression.type));
        if (overflows_ != nullptr && fitting != result)
            overflows_->insert(&expression);
        return fitting;
    }

    void writeFields(const Expr& call) {
        for (const Expr& given : call.operands[0].operands) {
            const vm::Cell& field = tables_.events[call.symbol].fields[given.symbol];
            Written& written = written_[firstField_ + field.key];
            written.values = written.fresh = written.fresh | rangeOf(given.operands[0]).within(limitsOf(field));
        }
    }

    Bounds resultOf(const Expr& expression, const std::vector<Bounds>& parts) const {
        switch (expression.kind) {
        case ExprKind::IntLiteral:
        case ExprKind::FloatLiteral: return {expression.number, expression.number};
        case ExprKind::Variable:
            return narrowed_.contains(expression.symbol) ? narrowed_.at(expression.symbol) : ranges_[expression.symbol];
        case ExprKind::Field: return ranges_[firstField_ + expression.symbol];
        case ExprKind::Dt: return {0, longestUpdate};
        case ExprKind::Random: return {0, 1};
        case ExprKind::RandomInt: return parts[0] | parts[1];
        case ExprKind::ToFloat: return parts[0];
        case ExprKind::Negate: return -parts[0];
        case ExprKind::Abs: return {0, parts[0].size()};
        case ExprKind::Add: return parts[0] + parts[1];
        case ExprKind::Subtract: return parts[0] + -parts[1];
        case ExprKind::Multiply: return atCorners(parts[0], parts[1], std::multiplies());
        case ExprKind::Divide: return quotientOf(parts[0], parts[1], expression.operands[1].kind == ExprKind::ToFloat);
        case ExprKind::Remainder: return (parts[0] | Bounds()).within({-parts[1].size(), parts[1].size()});
        case ExprKind::Pow: return powerOf(parts[0], parts[1]);
        case ExprKind::Floor: return {std::floor(parts[0].low), std::floor(parts[0].high)};
        case ExprKind::Round: return {std::floor(parts[0].low), std::ceil(parts[0].high)};
        case ExprKind::Conditional: return parts[1] | parts[2];
        case ExprKind::Min:
        case ExprKind::Max:
        case ExprKind::Clamp: return extremeOf(expression.kind, parts);
        default: return limitsOf(expression.type);
        }
    }

    const Build& build_;
    const vm::Tables& tables_;
    // The lists below have a slot for each variable, and then for each field's key.
    std::size_t firstField_;
    std::vector<Bounds> limits_;
    std::vector<Bounds> starts_;
    std::vector<Bounds> ranges_;
    std::vector<Written> written_;
    std::vector<bool> mayChangeAfterGuard_;    // by variable
    std::map<std::uint32_t, Bounds> narrowed_; // by the conditions on the way to the code in hand
    Operations* overflows_ = nullptr;          // only once the ranges are final
};

} // namespace

Operations operationsThatMayOverflow(const Build& build, const std::vector<bool>& sentByGame) {
    return RangeAnalysis(build, sentByGame).run();
}

} // namespace stateyard::explore
