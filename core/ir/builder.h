// Writes the intermediate form. C++ operators on nodes make nodes, so that a function reads much as it will run.
#pragma once

#include "core/ir/services.h"

#include <utility>

namespace stateyard::ir {

template <typename... Operands>
Node make(Op op, Type type, Operands&&... operands) {
    Node node{.op = op, .type = type};
    node.operands.reserve(sizeof...(operands));
    (node.operands.push_back(std::forward<Operands>(operands)), ...);
    return node;
}

inline Node withSymbol(std::uint32_t symbol, Node node) {
    node.symbol = symbol;
    return node;
}

inline Node constant(Type type, double number) {
    return {.op = Op::Constant, .type = type, .number = number};
}

inline Node boolean(bool holds) {
    return constant(boolType, holds ? 1 : 0);
}

inline Node load(Storage storage, Type type, std::uint32_t symbol = 0) {
    return {.op = Op::Load, .storage = storage, .type = type, .symbol = symbol};
}

// `array` is a Load.
Node at(Node array, Node index);
// Writes where the Load `place` reads.
Node set(Node place, Node value);
Node set(Node place, double number);

// The second operand of one of these can be a plain number, which takes the type of the first.
class Operand {
public:
    Operand(Node node) : node_(std::move(node)) {}
    Operand(double number) : node_(constant(voidType, number)) {}

    Node beside(const Node& first) &&;

private:
    Node node_;
};

Node arithmetic(Op op, Node left, Operand right);
Node comparison(Op op, Node left, Operand right);
// The first with the second, and so on. The tree is balanced, since a list can be very long.
Node combineAll(Op op, std::span<Node> all);
Node unary(Op op, Node operand);
Node convert(Type type, Node value);
Node select(Node condition, Node ifTrue, Operand ifFalse);
Node between(Node place, double low, double high);
Node equal(Node left, Operand right);
Node differs(Node left, Operand right);

Node operator+(Node left, Operand right);
Node operator-(Node left, Operand right);
Node operator*(Node left, Operand right);
Node operator/(Node left, Operand right);
Node operator%(Node left, Operand right);
Node operator<(Node left, Operand right);
Node operator<=(Node left, Operand right);
Node operator>(Node left, Operand right);
Node operator>=(Node left, Operand right);
Node operator&&(Node left, Node right);
Node operator||(Node left, Node right);
Node operator!(Node operand);
Node operator-(Node operand);

// Adds a statement to a block, or each of another block's, unless that has locals of its own.
void append(Node& block, Node&& statement);

template <typename... Statements>
Node block(Statements&&... statements) {
    Node all;
    all.operands.reserve(sizeof...(statements));
    (append(all, Node(std::forward<Statements>(statements))), ...);
    return all;
}

// Runs the block's statements, and then gives the value, which can read their locals.
Node withValue(Node block, Node value);
Node when(Node condition, Node then, Node otherwise = {});
Node repeatWhile(Node condition, Node body);
Node giveBack(Node value);
Node switchOn(Node value, bool isComplete = false);
// A case that does nothing is left out, and one that does the same as the one before it is joined to that.
void addCase(Node& choice, Node one);
void addCase(Node& choice, std::uint32_t first, std::uint32_t last, Node statement);

template <typename... Operands>
Node service(Service which, Operands&&... operands) {
    return withSymbol(indexOf(which),
                      make(Op::Service, serviceSignatures[indexOf(which)].result, std::forward<Operands>(operands)...));
}

template <typename... Arguments>
Node call(const Module& module, std::uint32_t function, Arguments&&... arguments) {
    return withSymbol(function,
                      make(Op::Call, module.functions[function].result, std::forward<Arguments>(arguments)...));
}

// A Load of the call slot of that name, which is added if it is new.
Node callSlot(Module& module, std::string_view name, Type type, std::uint32_t length = 0);

// The function of that name, which `write` adds and gives the first time that a machine needs it.
template <typename Write>
std::uint32_t builtInFunction(Module& module, std::string_view name, Write write) {
    const auto [known, isNew] = module.builtIns.try_emplace(name);
    return isNew ? known->second = write() : known->second;
}

// Builds one function, a statement at a time.
class Builder {
public:
    Builder(Module& whole, Name name, Type result = {}) : module(whole), function{name, result} {}

    // These give a Load of the new local. Parameters come first.
    Node parameter(std::string_view name, Type type);
    Node declare(std::string_view name, Node value);
    // The value in a form that can be used twice: a constant as it is, and anything else in a new local.
    Node keep(std::string_view name, Node value) {
        return value.op == Op::Constant ? value : declare(name, std::move(value));
    }

    // A local that holds its own copy of the text.
    Node declareText(std::string_view name, Node text);

    void add(Node statement) { append(function.body, std::move(statement)); }

    // Gives what `write` adds as a block, in place of adding it. If `write` gives a node, that is the block's value.
    template <typename Write>
    Node apart(Write write) {
        Node outer = std::exchange(function.body, {});
        if constexpr (std::is_void_v<decltype(write())>) {
            write();
        } else {
            Node value = write();
            function.body = withValue(std::move(function.body), std::move(value));
        }
        return std::exchange(function.body, std::move(outer));
    }

    // Runs what `write` adds for each Int from `first` up to, but without, `end`.
    template <typename Write>
    void countUp(std::string_view name, Node first, Node end, Write write) {
        const Node counter = declare(name, std::move(first));
        Node body = apart([&] {
            write(counter);
            add(set(counter, counter + 1));
        });
        add(repeatWhile(counter < std::move(end), std::move(body)));
    }

    // A run-time error at `site`.
    std::uint32_t fault(FaultKind kind, std::string_view subject = {}, Bounds limits = {});
    Node report(FaultKind kind, std::string_view subject = {});
    Node require(Node nonZero, FaultKind kind, std::string_view subject = {});
    Node requireWithin(Node value, Bounds limits, FaultKind kind, std::string_view subject = {});
    // The value as that type, or an overflow.
    Node fit(Type type, Node value);

    // Adds the function to the module, and gives its number.
    std::uint32_t finish();

    Module& module;
    Function function;
    CodeSite site;
};

} // namespace stateyard::ir
