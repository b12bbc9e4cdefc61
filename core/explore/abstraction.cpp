#include "core/explore/abstraction.h"

#include "core/explore/time_model.h"
#include "core/explore/unknown_places.h"
#include "core/ir/builder.h"

namespace stateyard::explore {
namespace {

using ir::Bounds;
using ir::Node;
using ir::Op;
using ir::Storage;

bool isCheck(const Node& node) {
    return node.op == Op::CheckRange || node.op == Op::CheckNonZero || (node.op == Op::Join && node.fault != ir::none);
}

bool isStore(const Node& node) {
    return node.op == Op::Store || node.op == Op::Declare;
}

// The same comparison, with its sides swapped.
Op mirrored(Op op) {
    switch (op) {
    case Op::Less: return Op::Greater;
    case Op::LessOrEqual: return Op::GreaterOrEqual;
    case Op::Greater: return Op::Less;
    case Op::GreaterOrEqual: return Op::LessOrEqual;
    default: return op;
    }
}

std::optional<bool> outcomeForAll(Op op, Bounds left, Bounds right) {
    if (op == Op::Greater || op == Op::GreaterOrEqual)
        return outcomeForAll(mirrored(op), right, left);
    if (op == Op::Equal || op == Op::NotEqual)
        return left.high < right.low || right.high < left.low ? std::optional(op == Op::NotEqual) : std::nullopt;
    if (op == Op::Less ? left.high < right.low : left.high <= right.low)
        return true;
    return (op == Op::Less ? left.low >= right.high : left.low > right.high) ? std::optional(false) : std::nullopt;
}

class CodeAbstracter {
public:
    CodeAbstracter(compile::Context& context, ir::Module& module, const AbstractionInput& input,
                   const UnknownPlaces& places, std::vector<Probe>& probes)
        : context_(context), module_(module), input_(input), ranges_(input.ranges), places_(places),
          call_(context.tables, module, probes) {}

    Node rewrite(std::size_t function) {
        function_ = function;
        call_.site = module_.functions[function].site;
        Node body = statement(module_.functions[function].body);
        if (call_.site.part == CodePart::Update)
            return block(when(call_({Probe::Kind::RunsUpdate}, ir::boolType), std::move(body)));
        return body;
    }

    Abstraction result;

private:
    template <typename Item>
    static std::uint32_t add(std::vector<Item>& all, const Item& item) {
        all.push_back(item);
        return static_cast<std::uint32_t>(all.size() - 1);
    }

    bool isUnknown(const Node& value) const { return places_.isUnknown(function_, value); }
    Node guess() { return call_({Probe::Kind::Guess}, ir::boolType); }
    Node doubt(const Abstraction::Doubt& doubt) { return call_({Probe::Kind::Doubt, add(result.doubts, doubt)}); }
    Node statement(const Node& node) { return isUnknown(node) ? effectsOf(node) : known(node); }

    bool canFail(const Node& node) const {
        if (node.op == Op::Call)
            return anyNode(module_.functions[node.symbol].body, isCheck);
        if (!isCheck(node) || node.op == Op::Join)
            return isCheck(node) || isTextFromGame(node);
        const ir::FaultSite& fault = module_.faults[node.fault];
        const Bounds given = ranges_.of(node[0]);
        if (node.op == Op::CheckNonZero)
            return given.low <= 0 && given.high >= 0;
        return fault.kind == FaultKind::Overflow ? ranges_.mayOverflow.contains(&node)
                                                 : given.low < fault.min || given.high > fault.max;
    }

    // A statement that does all that working out the value does.
    Node effectsOf(const Node& value) {
        if (!isUnknown(value))
            return evaluated(value);
        if (value.op == Op::Select)
            return when(known(value[0]), effectsOf(value[1]), effectsOf(value[2]));
        Node all;
        for (const Node& part : value.operands) {
            const bool isStatement = value.op == Op::Block && &part != &value.operands.back();
            append(all, isStatement ? statement(part) : effectsOf(part));
        }
        if (canFail(value))
            append(all, doubt({value.fault != ir::none ? module_.faults[value.fault].site : call_.site}));
        return all;
    }

    Node effectsOfOperands(const Node& node) {
        Node all;
        for (const Node& part : node.operands)
            append(all, effectsOf(part));
        return all;
    }

