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
    RecordField,   // once checked, `symbol` is its position among the event's fields or the table's keys
    List,          // [a, b]
    Index,         // a[b]; once checked, also `table.key`
    Method,        // operands[0].text(the rest); once checked, `symbol` is a Method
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
    Call,   // `symbol` is 1 if it is written after `Math.`
    Member, // operands[0].text

    // Only after checking.
    Variable,  // `symbol`. A collection has the type of its items
    Local,     // `symbol` counts through its code, from the parameters on
    Size,      // of a set or a list
    EnumValue, // its position is in `number`
    Dt,
    EventName,
    ToFloat,
    EnumToString,
    Join,     // `symbol` is 1 if the text goes straight into a line of the log
    In,       // `symbol` is the state
    HostCall, // `symbol` is the function
    OwnCall,  // `symbol` is in OwnFunctions
    Raise,    // `symbol` is the event; the operand is a Record
    Send,     // the same, then perhaps a delay, then perhaps an id
    Emit,     // as Send
    Cancel,
    Log,
    BuiltIn, // one that gives a number; `symbol` is its position in builtIns()
};

enum class Method : std::uint8_t { Has, Add, Delete, Clear, Push, Pop, Shift, Includes, IndexOf, Join };

struct Expr {
    ExprKind kind = ExprKind::BoolLiteral;
    Span span{}; // of its operator, name or literal
    std::string text{};
    double number = 0;
    std::vector<Expr> operands{};
    std::uint32_t depth = 0;
    ValueType type{};
    std::uint32_t symbol = 0;

    bool is(Method method) const { return kind == ExprKind::Method && symbol == indexOf(method); }
};

enum class StatementKind : std::uint8_t {
    Assign, // `x += 1` is read as `x = x + 1`
    Call,
    If,
    Declare, // let target = value
    ForOf,   // for (const target of value). Once checked, an enum is an EnumValue
    For,     // `value` is the condition, and `otherwise` holds the counter's Declare and the Assign that steps it
    Break,
    Continue,
    Return,
};

struct Statement {
    StatementKind kind = StatementKind::Call;
    Expr target{}; // of a Break, a Continue or a Return, only its span counts
    Expr value{};  // what is assigned or returned, the call, or the condition
    std::vector<Statement> then{};
    std::vector<Statement> otherwise{};
    std::uint32_t offset = 0;    // in bytes, of one that stands in a list of statements
    std::uint32_t mostTurns = 0; // of a loop, once checked
    bool isConstant = false;     // declared with `const`
    bool isCompound = false;     // as in `x += 1`
    bool hasValue = false;       // of a Return

    bool isLoop() const { return kind == StatementKind::ForOf || kind == StatementKind::For; }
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

// Visits every expression, and the index of each item that is assigned to.
template <typename Visit>
void forEachExpr(const Block& block, Visit& visit) {
    const auto inStatement = [&visit](const Statement& statement) {
        if (statement.target.kind == ExprKind::Index)
            forEachExpr(statement.target.operands[1], visit);
        forEachExpr(statement.value, visit);
    };
    forEachStatement(block, inStatement);
}

// Whether any statement, at any depth, is of that kind.
bool hasStatement(const Block& block, StatementKind kind);
// The `if` that is all of this one's `else`, or null.
const Statement* elseIfOf(const Statement& statement);
// The number that is written there, if it is no more than that.
std::optional<double> constantOf(const Expr& expression);
// The 2 of `x += 2`, or the -2 of `x -= 2`, once checked.
std::optional<double> strideOf(const Statement& assignment);

} // namespace stateyard::language
