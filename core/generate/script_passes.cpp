#include "core/generate/script_passes.h"

#include "core/ir/builder.h"

#include <ranges>

namespace stateyard::generate {
namespace {

using namespace ir;

// In nodes.
constexpr std::size_t mostInlinedAnywhere = 24;
constexpr std::size_t mostInlinedOnce = 80;
constexpr std::size_t mostCasesInAChain = 4;

std::size_t sizeOf(const Node& whole) {
    std::size_t size = 0;
    forEachNode(whole, [&size](const Node&) { ++size; });
    return size;
}

void shiftLocals(Node& node, std::uint32_t by) {
    if (node.reads(Storage::Local) || node.writes(Storage::Local))
        node.symbol += by;
    for (Node& operand : node.operands)
        shiftLocals(operand, by);
}

// What can stand in the place of a call, or null.
const Node* replacementFor(const ir::Function& called) {
    const Node& body = called.body;
    if (called.parameters > 0 || called.isApart || called.isRare ||
        sizeOf(body) > (called.callers == 1 && !called.isEntry ? mostInlinedOnce : mostInlinedAnywhere))
        return nullptr;
    if (called.result != voidType)
        return body.operands.size() == 1 && body[0].op == Op::Return ? &body[0][0] : nullptr;
    return anyNode(body, [](const Node& one) { return one.op == Op::Return; }) ? nullptr : &body;
}

void inlineCalls(const Module& module, ir::Function& caller, Node& node) {
    for (Node& operand : node.operands)
        inlineCalls(module, caller, operand);
    if (node.op != Op::Call)
        return;
    const ir::Function& called = module.functions[node.symbol];
    if (const Node* replacement = replacementFor(called)) {
        node = *replacement;
        shiftLocals(node, static_cast<std::uint32_t>(caller.locals.size()));
        caller.locals.insert(caller.locals.end(), called.locals.begin(), called.locals.end());
    }
}

bool hasEffect(const Node& statement) {
    return anyNode(statement, [](const Node& one) {
        return one.op == Op::Store || one.op == Op::Declare || (one.op >= Op::Report && one.op != Op::If);
    });
}

// It never goes on to the statement after it.
bool alwaysJumps(const Node& statement) {
    if (statement.op == Op::Block)
        return !statement.isEmpty() && alwaysJumps(statement.operands.back());
    if (statement.op == Op::If)
        return alwaysJumps(statement[1]) && alwaysJumps(statement[2]);
    return statement.op == Op::Return || statement.op == Op::Break || statement.op == Op::Continue;
}

class ScriptTidier {
public:
    ScriptTidier(ir::Function& function, std::uint32_t mostCases) : function_(function), mostCases_(mostCases) {}

    void run() {
        for (hasChanged_ = true; std::exchange(hasChanged_, false);) {
            isRead_.assign(function_.locals.size(), false);
            forEachNode(function_.body, [this](const Node& node) {
                if (node.reads(Storage::Local) || node.reads(Storage::GivenField))
                    isRead_[node.reads(Storage::Local) ? node.symbol : 0] = true;
            });
            function_.body = tidy(std::move(function_.body));
        }
        if (function_.result != voidType && !alwaysJumps(function_.body))
            function_.body.operands.push_back(giveBack(constant(function_.result, 0)));
    }

private:
    Node tidy(Node statement) {
        Node all;
        add(all, std::move(statement));
        return all;
    }

    void add(Node& all, Node node) {
        std::vector<Node>& parts = node.operands;
        if (alwaysJumps(all) || !hasEffect(node)) {
            hasChanged_ = hasChanged_ || !node.isEmpty();
        } else if (node.op == Op::Block) {
            for (Node& one : parts)
                add(all, std::move(one));
        } else if (node.writes(Storage::Local) && !isRead_[node.symbol]) {
            hasChanged_ = true;
            add(all, std::move(parts[0]));
        } else if (node.op == Op::Switch && isTooWide(node)) {
            split(all, std::move(node));
        } else {
            if (node.op == Op::If || node.op == Op::While || node.op == Op::Switch) {
                for (Node& one : std::span(parts).subspan(1)) {
                    Node& inside = one.op == Op::Case ? one.operands[0] : one;
                    inside = tidy(std::move(inside));
                }
            }
            all.operands.push_back(std::move(node));
        }
    }

    bool isTooWide(const Node& choice) const {
        double values = 0;
        for (const Node& one : std::span(choice.operands).subspan(1))
            values += one.number - one.symbol + 1;
        return values > mostCases_ || values == 0;
    }

    void split(Node& all, Node choice) {
        hasChanged_ = true;
        Node value = std::move(choice.operands[0]);
        const std::span<Node> cases = std::span(choice.operands).subspan(1);
        const bool isAskedOnce = value.op == Op::Load && cases.size() == 1 && cases[0].symbol == cases[0].number;
        if (!value.reads(Storage::Local) && !isAskedOnce) {
            const auto local = static_cast<std::uint32_t>(function_.locals.size());
            function_.locals.push_back({"which", value.type});
            isRead_.push_back(true);
            const Node kept = load(Storage::Local, value.type, local);
            all.operands.push_back(set(kept, std::exchange(value, kept)));
            all.operands.back().op = Op::Declare;
        }
        add(all, search(value, cases, choice.symbol == 1));
    }

    static Node search(const Node& value, std::span<Node> cases, bool isSureToMatch) {
        if (cases.size() > mostCasesInAChain) {
            const std::size_t half = cases.size() / 2;
            Node isBefore = value < cases[half].symbol;
            return when(std::move(isBefore), search(value, cases.first(half), isSureToMatch),
                        search(value, cases.subspan(half), isSureToMatch));
        }
        if (cases.empty() || (cases.size() == 1 && isSureToMatch))
            return cases.empty() ? Node() : std::move(cases[0].operands[0]);
        return when(between(value, cases[0].symbol, cases[0].number), std::move(cases[0].operands[0]),
                    search(value, cases.subspan(1), isSureToMatch));
    }

    ir::Function& function_;
    std::uint32_t mostCases_;
    std::vector<bool> isRead_;
    bool hasChanged_ = false;
};

} // namespace

void inlineSmallFunctions(Module& module) {
    for (ir::Function& function : module.functions) {
        inlineCalls(module, function, function.body);
        function.isUsed = function.isEntry;
    }
    for (const ir::Function& function : module.functions | std::views::reverse) {
        forEachNode(function.body, [&](const Node& node) {
            if (function.isUsed && node.op == Op::Call)
                module.functions[node.symbol].isUsed = true;
        });
    }
}

void prepareForScript(Module& module, std::uint32_t mostCases) {
    for (ir::Function& function : module.functions)
        ScriptTidier(function, mostCases).run();
}

bool readsLocal(const ir::Function& function, std::uint32_t local) {
    return anyNode(function.body, [&](const Node& node) {
        return (node.reads(Storage::Local) && node.symbol == local) ||
               (node.reads(Storage::GivenField) && function.locals[local].type == messageType);
    });
}

} // namespace stateyard::generate