    Node evaluated(const Node& value) {
        if (!anyNode(value, [](const Node& one) { return isCheck(one) || isStore(one) || one.op >= Op::Call; }))
            return {};
        if (value.type == ir::textType) {
            // Only a call can take text without keeping it.
            return call_({Probe::Kind::Effect, ir::none}, ir::voidType, {known(value)});
        }
        Node declaration = withSymbol(add(module_.functions[function_].locals, {"unused", value.type}),
                                      make(Op::Declare, ir::voidType, known(value)));
        return make(Op::Block, ir::voidType, std::move(declaration));
    }

    // Its number in `result.unknowns`, if comparisons can narrow it.
    std::optional<std::uint32_t> unknownAt(const Node& node) {
        using Kind = Abstraction::Unknown::Kind;
        const bool isWhole = (isStore(node) ? node[0] : node).type != ir::floatType;
        Abstraction::Unknown unknown{Kind::Answer, node.symbol, ir::limitsOf(isWhole ? ir::intType : ir::floatType),
                                     isWhole};
        if (node.reads(Storage::Variable) || node.writes(Storage::Variable)) {
            if (context_.tables.variables[node.symbol].isCollection() ||
                !input_.relevance.matters(VariableId{node.symbol}))
                return std::nullopt;
            unknown.kind = context_.machine.declarations.variables[node.symbol].input ? Kind::Input : Kind::Variable;
            unknown.bounds = ranges_.byVariable[node.symbol];
        } else if (node.reads(Storage::Field)) {
            unknown.kind = Kind::Field;
            unknown.bounds = module_.fieldLimits[node.symbol];
        } else if (isService(node, ir::Service::RandomFraction)) {
            unknown.subject = ir::none;
            unknown.bounds = {0, std::nextafter(1.0, 0.0)};
        } else if (node.op != Op::HostCall) {
            return std::nullopt;
        }
        return numberOf(unknown);
    }

    std::uint32_t numberOf(const Abstraction::Unknown& unknown) {
        const auto [entry, isNew] = unknowns_.try_emplace({unknown.kind, unknown.subject, unknown.other});
        return isNew ? entry->second = add(result.unknowns, unknown) : entry->second;
    }

    // So that `a <= b` and `a > b` do not both hold in one step.
    std::optional<Node> comparisonOfVariables(Op op, const Node& left, const Node& right) {
        const auto isFollowed = [this](const Node& one) {
            return one.reads(Storage::Variable) && isUnknown(one) && unknownAt(one);
        };
        if (!isFollowed(left) || !isFollowed(right))
            return std::nullopt;
        if (left.symbol > right.symbol)
            return comparisonOfVariables(mirrored(op), right, left);
        const std::uint32_t number =
            numberOf({Abstraction::Unknown::Kind::Difference, left.symbol, {-1, 1}, true, right.symbol});
        return call_({Probe::Kind::Compare, add(result.comparisons, {number, op})}, ir::boolType,
                     {constant(ir::floatType, 0)});
    }

    std::optional<Node> narrowing(Op op, const Node& unknown, const Node& other) {
        if (unknown.op == Op::Convert && unknown.type == ir::floatType)
            return narrowing(op, unknown[0], other);
        const auto number = isUnknown(other) || anyNode(other, isStore) ? std::nullopt : unknownAt(unknown);
        if (!number || !isUnknown(unknown))
            return std::nullopt;
        const Probe probe{Probe::Kind::Compare, add(result.comparisons, {*number, op})};
        return withValue(effectsOfOperands(unknown),
                         call_(probe, ir::boolType, {convert(ir::floatType, known(other))}));
    }

    Node comparison(const Node& node) {
        if (!isNumber(node[0].type))
            return withValue(effectsOfOperands(node), guess());
        if (const auto outcome = outcomeForAll(node.op, ranges_.of(node[0]), ranges_.of(node[1])))
            return withValue(effectsOfOperands(node), ir::boolean(*outcome));
        auto narrowed = narrowing(node.op, node[0], node[1]);
        if (!narrowed && !anyNode(node[1], isStore))
            narrowed = narrowing(mirrored(node.op), node[1], node[0]);
        if (!narrowed)
            narrowed = comparisonOfVariables(node.op, node[0], node[1]);
        return narrowed ? std::move(*narrowed) : withValue(effectsOfOperands(node), guess());
    }

    Node assignment(const Node& store) {
        Node all = effectsOfOperands(store);
        if (const auto unknown = isNumber(store[0].type) ? unknownAt(store) : std::nullopt)
            append(all, call_({Probe::Kind::Forget, add(result.assignments, {*unknown, ranges_.of(store[0])})}));
        return all;
    }

