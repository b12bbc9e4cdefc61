#include "core/exchange/xstate/module_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_helpers.h"
#include "core/exchange/common/statement_writer.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/long_delays.h"
#include "core/language/parser.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/format.h>

namespace stateyard::exchange::xstate {
namespace {

using language::Expr;
using language::ExprKind;

constexpr std::string_view firstLine =
    "// Written by Stateyard with the XState config of this name. The next export replaces it.";

constexpr std::string_view opening = R"(import { and, assign, enqueueActions, not, or, stateIn } from 'xstate';

/**
 * For `createMachine(config).provide(implementations(host, inputs))`.
 * @param {Record<string, Function>} host The game's functions; also `log`, `random` and `randomInt`, if it has its own.
 * @param {Record<string, unknown>} inputs Variables that the game writes. They count in place of the context's.
 */
export function implementations(host = {}, inputs = {}) {
  const longest = 2 ** 31 - 1; // that setTimeout can wait, in milliseconds; a longer delay is waited out in parts
  const variables = (context) => ({ ...context, ...inputs });
  const value = (code) => ({ context, event }) => code(variables(context), event);
  const action = (code) => enqueueActions(({ context, event, enqueue, check, self }, params) => {
    if (params?.in && !check(stateIn(params.in))) return;
    const v = variables(context);
)";
constexpr std::string_view endOfOpening = R"(    code(v, event, { enqueue, self });
    for (const name of Object.keys(inputs)) inputs[name] = v[name];
    enqueue.assign(v);
  });
)";

// Written only if the scripts hold the `use`.
struct Helper {
    std::string_view use;
    std::string_view script;
};
constexpr auto helpers = std::to_array<Helper>({
    {"isEvent", R"(  const isEvent = ({ event: { type } }) =>
    type !== 'stateyard.update' && type !== 'stateyard.postponed' && !type.startsWith('xstate.after.');
)"},
    {"drawn",
     "  let drawn = null; // the weighted transition that is to be taken, while XState tries those before it\n"},
    {"timeLeft(", "  const timeLeft = ({ context, event }, delay) => "
                  "event.left ?? context['stateyard.period ' + delay] - longest;\n"},
    {"dtOf(", "  const dtOf = (event) => (event.type === 'stateyard.update' ? event.dt : 0);\n"},
    {"nameOf(", "  const nameOf = (event) => (event.type === 'xstate.init' ? '' : event.type);\n"},
    {"log(", "  const log = (line) => (host.log ? host.log(String(line)) : console.log(line));\n"},
    {"random", R"(  const random = () => (host.random ? host.random() : Math.random());
  const randomInt = (low, high) =>
    host.randomInt ? host.randomInt(low, high) : low + Math.floor(random() * (high - low + 1));
)"},
    {"post.", R"(  // XState cancels only the last event that was sent with an id, so each gets a number of its own.
  const post = {
    send(v, { enqueue, self }, event, seconds = 0, id = undefined) {
      if (seconds <= 0) return enqueue.sendTo(self, event);
      if (id === undefined) return post.later(enqueue, event, seconds * 1000);
      const number = (v['stateyard.sent ' + id] ?? 0) + 1;
      v['stateyard.sent ' + id] = number;
      post.later(enqueue, event, seconds * 1000, id + ' ' + number);
    },
    later(enqueue, event, delay, id) {
      const next = delay > longest ? { type: 'stateyard.postponed', event, left: delay - longest, id } : event;
      enqueue.raise(next, { delay: Math.min(delay, longest), id });
    },
    cancel(v, { enqueue }, id) {
      while (v['stateyard.sent ' + id] > 0) enqueue.cancel(id + ' ' + v['stateyard.sent ' + id]--);
    },
  };
)"},
});

std::string memberOf(std::string_view object, const std::string& key) {
    return isPlainScriptName(key) ? fmt::format("{}.{}", object, key)
                                  : fmt::format("{}[{}]", object, json::jsonString(key));
}

std::string tableOf(const std::map<std::string, std::string>& scripts) {
    std::string table = "{\n";
    for (const auto& [name, script] : scripts)
        table += fmt::format(fmt::runtime(name == "__proto__" ? "    [{}]: {},\n" : "    {}: {},\n"),
                             json::jsonString(name), script);
    return scripts.empty() ? "{}" : table + "  }";
}

// Foreign code is false, as it is here. Chance is renamed so that it is written as a call, which the host can answer.
void adapt(Expr& expression) {
    if (expression.kind == ExprKind::Foreign)
        expression = {};
    if (expression.kind == ExprKind::Call && (expression.text == "random" || expression.text == "randomInt"))
        expression.text.insert(0, " ");
    std::ranges::for_each(expression.operands, [](Expr& operand) { adapt(operand); });
}

void adapt(language::Block& block) {
    for (language::Statement& statement : block) {
        adapt(statement.target);
        adapt(statement.value);
        adapt(statement.then);
        adapt(statement.otherwise);
    }
}

bool isStateTest(const Expr& expression) {
    return isCallOf(expression, "In") && expression.operands.size() == 1;
}

bool hasStateTest(const Expr& expression) {
    return isStateTest(expression) || std::ranges::any_of(expression.operands, hasStateTest);
}

} // namespace

