#include "core/explore/probes.h"

#include "core/ir/builder.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace stateyard::explore {
namespace {

using ir::Node;
using ir::Op;

class ProbeInserter {
public:
    ProbeInserter(compile::Context& context, ir::Module& module, const Relevance& relevance,
                  InstrumentedMachine& instrumented)
        : context_(context), relevance_(relevance), tables_(context.tables), instrumented_(instrumented),
          call_(context.tables, module, instrumented.probes) {}

    Node probed(const ir::Function& code) {
        call_.site = code.site;
        Node body = statement(code.body, true);
        if (call_.site.part == CodePart::Update && relevance_.matters(code.body) && !instrumented_.abstraction)
            return block(call_({Probe::Kind::Update}), std::move(body));
        return body;
    }

private:
    // A time was rounded from a float, so a float holds it exactly.
    Node timed(Node time) {
        return convert(ir::longType,
                       call_({Probe::Kind::Delay}, ir::floatType, {convert(ir::floatType, std::move(time))}));
    }

    Node value(const Node& original) {
        Node copy{original.op, original.storage, original.type, original.symbol, original.fault, original.number};
        for (const Node& operand : original.operands)
            copy.operands.push_back(value(operand));
        if (isService(copy, ir::Service::StartTimer))
            copy.operands[1] = timed(std::move(copy.operands[1]));
        if (isService(copy, ir::Service::DelayEvent))
            copy.operands[0] = timed(std::move(copy.operands[0]));
        if (copy.op == Op::Return && call_.site.part == CodePart::Weight)
            copy.operands[0] = call_({Probe::Kind::Weight, call_.site.owner}, ir::floatType, {copy[0]});
        if (copy.op == Op::Foreign)
            return call_({Probe::Kind::Foreign}, ir::boolType);
        return relevance_.valueMatters(original) ? followed(std::move(copy)) : ignored(std::move(copy));
    }

    Node followed(Node node) {
        if (node.reads(ir::Storage::Call))
            return call_({Probe::Kind::Dt}, ir::floatType, {node});
        if (node.readsVariable() && !instrumented_.inputs[node.symbol].values.empty() &&
            std::ranges::count(instrumented_.writtenInputs, VariableId{node.symbol}) == 0)
            return call_(
                {node.storage == ir::Storage::Length ? Probe::Kind::InputLength : Probe::Kind::Input, node.symbol},
                node.type, std::move(node.operands));
        return node;
    }

    Node ignored(Node node) {
        if (node.op == Op::HostCall && node.type != ir::voidType)
            return call_({Probe::Kind::IdleResult, node.symbol}, node.type, std::move(node.operands), node.fault);
        if (isService(node, ir::Service::RandomFraction) || isService(node, ir::Service::RandomBetween))
            return call_({Probe::Kind::IdleRandom, node.symbol}, node.type, std::move(node.operands), node.fault);
        return node;
    }

    // Under a condition that does not matter, the explorer may take another branch than a real run does. So the risks
    // of both branches are told ahead of it.
    Node statement(const Node& original, bool isFollowedTruly) {
        Node all;
        if (original.op == Op::Block) {
            for (const Node& one : original.operands)
                append(all, statement(one, isFollowedTruly));
            return all;
        }
        const bool isTrue = isFollowedTruly && original.op == Op::If && relevance_.valueMatters(original[0]);
        if (isFollowedTruly)
            reportRisks(all, original, !isTrue);
        Node own = original.op == Op::If
                       ? when(value(original[0]), statement(original[1], isTrue), statement(original[2], isTrue))
                       : value(original);
        // A local must stay in the block that it was in.
        if (own.op == Op::Declare && !all.isEmpty()) {
            all.type = own[0].type;
            all.operands.push_back(std::move(own.operands[0]));
            own.operands[0] = std::move(all);
            return own;
        }
        return all.isEmpty() ? own : block(std::move(all), std::move(own));
    }

    void reportRisks(Node& probes, const Node& code, bool withBranches) {
        if (code.op != Op::Block)
            reportRisksOf(probes, code);
        if (code.op == Op::Block || (code.op == Op::If && withBranches)) {
            for (const Node& one : std::span(code.operands).subspan(code.op == Op::If ? 1 : 0))
                reportRisks(probes, one, true);
        }
    }

    void reportRisksOf(Node& probes, const Node& statement) {
        std::set<std::uint32_t> found;
        forEachNode(statement.op == Op::If ? statement[0] : statement, [&](const Node& part) {
            if (!isTextFromGame(part) && !relevance_.mayOverflow(part))
                return;
            OverflowRisk risk;
            if (!relevance_.valueMatters(part))
                risk = {isTextFromGame(part) ? textLimitation(part) : overflowLimitation(statement),
                        relevance_.failureMatters(statement)};
            const auto [entry, isNew] = risks_.try_emplace(risk, static_cast<std::uint32_t>(risks_.size()));
            if (isNew)
                instrumented_.risks.push_back(risk);
            found.insert(entry->second);
        });
        for (const std::uint32_t risk : found)
            append(probes, call_({Probe::Kind::OverflowRisk, risk}));
    }

    std::string textLimitation(const Node& hostCall) const {
        return fmt::format("{}() may return text that is longer than the machine's \"string\" capacity, which is a "
                           "run-time error. To check every value, use an enum.",
                           tables_.functions[hostCall.symbol].name);
    }

    std::string overflowLimitation(const Node& statement) const {
        if (statement.writes(ir::Storage::Variable))
            return "The value for " + quote(tables_.variables[statement.symbol].name) +
                   " may overflow within ten million steps. Give it a min, a max and \"clamp\", and give limits to "
                   "the numbers that it is computed from.";
        return "A number may overflow within ten million steps in " +
               describe(context_.machine, context_.names, {context_.sources.placeOf(call_.site).element}) +
               ". Give limits to the numbers that it is computed from.";
    }

    const compile::Context& context_;
    const Relevance& relevance_;
    vm::Tables& tables_;
    InstrumentedMachine& instrumented_;
    ProbeCalls call_;
    std::map<OverflowRisk, std::uint32_t> risks_;
};

// A search listens to none of these, and each costs a call in every run.
void removeUnusedHooks(Node& node) {
    using enum vm::Hook;
    constexpr std::array unused{TimePassed, TimerFired, GuardHeld, GuardFailed, MicrostepBegan, OnEnter, OnExit};
    if (node.op == Op::Notify && std::ranges::count(unused, static_cast<vm::Hook>(node.symbol)) > 0)
        node = Node();
    std::ranges::for_each(node.operands, removeUnusedHooks);
}

} // namespace

void addProbes(compile::Context& context, ir::Module& module, const Relevance& relevance,
               InstrumentedMachine& instrumented) {
    ProbeInserter prober(context, module, relevance, instrumented);
    // The relevance knows nodes by their addresses, so none is freed until all are done.
    std::vector<Node> originals;
    for (ir::Function& code : module.functions) {
        if (code.isDesigners())
            originals.push_back(std::exchange(code.body, prober.probed(code)));
    }
    for (ir::Function& code : module.functions)
        removeUnusedHooks(code.body);
}

} // namespace stateyard::explore
