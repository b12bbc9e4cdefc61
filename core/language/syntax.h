// Code as a tree. The parser builds it; the type checker then resolves its names and gives every node a type.
#pragma once

#include "core/model/problem.h"
#include "runtime/vm/value_type.h"

namespace stateyard::language {

constexpr std::uint32_t maxExpressionDepth = 200;
// Of `a || b || c` or `else if`. Each link deepens the tree too, but takes far less of the stack than a bracket does.
constexpr std::uint32_t maxChainLength = 1000;

enum class ExprKind : std::uint8_t {
    BoolLiteral, // in `number`
    IntLiteral,
    FloatLiteral,
    StringLiteral, // in `text`
    Field,         // `event.text`; once checked, `symbol` is the field's key
    Foreign,       // in `text`, and `symbol` is its Dialect. It does nothing, and is false
    Record,        // {a: 1}; its operands are RecordFields
    RecordField,   // once checked, `symbol` is its position among the event's fields
    Negate,
    Not,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Conditional,

    // Only before checking.
    Name,
    Call,

    // Only after checking.
    Variable,  // `symbol`
    EnumValue, // its position is in `number`
    Dt,
    EventName,
    ToFloat,
    EnumToString,
    Join,     // text in a log line
    In,       // `symbol` is the state
    HostCall, // `symbol` is the function
    Raise,    // `symbol` is the event; the operand is a Record
    Send,     // the same, then perhaps a delay, then perhaps an id
    Cancel,
    Log,
    BuiltIn, // one that gives a number; `symbol` is its position in builtIns()
};

struct Expr {
    ExprKind kind = ExprKind::BoolLiteral;
    Span span{}; // of its operator, name or literal
    std::string text{};
    double number = 0;
    std::vector<Expr> operands{};
    std::uint32_t depth = 0;
    ValueType type{};
    std::uint32_t symbol = 0;
};

enum class StatementKind : std::uint8_t { Assign, Call, If };

// `x += 1` is read as `x = x + 1`.
struct Statement {
    StatementKind kind = StatementKind::Call;
    Expr target{};
    Expr value{}; // what is assigned, the call, or the condition
    std::vector<Statement> then{};
    std::vector<Statement> otherwise{};
    std::uint32_t offset = 0; // in bytes, of one that stands in a list of statements
};

using Block = std::vector<Statement>;

struct CodeMessage {
    Span span;
    std::string text;
};

template <typename Visit>
void forEachExpr(const Expr& expression, Visit& visit) {
    visit(expression);
    for (const Expr& operand : expression.operands)
        forEachExpr(operand, visit);
}

template <typename Visit>
void forEachStatement(const Block& block, Visit& visit) {
    for (const Statement& statement : block) {
        visit(statement);
        forEachStatement(statement.then, visit);
        forEachStatement(statement.otherwise, visit);
    }
}

// The `if` that is all of this one's `else`, or null.
const Statement* elseIfOf(const Statement& statement);
// The number that is written there, if it is no more than that.
std::optional<double> constantOf(const Expr& expression);
// The 2 of `x += 2`, or the -2 of `x -= 2`, once checked.
std::optional<double> strideOf(const Statement& assignment);

} // namespace stateyard::language
