// Writes the model as a machine file: a line for each key of a state, each transition and each declaration.
#include "core/format/keys.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"

#include <fmt/core.h>

namespace stateyard::format {
namespace {

using Texts = std::vector<std::string>;

std::string onOneLine(const Texts& items, std::string_view brackets) {
    std::string text(1, brackets[0]);
    for (const std::string& item : items)
        text.append(text.size() > 1 ? ", " : "").append(item);
    return text + brackets[1];
}

// `level` is how deep the line with the opening bracket is indented.
std::string onManyLines(const Texts& items, std::string_view brackets, std::size_t level) {
    if (items.empty())
        return std::string(brackets);
    std::string text(1, brackets[0]);
    for (const std::string& item : items)
        text.append(text.size() > 1 ? ",\n" : "\n").append(2 * (level + 1), ' ').append(item);
    return text.append("\n").append(2 * level, ' ') + brackets[1];
}

template <typename Items, typename Write>
Texts each(const Items& items, Write write) {
    Texts texts;
    for (const auto& item : items)
        texts.push_back(write(item));
    return texts;
}

// The members of an object. What has its default value is left out.
class Members {
public:
    Members& raw(std::string_view key, std::string_view json) {
        members_.push_back(json::jsonString(key).append(": ").append(json));
        return *this;
    }
    Members& name(std::string_view name) { return raw("name", json::jsonString(name)); }
    Members& text(std::string_view key, std::string_view text) {
        return text.empty() ? *this : raw(key, json::jsonString(text));
    }
    // A plain number or truth value goes without quotes.
    Members& code(std::string_view key, const std::string& code) {
        const auto json = code.empty() ? json::ReadError() : json::parseJson(code);
        const bool isPlain = json && (json->kind == json::Json::Kind::Number || json->kind == json::Json::Kind::Bool) &&
                             json->text == code;
        return isPlain ? raw(key, code) : text(key, code);
    }
    Members& flag(std::string_view key, bool flag) { return flag ? raw(key, "true") : *this; }
    Members& value(std::string_view key, const std::optional<Literal>& value) {
        return value ? raw(key, json::jsonLiteral(*value)) : *this;
    }
    Members& oneOrList(std::string_view key, const Texts& items) {
        return items.empty() ? *this : raw(key, items.size() == 1 ? items.front() : onOneLine(items, "[]"));
    }
    Members& shortList(std::string_view key, const Texts& items) {
        return items.empty() ? *this : raw(key, onOneLine(items, "[]"));
    }
    Members& longList(std::string_view key, const Texts& items, std::size_t level) {
        return items.empty() ? *this : raw(key, onManyLines(items, "[]", level));
    }
    Members& point(Point point) { return raw("x", std::to_string(point.x)).raw("y", std::to_string(point.y)); }
    Members& size(Size size) { return raw("w", std::to_string(size.w)).raw("h", std::to_string(size.h)); }
    Members& box(const Box& box) { return point(box.corner()).size(box.size()); }
    Members& colour(std::optional<Colour> colour) { return text("color", colour ? colourText(*colour) : ""); }
    Members& silence(const LintRules& rules) {
        return oneOrList("silence", each(rules, [](LintRule rule) { return json::jsonString(nameOf(rule)); }));
    }
    Members& extra(const ExtraKeys& keys) {
        for (const ExtraKey& extra : keys)
            raw(extra.key, extra.json);
        return *this;
    }

