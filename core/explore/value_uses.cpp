#include "core/explore/value_uses.h"

#include "core/explore/value_bounds.h"
#include "core/ir/services.h"

#include <cmath>

namespace stateyard::explore {
namespace {

using ir::Node;
using ir::Op;
using ir::Storage;

// Each value that is compared with another needs one more representative between two constants.
constexpr std::size_t mostValuesAtOnce = 4;
// With no more than these, a counter is followed to its limit.
constexpr double fewValues = 8;
// Above this, a float cannot count in ones.
constexpr double largestCount = 1e15;

std::size_t countOfSources(const vm::Tables& tables, const ir::Module& module) {
    std::size_t count = tables.variables.size() + tables.functions.size() + 1 + tables.fieldNames.size();
    for (const ir::Function& code : module.functions)
        count += code.isDesigners() ? code.locals.size() : 0;
    return count;
}

// Up to `count` numbers strictly between the two, and round ones if there are such.
void addNumbersBetween(std::set<double>& all, ir::Bounds ends, bool isWhole, std::size_t count) {
    const std::size_t wanted = all.size() + count;
    const auto addEach = [&](auto numberAt) {
        for (std::size_t step = 1; step <= count && all.size() < wanted; ++step) {
            if (const double number = numberAt(static_cast<double>(step)); ends.low < number && number < ends.high)
                all.insert(number);
        }
    };
    const bool isBelowZero = std::abs(ends.high) < std::abs(ends.low);
    addEach([&](double step) { return isBelowZero ? std::ceil(ends.high) - step : std::floor(ends.low) + step; });
    if (isWhole)
        return;
    const double parts = static_cast<double>(count) + 1;
    addEach([&](double step) { return ends.low + (ends.high / parts - ends.low / parts) * step; });
    addEach([&, number = ends.low](double) mutable { return number = std::nextafter(number, ends.high); });
}

std::vector<Literal> textsStandingForAll(const std::set<Literal>& constants, std::size_t longest) {
    std::vector<Literal> texts;
    std::ranges::copy_if(constants, std::back_inserter(texts), [&](const Literal& constant) {
        return std::holds_alternative<std::string>(constant) && std::get<std::string>(constant).size() <= longest;
    });
    std::string other = "a";
    for (int number = 0; constants.contains(other); ++number)
        other = std::to_string(number);
    texts.emplace_back(other.size() <= longest ? other : "");
    return texts;
}

} // namespace

void ValueUse::add(const ValueUse& other) {
    constants.insert(other.constants.begin(), other.constants.end());
    kinds.insert(other.kinds.begin(), other.kinds.end());
    valuesAtOnce += other.valuesAtOnce;
    for (const auto flag : {&ValueUse::isOpaque, &ValueUse::comparesMembers, &ValueUse::outlastsAStep,
                            &ValueUse::holdsComputed, &ValueUse::rises, &ValueUse::falls})
        this->*flag = this->*flag || other.*flag;
}

ValueUses::ValueUses(const compile::Context& context, const ir::Module& module, const Relevance& relevance,
                     const ValueRanges& ranges, const std::map<VariableId, ValueUse>& elsewhere)
    : tables_(context.tables), module_(module), relevance_(relevance), ranges_(ranges),
      firstField_(tables_.variables.size() + tables_.functions.size() + 1),
      firstLocal_(firstField_ + tables_.fieldNames.size()), groups_(countOfSources(tables_, module)),
      sets_(groups_.size()) {
    for (const ir::Function& code : module.functions) {
        if (!code.isDesigners())
            continue;
        flowOf(code.body);
        firstLocal_ += code.locals.size();
    }
    describeSources(context);
    for (const auto& [variable, use] : elsewhere)
        groups_[indexOf(variable)].add(use);
    for (Source source = 0; source < groups_.size(); ++source) {
        if (leaders_.emplace_back(sets_.find(source)) != source)
            groups_[leaders_.back()].add(groups_[source]);
    }
    findCounters(context);
}

void ValueUses::noteCell(Source source, const vm::Cell& cell) {
    groups_[source].kinds.insert(cell.type.kind);
    if (hasMin(cell))
        groups_[source].constants.insert(cell.min);
    if (hasMax(cell))
        groups_[source].constants.insert(cell.max);
}

void ValueUses::describeSources(const compile::Context& context) {
    for (Source variable = 0; variable < tables_.variables.size(); ++variable) {
        const vm::Cell& cell = tables_.variables[variable];
        const bool isInput = context.machine.declarations.variables[variable].input;
        if (isInput)
            noteCell(variable, cell);
        groups_[variable].valuesAtOnce = 1;
        groups_[variable].outlastsAStep |= !isInput || cell.isCollection();
    }
    for (Source result = resultOf(0); result <= random(); ++result)
        groups_[result].outlastsAStep = true;
    groups_[random()].constants.insert({0.0, 1.0});
    for (const vm::Event& event : tables_.events) {
        for (const vm::Cell& cell : event.fields) {
            noteCell(field(cell.key), cell);
            groups_[field(cell.key)].valuesAtOnce = 1;
            groups_[field(cell.key)].outlastsAStep |= tables_.layout.lastEvent != vm::none;
        }
    }
}

void ValueUses::findCounters(const compile::Context& context) {
    for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable) {
        const ValueUse& group = of(variable);
        const std::vector<double> numbers = numbersComparedWith(variable);
        if (group.isOpaque || group.comparesMembers || group.rises == group.falls || numbers.empty() ||
            tables_.variables[variable].isCollection() || context.machine.declarations.variables[variable].input ||
            !relevance_.isWritten(VariableId{variable}))
            continue;
        const double last = group.rises ? std::floor(numbers.back()) + 1 : std::ceil(numbers.front()) - 1;
        const vm::Cell& cell = tables_.variables[variable];
        const double beyond = group.rises ? mostOf(cell) - last : last - leastOf(cell);
        if (std::abs(last) < largestCount && leastOf(cell) <= last && last <= mostOf(cell) && beyond > fewValues)
            counters_.push_back({variable, last, group.rises});
    }
}

