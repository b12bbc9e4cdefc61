#include "core/generate/hoist_statements.h"

#include "core/ir/builder.h"

namespace stateyard::generate {
namespace {

using namespace ir;

// Compilers limit how deep brackets and branches can nest.
constexpr int deepestExpression = 16;
constexpr std::size_t mostNestedBranches = 8;

bool mayWrite(const Node& node) {
    return node.op == Op::Call || node.op == Op::HostCall || node.op == Op::Service || node.writesVariable();
}

bool isSimple(const Node& node) {
    return node.op == Op::Constant || node.reads(Storage::Local);
}

// The If or the Select that is all of this one's last branch, or null.
Node* nextInChain(Node& branch) {
    Node* rest = &branch.operands[2];
    if (rest->op == Op::Block && rest->operands.size() == 1)
        rest = rest->operands.data();
    return rest->op == branch.op ? rest : nullptr;
}

bool isLongChain(Node& branch) {
    std::size_t length = 0;
    for (Node* link = &branch; link != nullptr && length <= mostNestedBranches; link = nextInChain(*link))
        ++length;
    return length > mostNestedBranches;
}

class StatementHoister {
public:
    StatementHoister(Module& module, ir::Function& function) : builder_(module, {}), function_(function) {}

    void run() {
        builder_.function.locals = std::move(function_.locals);
        Node body = flat(std::move(function_.body));
        std::ranges::move(body.operands, std::back_inserter(buffers_.operands));
        function_.body = std::move(buffers_);
        function_.locals = std::move(builder_.function.locals);
    }

private:
    Node flat(Node node) {
        return builder_.apart([&] { statement(std::move(node)); });
    }

    void statement(Node node) {
        std::vector<Node>& parts = node.operands;
        switch (node.op) {
        case Op::Block:
            for (Node& one : parts)
                statement(std::move(one));
            return;
        case Op::If: branch(std::move(node)); return;
        case Op::CheckRange:
        case Op::CheckNonZero: check(std::move(node), 0); return;
        case Op::While: parts[1] = flat(std::move(parts[1])); break;
        case Op::Switch:
            parts[0] = value(std::move(parts[0]), 0);
            for (Node& one : std::span(parts).subspan(1))
                one.operands[0] = flat(std::move(one.operands[0]));
            break;
        default:
            if (node.op == Op::Declare && node[0].type.kind == Kind::TextBuffer)
                return buffers_.operands.push_back(std::move(node));
            if (node.op == Op::Store && node[0].op == Op::Join)
                return join(std::move(parts[0]));
            node = value(std::move(node), 0);
            if (node.op == Op::Constant ||
                (node.op == Op::Store && node[0].op == Op::Load && node == set(node[0], node[0])))
                return;
        }
        builder_.add(std::move(node));
    }

    void join(Node node) {
        const Node buffer = node[0];
        const Service which = node[1].type == textType ? Service::JoinText : Service::JoinNumber;
        builder_.add(set(buffer, service(which, buffer, value(std::move(node.operands[1]), 0))));
        Node fits = unary(Op::CheckNonZero, service(Service::TextFits, buffer));
        fits.fault = node.fault;
        if (node.fault != none)
            check(std::move(fits), 0);
    }

    void branch(Node node) {
        if (!isLongChain(node)) {
            Node condition = value(std::move(node.operands[0]), 0);
            Node then = flat(std::move(node.operands[1]));
            builder_.add(when(std::move(condition), std::move(then), flat(std::move(node.operands[2]))));
            return;
        }
        if (anyNode(node, [](const Node& one) { return one.op == Op::Break || one.op == Op::Continue; }))
            return chainWithFlag(node);
        builder_.add(repeatWhile(boolean(true), builder_.apart([&] {
            for (Node* link = &node; link != nullptr; link = nextInChain(*link)) {
                Node condition = value(std::move(link->operands[0]), 0);
                builder_.add(
                    when(std::move(condition), flat(block(std::move(link->operands[1]), make(Op::Break, voidType)))));
                if (nextInChain(*link) == nullptr) {
                    statement(block(std::move(link->operands[2]), make(Op::Break, voidType)));
                    break;
                }
            }
        })));
    }

    // For a chain that jumps within a loop of its own, which another loop around the chain would get in the way of.
    void chainWithFlag(Node& first) {
        const Node isOpen = builder_.declare("isOpen", boolean(true));
        for (Node* link = &first; link != nullptr; link = nextInChain(*link)) {
            Node otherwise = nextInChain(*link) == nullptr ? link->operands[2] : Node();
            builder_.add(when(isOpen, builder_.apart([&] {
                Node condition = value(std::move(link->operands[0]), 0);
                Node then = flat(block(set(isOpen, 0), std::move(link->operands[1])));
                builder_.add(when(std::move(condition), std::move(then), flat(std::move(otherwise))));
            })));
        }
    }

    Node keep(Node node) { return isSimple(node) ? node : builder_.declare("value", std::move(node)); }

