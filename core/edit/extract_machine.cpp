#include "core/edit/extract_machine.h"

#include "core/compile/compiler.h"
#include "core/compose/event_interface.h"
#include "core/edit/copy_paste.h"
#include "core/edit/grouping.h"
#include "core/edit/outcomes.h"
#include "core/edit/state_copier.h"
#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/edit/use_references.h"
#include "core/format/used_files.h"
#include "core/language/token_roles.h"
#include "core/model/event_names.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

namespace stateyard::edit {
namespace {

bool needsGroup(const Machine& machine, const MachineExtraction& extraction) {
    return extraction.states.size() > 1 || machine[extraction.states.front()].children.empty();
}

// The state whose inside is to go.
StateHandle wrap(Draft& draft, const MachineExtraction& extraction) {
    const Machine& machine = draft.machine();
    if (!needsGroup(machine, extraction))
        return extraction.states.front();
    const std::vector<CodeReferences> references = findCodeReferences(machine);
    const StateHandle made = group(draft, extraction.states, extraction.view);
    draft.state(made).name = freeStateName(machine, machine[made].parent, storedName(made, extraction.name));
    keepCodeReferences(draft, references);
    const StateHandle parent = machine[made].parent;
    if (machine[parent].kind == StateKind::Parallel || machine.startsOf(parent) == std::vector{made})
        return made;
    // It starts where the first arrow from outside leads.
    for (const TransitionHandle handle : machine.allTransitions()) {
        const std::vector<StateHandle> targets = resolvedStates(machine[handle].targets);
        if (targets.size() == 1 && machine[targets[0]].parent == made &&
            !machine.isAtOrInside(machine[handle].source, made)) {
            setStarts(draft, made, {targets[0]});
            break;
        }
    }
    return made;
}

std::set<std::string> stringsWhere(const Machine& machine,
                                   bool (*isWanted)(const std::vector<language::Token>&, std::size_t)) {
    std::set<std::string> found;
    for (const Place& place : allCode(machine)) {
        const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
        for (std::size_t position = 0; position < tokens.size(); ++position) {
            if (tokens[position].kind == language::TokenKind::String && isWanted(tokens, position))
                found.insert(tokens[position].text);
        }
    }
    return found;
}

std::set<std::string> cancelIdsOf(const Machine& machine) {
    return stringsWhere(machine,
                        [](const auto& tokens, std::size_t position) { return namesCancelId(tokens, position, true); });
}

class Extractor {
public:
    Extractor(Draft& draft, const MachineExtraction& extraction, StateHandle use)
        : draft_(draft), machine_(draft.machine()), extraction_(extraction), use_(use), made_(extraction.name) {}

    Machine run() {
        copyInside();
        declare();
        const std::vector<CodeReferences> references = findCodeReferences(machine_);
        aimThroughUse();
        removeStates(draft_, std::vector(machine_[use_].children));
        State& state = draft_.state(use_);
        made_.states[rootState].annotations = std::exchange(state.annotations, {});
        state.use = {extraction_.file};
        state.kind = StateKind::Plain;
        state.collapsed = false;
        if (state.view)
            state.view = Box::at(state.view->corner(), {160, 80});
        for (const Variable& variable : made_.declarations.variables)
            state.use->shared.push_back({variable.name, variable.name});
        keepCodeReferences(draft_, references);
        dropMovedFunctions();
        return std::move(made_);
    }

private:
    std::string pathInside(StateHandle state) const {
        return machine_.path(state).substr(machine_.path(use_).size() + 1);
    }

    void copyInside() {
        const Machine& whole = machine_;
        const auto goesAlong = [this](const std::string& event) {
            const auto object = objectOf(machine_, event);
            return object && machine_.isInside(*object, use_);
        };
        // A wire goes with its two objects. Any other stays, since the holder still hears their events.
        for (const TransitionHandle handle : machine_.allTransitions()) {
            const Transition& wire = machine_[handle];
            if (wire.isWire() && machine_.isAtOrInside(use_, wire.source) && goesAlong(wire.wireFrom()) &&
                goesAlong(*wire.wireTo)) {
                made_.addTransition(rootState, machine_[handle]);
                draft_.removeTransition(handle);
            }
        }
        makeEdit(made_, [&](Draft& own) {
            StateCopier copier(own, whole);
            for (const StateHandle child : whole[use_].children)
                copier.copy(child, rootState);
            copier.finish();
            own.state(rootState).kind = whole[use_].kind;
            const std::string lead = machine_.path(use_) + "/";
            for (const StateHandle start : resolvedStates(whole[use_].initial))
                own.state(rootState).initial.push_back(StateNames(made_).resolve("/" + pathInside(start), rootState));
            const auto relative = [&](std::string& id) { id = id.starts_with(lead) ? id.substr(lead.size()) : ""; };
            for (const StateHandle state : made_.subtree())
                relative(own.state(state).id);
            for (const TransitionHandle transition : made_.allTransitions())
                relative(own.transition(transition).id);
            const std::filesystem::path folder = pathFromUtf8(extraction_.file).parent_path();
            moveUsedFiles(own, [&](const std::string& file) {
                const std::filesystem::path moved =
                    pathFromUtf8(format::pathOfUsed("", file)).lexically_relative(folder);
                return folder.empty() ? file : format::pathOfUsed("", utf8Of(moved));
            });
        });
        draft_.state(use_).initial.clear();
    }