void ValueUses::noteConstants(const Flow& flow, const std::set<Literal>& constants) {
    for (const Source source : flow.sources)
        groups_[source].constants.insert(constants.begin(), constants.end());
}

void ValueUses::noteOpaque(const Flow& flow) {
    for (const Source source : flow.sources)
        groups_[source].isOpaque = true;
}

ValueUses::Flow ValueUses::read(const Node& load) {
    for (const Node& operand : load.operands) {
        // The game may answer anything, whatever it is asked.
        if (const Flow flow = flowOf(operand); load.op != Op::HostCall)
            noteOpaque(flow);
    }
    if (const auto constant = ranges_.constantOf(load))
        return {.constants = {*constant}};
    if (!relevance_.valueMatters(load) || (!isNumber(load.type) && load.type != ir::textType))
        return {.isComputed = true};
    if (load.op != Op::Load)
        return {{load.op == Op::HostCall ? resultOf(load.symbol) : random()}};
    switch (load.storage) {
    case Storage::Variable: return {{load.symbol}};
    case Storage::Field: return {{field(load.symbol)}};
    case Storage::Local: return {{firstLocal_ + load.symbol}};
    default: return {.isComputed = true};
    }
}

// A check, or a minimum or maximum with a constant, compares its operand and passes it on.
ValueUses::Flow ValueUses::limited(const Node& node) {
    Flow flow = flowOf(node[0]);
    std::set<Literal> constants;
    if (node.op == Op::CheckRange) {
        for (const double limit : {module_.faults[node.fault].min, module_.faults[node.fault].max}) {
            if (std::isfinite(limit))
                constants.insert(limit);
        }
    } else if (node.op == Op::CheckNonZero) {
        constants.insert(0.0);
    } else {
        noteOpaque(flowOf(node[1]));
        constants.insert(*ranges_.constantOf(node[1]));
        flow.constants.insert(*constants.begin());
    }
    noteConstants(flow, constants);
    return flow;
}