    Node value(Node node, int depth) {
        if (depth > deepestExpression && !node.operands.empty())
            return keep(value(std::move(node), 0));
        switch (node.op) {
        case Op::Foreign: return boolean(false);
        case Op::Block:
            for (Node& one : std::span(node.operands).first(node.operands.size() - 1))
                statement(std::move(one));
            return value(std::move(node.operands.back()), depth);
        case Op::CheckRange:
        case Op::CheckNonZero: return check(std::move(node), depth);
        case Op::CopyText: return copyText(value(std::move(node.operands[0]), depth));
        case Op::And:
        case Op::Or: return logical(std::move(node), depth);
        case Op::Select: return selection(std::move(node), depth);
        default: operands(node, depth); return node;
        }
    }

    // A call can change what another operand reads, so all but the last of them wait in locals.
    void operands(Node& node, int depth) {
        const auto varies = [](const Node& one) { return !isSimple(one); };
        const bool hasOrder =
            std::ranges::count_if(node.operands, varies) > 1 &&
            std::ranges::any_of(node.operands, [](const Node& one) { return anyNode(one, mayWrite); });
        for (auto one = node.operands.begin(); one != node.operands.end(); ++one) {
            *one = value(std::move(*one), depth + 1);
            if (hasOrder && std::any_of(one + 1, node.operands.end(), varies))
                *one = keep(std::move(*one));
        }
    }

    // A buffer is declared first of all, since a branch may give its text to the code after it.
    Node copyText(Node text) {
        Node buffer;
        std::ranges::move(
            builder_.apart([&] { buffer = builder_.declare("text", constant({Kind::TextBuffer}, 0)); }).operands,
            std::back_inserter(buffers_.operands));
        builder_.add(set(buffer, std::move(text)));
        buffer.type = textType;
        return buffer;
    }

    Node check(Node node, int depth) {
        Node given = value(std::move(node.operands[0]), depth);
        const FaultSite& fault = builder_.module.faults[node.fault];
        // A compiler may refuse to divide by a constant zero.
        if (given.type != boolType && given.op != Op::Load)
            given = builder_.declare("value", std::move(given));
        Node fails = given.type == boolType ? !given : equal(given, 0);
        if (node.op == Op::CheckRange && given.type == floatType && fault.min == -fault.max)
            fails = !(unary(Op::Abs, given) <= fault.max);
        else if (node.op == Op::CheckRange && std::isfinite(fault.min) && std::isfinite(fault.max))
            fails = given < fault.min || given > fault.max;
        else if (node.op == Op::CheckRange)
            fails = std::isfinite(fault.min) ? given < fault.min : given > fault.max;
        Node leave =
            function_.result == voidType ? make(Op::Return, voidType) : giveBack(constant(function_.result, 0));
        builder_.add(when(std::move(fails), block(Node{.op = Op::Report, .fault = node.fault}, std::move(leave))));
        return convert(node.type, std::move(given));
    }

    Node logical(Node node, int depth) {
        Node& left = node.operands[0];
        Node& right = node.operands[1];
        const int leftDepth = left.op == node.op ? depth : depth + 1;
        left = value(std::move(left), leftDepth);
        Node ahead = builder_.apart([&] { right = value(std::move(right), depth + 1); });
        if (ahead.isEmpty())
            return node;
        Node result = builder_.declare("value", std::move(left));
        ahead.operands.push_back(set(result, std::move(right)));
        builder_.add(when(node.op == Op::And ? result : !result, std::move(ahead)));
        return result;
    }

    Node selection(Node node, int depth) {
        if (isLongChain(node)) {
            Node result = builder_.declare("value", constant(node.type, 0));
            for (Node* link = &node; link != nullptr;) {
                Node* const next = nextInChain(*link);
                for (Node& one : std::span(link->operands).subspan(1, next == nullptr ? 2 : 1))
                    one = set(result, std::move(one));
                std::exchange(link, next)->op = Op::If;
            }
            branch(std::move(node));
            return result;
        }
        std::vector<Node>& parts = node.operands;
        parts[0] = value(std::move(parts[0]), depth + 1);
        Node ifTrue = builder_.apart([&] { parts[1] = value(std::move(parts[1]), depth + 1); });
        Node ifFalse = builder_.apart([&] { parts[2] = value(std::move(parts[2]), depth + 1); });
        if (ifTrue.isEmpty() && ifFalse.isEmpty())
            return node;
        Node result = builder_.declare("value", constant(node.type, 0));
        ifTrue.operands.push_back(set(result, std::move(parts[1])));
        ifFalse.operands.push_back(set(result, std::move(parts[2])));
        builder_.add(when(std::move(parts[0]), std::move(ifTrue), std::move(ifFalse)));
        return result;
    }

    Builder builder_;
    ir::Function& function_;
    Node buffers_;
};

} // namespace

void hoistStatements(Module& module, ir::Function& function) {
    StatementHoister(module, function).run();
}

} // namespace stateyard::generate
