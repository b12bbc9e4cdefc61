#include "core/exchange/common/statement_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_helpers.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/format.h>

#include <set>

namespace stateyard::exchange::inline common {
namespace {

using language::Expr;
using language::ExprKind;
using language::Statement;
using language::StatementKind;

std::string escapedLocal(const std::string& name) {
    std::string escaped = "$";
    for (const char c : name)
        escaped += c != '$' && isPlainScriptName(std::string{'_', c})
                       ? std::string(1, c)
                       : fmt::format("${:02x}", static_cast<unsigned char>(c));
    return escaped;
}

class BlockWriter {
public:
    BlockWriter(const ScriptDialect& words, const EngineCallWriter& writeEngineCall, bool isFunction)
        : words_(words), writeEngineCall_(writeEngineCall), mayBeHeld_(isFunction) {}

    std::string write(std::span<const Statement> block, std::size_t margin) {
        std::string script;
        for (const Statement& one : block) {
            if (const std::string line = statement(one, margin); !line.empty())
                script += std::string(margin, ' ') + line + '\n';
        }
        return script;
    }

private:
    std::string braced(const language::Block& block, std::size_t margin) {
        return "{\n" + write(block, margin + 2) + std::string(margin, ' ') + "}";
    }

    std::string statement(const Statement& one, std::size_t margin) {
        switch (one.kind) {
        case StatementKind::If: {
            // Engine calls are numbered as they are written, so the order here is fixed.
            std::string script = "if (" + scriptOf(one.value, words_) + ") " + braced(one.then, margin);
            if (const Statement* next = language::elseIfOf(one))
                return script + " else " + statement(*next, margin);
            return one.otherwise.empty() ? script : script + " else " + braced(one.otherwise, margin);
        }
        case StatementKind::For:
        case StatementKind::ForOf: {
            const bool wasHeld = std::exchange(mayBeHeld_, true);
            std::string script = "for (" + loopHead(one) + braced(one.then, margin);
            mayBeHeld_ = wasHeld;
            return script;
        }
        case StatementKind::Break: return "break;";
        case StatementKind::Continue: return "continue;";
        case StatementKind::Return: return one.hasValue ? "return " + scriptOf(one.value, words_) + ";" : "return;";
        case StatementKind::Call:
            if (one.value.kind != ExprKind::Call && one.value.kind != ExprKind::Method)
                return one.value.kind == ExprKind::Foreign && one.value.symbol == indexOf(Dialect::Script)
                           ? one.value.text
                           : "";
            return (isEngineCall(one.value, *words_.declarations) ? writeEngineCall_(one.value)
                                                                  : scriptOf(one.value, words_)) +
                   ";";
        case StatementKind::Declare:
        case StatementKind::Assign: break;
        }
        const std::string script = simple(one);
        return script.starts_with('{') ? script : script + ";";
    }

    std::string simple(const Statement& one) const {
        if (one.kind == StatementKind::Declare)
            return fmt::format("{} {} = {}", one.isConstant ? "const" : "let", words_.name(one.target.text),
                               scriptOf(one.value, words_));
        const Expr& target = one.target;
        const Variable* variable = words_.variableIn(target.operands.empty() ? target : target.operands[0]);
        if (one.isCompound && target.kind == ExprKind::Index && hasCall(target.operands[1])) {
            Statement once = one;
            once.target.operands[1] = once.value.operands[0].operands[1] = verbatim("$$");
            return fmt::format("{{ const $$ = {}; {}; }}", scriptOf(target.operands[1], words_), simple(once));
        }
        const std::string value = storedScriptOf(one.value, variable, words_);
        if (mayBeHeld_ && words_.collectionIn(target) != nullptr)
            return fmt::format("{}({}, {})", fillHelper, scriptOf(target, words_), value);
        return scriptOf(target, words_) + " = " + value;
    }

    std::string loopHead(const Statement& loop) const {
        if (loop.kind == StatementKind::For)
            return fmt::format("{}; {}; {}) ", simple(loop.otherwise[0]), scriptOf(loop.value, words_),
                               simple(loop.otherwise[1]));
        const std::string item = words_.name(loop.target.text);
        const Declarations& declarations = *words_.declarations;
        const Variable* collection = words_.collectionIn(loop.value);
        // A member that the loop itself adds or deletes counts from then on.
        if (collection != nullptr && collection->type.collection == Collection::Set)
            return fmt::format("const {0} of {1}) if ({2}.includes({0})) ", item,
                               valuesScriptOf(collection->type.keyEnum, declarations), words_.name(collection->name));
        const bool isEnum = collection == nullptr && vm::findByName(declarations.enums, loop.value.text,
                                                                    &Enumeration::name) != declarations.enums.end();
        return fmt::format("const {} of {}) ", item,
                           isEnum ? valuesScriptOf(loop.value.text, declarations) : scriptOf(loop.value, words_));
    }

