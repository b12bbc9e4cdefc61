#include "core/ir/builder.h"

namespace stateyard::ir {

Node at(Node array, Node index) {
    array.operands.reserve(2); // a Store has two
    array.operands.push_back(std::move(index));
    return array;
}

Node set(Node place, Node value) {
    place.op = Op::Store;
    place.type = voidType;
    place.operands.insert(place.operands.begin(), std::move(value));
    return place;
}

Node set(Node place, double number) {
    Node value = constant(place.type, number);
    return set(std::move(place), std::move(value));
}

Node Operand::beside(const Node& first) && {
    if (node_.type == voidType)
        node_.type = first.type;
    return std::move(node_);
}

Node arithmetic(Op op, Node left, Operand right) {
    Node second = std::move(right).beside(left);
    const Type type = left.type;
    return make(op, type, std::move(left), std::move(second));
}

Node comparison(Op op, Node left, Operand right) {
    Node compared = arithmetic(op, std::move(left), std::move(right));
    compared.type = boolType;
    return compared;
}

Node combineAll(Op op, std::span<Node> all) {
    if (all.size() == 1)
        return std::move(all[0]);
    const std::size_t half = (all.size() + 1) / 2;
    return arithmetic(op, combineAll(op, all.first(half)), combineAll(op, all.subspan(half)));
}

Node unary(Op op, Node operand) {
    const Type type = operand.type;
    return make(op, type, std::move(operand));
}

Node convert(Type type, Node value) {
    if (value.type == type)
        return value;
    return value.op == Op::Constant ? constant(type, value.number) : make(Op::Convert, type, std::move(value));
}

Node select(Node condition, Node ifTrue, Operand ifFalse) {
    Node other = std::move(ifFalse).beside(ifTrue);
    const Type type = ifTrue.type;
    return make(Op::Select, type, std::move(condition), std::move(ifTrue), std::move(other));
}

Node between(Node place, double low, double high) {
    if (low == high)
        return equal(std::move(place), low);
    const Type type = place.type;
    return make(Op::Between, boolType, std::move(place), constant(type, low), constant(type, high));
}

Node equal(Node left, Operand right) {
    return comparison(Op::Equal, std::move(left), std::move(right));
}

Node differs(Node left, Operand right) {
    return comparison(Op::NotEqual, std::move(left), std::move(right));
}

Node operator+(Node left, Operand right) {
    return arithmetic(Op::Add, std::move(left), std::move(right));
}

Node operator-(Node left, Operand right) {
    return arithmetic(Op::Subtract, std::move(left), std::move(right));
}

Node operator*(Node left, Operand right) {
    return arithmetic(Op::Multiply, std::move(left), std::move(right));
}

Node operator/(Node left, Operand right) {
    return arithmetic(Op::Divide, std::move(left), std::move(right));
}

Node operator%(Node left, Operand right) {
    return arithmetic(Op::Remainder, std::move(left), std::move(right));
}

Node operator<(Node left, Operand right) {
    return comparison(Op::Less, std::move(left), std::move(right));
}

Node operator<=(Node left, Operand right) {
    return comparison(Op::LessOrEqual, std::move(left), std::move(right));
}

Node operator>(Node left, Operand right) {
    return comparison(Op::Greater, std::move(left), std::move(right));
}

Node operator>=(Node left, Operand right) {
    return comparison(Op::GreaterOrEqual, std::move(left), std::move(right));
}

Node operator&&(Node left, Node right) {
    return make(Op::And, boolType, std::move(left), std::move(right));
}

Node operator||(Node left, Node right) {
    return make(Op::Or, boolType, std::move(left), std::move(right));
}

Node operator!(Node operand) {
    return unary(Op::Not, std::move(operand));
}

Node operator-(Node operand) {
    return unary(Op::Negate, std::move(operand));
}

void append(Node& block, Node&& statement) {
    if (statement.op != Op::Block || statement.type != voidType ||
        std::ranges::find(statement.operands, Op::Declare, &Node::op) != statement.operands.end())
        block.operands.push_back(std::move(statement));
    else if (block.operands.capacity() == 0)
        block.operands = std::move(statement.operands);
    else
        std::ranges::move(statement.operands, std::back_inserter(block.operands));
}

Node withValue(Node block, Node value) {
    if (block.operands.empty())
        return value;
    block.type = value.type;
    block.operands.push_back(std::move(value));
    return block;
}

Node when(Node condition, Node then, Node otherwise) {
    return make(Op::If, voidType, std::move(condition), std::move(then), std::move(otherwise));
}

Node repeatWhile(Node condition, Node body) {
    return make(Op::While, voidType, std::move(condition), std::move(body));
}

Node giveBack(Node value) {
    return make(Op::Return, voidType, std::move(value));
}

Node switchOn(Node value, bool isComplete) {
    return withSymbol(isComplete ? 1 : 0, make(Op::Switch, voidType, std::move(value)));
}

void addCase(Node& choice, Node one) {
    Node& before = choice.operands.back();
    if (before.op == Op::Case && before.number + 1 == one.symbol && before[0] == one[0])
        before.number = one.number;
    else if (!one[0].isEmpty() || choice.symbol == 1)
        choice.operands.push_back(std::move(one));
}

void addCase(Node& choice, std::uint32_t first, std::uint32_t last, Node statement) {
    Node one = withSymbol(first, make(Op::Case, voidType, std::move(statement)));
    one.number = last;
    addCase(choice, std::move(one));
}

Node callSlot(Module& module, std::string_view name, Type type, std::uint32_t length) {
    std::vector<Slot>& slots = module.callSlots;
    const auto position = static_cast<std::uint32_t>(std::ranges::find(slots, name, &Slot::name) - slots.begin());
    if (position == slots.size())
        slots.push_back({name, type, length});
    return load(Storage::Call, type, position);
}

Node Builder::parameter(std::string_view name, Type type) {
    function.locals.push_back({name, type});
    return load(Storage::Local, type, function.parameters++);
}

Node Builder::declare(std::string_view name, Node value) {
    Node local = load(Storage::Local, value.type, static_cast<std::uint32_t>(function.locals.size()));
    function.locals.push_back({name, value.type});
    add(set(local, std::move(value)));
    function.body.operands.back().op = Op::Declare;
    return local;
}

Node Builder::declareText(std::string_view name, Node text) {
    Node buffer = declare(name, constant({Kind::TextBuffer}, 0));
    buffer.type = textType;
    add(set(buffer, std::move(text)));
    return buffer;
}

std::uint32_t Builder::fault(FaultKind kind, std::string_view subject, Bounds limits) {
    module.faults.push_back({kind, site, std::string(subject), limits.low, limits.high});
    return static_cast<std::uint32_t>(module.faults.size() - 1);
}

Node Builder::report(FaultKind kind, std::string_view subject) {
    return {.op = Op::Report, .fault = fault(kind, subject)};
}

Node Builder::require(Node nonZero, FaultKind kind, std::string_view subject) {
    Node check = unary(Op::CheckNonZero, std::move(nonZero));
    check.fault = fault(kind, subject);
    return check;
}

Node Builder::requireWithin(Node value, Bounds limits, FaultKind kind, std::string_view subject) {
    Node check = unary(Op::CheckRange, std::move(value));
    check.fault = fault(kind, subject, limits);
    return check;
}

Node Builder::fit(Type type, Node value) {
    Node check = requireWithin(std::move(value), limitsOf(type), FaultKind::Overflow);
    check.type = type;
    return check;
}

std::uint32_t Builder::finish() {
    module.functions.push_back(std::move(function));
    return static_cast<std::uint32_t>(module.functions.size() - 1);
}

} // namespace stateyard::ir
