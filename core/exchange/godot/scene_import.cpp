// Puts the state machines of a Godot scene into one machine.
#include "core/edit/code_tokens.h"
#include "core/exchange/godot/godot.h"
#include "core/exchange/godot/scene_readers.h"
#include "core/support/text.h"

namespace stateyard::exchange::godot {
namespace {

format::Imported importSceneText(std::string_view text, const std::string& name) {
    const SceneFile file(text);
    MachineBuilder builder(name);
    addStateCharts(file, builder);
    addAnimationStateMachines(file, builder);
    std::string elsewhere;
    for (const SceneSection& section : file.sections()) {
        if (const SceneSection& tree = file.resolve(section["tree_root"]); tree.tag == "ext_resource") {
            elsewhere = "the animation tree " + quote(section.attribute("name").text) +
                        " is in another file; to import it, open " + quote(tree.attribute("path").text);
            builder.remark(section.line, elsewhere);
        }
    }
    if (builder[rootState].children.empty())
        throw ImportFailure(
            0, elsewhere.empty()
                   ? "this file of Godot has no StateChart node with states, and no AnimationTree with a state machine"
                   : elsewhere);
    if (builder[rootState].children.size() > 1) {
        builder[rootState].kind = StateKind::Parallel;
        builder.remark(0, "the file has several state machines, so each became a region");
    }
    return builder.finish();
}

} // namespace

std::string translatedExpression(const std::string& expression, MachineBuilder& builder) {
    constexpr std::string_view range = "randf_range";
    std::vector<Function>& functions = builder.machine().declarations.functions;
    if (expression.find(range) != std::string::npos && std::ranges::count(functions, range, &Function::name) == 0)
        functions.push_back({std::string(range),
                             {{"low", {TypeKind::Float}}, {"high", {TypeKind::Float}}},
                             TypeName{TypeKind::Float},
                             "return low + random() * (high - low)"});
    return edit::rewritten(
        expression, [](const std::vector<language::Token>& tokens, std::size_t position) -> std::optional<std::string> {
            if (tokens[position].isWord("randf"))
                return "random";
            return tokens[position].isWord("randi_range") ? std::optional("randomInt") : std::nullopt;
        });
}

Expected<format::Imported, json::ReadError> importScene(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC"))
        return json::ReadError{0, "Godot saved this file in its binary form; save it as .tscn or .tres"};
    return importText(bytes, [&](std::string_view text) { return importSceneText(text, name); });
}

} // namespace stateyard::exchange::godot
