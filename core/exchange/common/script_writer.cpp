#include "core/exchange/common/script_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_helpers.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/language/methods.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace stateyard::exchange::inline common {
namespace {

using language::Expr;
using language::ExprKind;

struct ScriptOperator {
    ExprKind kind;
    std::string_view symbol;
    int binding;
};

constexpr auto scriptOperators = std::to_array<ScriptOperator>({
    {ExprKind::Or, "||", 1},
    {ExprKind::And, "&&", 2},
    {ExprKind::Equal, "===", 3},
    {ExprKind::NotEqual, "!==", 3},
    {ExprKind::Less, "<", 4},
    {ExprKind::LessOrEqual, "<=", 4},
    {ExprKind::Greater, ">", 4},
    {ExprKind::GreaterOrEqual, ">=", 4},
    {ExprKind::Add, "+", 5},
    {ExprKind::Subtract, "-", 5},
    {ExprKind::Multiply, "*", 6},
    {ExprKind::Divide, "/", 6},
    {ExprKind::Remainder, "%", 6},
});
constexpr int loosest = 0;
constexpr int unaryBinding = 7;
constexpr int tightest = 8;

bool isLimitedBy(const Expr& value, std::string_view function, double limit) {
    return isCallOf(value, function) && value.operands.size() == 2 && isNumberLiteral(value.operands[1]) &&
           value.operands[1].number == limit;
}

// A number between the limits, or what an earlier export made of the value.
bool staysWithinLimits(const Expr& value, const Variable& variable) {
    if (isNumberLiteral(value))
        return value.number >= variable.min.value_or(value.number) &&
               value.number <= variable.max.value_or(value.number);
    if (variable.max && !isLimitedBy(value, "min", *variable.max))
        return false;
    return !variable.min || isLimitedBy(variable.max ? value.operands[0] : value, "max", *variable.min);
}

std::span<const std::string> valuesOf(const std::string& enumeration, const Declarations& declarations) {
    const auto found = vm::findByName(declarations.enums, enumeration, &Enumeration::name);
    return found == declarations.enums.end() ? std::span<const std::string>() : found->values;
}

// Written plainly, `__proto__` would set the object's prototype.
std::string keyScriptOf(const std::string& key) {
    if (key == "__proto__")
        return "['__proto__']";
    return isPlainScriptName(key) ? key : language::stringLiteral(key);
}

class ScriptWriter {
public:
    enum class Language : std::uint8_t { JavaScript, Stateyard };

    explicit ScriptWriter(const ScriptDialect& words, Language language = Language::JavaScript)
        : words_(words), isNative_(language == Language::Stateyard) {}

    std::string write(const Expr& expression, int weakest) const {
        const auto [text, binding] = piece(expression);
        return binding < weakest ? "(" + text + ")" : text;
    }

    // A collection becomes the text of its items.
    std::string printed(const Expr& expression, int weakest) const {
        const Variable* collection = words_.collectionIn(expression);
        return collection == nullptr ? write(expression, weakest)
                                     : joined(*collection, language::stringLiteral(language::usualSeparator));
    }

    std::string stored(const Expr& value, const Variable& variable) const {
        std::string script = write(value, loosest);
        if (!variable.clamp || staysWithinLimits(value, variable))
            return script;
        if (variable.min)
            script = fmt::format("Math.max({}, {})", script, *variable.min);
        return variable.max ? fmt::format("Math.min({}, {})", script, *variable.max) : script;
    }

