#include "core/exchange/xstate/code_reader.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/language/lexer.h"
#include "core/language/parser.h"
#include "core/support/number_text.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace stateyard::exchange::xstate {
namespace {

constexpr std::string_view builtInPrefix = "xstate.";
constexpr int deepestGuard = 20;

// Tools write the settings of a built-in beside its type, or in its `params`.
const Json* settingOf(const Json& reference, std::initializer_list<std::string_view> keys) {
    const Json* params = reference.find("params");
    for (const std::string_view key : keys) {
        const Json* found = reference.find(key);
        if (found == nullptr && params != nullptr)
            found = params->find(key);
        if (found != nullptr && found->kind != Json::Kind::Null)
            return found;
    }
    return nullptr;
}

std::optional<std::string> durationOf(const Json& delay) {
    const std::optional<double> number = numberIn(delay.text);
    if (!number)
        return std::nullopt;
    const double milliseconds = std::max(0.0, *number);
    return std::fmod(milliseconds, 1000) == 0 ? fmt::format("{}s", milliseconds / 1000)
                                              : fmt::format("{}ms", milliseconds);
}

std::optional<std::string> logLine(const Json& reference) {
    std::string arguments;
    for (const Json* part : {settingOf(reference, {"label"}), settingOf(reference, {"value", "expr", "message"})}) {
        if (part != nullptr && !scalarOf(*part))
            return std::nullopt;
        if (part != nullptr)
            arguments += (arguments.empty() ? "" : ", ") + literalCode(*scalarOf(*part));
    }
    return arguments.empty() ? std::nullopt : std::optional("log(" + arguments + ")");
}

// What JSON.stringify leaves of an action that was, or held, a function.
bool standsForFunction(const Json& action) {
    const Json* values = action.find("assignment");
    return action.kind == Json::Kind::Null || (values != nullptr && isObject(*values) && values->items.empty()) ||
           (typeOf(action) == "xstate.log" && settingOf(action, {"value", "expr", "message"}) == nullptr);
}

std::string bracketedIfLoose(const std::string& condition) {
    const auto parsed = language::parseExpression(condition);
    const bool isLoose =
        !parsed || parsed->kind == language::ExprKind::Or || parsed->kind == language::ExprKind::Conditional;
    return isLoose ? "(" + condition + ")" : condition;
}

std::string joinedBy(std::string_view logic, const std::vector<std::string>& conditions) {
    std::string whole;
    for (const std::string& condition : conditions)
        whole = logic == "or" && !whole.empty() ? fmt::format("{} || {}", whole, condition) : both(whole, condition);
    if (logic != "not")
        return whole;
    const auto parsed = language::parseExpression(whole);
    return parsed && parsed->kind == language::ExprKind::Call ? "!" + whole : "!(" + whole + ")";
}

} // namespace

std::string both(const std::string& first, const std::string& second) {
    if (first.empty() || second.empty())
        return first + second;
    return bracketedIfLoose(first) + " && " + bracketedIfLoose(second);
}

std::string inSequence(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + '\n' + second;
}

CodeReader::CodeReader(ImportContext& importer) : importer_(importer), names_(importer.machine), declarer_(importer) {
    declarer_.readContext(importer.configOf(rootState).find("context"));
}

std::string CodeReader::actions(const Json* list) {
    std::string code;
    for (const Json& reference : itemsOf(list)) {
        if (const std::string next = action(reference); !next.empty())
            code.append(code.empty() ? "" : "\n").append(next);
    }
    return code;
}

std::string CodeReader::action(const Json& reference) {
    std::string type = typeOf(reference);
    if (standsForFunction(reference))
        importer_.remark(reference, "the config had a function here, which JSON cannot hold; other inline actions and "
                                    "guards may be missing too, with no warning");
    if (reference.kind == Json::Kind::Null || type == enterAction || type == leaveAction || type == repeatAction ||
        type == keepPeriodAction)
        return {};
    // A serialized machine spells out how its `after` timers start and stop.
    if (const Json* id = settingOf(reference, {"sendId", "id"});
        id != nullptr && id->text.starts_with(afterPrefix) && type.starts_with(builtInPrefix))
        return {};
    if (type.empty() || type.starts_with(builtInPrefix)) {
        const auto code = type.empty() ? std::nullopt : builtInAction(reference, type.substr(builtInPrefix.size()));
        return code ? *code : foreign(reference, "this action is kept, but never run: ");
    }
    return isCode(ImplementationKind::Action, type) ? type : declarer_.call(ImplementationKind::Action, reference);
}

