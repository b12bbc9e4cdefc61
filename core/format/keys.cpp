#include "core/format/keys.h"

#include "core/support/text.h"

namespace stateyard::format {
namespace {

template <typename... Keys>
constexpr auto keyList(Keys... keys) {
    return std::array{std::string_view(keys)...};
}

constexpr auto machineKeys =
    keyList("stateyard", "name", "id", "kind", "caption", "note", "silence", "enums", "variables", "events",
            "functions", "invariants", "capacities", "initial", "entry", "initialDo", "update", "exit", "states",
            "transitions", "wires", "annotations", "stage", "foreign");
constexpr auto stateKeys = keyList("name", "id", "kind", "caption", "note", "staysReachable", "ending", "silence",
                                   "view", "use", "object", "with", "share", "initial", "entry", "initialDo", "update",
                                   "exit", "states", "transitions", "wires", "annotations", "foreign");
constexpr auto stateViewKeys = keyList("x", "y", "w", "h", "color", "collapsed", "expanded");
constexpr auto transitionKeys = keyList("on", "after", "every", "done", "if", "weight", "do", "to", "internal", "id",
                                        "caption", "note", "silence", "view", "foreign");
constexpr auto wireKeys = keyList("from", "to", "note", "silence");
constexpr auto transitionViewKeys = keyList("x", "y", "bends");
constexpr auto variableKeys =
    keyList("name", "id", "type", "capacity", "initial", "min", "max", "clamp", "input", "const", "note", "silence");
constexpr auto eventKeys = keyList("name", "fields", "internal", "note", "silence");
constexpr auto fieldKeys = keyList("name", "type", "min", "max");
constexpr auto functionKeys = keyList("name", "parameters", "returns", "body", "note", "silence");
constexpr auto parameterKeys = keyList("name", "type");
constexpr auto stageKeys = keyList("w", "h", "color", "items");
constexpr auto stageItemKeys =
    keyList("name", "kind", "picture", "state", "x", "y", "w", "h", "rotation", "opacity", "visible", "color", "text",
            "fontSize", "radius", "duration", "delay", "send", "fields", "key");
constexpr auto annotationKeys = keyList("kind", "text", "x", "y", "w", "h", "color");
constexpr auto foreignKeys = keyList("format", "key", "text");
constexpr auto capacityKeys = keyList("raised", "sent", "delayed", "string");

// What people who know SCXML, XState or UML write, and the key that they want.
constexpr auto otherToolsWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"guard", "if"},           {"cond", "if"},         {"condition", "if"},      {"when", "if"},
    {"action", "do"},          {"actions", "do"},      {"effect", "do"},         {"target", "to"},
    {"event", "on"},           {"trigger", "on"},      {"delay", "after"},       {"type", "kind"},
    {"onentry", "entry"},      {"onenter", "entry"},   {"enter", "entry"},       {"onexit", "exit"},
    {"children", "states"},    {"on", "transitions"},  {"value", "initial"},     {"default", "initial"},
    {"description", "note"},   {"comment", "note"},    {"width", "w"},           {"height", "h"},
    {"params", "parameters"},  {"args", "parameters"}, {"context", "variables"}, {"colour", "color"},
    {"image", "picture"},      {"src", "picture"},     {"event", "send"},        {"click", "send"},
    {"label", "text"},         {"title", "text"},      {"label", "caption"},     {"size", "fontSize"},
    {"probability", "weight"}, {"chance", "weight"},   {"constant", "const"},    {"readonly", "const"},
    {"length", "capacity"},    {"size", "capacity"},   {"code", "body"},         {"do", "body"},
    {"uses", "use"},           {"invoke", "use"},      {"src", "use"},           {"include", "use"},
    {"ondone", "done"},
});

} // namespace

std::span<const std::string_view> keysOf(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Machine: return machineKeys;
    case ObjectKind::State: return stateKeys;
    case ObjectKind::StateView: return stateViewKeys;
    case ObjectKind::Transition: return transitionKeys;
    case ObjectKind::TransitionView: return transitionViewKeys;
    case ObjectKind::Wire: return wireKeys;
    case ObjectKind::Variable: return variableKeys;
    case ObjectKind::Event: return eventKeys;
    case ObjectKind::Field: return fieldKeys;
    case ObjectKind::Function: return functionKeys;
    case ObjectKind::Parameter: return parameterKeys;
    case ObjectKind::Stage: return stageKeys;
    case ObjectKind::StageItem: return stageItemKeys;
    case ObjectKind::Annotation: return annotationKeys;
    case ObjectKind::Foreign: return foreignKeys;
    case ObjectKind::Capacities: break;
    }
    return capacityKeys;
}

std::string explainUnknownKey(ObjectKind kind, std::string_view key) {
    if (kind == ObjectKind::Machine && key == conflictsKey)
        return R"(a merge left conflicts in this machine; settle them in the editor, or edit the file and delete its key "conflicts")";
    const Names known = namesOf(keysOf(kind));
    const std::string message = "unknown key " + quote(key);
    for (const auto& [theirs, ours] : otherToolsWords) {
        if (theirs == lowerCased(key) && std::ranges::find(known, ours) != known.end())
            return message + "; did you mean " + quote(ours) + "?";
    }
    return message + suggestOrList(key, known);
}

} // namespace stateyard::format