    std::string line() const { return onOneLine(members_, "{}"); }
    std::string block(std::size_t level) const { return onManyLines(members_, "{}", level); }

private:
    Texts members_;
};

std::string writeField(const Field& field) {
    return Members()
        .name(field.name)
        .raw("type", json::jsonString(field.type.text()))
        .value("min", field.min)
        .value("max", field.max)
        .extra(field.extra)
        .line();
}

std::string writeForeign(const Foreign& part) {
    return Members()
        .text("format", dialectNames[indexOf(part.dialect)])
        .text("key", part.key)
        .raw("text", json::jsonString(part.text))
        .line();
}

std::string writeItems(const std::vector<InitialItem>& items) {
    const auto write = [](const InitialItem& item) {
        return (item.key ? json::jsonString(*item.key) + ": " : "") + json::jsonLiteral(item.value);
    };
    return onOneLine(each(items, write), items.front().key ? "{}" : "[]");
}

void writeUse(Members& members, const Use& use) {
    members.raw("use", json::jsonString(use.file)).flag("object", use.isObject);
    Members settings;
    for (const auto& [name, value, items] : use.settings)
        value ? settings.value(name, value) : settings.raw(name, items.empty() ? "[]" : writeItems(items));
    Members shared;
    for (const auto& [inner, outer] : use.shared)
        shared.raw(inner, json::jsonString(outer));
    if (!use.settings.empty())
        members.raw("with", settings.line());
    if (!use.shared.empty())
        members.raw("share", shared.line());
}

std::string writeWire(const Transition& wire) {
    return Members()
        .raw("from", json::jsonString(wire.wireFrom()))
        .raw("to", json::jsonString(*wire.wireTo))
        .text("note", wire.note)
        .silence(wire.silenced)
        .extra(wire.extra)
        .line();
}

std::string writeVariable(const Variable& variable) {
    Members members;
    members.name(variable.name)
        .text("id", variable.id)
        .raw("type", json::jsonString(variable.type.text()))
        .value("capacity", std::optional<double>(variable.capacity));
    if (!variable.initialItems.empty())
        members.raw("initial", writeItems(variable.initialItems));
    return members.value("initial", variable.initial)
        .value("min", variable.min)
        .value("max", variable.max)
        .flag("clamp", variable.clamp)
        .flag("input", variable.input)
        .flag("const", variable.isConstant)
        .text("note", variable.note)
        .silence(variable.silenced)
        .extra(variable.extra)
        .line();
}

std::string writeEvent(const Event& event) {
    return Members()
        .name(event.name)
        .shortList("fields", each(event.fields, writeField))
        .flag("internal", event.internal)
        .text("note", event.note)
        .silence(event.silenced)
        .extra(event.extra)
        .line();
}

std::string writeFunction(const Function& function) {
    Members members;
    members.name(function.name).shortList("parameters", each(function.parameters, writeField));
    if (function.returns)
        members.raw("returns", json::jsonString(function.returns->text()));
    if (function.body)
        members.raw("body", json::jsonString(*function.body));
    return members.text("note", function.note).silence(function.silenced).extra(function.extra).line();
}

void writeDeclarations(Members& top, const Declarations& declarations) {
    Members enums;
    for (const Enumeration& enumeration : declarations.enums)
        enums.raw(enumeration.name, onOneLine(each(enumeration.values, json::jsonString), "[]"));
    if (!declarations.enums.empty())
        top.raw("enums", enums.block(1));
    top.longList("variables", each(declarations.variables, writeVariable), 1)
        .longList("events", each(declarations.events, writeEvent), 1)
        .longList("functions", each(declarations.functions, writeFunction), 1)
        .longList("invariants", each(declarations.invariants, json::jsonString), 1);
    if (const Capacities& capacities = declarations.capacities; capacities != Capacities{}) {
        top.raw("capacities", Members()
                                  .raw("raised", std::to_string(capacities.raised))
                                  .raw("sent", std::to_string(capacities.sent))
                                  .raw("delayed", std::to_string(capacities.delayed))
                                  .raw("string", std::to_string(capacities.stringBytes))
                                  .extra(capacities.extra)
                                  .line());
    }
}

std::string writeAnnotation(const Annotation& annotation) {
    return Members()
        .text("kind", annotationKindNames[indexOf(annotation.kind)])
        .text("text", annotation.text)
        .box(annotation.box)
        .colour(annotation.colour)
        .extra(annotation.extra)
        .line();
}

std::string writeItem(const StageItem& item) {
    Members members;
    members.text("name", item.name)
        .text("kind", itemKindNames[static_cast<std::size_t>(item.kind)])
        .text("picture", item.picture)
        .text("state", item.state);
    for (const ItemProperty aspect : allAspects)
        aspect < ItemProperty::Colour ? members.code(nameOf(aspect), item[aspect])
                                      : members.text(nameOf(aspect), item[aspect]);
    members.value("fontSize", std::optional<double>(item.fontSize))
        .value("radius", std::optional<double>(item.radius))
        .value("duration", item.duration)
        .value("delay", item.delay)
        .text("send", item.event);
    Members fields;
    for (const auto& [name, value] : item.fields)
        fields.value(name, value);
    if (!item.fields.empty())
        members.raw("fields", fields.line());
    return members.text("key", item.key).extra(item.extra).line();
}

std::string writeStage(const Stage& stage) {
    return Members()
        .size(stage.size)
        .colour(stage.colour)
        .longList("items", each(stage.items, writeItem), 2)
        .extra(stage.extra)
        .block(1);
}

class StateWriter {
public:
    explicit StateWriter(const Machine& machine) : machine_(machine), names_(machine) {}