std::optional<std::string> CodeReader::builtInAction(const Json& reference, std::string_view type) {
    if (type == "raise" || type == "send")
        return post(reference, type == "raise");
    if (type == "log")
        return logLine(reference);
    if (const Json* id = settingOf(reference, {"sendId", "id"}); type == "cancel" && id != nullptr && isText(*id))
        return "cancel(" + language::stringLiteral(id->text) + ")";
    const Json* values = settingOf(reference, {"assignment", "params"});
    if (type != "assign" || values == nullptr)
        return std::nullopt;
    noteEarlyAssignment(reference);
    const Json* inner = values->find("assignment");
    return assignments(inner != nullptr ? *inner : *values);
}

void CodeReader::noteEarlyAssignment(const Json& reference) {
    const auto isOn = [this](std::string_view key) {
        const Json* setting = importer_.configOf(rootState).find(key);
        return setting != nullptr && json::toJson(*setting) == "true";
    };
    if (importer_.version == Version::Four && !isOn("predictableActionArguments") && !isOn("preserveActionOrder") &&
        !std::exchange(hasNotedEarlyAssignment_, true))
        importer_.remark(reference, "without 'predictableActionArguments', version 4 runs each assign before the other "
                                    "actions of its step; here they run as written");
}

std::optional<std::string> CodeReader::assignments(const Json& values) {
    if (!isObject(values))
        return std::nullopt;
    std::string code;
    for (const Json& member : values.items) {
        const auto assignment = declarer_.assignment(member);
        if (!assignment)
            return std::nullopt;
        code = inSequence(code, *assignment);
    }
    return code;
}

std::optional<std::string> CodeReader::post(const Json& reference, bool isRaised) {
    const Json* event = settingOf(reference, {"event"});
    if (event == nullptr || typeOf(*event).empty() || event->items.size() > 1 ||
        settingOf(reference, {"to"}) != nullptr)
        return std::nullopt;
    const std::string name = language::stringLiteral(storedEventName(typeOf(*event)));
    const Json* delay = settingOf(reference, {"delay"});
    if (delay == nullptr)
        return fmt::format("{}({})", isRaised ? "raise" : "send", name);
    if (delay->text.empty())
        return std::nullopt;
    const Json* id = settingOf(reference, {"id"});
    return fmt::format("send({}, {}{})", name, timer(*delay).seconds,
                       id != nullptr ? ", " + language::stringLiteral(id->text) : "");
}

std::string CodeReader::guardOf(const Json& transition, StateHandle source) {
    std::string code;
    if (const Json* value = transition.find("in")) {
        const Machine& machine = importer_.machine;
        const auto test = stateTest(*value, machine[machine[source].parent].parent, source);
        code = test ? *test
                    : foreign(objectOf({{"type", textOf("xstate.stateIn")}, {"params", *value}}),
                              "this names an unknown state, and is treated as false: ");
    }
    for (const std::string_view key : {"guard", "cond"}) {
        if (const Json* reference = transition.find(key); reference != nullptr && reference->kind != Json::Kind::Null)
            code = both(code, guard(*reference, source));
    }
    return code;
}

bool CodeReader::readWeight(const Json& config, Transition& transition) const {
    const Json* guard = config.find("guard");
    const auto weights =
        itemsOf(guard != nullptr && typeOf(*guard) == drawGuard ? settingOf(*guard, {"weights"}) : nullptr);
    const auto weight = language::parseExpression(weights.empty() ? "" : weights.front().text);
    if (!weight)
        return false;
    const bool hasGuard = isGuardedWeight(*weight);
    transition.guard = hasGuard ? codeOf(weight->operands[0]) : "";
    transition.weight = codeOf(hasGuard ? weight->operands[1] : *weight);
    return true;
}