ModuleWriter::ModuleWriter(const Machine& machine, const StateNames& names, const StatePaths& paths)
    : machine_(machine), names_(names), paths_(paths), hasLongSends_(mayHaveLongSends(machine)) {
    words_.name = [this](const std::string& name) { return nameScript(name); };
    words_.field = [this](const std::string& field) { return fieldScript(field); };
    words_.inState = [this](const std::string& reference) { return markScript(reference); };
    words_.function = [this](const std::string& name) { return calleeScript(name, "v, event"); };
    words_.declarations = &machine.declarations;
}

void ModuleWriter::addAction(const std::string& name, language::Block block) {
    adapt(block);
    const ScriptDialect words = wordsFor(block, {});
    const auto engineCall = [&](const Expr& call) { return engineCallScript(call, words); };
    scripts_[ImplementationKind::Action][name] =
        "action((v, event, actor) => {\n" + blockScriptOf(block, words, engineCall, 6) + "    })";
    hasCode_ = true;
}

void ModuleWriter::addGuard(const std::string& name, std::optional<Expr> condition,
                            const std::vector<std::string_view>& tests) {
    auto parts = mapTo<std::string>(
        tests, [](std::string_view test) { return test == eventTest ? "isEvent" : "() => drawn === null"; });
    if (condition) {
        adapt(*condition);
        parts.push_back(guardScript(*condition));
    }
    scripts_[ImplementationKind::Guard][name] =
        parts.size() == 1 ? parts[0] : fmt::format("and([{}])", fmt::join(parts, ", "));
    hasCode_ = true;
}

void ModuleWriter::addWeight(const std::string& name, Expr weight) {
    adapt(weight);
    weights_[name] = "value((v, event) => " + scriptOf(weight, words_) + ")";
    hasCode_ = true;
}

void ModuleWriter::addDelay(const std::string& name, Expr seconds, const Timer& timer) {
    adapt(seconds);
    const std::string script = fmt::format("value((v, event) => Math.max(0, 1000 * {}){})",
                                           operandScriptOf(seconds, words_), timer.repeats ? " || longest" : "");
    if (mayBeLongDelay(timer))
        longDelays_.insert(name);
    if (timer.repeats || waitsInParts(name))
        periods_[name] = script;
    scripts_[ImplementationKind::Delay][name] =
        keepsPeriod(name)
            ? fmt::format("({{ context }}) => Math.min({}, longest)", memberOf("context", "stateyard.period " + name))
            : script;
    hasCode_ = true;
}

void ModuleWriter::addHostName(ImplementationKind role, const Json& form, const Function& function) {
    std::vector<std::string> arguments;
    const Json* params = form.find("params");
    arguments.reserve(function.parameters.size());
    for (const Field& parameter : function.parameters)
        arguments.push_back(params != nullptr && isObject(*params) ? memberOf("params", parameter.name) : "params");
    const std::string script =
        fmt::format("(_, params) => {}({})", memberOf("host", function.name), fmt::join(arguments, ", "));
    // Run while the transition is worked out, like the code around it.
    const auto [entry, isNew] = scripts_[role].try_emplace(
        typeOf(form), role == ImplementationKind::Action ? "enqueueActions(" + script + ")" : script);
    if (!isNew && entry->second.find(script) == std::string::npos)
        entry->second = fmt::format("(_, params) => {}(params)", memberOf("host", typeOf(form)));
}