    // Of a literal in [ ] or { }.
    std::string items(const Expr& literal, const Variable& collection) const {
        const auto store = [&](const Expr& item) { return stored(item, collection); };
        if (collection.type.collection == Collection::List)
            return "[" + join(literal.operands, ", ", store) + "]";
        const bool isSet = collection.type.collection == Collection::Set;
        if (isSet && !std::ranges::all_of(literal.operands,
                                          [](const Expr& item) { return item.kind == ExprKind::StringLiteral; }))
            return fmt::format("{}([{}], {})", setOfHelper, list(literal.operands), keysOf(collection));
        if (!isSet && literal.kind == ExprKind::Record && hasCall(literal))
            return "({" +
                   join(literal.operands, ", ",
                        [&](const Expr& entry) { return keyScriptOf(entry.text) + ": " + store(entry.operands[0]); }) +
                   "})";
        std::vector<std::string> inOrder;
        for (const std::string& key : valuesOf(collection.type.keyEnum, *words_.declarations)) {
            const auto given = vm::findByName(literal.operands, key, &Expr::text);
            if (given != literal.operands.end() && isSet)
                inOrder.push_back(language::stringLiteral(key));
            else if (given != literal.operands.end() && given->kind == ExprKind::RecordField)
                inOrder.push_back(keyScriptOf(key) + ": " + store(given->operands[0]));
        }
        return fmt::format(fmt::runtime(isSet ? "[{}]" : "({{{}}})"), fmt::join(inOrder, ", "));
    }

private:
    std::pair<std::string, int> piece(const Expr& expression) const {
        const std::vector<Expr>& operands = expression.operands;
        if (isNative_ && expression.kind == ExprKind::FloatLiteral)
            return {expression.text, tightest};
        if (isNative_ && expression.kind == ExprKind::Foreign)
            return {language::foreignLiteral(static_cast<Dialect>(expression.symbol), expression.text), tightest};
        if (isNative_ && expression.kind == ExprKind::Call)
            return {(expression.symbol == 1 ? "Math." : "") + expression.text + "(" + list(operands) + ")", tightest};
        switch (expression.kind) {
        case ExprKind::BoolLiteral: return {scriptOf(Literal(expression.number != 0)), tightest};
        case ExprKind::IntLiteral:
        case ExprKind::FloatLiteral:
            return {scriptOf(Literal(expression.number)), expression.number < 0 ? unaryBinding : tightest};
        case ExprKind::StringLiteral: return {scriptOf(Literal(expression.text)), tightest};
        case ExprKind::Name: return {words_.name(expression.text), tightest};
        case ExprKind::Field: return {words_.field(expression.text), tightest};
        case ExprKind::Call: return {call(expression), tightest};
        case ExprKind::Not: return {"!" + write(operands[0], unaryBinding), unaryBinding};
        case ExprKind::Negate: return {"-" + write(operands[0], tightest), unaryBinding};
        case ExprKind::Conditional:
            return {fmt::format("{} ? {} : {}", write(operands[0], 1), write(operands[1], loosest),
                                write(operands[2], loosest)),
                    loosest};
        case ExprKind::Record: return {"{" + list(operands) + "}", tightest};
        case ExprKind::RecordField: {
            const bool isPlain = isNative_ && language::isIdentifier(expression.text);
            return {(isPlain ? expression.text : keyScriptOf(expression.text)) + ": " + write(operands[0], loosest),
                    tightest};
        }
        case ExprKind::List: return {"[" + list(operands) + "]", tightest};
        case ExprKind::Index: return {write(operands[0], tightest) + "[" + write(operands[1], loosest) + "]", tightest};
        case ExprKind::Member: return {member(expression), tightest};
        case ExprKind::Method: return {method(expression), tightest};
        case ExprKind::Equal:
        case ExprKind::NotEqual:
            if (const auto same = sameItems(operands[0], operands[1]))
                return {(expression.kind == ExprKind::Equal ? "" : "!") + *same, unaryBinding};
            break;
        case ExprKind::Foreign:
            if (static_cast<Dialect>(expression.symbol) == Dialect::Script)
                return {expression.text, loosest};
            return {"false", tightest};
        default: break;
        }
        const ScriptOperator& found = *std::ranges::find(scriptOperators, expression.kind, &ScriptOperator::kind);
        return {fmt::format("{} {} {}", printed(operands[0], found.binding),
                            words_.hasStrictEquality ? found.symbol : found.symbol.substr(0, 2),
                            printed(operands[1], found.binding + 1)),
                found.binding};
    }