    std::string write(StateHandle handle, std::size_t level) const {
        const State& state = machine_[handle];
        Members members;
        if (handle == rootState)
            members.raw("stateyard", std::to_string(formatVersion));
        members.name(state.name)
            .text("id", state.id)
            .text("kind", stateKindNames[static_cast<std::size_t>(state.kind)])
            .text("caption", state.caption)
            .text("note", state.note)
            .flag("staysReachable", state.staysReachable)
            .flag("ending", state.isEnding)
            .silence(state.silenced);
        if (handle == rootState) {
            writeDeclarations(members, machine_.declarations);
        } else if (const auto& box = state.view) {
            members.raw("view", Members()
                                    .box(*box)
                                    .colour(state.colour)
                                    .flag("collapsed", state.collapsed)
                                    .flag("expanded", state.expanded)
                                    .extra(state.viewExtra)
                                    .line());
        }
        if (state.use)
            writeUse(members, *state.use);
        members.oneOrList("initial", references(state.initial, handle))
            .text("entry", state.entry)
            .text("initialDo", state.initialAction)
            .text("update", state.update)
            .text("exit", state.exit);
        const Texts children = each(state.children, [&](StateHandle child) { return write(child, level + 2); });
        if (handle == rootState || !children.empty())
            members.raw("states", onManyLines(children, "[]", level + 1));
        Texts transitions;
        Texts wires;
        for (const TransitionHandle own : state.transitions)
            machine_[own].isWire() ? wires.push_back(writeWire(machine_[own]))
                                   : transitions.push_back(write(machine_[own]));
        members.longList("transitions", transitions, level + 1)
            .longList("wires", wires, level + 1)
            .longList("annotations", each(state.annotations, writeAnnotation), level + 1);
        if (handle == rootState && !machine_.stage.isBlank())
            members.raw("stage", writeStage(machine_.stage));
        return members.longList("foreign", each(state.foreign, writeForeign), level + 1)
            .extra(state.extra)
            .block(level);
    }

private:
    Texts references(const std::vector<StateRef>& states, StateHandle from) const {
        return each(states, [&](const StateRef& state) { return json::jsonString(names_.spell(state, from)); });
    }

    std::string write(const Transition& transition) const {
        Members members;
        if (const auto* on = std::get_if<OnEvents>(&transition.trigger)) {
            const Texts patterns = each(on->patterns, [&](const EventPattern& pattern) {
                return json::jsonString(names_.spellPattern(pattern, transition.source));
            });
            // Outside a list, a comma would part two names.
            const bool isPlain = patterns.size() == 1 && patterns.front().find(',') == std::string::npos;
            members.raw("on", isPlain ? patterns.front() : onOneLine(patterns, "[]"));
        } else if (const Timer* timer = transition.timer()) {
            members.raw(timer->repeats ? "every" : "after", json::jsonString(timer->seconds));
        } else if (const auto* done = std::get_if<Done>(&transition.trigger)) {
            members.raw("done", done->outcome.empty() ? "true" : json::jsonString(done->outcome));
        }
        members.text("if", transition.guard);
        (transition.fixedWeight() ? members.code("weight", transition.weight)
                                  : members.text("weight", transition.weight))
            .text("do", transition.action)
            .oneOrList("to", each(names_.spellTargets(transition), json::jsonString))
            .flag("internal", transition.internal)
            .text("id", transition.id)
            .text("caption", transition.caption)
            .text("note", transition.note)
            .silence(transition.silenced);
        if (transition.isPinned() || !transition.viewExtra.empty()) {
            const Texts bends =
                each(transition.bends, [](Point bend) { return fmt::format("[{}, {}]", bend.x, bend.y); });
            Members view;
            if (transition.label)
                view.point(*transition.label);
            members.raw("view", view.shortList("bends", bends).extra(transition.viewExtra).line());
        }
        return members.shortList("foreign", each(transition.foreign, writeForeign)).extra(transition.extra).line();
    }

    const Machine& machine_;
    StateNames names_;
};

} // namespace

std::string writeMachine(const Machine& machine) {
    return StateWriter(machine).write(rootState, 0) + "\n";
}

} // namespace stateyard::format
