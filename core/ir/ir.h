// The intermediate form: all that a machine does, as typed functions over plain storage. Nothing in it is particular to
// statecharts or to a target. Bytecode, generated code and the checker's analyses are all made from it.
#pragma once

#include "runtime/vm/code.h"
#include "runtime/vm/value_type.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace stateyard::ir {

using vm::FaultSite;
using vm::Hook;
using vm::none;

// Int has 32 bits and Long 64. Text is borrowed, and a TextBuffer holds its own. A Message is an event with its fields.
enum class Kind : std::uint8_t { Void, Bool, Int, Long, Float, Text, Enum, Message, TextBuffer };

// The machine's own enums follow these. A transition or a cancel id can also be -1, for none.
enum BuiltInEnum : std::uint32_t { States, Events, Transitions, CancelIds, FirstOwnEnum };

struct Type {
    Kind kind = Kind::Void;
    std::uint32_t enumeration = 0;

    bool operator==(const Type&) const = default;
};

constexpr Type voidType{};
constexpr Type boolType{Kind::Bool};
constexpr Type intType{Kind::Int};
constexpr Type longType{Kind::Long};
constexpr Type floatType{Kind::Float};
constexpr Type textType{Kind::Text};
constexpr Type messageType{Kind::Message};
constexpr Type stateType{Kind::Enum, States};
constexpr Type eventType{Kind::Enum, Events};
constexpr Type transitionType{Kind::Enum, Transitions};
constexpr Type cancelIdType{Kind::Enum, CancelIds};

Type typeOf(ValueType type);
// Of a type that the language has too.
ValueType valueTypeOf(Type type);

// Where a value is kept, and what `Node::symbol` then means.
enum class Storage : std::uint8_t {
    Local,      // one of the function's locals
    Call,       // one of Module::callSlots
    Variable,   // one of the machine's variables; a collection is an array
    Length,     // how many items that variable has, which is a list; `number` is its capacity
    Status,     // a vm::Status, as an Int
    Active,     // an array with a state for each lane
    History,    // an array of the states that history states remember
    Field,      // the field with that key, in the event last taken up
    NewField,   // in the event that is being put together
    GivenField, // in the function's one local of type Message
};

// Besides its fields, a given message has these.
constexpr std::uint32_t eventKey = none;
constexpr std::uint32_t eventNameKey = none - 1;

// Operands are evaluated from first to last. Arithmetic does not check its result: it is done in the node's type, which
// may be wider than its operands'.
enum class Op : std::uint8_t {
    Block,    // runs its operands; unless its type is Void, it gives the last one's value
    Constant, // `number`. For text, `symbol` is in Module::texts; otherwise it is none, or in Module::constants
    Foreign,  // imported code that is never run; it gives false
    Load,     // of an array, the operand is the index
    Store,    // the value, and then any index
    Declare,  // the first Store of a local, which lasts to the end of the block
    Convert,  // between numbers, or between a number and an enum. A float must be whole and fit
    CopyText, // so that it outlasts a write to its variable
    NameOf,   // the text of an enum's value
    Join,     // only in `buffer = Join(buffer, text or float)`. It has a `fault` unless the result is sure to fit

    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Abs,
    Min, // of two equal values, these give the first
    Max,
    Floor,
    Round, // halves go up
    Sqrt,

    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Between, // a Load, and two constants that it may equal
    Not,
    And, // these evaluate only the operands that they need
    Or,
    Select,

    // A check gives its operand. If it fails, it reports `fault`, and the function returns zero or false.
    CheckRange, // within the fault's min and max; then it can be of a narrower type
    CheckNonZero,
    Report, // reports `fault`, and goes on

    Call,     // `symbol` is in Module::functions
    HostCall, // `symbol` is the game's function; `fault` says where, should its result be wrong
    Service,  // `symbol` is a Service
    Notify,   // `symbol` is a Hook; its subject is `number`, or else its operand

    If,       // a condition and two statements
    While,    // in the designer's code, `number` is the most turns that it can take
    Break,    // leaves a While; never within a Switch
    Continue, // begins the While's next turn
    Switch,   // a value, and Cases in rising order. `symbol` is 1 if one of them is sure to match
    Case,     // one statement, for the values from `symbol` to `number`
    Return,
};

struct Node {
    Op op = Op::Block;
    Storage storage = Storage::Local;
    Type type{};
    std::uint32_t symbol = none;
    std::uint32_t fault = none; // in Module::faults
    double number = 0;
    std::vector<Node> operands{};