    std::string list(std::span<const Expr> expressions) const {
        return join(expressions, ", ", [this](const Expr& one) { return write(one, loosest); });
    }

    std::string keysOf(const Variable& collection) const {
        return valuesScriptOf(collection.type.keyEnum, *words_.declarations);
    }

    std::string member(const Expr& member) const {
        const std::string object = write(member.operands[0], tightest);
        const Variable* collection = words_.collectionIn(member.operands[0]);
        if (collection != nullptr && collection->type.collection == Collection::Set)
            return object + ".length";
        return isNative_ || isPlainScriptName(member.text) ? object + "." + member.text
                                                           : object + "[" + language::stringLiteral(member.text) + "]";
    }

    std::string method(const Expr& call) const {
        const std::string object = write(call.operands[0], tightest);
        const auto arguments = std::span(call.operands).subspan(1);
        const Variable* collection = words_.collectionIn(call.operands[0]);
        const std::string name = collection == nullptr ? "" : call.text;
        if (name == "join")
            return joined(*collection, list(arguments));
        if (name == "add")
            return fmt::format("{}({}, {}, {})", addHelper, object, list(arguments), keysOf(*collection));
        if (name == "delete")
            return fmt::format("{}({}, {})", deleteHelper, object, list(arguments));
        if (name == "clear")
            return object + ".splice(0)";
        const bool stores = name == "push" && arguments.size() == 1;
        return fmt::format("{}.{}({})", object, name == "has" ? "includes" : call.text,
                           stores ? stored(arguments[0], *collection) : list(arguments));
    }

    std::string joined(const Variable& collection, const std::string& separator) const {
        const std::string object = words_.name(collection.name);
        if (collection.type.collection != Collection::Table)
            return object + ".join(" + separator + ")";
        return fmt::format("{}.map($$ => $$ + ': ' + {}[$$]).join({})", keysOf(collection), object, separator);
    }

    std::optional<std::string> sameItems(const Expr& left, const Expr& right) const {
        const bool isOnLeft = words_.collectionIn(left) != nullptr;
        const Variable* collection = words_.collectionIn(isOnLeft ? left : right);
        if (collection == nullptr)
            return std::nullopt;
        Variable unclamped = *collection;
        unclamped.clamp = false;
        return fmt::format("{}({}, {})", sameHelper, words_.name(collection->name),
                           items(isOnLeft ? right : left, unclamped));
    }

    std::string call(const Expr& call) const {
        const std::vector<Expr>& arguments = call.operands;
        if (call.text == "In" && arguments.size() == 1 && arguments[0].kind == ExprKind::StringLiteral)
            return words_.inState(arguments[0].text);
        if (call.text == "randomInt" && arguments.size() == 2)
            return randomInt(arguments);
        const std::vector<Function>& declared = words_.declarations->functions;
        const bool isDeclared =
            call.symbol == 0 && vm::findByName(declared, call.text, &Function::name) != declared.end();
        const language::BuiltIn* builtIn = isDeclared ? nullptr : language::findBuiltIn(call.text);
        if (builtIn == nullptr || builtIn->script.empty() || arguments.size() < builtIn->fewest)
            return words_.function(call.text) + "(" + list(arguments) + ")";
        fmt::dynamic_format_arg_store<fmt::format_context> parts;
        std::vector<std::string> written;
        written.reserve(arguments.size());
        for (const Expr& argument : arguments)
            parts.push_back(written.emplace_back(write(argument, loosest)));
        parts.push_back(fmt::arg("name", call.text));
        parts.push_back(fmt::arg("all", join(written, ", ")));
        return fmt::vformat(builtIn->script, parts);
    }

    std::string randomInt(const std::vector<Expr>& ends) const {
        // The plain form names its low end twice.
        if (hasCall(ends[0]))
            return fmt::format("{}({})", randomIntScript, list(ends));
        return fmt::format("({0} + Math.floor(Math.random() * ({1} - {0} + 1)))", write(ends[0], 6), write(ends[1], 5));
    }

