#include "core/explore/footprint_probes.h"

#include "core/ir/builder.h"

namespace stateyard::explore {
namespace {

using ir::Node;

std::optional<Node> probeFor(const Node& node, const std::vector<bool>& isKept, ProbeCalls& call) {
    const Node& place = node.op == ir::Op::Between ? node[0] : node;
    if (place.reads(ir::Storage::Active))
        return call({Probe::Kind::ReadLane, static_cast<std::uint32_t>(place[0].number)});
    if (isService(node, ir::Service::CancelEvents))
        return call({Probe::Kind::CancelEvents});
    if (!(place.readsVariable() || place.writesVariable()) || !isKept[place.symbol])
        return std::nullopt;
    const bool hasIndex = place.operands.size() > (place.readsVariable() ? 0 : 1);
    return call(
        {place.readsVariable() ? Probe::Kind::Read : Probe::Kind::Write, place.symbol}, ir::voidType,
        {hasIndex ? place.operands.back() : constant(ir::intType, place.storage == ir::Storage::Length ? -1 : 0)});
}

void addTo(Node& node, const std::vector<bool>& isKept, ProbeCalls& call) {
    if (node.op != ir::Op::Between) {
        for (Node& operand : node.operands)
            addTo(operand, isKept, call);
    }
    if (auto probe = probeFor(node, isKept, call))
        node = make(ir::Op::Block, node.type, std::move(*probe), Node(node));
}

} // namespace

void addFootprintProbes(vm::Tables& tables, ir::Module& module, InstrumentedMachine& instrumented) {
    ProbeCalls call(tables, module, instrumented.probes);
    std::vector<bool> isKept(tables.variables.size());
    for (const VariableId variable : instrumented.kept)
        isKept[indexOf(variable)] = true;
    for (std::uint32_t function = 0; function < module.functions.size(); ++function) {
        ir::Function& code = module.functions[function];
        if (!code.isDesigners())
            continue;
        call.site = code.site;
        addTo(code.body, isKept, call);
        code.body = block(call({Probe::Kind::CodeBegins, function}), std::move(code.body));
    }
}

} // namespace stateyard::explore