std::string ModuleWriter::guardScript(const Expr& condition) {
    const std::vector<Expr>& operands = condition.operands;
    if (const auto state = isStateTest(condition) ? names_.find(operands[0].text, rootState) : std::nullopt)
        return "stateIn(" + json::jsonString(paths_.absolute(*state)) + ")";
    if (condition.kind == ExprKind::Not && hasStateTest(condition))
        return "not(" + guardScript(operands[0]) + ")";
    if ((condition.kind == ExprKind::And || condition.kind == ExprKind::Or) && hasStateTest(condition))
        return fmt::format("{}([{}, {}])", condition.kind == ExprKind::And ? "and" : "or", guardScript(operands[0]),
                           guardScript(operands[1]));
    return "value((v, event) => " + scriptOf(condition, words_) + ")";
}

// Locals all start with $, so that none hides a name of the module.
ScriptDialect ModuleWriter::wordsFor(const language::Block& block, std::span<const Field> parameters) const {
    ScriptDialect words = withLocals(words_, block, parameters, [](const std::string&) { return true; });
    words.function = [this](const std::string& name) { return calleeScript(name, "v, event, actor"); };
    return words;
}

std::string ModuleWriter::calleeScript(const std::string& name, std::string_view passed) const {
    if (name.starts_with(' '))
        return name.substr(1);
    const std::vector<Function>& functions = machine_.declarations.functions;
    const auto function = vm::findByName(functions, name, &Function::name);
    return function != functions.end() && function->body
               ? fmt::format("{}({})", memberOf("functions", function->name), passed)
               : memberOf("host", name);
}

std::string ModuleWriter::functionsScript() const {
    std::map<std::string, std::string> scripts;
    for (const Function& function : machine_.declarations.functions) {
        auto body = language::parseBlock(function.body.value_or(""), CodePart::Function);
        if (!function.body || !body)
            continue;
        adapt(*body);
        const ScriptDialect words = wordsFor(*body, function.parameters);
        const auto engineCall = [&](const Expr& call) { return engineCallScript(call, words); };
        scripts[function.name] = "(v, event, actor) => " + functionScriptOf(function, *body, words, engineCall, 4);
    }
    return scripts.empty() ? "" : "  const functions = " + tableOf(scripts) + ";\n";
}

std::string ModuleWriter::engineCallScript(const Expr& call, const ScriptDialect& words) {
    if (call.text == "log")
        return "log(" + loggedScriptOf(call, words) + ")";
    if (call.text == "cancel")
        return "post.cancel(v, actor, " + scriptOf(call.operands[0], words) + ")";
    std::string arguments = "{ type: " + json::jsonString(originalEventName(call.operands[0].text));
    auto rest = std::span(call.operands).subspan(1);
    if (!rest.empty() && rest.front().kind == ExprKind::Record) {
        for (const Expr& field : rest.front().operands)
            arguments +=
                fmt::format(", {}: {}", json::jsonString(fieldKeyOf(field.text)), scriptOf(field.operands[0], words));
        rest = rest.subspan(1);
    }
    arguments += " }";
    if (call.text == "raise")
        return "actor.enqueue.raise(" + arguments + ")";
    if (call.text == "emit")
        return "actor.enqueue.emit(" + arguments + ")";
    const bool hasOnlyAnId = !rest.empty() && rest.front().kind == ExprKind::StringLiteral;
    for (const Expr& argument : hasOnlyAnId ? rest.first(0) : rest)
        arguments += ", " + scriptOf(argument, words);
    return "post.send(v, actor, " + arguments + ")";
}

std::string ModuleWriter::nameScript(const std::string& name) const {
    if (name == "dt" || name == "eventName")
        return name == "dt" ? "dtOf(event)" : "nameOf(event)";
    const std::vector<Variable>& variables = machine_.declarations.variables;
    const auto variable = std::ranges::find(variables, name, &Variable::name);
    return memberOf("v", variable == variables.end() ? name : contextKeyOf(*variable));
}

// A field that is left out has the default of its type, which can differ from event to event.
std::string ModuleWriter::fieldScript(const std::string& field) const {
    std::string given = memberOf("event", fieldKeyOf(field));
    std::string usual;
    std::string exceptions;
    for (const Event& event : machine_.declarations.events) {
        const auto declared = std::ranges::find(event.fields, field, &Field::name);
        if (declared == event.fields.end())
            continue;
        const std::string own = scriptOf(defaultOf(declared->type, machine_.declarations));
        if (usual.empty())
            usual = own;
        else if (own != usual)
            exceptions +=
                fmt::format("event.type === {} ? {} : ", json::jsonString(originalEventName(event.name)), own);
    }
    if (usual.empty())
        return given;
    return fmt::format("({} ?? {})", given, exceptions.empty() ? usual : "(" + exceptions + usual + ")");
}

