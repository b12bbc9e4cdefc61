// Finds the line of each part of a machine, for messages. It is only wanted where there are some, so reading skips it.
#include "core/format/machine_file.h"

namespace stateyard::format {
namespace {

using json::Json;

// An invariant can stand alone, outside a list.
std::span<const Json> itemsUnder(const Json& object, std::string_view key) {
    const Json* json = object.find(key);
    if (json == nullptr)
        return {};
    return json->kind == Json::Kind::String ? std::span(json, 1) : std::span(json->items);
}

void noteKey(FileLines& lines, const Place& place, const Json& object, std::string_view key) {
    if (const Json* json = object.find(key))
        lines.note(place, json->line);
}

void noteLinesOfState(FileLines& lines, const Machine& machine, StateHandle handle, const Json& object) {
    // The brace before a state's name says less than the name does.
    noteKey(lines, {handle}, object, "name");
    noteKey(lines, {handle, CodePart::Entry}, object, "entry");
    noteKey(lines, {handle, CodePart::Initial}, object, "initialDo");
    noteKey(lines, {handle, CodePart::Update}, object, "update");
    noteKey(lines, {handle, CodePart::Exit}, object, "exit");
    noteKey(lines, {handle}, object, "use");
    std::vector<TransitionHandle> all = machine[handle].transitions;
    auto wire =
        std::ranges::stable_partition(all, [&](TransitionHandle one) { return !machine[one].isWire(); }).begin();
    for (const Json& json : itemsUnder(object, "wires"))
        lines.note({*wire++}, json.line);
    auto transition = all.begin();
    for (const Json& json : itemsUnder(object, "transitions")) {
        const TransitionHandle own = *transition++;
        lines.note({own}, json.line);
        noteKey(lines, {own, CodePart::Guard}, json, "if");
        noteKey(lines, {own, CodePart::Weight}, json, "weight");
        noteKey(lines, {own, CodePart::Action}, json, "do");
        noteKey(lines, {own, CodePart::Delay}, json, "after");
        noteKey(lines, {own, CodePart::Delay}, json, "every");
    }
    auto child = machine[handle].children.begin();
    for (const Json& json : itemsUnder(object, "states"))
        noteLinesOfState(lines, machine, *child++, json);
}

} // namespace

FileLines linesOf(const Machine& machine, std::string_view text) {
    constexpr std::array<std::string_view, 5> sectionKeys{"enums", "variables", "events", "functions", "invariants"};
    FileLines lines;
    const auto top = json::parseJson(text);
    // The text has conflict markers.
    if (!top)
        return lines;
    noteLinesOfState(lines, machine, rootState, *top);
    for (std::size_t section = 0; section < sectionKeys.size(); ++section) {
        std::size_t position = 0;
        for (const Json& json : itemsUnder(*top, sectionKeys[section]))
            lines.note({DeclarationRef{static_cast<Section>(section), position++}}, json.line);
    }
    for (std::size_t position = 0; const Json& json : itemsUnder(*top, "functions"))
        noteKey(lines, {DeclarationRef{Section::Functions, position++}, CodePart::Function}, json, "body");
    if (const Json* stage = top->find("stage")) {
        lines.note({StageRef{}}, stage->line);
        std::size_t position = 0;
        for (const Json& json : itemsUnder(*stage, "items"))
            lines.note({StageRef{position++}}, json.line);
    }
    return lines;
}

} // namespace stateyard::format