    const ScriptDialect& words_;
    bool isNative_;
};

} // namespace

const Variable* ScriptDialect::variableIn(const Expr& expression) const {
    if (declarations == nullptr || expression.kind != ExprKind::Name)
        return nullptr;
    const auto found = vm::findByName(declarations->variables, expression.text, &Variable::name);
    return found == declarations->variables.end() ? nullptr : &*found;
}

const Variable* ScriptDialect::collectionIn(const Expr& expression) const {
    const Variable* variable = variableIn(expression);
    return variable != nullptr && variable->type.isCollection() ? variable : nullptr;
}

std::string scriptOf(const Expr& expression, const ScriptDialect& words) {
    return ScriptWriter(words).write(expression, loosest);
}

std::string operandScriptOf(const Expr& expression, const ScriptDialect& words) {
    return ScriptWriter(words).write(expression, tightest);
}

std::string storedScriptOf(const Expr& value, const Variable* variable, const ScriptDialect& words) {
    if (variable == nullptr)
        return scriptOf(value, words);
    const bool isWhole =
        variable->type.isCollection() && (value.kind == ExprKind::List || value.kind == ExprKind::Record);
    return isWhole ? ScriptWriter(words).items(value, *variable) : ScriptWriter(words).stored(value, *variable);
}

std::string loggedScriptOf(const Expr& call, const ScriptDialect& words) {
    if (call.operands.size() == 1)
        return ScriptWriter(words).printed(call.operands[0], loosest);
    const auto operand = [&](const Expr& argument) { return ScriptWriter(words).printed(argument, 6); };
    return call.operands.empty() ? "''" : join(call.operands, " + ' ' + ", operand);
}

std::string scriptOf(const Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal))
        return language::stringLiteral(*text);
    if (const auto* number = std::get_if<double>(&literal))
        return fmt::format("{}", *number);
    return std::get<bool>(literal) ? "true" : "false";
}

std::string startScriptOf(const Variable& variable, const Declarations& declarations) {
    const auto spelt = [&variable](const Literal& value) {
        const std::string script = scriptOf(value);
        const bool looksWhole =
            variable.type.kind == TypeKind::Float && script.find_first_of(".e") == std::string::npos;
        return looksWhole ? script + ".0" : script;
    };
    if (!variable.type.isCollection())
        return spelt(startOf(variable, declarations));
    auto items = mapTo<std::string>(startItemsOf(variable, declarations), spelt);
    if (variable.type.collection != Collection::Table)
        return fmt::format("[{}]", fmt::join(items, ", "));
    const auto keys = valuesOf(variable.type.keyEnum, declarations);
    items.resize(keys.size());
    for (std::size_t position = 0; position < keys.size(); ++position)
        items[position].insert(0, keyScriptOf(keys[position]) + ": ");
    return fmt::format("({{{}}})", fmt::join(items, ", "));
}

std::string valuesScriptOf(const std::string& enumeration, const Declarations& declarations) {
    const auto quoted = [](const std::string& value) { return language::stringLiteral(value); };
    return "[" + join(valuesOf(enumeration, declarations), ", ", quoted) + "]";
}

bool isPlainScriptName(std::string_view name) {
    return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
    });
}

Expr verbatim(std::string script) {
    return {.kind = ExprKind::Foreign, .text = std::move(script), .symbol = indexOf(Dialect::Script)};
}

std::string codeOf(const Expr& expression) {
    static const ScriptDialect words{.name = [](const std::string& name) { return name; },
                                     .field = [](const std::string& field) { return "event." + field; },
                                     .inState = {},
                                     .function = {},
                                     .hasStrictEquality = false};
    return ScriptWriter(words, ScriptWriter::Language::Stateyard).write(expression, loosest);
}

} // namespace stateyard::exchange::inline common