    const ScriptDialect& words_;
    const EngineCallWriter& writeEngineCall_;
    bool mayBeHeld_; // a loop or a caller may be in the middle of using a collection
};

std::string assignmentCodeOf(const Statement& assignment) {
    const Expr& value = assignment.value;
    const std::string target = codeOf(assignment.target);
    if (assignment.kind == StatementKind::Declare)
        return (assignment.isConstant ? "const " : "let ") + target + " = " + codeOf(value);
    const bool combines =
        value.kind == ExprKind::Add || value.kind == ExprKind::Subtract || value.kind == ExprKind::Multiply;
    if (!assignment.isCompound && (!combines || hasCall(assignment.target) || codeOf(value.operands[0]) != target))
        return target + " = " + codeOf(value);
    return fmt::format("{} {}= {}", target, value.text.front(), codeOf(value.operands[1]));
}

std::string indentedCodeOf(const language::Block& block, const std::string& indent);
std::string indentedCodeOf(const Statement& statement, const std::string& indent);

// An `else` after it would be taken for its own.
bool isOneSimpleStatement(const language::Block& block) {
    return block.size() == 1 && block[0].kind != StatementKind::If && !block[0].isLoop();
}

std::string branchCodeOf(const language::Block& block, const std::string& indent) {
    if (isOneSimpleStatement(block))
        return indentedCodeOf(block[0], indent);
    return block.empty() ? "{}" : fmt::format("{{\n{}\n{}}}", indentedCodeOf(block, indent + "  "), indent);
}

std::string indentedCodeOf(const Statement& statement, const std::string& indent) {
    switch (statement.kind) {
    case StatementKind::Call: return codeOf(statement.value);
    case StatementKind::Assign:
    case StatementKind::Declare: return assignmentCodeOf(statement);
    case StatementKind::Break: return "break";
    case StatementKind::Continue: return "continue";
    case StatementKind::Return: return statement.hasValue ? "return " + codeOf(statement.value) : "return";
    case StatementKind::ForOf:
        return fmt::format("for (const {} of {}) {}", statement.target.text, codeOf(statement.value),
                           branchCodeOf(statement.then, indent));
    case StatementKind::For:
        return fmt::format("for ({}; {}; {}) {}", indentedCodeOf(statement.otherwise[0], indent),
                           codeOf(statement.value), indentedCodeOf(statement.otherwise[1], indent),
                           branchCodeOf(statement.then, indent));
    case StatementKind::If: break;
    }
    std::string code = "if (" + codeOf(statement.value) + ") " + branchCodeOf(statement.then, indent);
    if (statement.otherwise.empty())
        return code;
    code += isOneSimpleStatement(statement.then) ? "\n" + indent + "else " : " else ";
    const Statement* next = language::elseIfOf(statement);
    return code + (next != nullptr ? indentedCodeOf(*next, indent) : branchCodeOf(statement.otherwise, indent));
}

std::string indentedCodeOf(const language::Block& block, const std::string& indent) {
    return join(block, "\n", [&](const Statement& one) { return indent + indentedCodeOf(one, indent); });
}

} // namespace

ScriptDialect withLocals(ScriptDialect words, const language::Block& block, std::span<const Field> parameters,
                         const std::function<bool(const std::string&)>& isTaken) {
    std::map<std::string, std::string, vm::NameOrder> locals;
    const auto add = [&](const std::string& name) {
        const bool canStay = isPlainScriptName(name) && !name.starts_with('$') && !isTaken(name);
        locals.emplace(name, canStay ? name : escapedLocal(name));
    };
    std::ranges::for_each(parameters, add, &Field::name);
    std::ranges::for_each(localsIn(block), add);
    words.name = [locals, other = words.name](const std::string& name) {
        const auto local = locals.find(name);
        return local == locals.end() ? other(name) : local->second;
    };
    return words;
}

bool isEmit(const Expr& call, const Declarations& declarations) {
    return isCallOf(call, "emit") && std::ranges::count(declarations.functions, "emit", &Function::name) == 0;
}

bool isEngineCall(const Expr& call, const Declarations& declarations) {
    const bool namesSomething =
        isCallOf(call, "raise") || isCallOf(call, "send") || isCallOf(call, "cancel") || isEmit(call, declarations);
    return isCallOf(call, "log") ||
           (namesSomething && !call.operands.empty() && call.operands[0].kind == ExprKind::StringLiteral);
}

std::string blockScriptOf(std::span<const Statement> block, const ScriptDialect& words,
                          const EngineCallWriter& writeEngineCall, std::size_t margin) {
    return BlockWriter(words, writeEngineCall, false).write(block, margin);
}

std::string functionScriptOf(const Function& function, const language::Block& body, const ScriptDialect& words,
                             const EngineCallWriter& writeEngineCall, std::size_t margin) {
    return fmt::format("function ({}) {{\n{}{}}}",
                       join(function.parameters, ", ", [&](const Field& one) { return words.name(one.name); }),
                       BlockWriter(words, writeEngineCall, true).write(body, margin + 2), std::string(margin, ' '));
}

std::string codeOf(const language::Block& block) {
    return indentedCodeOf(block, "");
}

} // namespace stateyard::exchange::inline common