void ValueUses::compare(const Node& comparison) {
    const Flow left = flowOf(comparison[0]);
    const Flow right = flowOf(comparison[1]);
    const bool ordersText = comparison[0].type == ir::textType && comparison.op < Op::Equal;
    for (const auto& [one, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        if (other->isComputed || ordersText)
            noteOpaque(*one);
        noteConstants(*one, other->constants);
    }
    for (const Source one : left.sources) {
        for (const Source other : right.sources) {
            sets_.join(one, other);
            groups_[one].comparesMembers = true;
        }
    }
}

// Whether it is the variable plus a number of one sign, perhaps clamped.
bool ValueUses::isStep(const Node& value, Source variable) {
    const auto isItself = [&](const Node& one) {
        return one.reads(Storage::Variable) && one.symbol == variable && one.operands.empty();
    };
    if ((value.op == Op::Min || value.op == Op::Max) && value[1].op == Op::Constant)
        return isStep(value[0], variable);
    if (value.op == Op::CheckRange && module_.faults[value.fault].kind == FaultKind::Overflow)
        return !relevance_.mayOverflow(value) && isStep(value[0], variable);
    // A limit that the steps lead away from.
    if (value.op == Op::CheckRange && isStep(value[0], variable)) {
        for (const double limit : {module_.faults[value.fault].min, module_.faults[value.fault].max}) {
            if (std::isfinite(limit))
                groups_[variable].constants.insert(limit);
        }
        return true;
    }
    if ((value.op != Op::Add && value.op != Op::Subtract) ||
        (!isItself(value[0]) && (value.op != Op::Add || !isItself(value[1]))))
        return false;
    const Node& amount = value[isItself(value[0]) ? 1 : 0];
    const ir::Bounds change = value.op == Op::Add ? ranges_.of(amount) : -ranges_.of(amount);
    noteOpaque(flowOf(amount));
    groups_[variable].rises |= change.high > 0;
    groups_[variable].falls |= change.low < 0;
    return true;
}

void ValueUses::store(const Node& store) {
    for (const Node& index : std::span(store.operands).subspan(1))
        noteOpaque(flowOf(index));
    if (store.storage == Storage::Length)
        return noteOpaque(flowOf(store[0]));
    const Source place = store.storage == Storage::Variable ? store.symbol
                         : store.storage == Storage::Local  ? firstLocal_ + store.symbol
                                                            : field(store.symbol);
    groups_[place].outlastsAStep |= store.storage != Storage::Local;
    const bool steps = store.storage == Storage::Variable && isStep(store[0], place);
    const Flow flow = steps ? Flow{.isComputed = true} : flowOf(store[0]);
    groups_[place].holdsComputed |= flow.isComputed;
    // These count only where members are compared, but more constants do no harm.
    if (store.storage == Storage::Local)
        noteConstants({{place}}, flow.constants);
    for (const Source source : flow.sources)
        sets_.join(place, source);
}

ValueUses::Flow ValueUses::flowOf(const Node& node) {
    if (node.op == Op::Constant && node.type == ir::textType)
        return {.constants = {module_.texts[node.symbol]}};
    if (node.op == Op::Load || node.op == Op::HostCall || isService(node, ir::Service::RandomFraction))
        return read(node);
    if (node.op == Op::CheckRange || node.op == Op::CheckNonZero ||
        ((node.op == Op::Min || node.op == Op::Max) && ranges_.constantOf(node[1])))
        return limited(node);
    if (node.op == Op::CopyText || (node.op == Op::Convert && node.type == ir::floatType))
        return flowOf(node[0]);
    if (node.isComparison()) {
        compare(node);
    } else if (node.op == Op::Store || node.op == Op::Declare) {
        store(node);
    } else if (node.op == Op::Block) {
        Flow last;
        for (const Node& operand : node.operands)
            last = flowOf(operand);
        return last;
    } else if (node.op == Op::Select) {
        flowOf(node[0]);
        Flow either = flowOf(node[1]);
        Flow other = flowOf(node[2]);
        either.sources.insert(either.sources.end(), other.sources.begin(), other.sources.end());
        either.constants.merge(other.constants);
        either.isComputed |= other.isComputed;
        return either;
    } else {
        std::ranges::for_each(node.operands, [this](const Node& operand) { noteOpaque(flowOf(operand)); });
    }
    const auto constant = ranges_.constantOf(node);
    return constant ? Flow{.constants = {*constant}} : Flow{.isComputed = true};
}

std::vector<double> ValueUses::numbersComparedWith(Source source) const {
    std::vector<double> numbers;
    for (const Literal& constant : of(source).constants) {
        if (const auto* number = std::get_if<double>(&constant))
            numbers.push_back(*number);
    }
    return numbers;
}

std::optional<std::vector<Literal>> ValueUses::representativesOf(Source source, const vm::Cell& cell) const {
    const ValueUse& group = of(source);
    const bool isText = cell.type.kind == TypeKind::String;
    if (group.isOpaque || group.rises || group.falls ||
        (group.comparesMembers && (isText || group.outlastsAStep || group.holdsComputed || group.kinds.size() > 1 ||
                                   group.valuesAtOnce > mostValuesAtOnce)))
        return std::nullopt;
    if (isText)
        return textsStandingForAll(group.constants, tables_.layout.stringBytes);
    const bool isWhole = cell.type.kind == TypeKind::Int;
    const double beyond = isWhole ? 0x1p31 + 1 : HUGE_VAL;
    std::vector<double> marks = numbersComparedWith(source);
    marks.push_back(0);
    std::erase_if(marks, [beyond](double mark) { return std::abs(mark) >= beyond; });
    marks.push_back(beyond);
    std::ranges::sort(marks);
    std::set<double> numbers;
    double previous = -beyond;
    for (const double mark : marks) {
        addNumbersBetween(numbers, {std::exchange(previous, mark), mark}, isWhole,
                          group.comparesMembers ? group.valuesAtOnce : 1);
        if (!isWhole || mark == std::floor(mark))
            numbers.insert(mark);
    }
    return std::vector<Literal>(numbers.lower_bound(leastOf(cell)), numbers.upper_bound(mostOf(cell)));
}

} // namespace stateyard::explore
