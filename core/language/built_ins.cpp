#include "core/language/built_ins.h"

#include "core/language/power.h"
#include "core/language/trigonometry.h"

#include <array>
#include <limits>

namespace stateyard::language {
namespace {

constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

using ir::Builder;
using ir::Node;
using ir::Op;
using Arguments = std::span<Node>;

template <Op op>
Node foldAll(Builder&, Arguments all) {
    return combineAll(op, all);
}

template <Op op>
Node toInt(Builder& builder, Arguments x) {
    return builder.fit(ir::intType, unary(op, std::move(x[0])));
}

Node defineAbs(Builder& builder, Arguments x) {
    if (x[0].type == ir::floatType)
        return unary(Op::Abs, std::move(x[0]));
    return builder.fit(ir::intType, make(Op::Abs, ir::longType, std::move(x[0])));
}

Node defineClamp(Builder&, Arguments x) {
    return arithmetic(Op::Min, arithmetic(Op::Max, std::move(x[0]), std::move(x[1])), std::move(x[2]));
}

Node defineCeil(Builder& builder, Arguments x) {
    return builder.fit(ir::intType, -unary(Op::Floor, -std::move(x[0])));
}

Node defineSign(Builder& builder, Arguments x) {
    const Node number = builder.keep("number", std::move(x[0]));
    return select(number > 0, ir::constant(ir::intType, 1), select(number < 0, ir::constant(ir::intType, -1), 0));
}

Node defineSqrt(Builder& builder, Arguments x) {
    const Node number = builder.keep("number", std::move(x[0]));
    builder.add(builder.require(number >= 0, FaultKind::NoRealPower));
    return unary(Op::Sqrt, number);
}

// The sum alone may miss `to` by a rounding error.
Node defineLerp(Builder& builder, Arguments x) {
    const Node from = builder.keep("start", std::move(x[0]));
    const Node to = builder.keep("end", std::move(x[1]));
    const Node part = builder.keep("part", std::move(x[2]));
    return select(equal(part, 1), to, builder.fit(ir::floatType, from + (to - from) * part));
}

// The game can decide a draw, and the runtime then reports a wrong outcome at this place.
Node drawn(Builder& builder, Node draw) {
    draw.fault = builder.fault(FaultKind::WrongValue);
    return draw;
}

Node defineRandom(Builder& builder, Arguments) {
    return drawn(builder, ir::service(ir::Service::RandomFraction));
}

Node defineRandomInt(Builder& builder, Arguments x) {
    const Node low = builder.keep("low", std::move(x[0]));
    const Node high = builder.keep("high", std::move(x[1]));
    builder.add(builder.require(low <= high, FaultKind::EmptyRandomRange));
    return drawn(builder, service(ir::Service::RandomBetween, low, high));
}

constexpr BuiltIn special(std::string_view name, std::string_view example, std::size_t fewest, std::size_t most,
                          ExprKind kind) {
    return {name, example, fewest, most, kind == ExprKind::In ? BuiltIn::Computes : BuiltIn::Acts,
            {},   nullptr, {},     kind, kind != ExprKind::Emit};
}

constexpr BuiltIn maths(std::string_view name, std::string_view example, std::size_t fewest, std::size_t most,
                        BuiltIn::Types types, Node (*define)(Builder&, Arguments),
                        std::string_view script = "Math.{name}({all})") {
    return {name, example, fewest, most, BuiltIn::Computes, types, define, script, ExprKind::BuiltIn, false};
}

constexpr auto builtInTable = std::to_array<BuiltIn>({
    special("In", "In('Open')", 1, 1, ExprKind::In),
    special("raise", "raise('hit', {damage: 3})", 1, 2, ExprKind::Raise),
    special("send", "send('hit', {damage: 3}, 2s, 'id')", 1, 4, ExprKind::Send),
    special("emit", "emit('opened', {gold: 3}, 2s, 'id')", 1, 4, ExprKind::Emit),
    special("cancel", "cancel('id')", 1, 1, ExprKind::Cancel),
    special("log", "log('hp is', hp)", 0, anyNumber, ExprKind::Log),
    {"random", "random()", 0, 0, BuiltIn::Draws, BuiltIn::Floats, defineRandom},
    {"randomInt", "randomInt(1, 6)", 2, 2, BuiltIn::Draws, BuiltIn::Ints, defineRandomInt},
    {"min", "min(a, b)", 2, anyNumber, BuiltIn::Computes, BuiltIn::Alike, foldAll<Op::Min>},
    {"max", "max(a, b)", 2, anyNumber, BuiltIn::Computes, BuiltIn::Alike, foldAll<Op::Max>},
    {"abs", "abs(x)", 1, 1, BuiltIn::Computes, BuiltIn::Alike, defineAbs},
    {"clamp", "clamp(x, low, high)", 3, 3, BuiltIn::Computes, BuiltIn::Alike, defineClamp,
     "Math.min(Math.max({0}, {1}), {2})"},
    {"floor", "floor(x)", 1, 1, BuiltIn::Computes, BuiltIn::FloatsToInt, toInt<Op::Floor>},
    {"round", "round(x)", 1, 1, BuiltIn::Computes, BuiltIn::FloatsToInt, toInt<Op::Round>},
    {"pow", "pow(base, exponent)", 2, 2, BuiltIn::Computes, BuiltIn::Floats, power::define},
    maths("sqrt", "sqrt(x)", 1, 1, BuiltIn::Floats, defineSqrt),
    maths("ceil", "ceil(x)", 1, 1, BuiltIn::FloatsToInt, defineCeil),
    maths("sign", "sign(x)", 1, 1, BuiltIn::FloatsToInt, defineSign),
    maths("lerp", "lerp(from, to, part)", 3, 3, BuiltIn::Floats, defineLerp,
          "((a, b, t) => t === 1 ? b : a + (b - a) * t)({all})"),
    maths("hypot", "hypot(x, y)", 2, 3, BuiltIn::Floats, trigonometry::defineHypot),
    maths("sin", "sin(radians)", 1, 1, BuiltIn::Floats, trigonometry::defineSin),
    maths("cos", "cos(radians)", 1, 1, BuiltIn::Floats, trigonometry::defineCos),
    maths("atan2", "atan2(y, x)", 2, 2, BuiltIn::Floats, trigonometry::defineAtan2, "Math.atan2(({0}) + 0, ({1}) + 0)"),
});

constexpr auto keywords = std::to_array<std::string_view>(
    {"true", "false", "if", "else", "event", "eventName", "dt", "for", "while", "let", "var", "const"});

} // namespace

std::span<const BuiltIn> builtIns() {
    return builtInTable;
}

const BuiltIn* findBuiltIn(std::string_view name) {
    const auto found = std::ranges::find(builtIns(), name, &BuiltIn::name);
    return found == builtIns().end() ? nullptr : &*found;
}

const Names& reservedWords() {
    static const Names words = [] {
        Names all;
        for (const BuiltIn& builtIn : builtInTable) {
            if (builtIn.isReserved)
                all.push_back(builtIn.name);
        }
        all.insert(all.end(), keywords.begin(), keywords.end());
        return all;
    }();
    return words;
}

bool isReservedFor(Section section, std::string_view word) {
    // In an SCXML export, a variable would hide the engine's In().
    const bool mayBeBuiltIn = section == Section::Variables && word != "In";
    const BuiltIn* const builtIn = mayBeBuiltIn ? nullptr : findBuiltIn(word);
    return std::ranges::count(keywords, word) > 0 || (builtIn != nullptr && builtIn->isReserved);
}

} // namespace stateyard::language
