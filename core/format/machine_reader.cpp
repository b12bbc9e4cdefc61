// Builds the model from a machine file's JSON.
#include "core/format/machine_file.h"
#include "core/format/object_reader.h"
#include "core/format/stage_reader.h"
#include "core/language/lexer.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace stateyard::format {
namespace {

using json::Json;
using json::ReadError;

constexpr int farthestCoordinate = 10'000'000;

TypeName readType(const ObjectReader& object) {
    object.require("type");
    return TypeName::parse(object.text("type"));
}

LintRules readSilenced(const ObjectReader& object) {
    LintRules silenced;
    for (const std::string& name : object.texts("silence")) {
        if (const auto found = std::ranges::find(silenceableNames, name); found != silenceableNames.end())
            silenced.insert(static_cast<LintRule>(found - silenceableNames.begin()));
        else
            object.fail(*object.find("silence"), quote(name) + " is not a warning that can be silenced" +
                                                     suggestOrList(name, namesOf(silenceableNames)));
    }
    return silenced;
}

std::vector<Foreign> readForeign(const ObjectReader& object) {
    std::vector<Foreign> all;
    for (const Json& json : object.list("foreign")) {
        const ObjectReader part = object.inner(json, "a foreign part of " + object.what());
        part.require("format");
        part.require("text");
        for (const ExtraKey& unknown : part.extraKeys(ObjectKind::Foreign))
            part.fail(json, explainUnknownKey(ObjectKind::Foreign, unknown.key));
        const auto dialect = part.oneOf("format", std::span(dialectNames).first(indexOf(Dialect::Script)));
        all.push_back({static_cast<Dialect>(dialect.value_or(0)), part.text("key"), part.text("text")});
    }
    return all;
}

std::vector<InitialItem> readItems(const ObjectReader& variable, const Json& initial) {
    return mapTo<InitialItem>(initial.items, [&](const Json& item) {
        return InitialItem{initial.kind == Json::Kind::Object ? std::optional(item.key) : std::nullopt,
                           variable.literalIn(item, initial.key).value_or(false)};
    });
}

Variable readVariable(ObjectReader object, VariableHandle handle) {
    Variable variable{.handle = handle,
                      .name = object.name("variable"),
                      .id = object.text("id"),
                      .type = readType(object),
                      .min = object.number("min"),
                      .max = object.number("max"),
                      .clamp = object.flag("clamp"),
                      .input = object.flag("input"),
                      .isConstant = object.flag("const"),
                      .capacity = object.whole("capacity", 1, largestListCapacity),
                      .note = object.text("note"),
                      .silenced = readSilenced(object),
                      .extra = object.extraKeys(ObjectKind::Variable)};
    const Json* initial = object.find("initial");
    // A type with a typo is reported as that, and not as a wrong initial value.
    const bool mayHaveItems = variable.type.isCollection() || variable.type.kind == TypeKind::Enum;
    if (initial != nullptr && initial->kind >= Json::Kind::Array && mayHaveItems)
        variable.initialItems = readItems(object, *initial);
    else
        variable.initial = object.literal("initial");
    return variable;
}

Event readEvent(ObjectReader object) {
    Event event{.name = object.name("event"),
                .internal = object.flag("internal"),
                .note = object.text("note"),
                .silenced = readSilenced(object),
                .extra = object.extraKeys(ObjectKind::Event)};
    for (const Json& json : object.list("fields")) {
        ObjectReader field = object.inner(json, "a field of " + object.what());
        event.fields.push_back({.name = field.name("field"),
                                .type = readType(field),
                                .min = field.number("min"),
                                .max = field.number("max"),
                                .extra = field.extraKeys(ObjectKind::Field)});
    }
    return event;
}

Function readFunction(ObjectReader object) {
    Function function{.name = object.name("function"),
                      .note = object.text("note"),
                      .silenced = readSilenced(object),
                      .extra = object.extraKeys(ObjectKind::Function)};
    for (const Json& json : object.list("parameters")) {
        ObjectReader parameter = object.inner(json, "a parameter of " + object.what());
        function.parameters.push_back({.name = parameter.name("parameter"),
                                       .type = readType(parameter),
                                       .extra = parameter.extraKeys(ObjectKind::Parameter)});
    }
    if (object.find("returns") != nullptr)
        function.returns = TypeName::parse(object.text("returns"));
    if (object.find("body") != nullptr)
        function.body = object.text("body");
    return function;
}

Capacities readCapacities(const ObjectReader& object) {
    const auto read = [&](std::string_view key, int usual) {
        return object.whole(key, 1, Capacities::largest).value_or(usual);
    };
    const Capacities usual;
    return {read("raised", usual.raised), read("sent", usual.sent), read("delayed", usual.delayed),
            read("string", usual.stringBytes), object.extraKeys(ObjectKind::Capacities)};
}

void readDeclarations(const ObjectReader& top, Machine& machine) {
    Declarations& declarations = machine.declarations;
    if (const Json* json = top.find("enums")) {
        const ObjectReader enums = top.inner(*json, R"("enums")");
        for (const Json& member : json->items) {
            Enumeration& enumeration = declarations.enums.emplace_back(Enumeration{member.key});
            if (member.kind != Json::Kind::Array)
                enums.fail(member, quote(member.key) + " must be a list of its values");
            for (const Json& value : member.items) {
                if (value.kind != Json::Kind::String)
                    enums.fail(value, "each value of " + quote(member.key) + " must be text in double quotes");
                enumeration.values.push_back(value.text);
            }
        }
    }
    for (const Json& json : top.list("variables"))
        declarations.variables.push_back(readVariable(top.inner(json, "a variable"), machine.newVariableHandle()));
    for (const Json& json : top.list("events"))
        declarations.events.push_back(readEvent(top.inner(json, "an event")));
    for (const Json& json : top.list("functions"))
        declarations.functions.push_back(readFunction(top.inner(json, "a function")));
    declarations.invariants = top.texts("invariants");
    if (const Json* json = top.find("capacities"))
        declarations.capacities = readCapacities(top.inner(*json, R"("capacities")"));
}

int readCoordinate(const ObjectReader& view, std::string_view key, int min = -farthestCoordinate) {
    view.require(key);
    return view.whole(key, min, farthestCoordinate).value_or(0);
}

Box readBox(const ObjectReader& object) {
    return {readCoordinate(object, "x"), readCoordinate(object, "y"), readCoordinate(object, "w", 1),
            readCoordinate(object, "h", 1)};
}

Annotation readAnnotation(const ObjectReader& holder, const Json& json) {
    const ObjectReader object = holder.inner(json, "a note or frame of " + holder.what());
    const ExtraKeys extra = object.extraKeys(ObjectKind::Annotation);
    for (const ExtraKey& key : extra) {
        if (!key.isUsersOwn())
            object.fail(json, explainUnknownKey(ObjectKind::Annotation, key.key));
    }
    object.require("kind");
    return {static_cast<AnnotationKind>(object.oneOf("kind", annotationKindNames).value_or(0)), object.text("text"),
            readBox(object), object.colour("color"), extra};
}

std::vector<Point> readBends(const ObjectReader& view) {
    const auto isCoordinate = [](const Json& json) {
        return json.kind == Json::Kind::Number && std::abs(json.number()) <= farthestCoordinate &&
               json.number() == std::floor(json.number());
    };
    std::vector<Point> bends;
    for (const Json& bend : view.list("bends")) {
        if (bend.kind != Json::Kind::Array || bend.items.size() != 2 || !std::ranges::all_of(bend.items, isCoordinate))
            view.fail(bend, "each bend must be two whole numbers, such as [120, 40]");
        else if (bends.size() == maxBends)
            view.fail(bend, fmt::format("an arrow can have {} bends", maxBends));
        else
            bends.push_back({static_cast<int>(bend.items[0].number()), static_cast<int>(bend.items[1].number())});
    }
    return bends;
}

StateKind readKind(const ObjectReader& object) {
    const auto position = object.oneOf("kind", std::span(stateKindNames).subspan(1));
    return position ? static_cast<StateKind>(*position + 1) : StateKind::Plain;
}

// As text for now: the states that they name may come later in the file.
std::vector<StateRef> readReferences(const ObjectReader& object, std::string_view key) {
    const std::vector<std::string> texts = object.texts(key);
    return {texts.begin(), texts.end()};
}

using NamesWithCommas = std::set<std::string, std::less<>>;

// Those that the file shows to be one name, since it declares or sends them.
void findNamesWithCommas(const Json& json, NamesWithCommas& names) {
    for (const Json& item : json.items)
        findNamesWithCommas(item, names);
    if (json.text.find(',') == std::string::npos)
        return;
    if (json.key == "name" || json.key == "send")
        names.insert({json.text, std::string(doneEventPrefix) + json.text});
    if (json.text.find("raise") == std::string::npos && json.text.find("send") == std::string::npos &&
        json.text.find("emit") == std::string::npos)
        return;
    for (const language::Token& token : language::tokenize(json.text)) {
        if (token.kind == language::TokenKind::String)
            names.insert(token.text);
    }
}

bool isOneName(std::string_view pattern, const NamesWithCommas& names) {
    const bool isPath = pattern.starts_with(doneEventPrefix) && pattern.find('/') != std::string_view::npos;
    const auto next = names.lower_bound(familyOf(pattern));
    return isPath || (next != names.end() && isInFamily(*next, familyOf(pattern)));
}

// "push, kick" is two events, as on a label. In a list, each text is one name.
OnEvents readEvents(const ObjectReader& object, const NamesWithCommas& whole) {
    const std::vector<std::string> texts = object.texts("on");
    if (object.find("on")->kind != Json::Kind::String || isOneName(texts.front(), whole))
        return {{texts.begin(), texts.end()}};
    const std::string_view text = texts.front();
    OnEvents on;
    for (std::size_t start = 0; text.find(',') != std::string_view::npos && start < text.size();) {
        const std::string_view part = text.substr(start, text.find(',', start) - start);
        if (!trimmed(part).empty())
            on.patterns.emplace_back(std::string(trimmed(part)));
        start += part.size() + 1;
    }
    return on.patterns.empty() ? OnEvents{{texts.front()}} : on;
}

// An expression, which needs no quotes if it is a plain number.
std::string readNumberOrCode(const ObjectReader& object, std::string_view key) {
    const Json* json = object.find(key);
    if (json != nullptr && json->kind != Json::Kind::Number && json->kind != Json::Kind::String)
        object.failType(*json, key, "a number, or an expression in double quotes");
    return json != nullptr && json->kind == Json::Kind::Number ? json->text : object.text(key);
}

Done readDone(const ObjectReader& object, const Json& json) {
    if (json.kind == Json::Kind::String ? json.text.empty() : json.kind != Json::Kind::Bool || json.text != "true")
        object.failType(json, "done", "the name of a final state in double quotes, or true");
    return {json.kind == Json::Kind::String ? json.text : ""};
}

Trigger readTrigger(const ObjectReader& object, const NamesWithCommas& whole) {
    Trigger trigger;
    for (const std::string_view key : {"on", "after", "every", "done"}) {
        const Json* json = object.find(key);
        if (json == nullptr)
            continue;
        if (!std::holds_alternative<Eventless>(trigger))
            object.fail(*json, R"(only one of "on", "after", "every" and "done" can be given)");
        if (key == "on")
            trigger = readEvents(object, whole);
        else if (key == "done")
            trigger = readDone(object, *json);
        else
            trigger = Timer{readNumberOrCode(object, key), key == "every"};
    }
    return trigger;
}

Transition readTransition(const ObjectReader& object, const NamesWithCommas& whole) {
    Transition transition{.trigger = readTrigger(object, whole),
                          .guard = object.text("if"),
                          .action = object.text("do"),
                          .targets = readReferences(object, "to"),
                          .internal = object.flag("internal"),
                          .weight = readNumberOrCode(object, "weight"),
                          .id = object.text("id"),
                          .caption = object.text("caption"),
                          .note = object.text("note"),
                          .silenced = readSilenced(object),
                          .foreign = readForeign(object),
                          .extra = object.extraKeys(ObjectKind::Transition)};
    if (const Json* json = object.find("view")) {
        const ObjectReader view = object.inner(*json, "the view of " + object.what());
        if (view.find("x") != nullptr || view.find("y") != nullptr)
            transition.label = Point{readCoordinate(view, "x"), readCoordinate(view, "y")};
        transition.bends = readBends(view);
        transition.viewExtra = view.extraKeys(ObjectKind::TransitionView);
    }
    return transition;
}

Transition readWire(const ObjectReader& object) {
    object.require("from");
    object.require("to");
    return {.trigger = OnEvents{{object.text("from")}},
            .wireTo = object.text("to"),
            .note = object.text("note"),
            .silenced = readSilenced(object),
            .extra = object.extraKeys(ObjectKind::Wire)};
}

std::optional<Use> readUse(const ObjectReader& object) {
    const Json* const settings = object.find("with");
    const Json* const shared = object.find("share");
    Use use{.file = object.text("use"), .isObject = object.flag("object")};
    if (settings != nullptr) {
        const ObjectReader with = object.inner(*settings, R"("with" of )" + object.what());
        for (const Json& member : settings->items)
            use.settings.push_back(member.kind >= Json::Kind::Array ? Setting{member.key, {}, readItems(with, member)}
                                                                    : Setting{member.key, with.literal(member.key)});
    }
    if (shared != nullptr) {
        const ObjectReader share = object.inner(*shared, R"("share" of )" + object.what());
        for (const Json& member : shared->items)
            use.shared.push_back({member.key, share.text(member.key)});
    }
    return object.find("use") != nullptr || use != Use() ? std::optional(use) : std::nullopt;
}

State readOwnKeys(ObjectReader& object) {
    State state{.name = object.name("state"),
                .use = readUse(object),
                .id = object.text("id"),
                .staysReachable = object.flag("staysReachable"),
                .isEnding = object.flag("ending"),
                .extra = object.extraKeys(ObjectKind::State)};
    if (const Json* json = object.find("view")) {
        const ObjectReader view = object.inner(*json, "the view of " + object.what());
        state.view = readBox(view);
        state.colour = view.colour("color");
        state.collapsed = view.flag("collapsed");
        state.expanded = view.flag("expanded");
        state.viewExtra = view.extraKeys(ObjectKind::StateView);
    }
    return state;
}

// The keys that the machine and its states have in common.
void readContents(const ObjectReader& object, const NamesWithCommas& whole, Machine& machine, StateHandle handle,
                  int depth) {
    State& state = machine.states[handle];
    state.kind = readKind(object);
    state.caption = object.text("caption");
    state.note = object.text("note");
    for (const Json& json : object.list("annotations"))
        state.annotations.push_back(readAnnotation(object, json));
    state.silenced = readSilenced(object);
    state.initial = readReferences(object, "initial");
    state.entry = object.text("entry");
    state.initialAction = object.text("initialDo");
    state.foreign = readForeign(object);
    state.update = object.text("update");
    state.exit = object.text("exit");
    for (const Json& json : object.list("transitions"))
        machine.addTransition(handle, readTransition(object.inner(json, "a transition of " + object.what()), whole));
    for (const Json& json : object.list("wires"))
        machine.addTransition(handle, readWire(object.inner(json, "a wire of " + object.what())));
    for (const Json& json : object.list("states")) {
        if (depth == maxStateDepth)
            object.fail(json, "nested too deeply: a machine can have 100 levels of states");
        if (machine.states.extent() > maxStates)
            object.fail(json, "too many states: a machine can have 50,000");
        if (object.failed())
            return;
        ObjectReader child = object.inner(json, "a state in " + object.what());
        readContents(child, whole, machine, machine.addState(handle, readOwnKeys(child)), depth + 1);
    }
}

void resolveReferences(Machine& machine) {
    const StateNames names(machine);
    for (const StateHandle handle : machine.subtree()) {
        for (StateRef& reference : machine.states[handle].initial)
            reference = names.resolve(std::get<std::string>(reference), handle);
        for (const TransitionHandle own : machine[handle].transitions) {
            Transition& transition = machine.transitions[own];
            names.aim(transition, names.spellTargets(transition));
            if (auto* on = std::get_if<OnEvents>(&transition.trigger); on != nullptr && !transition.isWire()) {
                for (EventPattern& pattern : on->patterns)
                    pattern = names.resolvePattern(std::get<std::string>(pattern), handle);
            }
        }
    }
}

std::optional<ReadError> checkVersion(const Json& document) {
    const Json* version = document.find("stateyard");
    if (version == nullptr)
        return ReadError{document.line, R"(this is not a Stateyard machine: it lacks "stateyard": 1)"};
    if (version->kind != Json::Kind::Number || version->number() < formatVersion)
        return ReadError{version->line, R"("stateyard" must be the format version, the number 1)"};
    if (version->number() != formatVersion)
        return ReadError{version->line,
                         fmt::format("the file has format version {}, but this Stateyard reads version {}; "
                                     "open it with a newer release",
                                     version->text, formatVersion)};
    return std::nullopt;
}

} // namespace

Expected<Machine, ReadError> readMachine(std::string_view text) {
    if (text.size() > maxFileBytes)
        return ReadError{0, "the file is larger than 64 MB"};
    const auto document = json::parseJson(text);
    if (!document)
        return document.error();
    std::optional<ReadError> error = checkVersion(*document);
    if (error)
        return *error;

    const ObjectReader top(*document, "the machine", error);
    top.require("name");
    top.require("states");
    Machine machine(top.text("name"));
    machine.states[rootState].id = top.text("id");
    machine.states[rootState].extra = top.extraKeys(ObjectKind::Machine);
    readDeclarations(top, machine);
    NamesWithCommas whole;
    findNamesWithCommas(*document, whole);
    readContents(top, whole, machine, rootState, 0);
    if (const Json* json = top.find("stage"))
        machine.stage = readStage(top.inner(*json, "the stage"));
    if (error)
        return *error;
    resolveReferences(machine);
    return machine;
}

} // namespace stateyard::format
