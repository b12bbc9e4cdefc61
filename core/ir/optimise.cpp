#include "core/ir/optimise.h"

#include "core/ir/builder.h"
#include "runtime/vm/arithmetic.h"

#include <optional>
#include <ranges>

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
    return statement.isEmpty() || statement.op == Op::Constant ||
           (statement.op == Op::Load && std::ranges::all_of(statement.operands, doesNothing));
}

class Optimiser {
public:
    explicit Optimiser(Module& module) : module_(module), isShort_(module.functions.size()) {}

    void run() {
        for (std::size_t id = 0; id < isShort_.size(); ++id) {
            Function& function = module_.functions[id];
            improve(function.body);
            const std::vector<Node>& all = function.body.operands;
            const bool isPlain =
                all.size() == 1 && (all[0].op == Op::Store || all[0].op == Op::Call || all[0].op == Op::Service);
            isShort_[id] =
                (all.empty() || (isPlain && function.locals.empty())) && !function.isRare && !function.isDesigners();
            function.isUsed = function.isEntry;
        }
        for (Function& function : module_.functions | std::views::reverse) {
            if (!function.isUsed)
                function.body = {};
            forEachNode(function.body, [this](const Node& node) {
                if (node.op != Op::Call)
                    return;
                module_.functions[node.symbol].isUsed = true;
                ++module_.functions[node.symbol].callers;
            });
        }
    }

private:
    void improve(Node& node) {
        for (Node& operand : node.operands)
            improve(operand);
        switch (node.op) {
        case Op::Call:
            if (isShort_[node.symbol] && std::ranges::all_of(node.operands, doesNothing))
                node = module_.functions[node.symbol].body;
            break;
        case Op::Block: tidyBlock(node); break;
        case Op::Switch: tidySwitch(node); break;
        case Op::If:
            if (node[1].isEmpty() && node[2].isEmpty())
                node = block(Node(std::move(node.operands[0])));
            break;
        default: fold(node);
        }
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

    static void tidySwitch(Node& node) {
        std::vector<Node> parts = std::exchange(node.operands, {});
        node.operands.reserve(parts.size());
        node.operands.push_back(std::move(parts[0]));
        for (Node& one : std::span(parts).subspan(1))
            addCase(node, std::move(one));
        if (node.operands.size() == 1 && doesNothing(node[0]))
            node = {};
    }

    Module& module_;
    std::vector<bool> isShort_; // by function: its body can stand in the place of a call
};

} // namespace

void optimise(Module& module) {
    Optimiser(module).run();
}

} // namespace stateyard::ir