    const Node& operator[](std::size_t position) const { return operands[position]; }
    bool isEmpty() const { return op == Op::Block && operands.empty(); }
    bool isComparison() const { return op >= Op::Less && op <= Op::NotEqual; }
    bool reads(Storage where) const { return op == Op::Load && storage == where; }
    bool writes(Storage where) const { return (op == Op::Store || op == Op::Declare) && storage == where; }
    // Any part of one.
    bool readsVariable() const { return reads(Storage::Variable) || reads(Storage::Length); }
    bool writesVariable() const { return writes(Storage::Variable) || writes(Storage::Length); }
    bool operator==(const Node&) const = default;
};

// What a function or a constant is called: a verb, and perhaps the part of the machine that it is for.
struct Name {
    enum OwnerKind : std::uint8_t { Nothing, State, Transition, Variable, Field, Formula };

    std::string_view verb;
    OwnerKind of = Nothing;
    std::uint32_t part = 0;
};

struct Slot {
    std::string_view name;
    Type type;
    std::uint32_t length = 0; // of an array
    bool isNamedByDesigner = false;
};

struct Bounds {
    double low = 0;
    double high = 0;

    double size() const { return std::max(-low, high); }
    Bounds within(Bounds limits) const {
        return {std::clamp(low, limits.low, limits.high), std::clamp(high, limits.low, limits.high)};
    }
    Bounds operator-() const { return {-high, -low}; }
    Bounds operator+(Bounds other) const { return {low + other.low, high + other.high}; }
    Bounds operator|(Bounds other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Bounds&) const = default;
};

// Of a Long, those that a float can hold.
Bounds limitsOf(Type type);

// For an operation that rises or falls with each operand.
template <typename Operation>
Bounds atCorners(Bounds left, Bounds right, Operation operation) {
    const auto [low, high] = std::minmax({operation(left.low, right.low), operation(left.low, right.high),
                                          operation(left.high, right.low), operation(left.high, right.high)});
    return {low, high};
}

struct Function {
    Name name;
    Type result{};
    CodeSite site{}; // its part is None, unless the designer wrote this code
    Node body{};
    std::vector<Slot> locals{}; // the parameters come first
    std::uint32_t parameters = 0;
    std::uint32_t callers = 0;  // as the optimiser counted them
    bool isEntry = false;       // something outside the module calls it
    bool isUsed = true;         // if not, the optimiser has emptied it
    bool isRare = false;        // it is best kept small, and out of line
    bool isApart = false;       // most frames do not need it, so it is best kept out of line
    bool isStatic = false;      // it needs no instance
    bool isOutsideCall = false; // its faults are no part of any call that is running
    // The results that it can give for such arguments, where analysis could not tell.
    Bounds (*resultsFor)(std::span<const Bounds> arguments) = nullptr;

    bool isDesigners() const { return site.part != CodePart::None; }
};

// Every module has these first among its call slots.
enum FixedCallSlot : std::uint32_t { HasTaken = vm::hasTakenSlot, Dt = vm::dtSlot };

struct Module {
    // Each calls only those before it, so there is no recursion.
    std::vector<Function> functions;
    // What lasts for one call into the machine. All but arrays are zero when it begins.
    std::vector<Slot> callSlots{{"hasTaken", boolType}, {"dt", floatType}};
    bool usesDt = false; // in the designer's code
    // What a Load can give.
    std::vector<Bounds> variableLimits;
    std::vector<Bounds> fieldLimits; // by key
    std::vector<FaultSite> faults;
    std::vector<std::string> texts;
    std::vector<std::pair<Name, int>> constants;
    std::map<std::string_view, std::uint32_t> builtIns; // those that are functions, and in use

    vm::Entries entries;                 // in `functions`
    std::vector<std::uint32_t> formulas; // the same, for expressions that are no part of the machine
    // By state: the function that tries its eventless transitions and those around it, or none. It gives the one that
    // is enabled or, if it has no result, adds that to an array.
    std::vector<std::uint32_t> eventlessByState;
};

// The code of a guard or an action, which is empty if there is none.
const Node& codeOf(const Module& module, std::uint32_t function);

// Visits a node, and then all that is inside it.
template <typename Visit>
void forEachNode(const Node& node, const Visit& visit) {
    visit(node);
    for (const Node& operand : node.operands)
        forEachNode(operand, visit);
}

template <typename Test>
bool anyNode(const Node& node, const Test& test) {
    return test(node) || std::ranges::any_of(node.operands, [&](const Node& one) { return anyNode(one, test); });
}

} // namespace stateyard::ir
