#include "core/exchange/xstate/code_writer.h"

#include "core/edit/state_references.h"
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/long_delays.h"
#include "core/language/parser.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace stateyard::exchange::xstate {
namespace {

using language::ExprKind;

std::optional<Literal> literalIn(const language::Expr& expression) {
    if (expression.kind == ExprKind::Negate && isNumberLiteral(expression.operands[0]))
        return -expression.operands[0].number;
    if (expression.kind == ExprKind::BoolLiteral)
        return expression.number != 0;
    if (expression.kind == ExprKind::StringLiteral)
        return expression.text;
    return isNumberLiteral(expression) ? std::optional<Literal>(expression.number) : std::nullopt;
}

// Puts the arguments where the import left nulls for them.
bool fillParams(Json& form, const Function& function, const language::Expr& call) {
    const auto params = std::ranges::find(form.items, "params", &Json::key);
    if (call.operands.size() != function.parameters.size() || (params == form.items.end() && !call.operands.empty()))
        return false;
    for (std::size_t position = 0; position < call.operands.size(); ++position) {
        const std::string& key = function.parameters[position].name;
        const auto slots = isObject(*params) ? std::span(params->items) : std::span(&*params, 1);
        const auto slot = std::ranges::find(slots, key, &Json::key);
        const auto value = literalIn(call.operands[position]);
        if (!value || slot == slots.end())
            return false;
        *slot = jsonOf(*value);
        slot->key = key;
    }
    return true;
}

// A comment may end the code, so the bracket then goes on a line of its own.
std::string inBrackets(const std::string& code) {
    return fmt::format("({}{})", code, code.find("//") == std::string::npos ? "" : "\n");
}

} // namespace

std::optional<double> constantDelayOf(const std::string& seconds) {
    const auto expression = language::parseExpression(seconds);
    if (!expression || !isNumberLiteral(*expression) || expression->number < 0)
        return std::nullopt;
    return std::round(expression->number * 1e9) / 1e6;
}

CodeWriter::CodeWriter(const Machine& machine, const StateNames& names, const StatePaths& paths)
    : sidecar(machine, names, paths), machine_(machine), names_(names), events_(machine) {
    for (const Function& function : machine.declarations.functions) {
        functions_[function.name] = &function;
        for (const ImplementationKind role :
             {ImplementationKind::Action, ImplementationKind::Guard, ImplementationKind::Delay}) {
            if (const auto form = originOf(function.extra, nameOf(role)))
                hostNames_.emplace(role, typeOf(*form));
        }
    }
}

std::vector<Json> CodeWriter::actions(const std::string& code, StateHandle scope) {
    const auto block = language::parseBlock(code);
    std::vector<Json> written;
    std::size_t unwritten = 0;
    const auto writeUpTo = [&](std::size_t end) {
        if (const auto name = actionName(code.substr(unwritten, end - unwritten), scope))
            written.push_back(textOf(*name));
    };
    // Code that has locals stays in one piece.
    const bool hasLocals = std::ranges::count(*block, language::StatementKind::Declare, &language::Statement::kind) > 0;
    for (auto one = block->begin(); one != block->end() && !hasLocals; ++one) {
        auto form = one->kind == language::StatementKind::Call ? importedForm(ImplementationKind::Action, one->value)
                                                               : std::nullopt;
        if (!form)
            continue;
        writeUpTo(one->offset);
        written.push_back(std::move(*form));
        unwritten = std::next(one) == block->end() ? code.size() : std::next(one)->offset;
    }
    writeUpTo(code.size());
    return written;
}

std::optional<std::string> CodeWriter::actionName(const std::string& code, StateHandle scope) {
    std::string name = withAbsoluteReferences(code, scope);
    auto block = language::parseBlock(name);
    if (!block || block->empty())
        return std::nullopt;
    while (isNameTaken(ImplementationKind::Action, name))
        name += ';';
    sidecar.addAction(name, std::move(*block));
    return name;
}

std::optional<Json> CodeWriter::guard(TransitionHandle transition, const std::string& code, bool matchesOnlyEvents) {
    if (machine_[transition].isWeighted())
        return drawGuardOf(transition, matchesOnlyEvents);
    std::vector<std::string_view> tests;
    if (matchesOnlyEvents)
        tests.push_back(eventTest);
    if (isAmongAlternatives(machine_, transition))
        tests.push_back(noDrawTest);
    std::string name = withAbsoluteReferences(code, machine_[transition].source);
    auto condition = language::parseExpression(name);
    if (!condition && tests.empty())
        return std::nullopt;
    if (!condition) {
        name = fmt::format("{}", fmt::join(tests, " && "));
        sidecar.addGuard(name, std::nullopt, tests);
        return textOf(name);
    }
    if (auto form = tests.empty() ? importedForm(ImplementationKind::Guard, *condition) : std::nullopt)
        return form;
    while (isNameTaken(ImplementationKind::Guard, name))
        name = inBrackets(name);
    if (!tests.empty())
        name = fmt::format("{} && {}", fmt::join(tests, " && "), name);
    sidecar.addGuard(name, std::move(*condition), tests);
    return textOf(name);
}

