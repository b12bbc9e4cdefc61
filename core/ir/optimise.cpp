#include "core/ir/optimise.h"

#include "core/ir/builder.h"
#include "runtime/vm/arithmetic.h"

#include <optional>

namespace stateyard::ir {
namespace {

// An Int operation in a designer's code is done in a Long, so each of these is exact, or else fails its check.
std::optional<double> resultOf(const Node& node, const Module& module) {
    const double first = node[0].number;
    const double last = node.operands.back().number;
    const auto ifSo = [first](bool holds) { return holds ? std::optional(first) : std::nullopt; };
    switch (node.op) {
    case Op::Convert: return first;
    case Op::Add: return first + last;
    case Op::Subtract: return first - last;
    case Op::Multiply: return first * last;
    case Op::Negate: return -first;
    case Op::Min: return std::min(first, last);
    case Op::Max: return std::max(first, last);
    case Op::Round: return vm::roundHalfUp(first);
    case Op::LessOrEqual: return first <= last ? 1 : 0;
    case Op::CheckNonZero: return ifSo(first != 0);
    case Op::CheckRange: return ifSo(module.faults[node.fault].min <= first && first <= module.faults[node.fault].max);
    default: return std::nullopt;
    }
}

bool doesNothing(const Node& statement) {
    return statement.isEmpty() || statement.op == Op::Constant || statement.op == Op::Load;
}

class Optimiser {
public:
    Optimiser(Module& module, Inlining inlining)
        : module_(module), inlining_(inlining), calls_(module.functions.size()), isPlain_(calls_.size()) {}

    void run() {
        for (const Function& function : module_.functions)
            countCalls(function.body, 1);
        for (std::size_t id = 0; id < calls_.size(); ++id) {
            Function& function = module_.functions[id];
            canLeaveEarly_ = false;
            improve(function.body);
            isPlain_[id] = !canLeaveEarly_ && function.locals.empty() && !function.isEntry && !function.isRare &&
                           !function.isDesigners();
        }
        for (std::size_t id = calls_.size(); id-- > 0;) {
            Function& function = module_.functions[id];
            function.isUsed = calls_[id] > 0 || function.isEntry;
            if (!function.isUsed)
                countCalls(std::exchange(function.body, {}), -1);
        }
    }

private:
    void countCalls(const Node& within, int change) {
        forEachNode(within, [&](const Node& node) {
            if (node.op == Op::Call)
                calls_[node.symbol] += change;
        });
    }

    void improve(Node& node) {
        for (Node& operand : node.operands)
            improve(operand);
        switch (node.op) {
        case Op::Call: putInLine(node); break;
        case Op::Block: tidyBlock(node); break;
        case Op::Switch: tidySwitch(node); break;
        case Op::If:
            if (node[1].isEmpty() && node[2].isEmpty())
                node = block(Node(std::move(node.operands[0])));
            break;
        default: fold(node);
        }
        canLeaveEarly_ =
            canLeaveEarly_ || node.op == Op::Return || node.op == Op::CheckRange || node.op == Op::CheckNonZero;
    }

    void fold(Node& node) const {
        if (node.operands.empty() || node[0].op != Op::Constant || node.operands.back().op != Op::Constant)
            return;
        const std::optional<double> result = resultOf(node, module_);
        const double most = node.type == longType && node.op != Op::CheckRange ? 0x1p53 : HUGE_VAL;
        // Adding zero takes the sign from a whole zero.
        if (result && std::abs(*result) < most)
            node = constant(node.type, node.type == floatType ? *result : *result + 0.0);
    }

    void putInLine(Node& call) {
        if (!isPlain_[call.symbol])
            return;
        Node& body = module_.functions[call.symbol].body;
        if (inlining_ == Inlining::Freely && calls_[call.symbol] == 1) {
            calls_[call.symbol] = 0;
            call = std::exchange(body, {});
        } else if (body.operands.empty() || (body.operands.size() == 1 && isShort(body[0]))) {
            --calls_[call.symbol];
            countCalls(body, 1);
            call = body;
        }
    }

    bool isShort(const Node& statement) const {
        return (statement.op != Op::Block && statement.op < Op::If) ||
               (statement.op == Op::While && inlining_ == Inlining::Freely);
    }

    static void tidyBlock(Node& node) {
        const auto isLoose = [](const Node& one) { return one.op == Op::Block || doesNothing(one); };
        if (std::ranges::none_of(node.operands, isLoose))
            return;
        std::vector<Node> parts = std::exchange(node.operands, {});
        for (Node& part : parts) {
            if (node.type != voidType && &part == &parts.back())
                node.operands.push_back(std::move(part));
            else if (!doesNothing(part))
                append(node, std::move(part));
        }
    }

    void tidySwitch(Node& node) {
        std::vector<Node> parts = std::exchange(node.operands, {});
        node.operands.push_back(std::move(parts[0]));
        for (Node& one : std::span(parts).subspan(1)) {
            if (const Node& before = node.operands.back();
                before.op == Op::Case && before.number + 1 == one.symbol && before[0] == one[0])
                countCalls(one, -1);
            addCase(node, one.symbol, static_cast<std::uint32_t>(one.number), std::move(one.operands[0]));
        }
        if (node.operands.size() == 1 && doesNothing(node[0]))
            node = {};
    }

    Module& module_;
    Inlining inlining_;
    std::vector<int> calls_;    // by function
    std::vector<bool> isPlain_; // its body can stand in the place of a call
    bool canLeaveEarly_ = false;
};

} // namespace

void optimise(Module& module, Inlining inlining) {
    Optimiser(module, inlining).run();
}

} // namespace stateyard::ir