    // A timer without a delay fires in the update that started it, which could go on for ever.
    Node timer(const Node& service) {
        const Node second = constant(ir::longType, TimeModel::untimedDelay);
        if (isService(service, ir::Service::DelayEvent))
            return ir::service(ir::Service::DelayEvent, second, service[1]);
        const bool repeats = context_.tables.transitions[call_.site.owner].repeats;
        return block(effectsOf(service[1]),
                     !repeats && ranges_.of(service[1]).low < 1 ? doubt({call_.site, true}) : Node(),
                     ir::service(ir::Service::StartTimer, service[0], second, repeats ? second : service[2]));
    }

    Node hostCall(const Node& node) {
        if (node.type == ir::voidType)
            return effectsOfOperands(node);
        Node asking{node.op, node.storage, node.type, node.symbol, node.fault};
        for (const Node& argument : node.operands) {
            Node& given = asking.operands.emplace_back(constant(argument.type, 0));
            if (argument.type == ir::textType)
                given.symbol = add(module_.texts, std::string());
        }
        return withValue(effectsOfOperands(node), std::move(asking));
    }

    // A known value or a statement, with an unknown operand.
    Node withUnknownOperand(const Node& node) {
        if (node.isComparison())
            return comparison(node);
        if (node.op == Op::HostCall)
            return hostCall(node);
        if (isService(node, ir::Service::LogText) || isService(node, ir::Service::LogNumber))
            return effectsOfOperands(node);
        if (node.op == Op::Return) {
            const Node one = constant(ir::floatType, 1);
            return block(effectsOf(node[0]), giveBack(ranges_.of(node[0]).low > 0 ? one : select(guess(), one, 0)));
        }
        if (node.op == Op::Load && node.type == ir::boolType)
            return withValue(effectsOfOperands(node), guess());
        result.isUsable = false;
        return node.type == ir::voidType ? Node() : constant(node.type, 0);
    }

    Node known(const Node& node) {
        if (isStore(node) && places_.isUnknownPlace(function_, node))
            return assignment(node);
        if (isService(node, ir::Service::StartTimer) || isService(node, ir::Service::DelayEvent))
            return timer(node);
        const bool hasStatements = node.op == Op::Block || node.op == Op::If || node.op == Op::While;
        if (!hasStatements && std::ranges::any_of(node.operands, [this](const Node& one) { return isUnknown(one); }))
            return withUnknownOperand(node);
        Node copy{node.op, node.storage, node.type, node.symbol, node.fault, node.number};
        for (const Node& operand : node.operands)
            copy.operands.push_back(statement(operand));
        return copy;
    }

    const compile::Context& context_;
    ir::Module& module_;
    const AbstractionInput& input_;
    const ValueRanges& ranges_;
    const UnknownPlaces& places_;
    ProbeCalls call_;
    std::size_t function_ = 0;
    std::map<std::tuple<Abstraction::Unknown::Kind, std::uint32_t, std::uint32_t>, std::uint32_t> unknowns_;
};

} // namespace

Abstraction abstract(compile::Context& context, ir::Module& module, const AbstractionInput& input,
                     std::vector<Counter>& counters, std::vector<Probe>& probes) {
    const UnknownPlaces places(context, module, input, counters);
    std::erase_if(counters, [&](const Counter& counter) { return places.hasVariable(counter.variable); });
    std::set<std::uint32_t> riskyFaults;
    for (const Node* check : input.ranges.mayOverflow)
        riskyFaults.insert(check->fault);
    CodeAbstracter abstracter(context, module, input, places, probes);
    Abstraction& result = abstracter.result;
    for (std::uint32_t variable = 0; variable < context.tables.variables.size(); ++variable) {
        if (places.hasVariable(variable) && input.relevance.matters(VariableId{variable}))
            result.unknownVariables.emplace_back(variable);
    }
    // The ranges know nodes by their addresses, so none is freed until all are done.
    std::vector<Node> originals;
    for (std::size_t function = 0; function < module.functions.size(); ++function) {
        if (!module.functions[function].isDesigners())
            continue;
        Node body = abstracter.rewrite(function);
        originals.push_back(std::exchange(module.functions[function].body, std::move(body)));
        forEachNode(module.functions[function].body, [&](const Node& one) {
            if (one.op == Op::CheckRange && riskyFaults.contains(one.fault))
                result.mayOverflow.insert(&one);
        });
    }
    return std::move(result);
}

} // namespace stateyard::explore