Json CodeWriter::drawGuardOf(TransitionHandle transition, bool matchesOnlyEvents) {
    Json weights{.kind = Json::Kind::Array};
    for (const TransitionHandle handle : alternativesFrom(machine_, transition)) {
        const Transition& one = machine_[handle];
        const auto parsed = [&](const std::string& code) {
            return language::parseExpression(withAbsoluteReferences(code, one.source));
        };
        const auto guard = parsed(events_.filterOf(one).guard);
        const language::Expr weight = guard ? guardedWeight(*guard, *parsed(one.weight)) : *parsed(one.weight);
        sidecar.addWeight(weights.items.emplace_back(textOf(codeOf(weight))).text, weight);
    }
    const std::size_t choice =
        choices_.try_emplace(machine_.alternativesOf(transition).front(), choices_.size() + 1).first->second;
    Json params = objectOf({{"choice", jsonOf(static_cast<double>(choice))}, {"weights", weights}});
    if (matchesOnlyEvents)
        put(params, "onlyEvents", jsonOf(true));
    return objectOf({{"type", textOf(drawGuard)}, {"params", params}});
}

std::string CodeWriter::delay(const Timer& timer, StateHandle scope, const std::set<std::string>& taken) {
    std::string name = withAbsoluteReferences(timer.seconds, scope);
    auto seconds = language::parseExpression(name);
    const auto constant = constantDelayOf(name);
    const bool mayBeLong = mayBeLongDelay(timer);
    if (!timer.repeats) {
        const auto plain = constant && !mayBeLong ? fmt::format("{}", *constant) : importedDelay(*seconds);
        if (plain && !taken.contains(*plain))
            return *plain;
        // JavaScript would take it for milliseconds.
        if (constant || name.starts_with('-'))
            name = inBrackets(name);
    }
    // A period is kept under its name, so two timers can share one only if it cannot change.
    if (const int earlierUses = !constant ? periodsNamed_[name]++ : 0; earlierUses > 0)
        name = fmt::format("/* {} */ {}", earlierUses + 1, name);
    const std::string prefix(timer.repeats ? repeatingPrefix : "");
    while (taken.contains(prefix + name) || isNameTaken(ImplementationKind::Delay, prefix + name))
        name = inBrackets(name);
    sidecar.addDelay(prefix + name, std::move(*seconds), timer);
    return prefix + name;
}

std::optional<Json> CodeWriter::importedForm(ImplementationKind role, const language::Expr& expression) {
    if (expression.kind == ExprKind::Foreign && static_cast<Dialect>(expression.symbol) == Dialect::XState) {
        auto kept = json::parseJson(expression.text);
        return kept ? std::optional(std::move(*kept)) : std::nullopt;
    }
    const auto function = functions_.find(expression.text);
    if (expression.kind != ExprKind::Call || function == functions_.end() || function->second->body)
        return std::nullopt;
    auto form = originOf(function->second->extra, nameOf(role));
    if (!form || !fillParams(*form, *function->second, expression))
        return std::nullopt;
    sidecar.addHostName(role, *form, *function->second);
    return form;
}

std::optional<std::string> CodeWriter::importedDelay(const language::Expr& seconds) {
    if (seconds.kind != ExprKind::Divide || literalIn(seconds.operands[1]) != Literal(1000.0))
        return std::nullopt;
    const auto form = importedForm(ImplementationKind::Delay, seconds.operands[0]);
    return form && isText(*form) ? std::optional(form->text) : std::nullopt;
}

std::string CodeWriter::withAbsoluteReferences(std::string code, StateHandle scope) const {
    const std::vector<language::Token> literals = edit::stateLiteralsIn(code);
    for (const language::Token& literal : std::views::reverse(literals)) {
        const auto state = names_.find(literal.text, scope);
        if (state && state != names_.find(literal.text, rootState))
            code.replace(literal.span.offset, literal.span.length,
                         language::stringLiteral('/' + machine_.path(*state)));
    }
    return std::string(trimmed(code));
}

bool CodeWriter::isNameTaken(ImplementationKind role, const std::string& name) const {
    return name == "__proto__" || name == "Infinity" || hostNames_.contains({role, name});
}

} // namespace stateyard::exchange::xstate
