#include "core/exchange/xstate/config_reader.h"

#include "core/edit/edit.h"
#include "core/exchange/xstate/always_flags.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/transition_reader.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

bool isOneOf(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

class StateReader {
public:
    StateReader(ImportContext& importer, CodeReader& code) : importer_(importer), code_(code) {}

    void read(StateHandle handle) {
        const Json& config = importer_.configOf(handle);
        if (!isObject(config))
            return;
        State& state = importer_.machine.states[handle];
        state.note = textAt(config, "description");
        state.entry = code_.actions(config.find("entry"));
        state.entry = inSequence(state.entry, code_.actions(config.find("onEntry")));
        state.exit = code_.actions(config.find("exit"));
        state.exit = inSequence(state.exit, code_.actions(config.find("onExit")));
        readInitial(handle);
        for (const Json& member : config.items) {
            if (!isReadElsewhere(handle, member))
                keep(member, state);
        }
    }

private:
    bool isReadElsewhere(StateHandle handle, const Json& member) const {
        if (isEmptyList(member) && isOneOf(member.key, {"activities", "tags", "transitions"}))
            return true;
        if (member.key == "states")
            return isObject(member);
        if (member.key == "on" || member.key == "after")
            return isObject(member) || member.kind == Json::Kind::Array;
        if (member.key == "description")
            return isText(member);
        if (member.key == "target")
            return importer_.machine[handle].isHistory();
        if (isOneOf(member.key, {"type", "history", "parallel", "initial", "entry", "exit", "onEntry", "onExit",
                                 "always", "invoke"}))
            return true;
        if (handle != rootState)
            return member.key == "onDone";
        return isOneOf(member.key, {"id", "context", "predictableActionArguments", "preserveActionOrder"});
    }

    void keep(Json member, State& state) {
        if (member.key == "id") {
            state.foreign.push_back({Dialect::XState, member.key, json::toJson(member)});
            return;
        }
        if (member.key == "tags" && state.kind == StateKind::Choice) {
            std::erase_if(member.items, [](const Json& tag) { return tag.text == choiceTag; });
            if (member.items.empty())
                return;
        }
        if (isOneOf(member.key, {"states", "on", "after"}))
            importer_.remark(member, fmt::format("{} must be an object, so this is not read", quote(member.key)));
        importer_.keep(member, state.foreign);
    }

    void readInitial(StateHandle handle) {
        State& state = importer_.machine.states[handle];
        const Json* initial = importer_.configOf(handle).find("initial");
        if (initial != nullptr && isObject(*initial)) {
            state.initialAction = code_.actions(initial->find("actions"));
            for (const Json& member : initial->items) {
                if (!isOneOf(member.key, {"target", "actions", "source", "eventType"}))
                    importer_.remark(member, fmt::format("the initial transition's {} is left out", quote(member.key)));
            }
            initial = initial->find("target");
        }
        if (state.kind == StateKind::Parallel || state.children.empty())
            return;
        if (initial == nullptr) {
            importer_.remark(importer_.configOf(handle),
                             fmt::format("{} has no initial state, so its first child is used",
                                         shownState(importer_.machine, handle)));
            return;
        }
        if (const Json* passage = importer_.passageIn(handle, *initial))
            initial = passage->find("target");
        for (const Json& target : itemsOf(initial)) {
            auto found = importer_.childOf(handle, target.text);
            if (!found && !target.text.empty())
                found = importer_.follow(handle, target.text.substr(target.text.starts_with('.') ? 1 : 0));
            state.initial.push_back(referenceTo(found, target, handle, importer_, code_.names()));
        }
    }

    ImportContext& importer_;
    CodeReader& code_;
};

// A machine that finishes on XState runs the exit code of its final state, then its own. Here neither is ever left.
void runExitCodeOnFinishing(Machine& machine) {
    State& root = machine.states[rootState];
    bool isMoved = false;
    for (const StateHandle child : root.children) {
        State& state = machine.states[child];
        if (state.kind != StateKind::Final || root.kind == StateKind::Parallel)
            continue;
        state.entry = inSequence(inSequence(state.entry, std::exchange(state.exit, {})), root.exit);
        isMoved = true;
    }
    if (isMoved)
        root.exit.clear();
}

// XState lets a region be final, and so done from the start.
void giveFinalRegionsAState(ImportContext& importer) {
    std::vector<StateHandle> regions = importer.machine.subtree();
    std::erase_if(regions, [&machine = importer.machine](StateHandle state) {
        return machine[state].kind != StateKind::Final || machine[machine[state].parent].kind != StateKind::Parallel;
    });
    for (const StateHandle region : regions) {
        importer.remark(importer.configOf(region),
                        fmt::format("the region {} is final, so a final state is added inside it",
                                    shownState(importer.machine, region)));
    }
    if (regions.empty())
        return;
    edit::makeEdit(importer.machine, [&](edit::Draft& draft) {
        for (const StateHandle region : regions) {
            draft.state(region).kind = StateKind::Plain;
            draft.addState(region, {.name = "(final)", .kind = StateKind::Final});
        }
    });
}

} // namespace

Expected<format::Imported, json::ReadError> readConfig(const Json& config, const std::string& name,
                                                       const Machine* declared) {
    ImportContext importer;
    importer.isOwnExport = declared != nullptr;
    if (const auto error = importer.build(config, name))
        return *error;
    if (importer.version != Version::Four && config.find("transitions") != nullptr && config.find("order") != nullptr)
        importer.remark(config, "this is a serialized machine, from which XState 5 leaves out 'always' and 'context'; "
                                "import JSON.stringify(machine.config) to have them");
    if (declared != nullptr) {
        importer.machine.declarations = declared->declarations;
        importer.machine.variablesMade = declared->variablesMade;
    }
    CodeReader code(importer);
    const std::vector<StateHandle> states = importer.machine.subtree();
    for (const StateHandle state : states)
        StateReader(importer, code).read(state);
    TransitionReader transitions(importer, code);
    for (const StateHandle state : states)
        transitions.read(state);
    transitions.finish();
    runExitCodeOnFinishing(importer.machine);
    for (Difference& difference : findDifferences(importer.machine, code.names()))
        importer.remark(importer.configOf(difference.state), std::move(difference.text));
    if (!importer.isOwnExport)
        addAlwaysFlags(importer);
    giveFinalRegionsAState(importer);
    std::vector<format::ImportNote> remarks = importer.takeRemarks();
    return format::Imported{std::move(importer.machine), std::move(remarks)};
}

} // namespace stateyard::exchange::xstate