    void declare() {
        made_.declarations = declarationsNeeded(made_, machine_.declarations);
        made_.declarations.capacities = machine_.declarations.capacities;
        for (Variable& variable : made_.declarations.variables) {
            variable.handle = made_.newVariableHandle();
            variable.id.clear();
        }
        // An event that is internal or undeclared would be private to the use.
        for (Event& event : made_.declarations.events)
            event.internal = false;
        const auto isPosted = [](const auto& tokens, std::size_t position) {
            return callBefore(tokens, position) == "raise" || callBefore(tokens, position) == "send";
        };
        const compose::NameSet declaredByParts = compose::EventInterfaces().of(machine_).declared;
        for (const std::string& event : stringsWhere(made_, isPosted)) {
            if (isDeclared(made_, {Section::Events, event}) || declaredByParts.contains(event))
                continue;
            made_.declarations.events.push_back({event});
            draft_.declarations().events.push_back({.name = event, .internal = true});
        }
    }

    void aimThroughUse() {
        const std::vector<StateHandle> starts = made_.startsOf(rootState);
        const std::string start =
            starts.size() == 1 && machine_[use_].initialAction.empty() ? made_.path(starts.front()) : "";
        const auto loosen = [&](std::vector<StateRef> references) {
            for (StateRef& reference : references) {
                if (const auto* state = std::get_if<StateHandle>(&reference);
                    state != nullptr && machine_.isInside(*state, use_))
                    reference = "/" + machine_.path(*state);
            }
            return references;
        };
        for (StateHandle outer = use_; outer != rootState;) {
            outer = machine_[outer].parent;
            draft_.state(outer).initial = loosen(machine_[outer].initial);
        }
        for (const TransitionHandle handle : machine_.allTransitions()) {
            const Transition& own = machine_[handle];
            if (machine_.isInside(own.source, use_) || loosen(own.targets) == own.targets)
                continue;
            Transition& changed = draft_.transition(handle);
            if (own.targets.size() > 1) {
                changed.targets = loosen(own.targets);
                continue;
            }
            const StateHandle target = std::get<StateHandle>(own.targets.front());
            const bool isUsualEntry = pathInside(target) == start && own.source != use_ && own.inside.empty();
            changed.inside = isUsualEntry ? "" : pathInside(target) + (own.inside.empty() ? "" : "/" + own.inside);
            changed.targets = {use_};
            unpin(changed);
        }
    }

    void dropMovedFunctions() {
        for (bool hasDropped = true; hasDropped;) {
            const std::set<Symbol> used = symbolsUsed(machine_);
            hasDropped = std::erase_if(draft_.declarations().functions, [&](const Function& function) {
                             return function.body && isDeclared(made_, {Section::Functions, function.name}) &&
                                    !used.contains({Section::Functions, function.name});
                         }) > 0;
        }
    }

    Draft& draft_;
    const Machine& machine_;
    const MachineExtraction& extraction_;
    StateHandle use_;
    Machine made_;
};

std::optional<std::string> whyTiedToOutside(const Machine& machine, StateHandle use) {
    for (const CodeReferences& piece : findCodeReferences(machine)) {
        for (const CodeReferences::Reference& reference : piece.references) {
            if (machine.isInside(scopeOf(machine, piece.place.element), use) && !machine.isInside(reference.state, use))
                return "These states ask In(" + quote(reference.text) +
                       "), but a used machine cannot look outside itself. Use a variable for that.";
        }
    }
    return std::nullopt;
}

std::optional<std::string> whySplitMatters(const Machine& rest, const Machine& made) {
    const std::set<std::string> outside = cancelIdsOf(rest);
    for (const std::string& id : cancelIdsOf(made)) {
        if (outside.contains(id))
            return "The id " + quote(id) +
                   " is used both inside and outside these states, but a used machine has ids of its own.";
    }

    return std::nullopt;
}

} // namespace

std::optional<std::string> whyNotExtract(const Machine& machine, const MachineExtraction& extraction) {
    if (!compile::compile(machine).program)
        return "Fix the machine's errors first.";
    if (auto refusal = needsGroup(machine, extraction) ? whyNotGroup(machine, extraction.states) : std::nullopt)
        return refusal;
    Machine wrapped = machine;
    StateHandle use{};
    makeEdit(wrapped, [&](Draft& draft) { use = wrap(draft, extraction); });
    for (const StateHandle state : wrapped.subtree(use)) {
        if (state != use && wrapped[state].isEnding)
            return quote(wrapped[state].name) +
                   " is an ending, and the ending of a used machine does not end its holder. Turn that off first.";
    }
    if (auto refusal = whyNoOutcomes(wrapped, use))
        return refusal;
    if (auto refusal = whyTiedToOutside(wrapped, use))
        return refusal;
    Machine rest = machine;
    Machine made;
    makeEdit(rest, [&](Draft& draft) { made = extractMachine(draft, extraction).machine; });
    if (auto refusal = whySplitMatters(rest, made))
        return refusal;
    const std::vector<const UsedFile*> known = machine.allUsedFiles();
    format::readUsedFiles(rest, "", [&](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
        if (path == format::pathOfUsed("", extraction.file))
            return format::FileContents{format::writeMachine(made)};
        const auto file = std::ranges::find(known, path, &UsedFile::path);
        if (file == known.end())
            return json::ReadError{0, "it cannot be reached from the new file's folder"};
        return format::FileContents{(*file)->text};
    });
    const compile::Compilation tried = compile::compile(rest);
    if (tried.program)
        return std::nullopt;
    return "These states cannot be a machine of their own: " +
           describePlaceOf(rest, StateNames(rest), tried.problems.front()) + ": " + tried.problems.front().message +
           ".";
}

ExtractedMachine extractMachine(Draft& draft, const MachineExtraction& extraction) {
    const StateHandle use = wrap(draft, extraction);
    leaveThroughOutcomes(draft, use);
    return {Extractor(draft, extraction, use).run(), use};
}

} // namespace stateyard::edit