std::string ModuleWriter::markScript(const std::string& reference) {
    const auto state = names_.find(reference, rootState);
    if (!state)
        return "false";
    watched_.insert(*state);
    return "Boolean(" + memberOf("v", "stateyard.in " + paths_.absolute(*state)) + ")";
}

void ModuleWriter::addBookkeeping() {
    auto& actions = scripts_[ImplementationKind::Action];
    if (!watched_.empty()) {
        actions[std::string(enterAction)] = "assign((_, state) => ({ ['stateyard.in ' + state]: true }))";
        actions[std::string(leaveAction)] = "assign((_, state) => ({ ['stateyard.in ' + state]: false }))";
    }
    if (!periods_.empty()) {
        actions[std::string(keepPeriodAction)] =
            "assign((now, delay) => ({ ['stateyard.period ' + delay]: periods[delay](now) }))";
        actions[std::string(repeatAction)] = "enqueueActions(({ event: { type }, enqueue }, delay) => "
                                             "enqueue.raise({ type }, { id: type, delay }))";
    }
    if (!longDelays_.empty()) {
        scripts_[ImplementationKind::Guard][std::string(timeLeftGuard)] = "(now, delay) => timeLeft(now, delay) > 0";
        actions[std::string(nextPartAction)] = R"(enqueueActions((now, delay) => {
      const [{ type }, left] = [now.event, timeLeft(now, delay)];
      now.enqueue.raise({ type, left: left - longest }, { id: type, delay: Math.min(left, longest) });
    }))";
    }
    if (!weights_.empty())
        scripts_[ImplementationKind::Guard][std::string(drawGuard)] =
            R"((now, { choice, weights: names, onlyEvents }) => {
      const first = drawn !== null || (onlyEvents && !isEvent(now)) ? 0 : weights[names[0]](now);
      if (first > 0) {
        const all = names.map((name, at) => (at === 0 ? first : Math.max(weights[name](now), 0)));
        drawn = `${choice} ${names.length - stateyard_pick(all, random())}`;
      }
      if (drawn !== `${choice} ${names.length}`) return false;
      drawn = null;
      return true;
    })";
    if (hasLongSends_)
        actions[std::string(postponedEvent)] =
            "enqueueActions(({ event: { event, left, id }, enqueue }) => post.later(enqueue, event, left, id))";
}

std::optional<format::SidecarFile> ModuleWriter::finish() {
    if (!hasCode_)
        return std::nullopt;
    // A function can test a state, which adds to the bookkeeping.
    std::string tables = functionsScript();
    addBookkeeping();
    tables += periods_.empty() ? "" : "  const periods = " + tableOf(periods_) + ";\n";
    tables += weights_.empty() ? "" : "  const weights = " + tableOf(weights_) + ";\n";
    for (const ImplementationKind role :
         {ImplementationKind::Action, ImplementationKind::Guard, ImplementationKind::Delay})
        tables += fmt::format("  const {}s = {};\n", nameOf(role), tableOf(scripts_[role]));
    // XState's context must not be changed in place.
    std::string copies;
    for (const Variable& variable : machine_.declarations.variables) {
        if (variable.type.isCollection() && !variable.isConstant)
            copies += fmt::format("    {0} = structuredClone({0});\n", nameScript(variable.name));
    }
    std::string script = fmt::format("{}\n{}{}{}", firstLine, opening, copies, endOfOpening);
    for (const ScriptHelper& helper : scriptHelpers) {
        if (tables.find(helper.name) != std::string::npos)
            script += fmt::format("  const {} = {};\n", helper.name, helper.script);
    }
    for (const Helper& helper : helpers) {
        if (tables.find(helper.use) != std::string::npos)
            script += helper.script;
    }
    script += "\n" + tables + "  return { actions, guards, delays };\n}\n";
    return format::SidecarFile{".xstate.mjs", std::string(firstLine), std::move(script)};
}

} // namespace stateyard::exchange::xstate