std::string CodeReader::guard(const Json& reference, StateHandle source) {
    for (const std::string_view test : {eventTest, noDrawTest}) {
        const std::string lead = std::string(test) + " && ";
        if (isText(reference) && reference.text == test)
            return {};
        if (isText(reference) && reference.text.starts_with(lead))
            return guard(textOf(reference.text.substr(lead.size())), source);
    }
    const auto code = condition(reference, source, 0);
    return code ? *code : foreign(reference, "this guard is kept, and treated as false: ");
}

std::optional<std::string> CodeReader::condition(const Json& reference, StateHandle source, int depth) {
    std::string type = typeOf(reference);
    if (type.empty() || depth > deepestGuard)
        return std::nullopt;
    // Version 4 serializes a named guard in this way.
    if (const Json* name = reference.find("name"); type == "xstate.guard" && name != nullptr)
        return condition(*name, source, depth + 1);
    const bool isBuiltIn = type.starts_with(builtInPrefix);
    const std::string bare = isBuiltIn ? type.substr(builtInPrefix.size()) : type;
    if (const Json* value = settingOf(reference, {"stateValue", "state", "params"});
        bare == "stateIn" && value != nullptr)
        return stateTest(*value, rootState, source);
    const Json* operands = settingOf(reference, {"guards", "children", "guard", "params"});
    if ((bare == "and" || bare == "or" || bare == "not") && !itemsOf(operands).empty()) {
        std::vector<std::string> conditions;
        for (const Json& operand : itemsOf(operands)) {
            const auto one = condition(operand, source, depth + 1);
            if (!one)
                return std::nullopt;
            conditions.push_back(*one);
        }
        return joinedBy(bare, conditions);
    }
    if (isBuiltIn)
        return std::nullopt;
    return isCode(ImplementationKind::Guard, type) ? type : declarer_.call(ImplementationKind::Guard, reference);
}

// A path, an id, or a state value such as {"a": "b"}.
std::optional<std::string> CodeReader::stateTest(const Json& value, StateHandle scope, StateHandle source) const {
    const auto testFor = [&](std::optional<StateHandle> state) -> std::optional<std::string> {
        if (!state)
            return std::nullopt;
        return state == rootState ? "true" : "In(" + language::stringLiteral(names_.spell(*state, source)) + ")";
    };
    if (!isObject(value))
        return testFor(isText(value) ? importer_.follow(scope, value.text) : std::nullopt);
    if (value.items.empty())
        return testFor(scope);
    std::string code;
    for (const Json& member : value.items) {
        const auto child = importer_.childOf(scope, member.key);
        const auto test = child ? stateTest(member, *child, source) : std::nullopt;
        if (!test)
            return std::nullopt;
        code = both(code, *test);
    }
    return code;
}

Timer CodeReader::timer(const Json& delay) {
    if (const auto duration = durationOf(delay))
        return {*duration};
    if (delay.text.starts_with(repeatingPrefix) && !declarer_.isHostName(ImplementationKind::Delay, delay.text)) {
        if (const std::string period = delay.text.substr(repeatingPrefix.size());
            isCode(ImplementationKind::Delay, period))
            return {period, true};
    }
    return {isCode(ImplementationKind::Delay, delay.text)
                ? delay.text
                : declarer_.call(ImplementationKind::Delay, delay) + " / 1000"};
}

// Only Stateyard's own exports have code for names. Elsewhere a name that looks like code may mean anything.
bool CodeReader::isCode(ImplementationKind role, const std::string& name) const {
    if (!importer_.isOwnExport || declarer_.isHostName(role, name))
        return false;
    if (role == ImplementationKind::Action) {
        const auto block = language::parseBlock(name);
        return block && declarer_.knows(*block);
    }
    const auto expression = language::parseExpression(name);
    return expression && declarer_.knows(*expression);
}

std::string CodeReader::foreign(const Json& reference, std::string_view effect) {
    const std::string text = json::toJson(reference);
    importer_.remarks.push_back({reference.line, std::string(effect) + excerptOf(text), true});
    return language::foreignLiteral(Dialect::XState, text);
}

} // namespace stateyard::exchange::xstate
