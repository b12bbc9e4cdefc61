#include "core/edit/copy_paste.h"

#include "core/edit/annotations.h"
#include "core/edit/state_copier.h"
#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/edit/use_references.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"

namespace stateyard::edit {
namespace {

// The copies go inside a state of this name, so that the full path of one left behind finds none of them.
constexpr std::string_view holderName = "(copied)";

StateHandle holderOf(const Machine& fragment) {
    const std::vector<StateHandle>& top = fragment[rootState].children;
    return top.size() == 1 && fragment[top[0]].name == holderName ? top[0] : rootState;
}

// With all that the functions use, to any depth.
std::set<Symbol> symbolsNeeded(Machine fragment, const Declarations& all) {
    std::vector<Function>& functions = fragment.declarations.functions;
    for (;;) {
        std::set<Symbol> used = symbolsUsed(fragment);
        const std::size_t before = std::exchange(functions, {}).size();
        std::ranges::copy_if(all.functions, std::back_inserter(functions), [&](const Function& one) {
            return used.contains({Section::Functions, one.name});
        });
        if (functions.size() == before)
            return used;
    }
}

bool canStandFor(const Enumeration& ours, const Enumeration& theirs) {
    return std::ranges::all_of(theirs.values, [&](const std::string& value) {
        return std::ranges::find(ours.values, value) != ours.values.end();
    });
}

bool canStandFor(const Variable& ours, const Variable& theirs) {
    return ours.type == theirs.type && ours.isConstant == theirs.isConstant;
}

bool canStandFor(const Function& ours, const Function& theirs) {
    return ours.returns == theirs.returns && ours.body == theirs.body &&
           std::ranges::equal(ours.parameters, theirs.parameters, {}, &Field::type, &Field::type);
}

// The game sends events by name, so one is never renamed. A field that is then missing shows as a problem.
bool canStandFor(const Event&, const Event&) {
    return true;
}

template <typename Declaration>
void copyDeclarations(Draft& draft, Machine& fragment, Section section, std::vector<Declaration> Declarations::*list) {
    for (std::size_t position = 0; position < (fragment.declarations.*list).size(); ++position) {
        const Declaration theirs = (fragment.declarations.*list)[position];
        const std::vector<Declaration>& ours = draft.machine().declarations.*list;
        std::string name = theirs.name;
        auto namesake = std::ranges::find(ours, name, &Declaration::name);
        for (int number = 2; (namesake != ours.end() && !canStandFor(*namesake, theirs)) ||
                             (name != theirs.name && isDeclared(fragment, {section, name}));
             ++number) {
            name = theirs.name + std::to_string(number);
            namesake = std::ranges::find(ours, name, &Declaration::name);
        }
        if (name != theirs.name)
            makeEdit(fragment, [&](Draft& own) { renameEverywhere(own, {section, theirs.name}, name); });
        if (namesake != ours.end())
            continue;
        Declaration& added = (draft.declarations().*list).emplace_back((fragment.declarations.*list)[position]);
        if constexpr (requires { added.handle; }) {
            added.handle = draft.newVariableHandle();
            added.id.clear();
        }
    }
}

void sortCalledFirst(std::vector<Function>& functions) {
    for (auto rest = functions.begin(); rest != functions.end();) {
        std::set<std::string> waiting;
        std::transform(rest, functions.end(), std::inserter(waiting, waiting.end()),
                       [](const Function& one) { return one.name; });
        const auto callsNone = [&waiting](const Function& function) {
            return std::ranges::none_of(language::tokenize(function.body.value_or("")),
                                        [&](const language::Token& token) { return waiting.contains(token.text); });
        };
        const auto next = std::stable_partition(rest, functions.end(), callsNone);
        rest = next == rest ? rest + 1 : next;
    }
}

// The copies are new things to a saved game, and pins that relied on a state left behind mean nothing.
void forgetOrigins(Machine& fragment) {
    for (const StateHandle state : fragment.subtree())
        fragment.states[state].id.clear();
    for (const TransitionHandle handle : fragment.allTransitions()) {
        Transition& transition = fragment.transitions[handle];
        transition.id.clear();
        if (resolvedStates(transition.targets).size() < transition.targets.size())
            unpin(transition);
    }
}

// In the fragment, so that its wires and its code follow.
void renameObjectsApart(Machine& fragment, const Machine& machine, StateHandle parent) {
    for (const StateHandle state : fragment.subtree()) {
        const std::string wanted = fragment[state].name;
        std::string name = wanted;
        for (int number = 2; fragment[state].isObject() && (freeObjectName(machine, parent, name) != name ||
                                                            (name != wanted && objectOf(fragment, name)));
             ++number)
            name = wanted + std::to_string(number);
        if (name != wanted)
            makeEdit(fragment, [&](Draft& own) { own.state(state).name = name; });
    }
}

void shortenFullPaths(Draft& draft, std::size_t firstNewState, std::size_t firstNewTransition) {
    const StateNames names(draft.machine());
    for (const CodeReferences& piece : findCodeReferences(draft.machine())) {
        const auto* state = std::get_if<StateHandle>(&piece.place.element);
        const auto* transition = std::get_if<TransitionHandle>(&piece.place.element);
        if ((state != nullptr && indexOf(*state) >= firstNewState) ||
            (transition != nullptr && indexOf(*transition) >= firstNewTransition))
            rewriteReferences(draft, piece, [&](const CodeReferences::Reference& reference) {
                return reference.text.starts_with('/')
                           ? names.spell(reference.state, scopeOf(draft.machine(), piece.place.element)) +
                                 (reference.inside.empty() ? "" : "/" + reference.inside)
                           : reference.text;
            });
    }
}

} // namespace

Declarations declarationsNeeded(const Machine& fragment, const Declarations& all) {
    std::set<Symbol> used = symbolsNeeded(fragment, all);
    Declarations needed;
    const auto take = [&used](const auto& from, auto& to, Section section) {
        std::ranges::copy_if(from, std::back_inserter(to), [&](const auto& one) {
            return used.contains({section, one.name});
        });
    };
    take(all.variables, needed.variables, Section::Variables);
    take(all.functions, needed.functions, Section::Functions);
    std::ranges::copy_if(all.events, std::back_inserter(needed.events), [&](const Event& event) {
        return std::ranges::any_of(used, [&](const Symbol& symbol) {
            return symbol.section == Section::Events && isInFamily(event.name, symbol.name);
        });
    });
    const auto useType = [&used](const TypeName& type) {
        used.insert({{Section::Enums, type.enumeration}, {Section::Enums, type.keyEnum}});
    };
    std::ranges::for_each(needed.variables, useType, &Variable::type);
    for (const Event& event : needed.events)
        std::ranges::for_each(event.fields, useType, &Field::type);
    for (const Function& function : needed.functions) {
        std::ranges::for_each(function.parameters, useType, &Field::type);
        useType(function.returns.value_or(TypeName{}));
    }
    take(all.enums, needed.enums, Section::Enums);
    return needed;
}

Machine clip(const Machine& machine, const std::vector<Element>& selection) {
    const std::set<Element> selected(selection.begin(), selection.end());
    std::vector<StateHandle> states = machine.subtree();
    std::erase_if(states, [&](StateHandle state) { return !selected.contains(state); });
    states = outermost(machine, states);
    const auto isAnnotation = [](const Element& one) { return std::holds_alternative<AnnotationRef>(one); };
    const bool isOfTransitions = states.empty() && std::ranges::none_of(selection, isAnnotation);
    Machine fragment("Copied from " + machine.name());
    makeEdit(fragment, [&](Draft& draft) {
        // With a place of its own, or it would be given one, and move all that it holds.
        const StateHandle holder =
            draft.addState(rootState, {.name = std::string(holderName), .view = Box{0, 0, 200, 100}});
        StateCopier copier(draft, machine);
        for (const StateHandle state : states)
            shiftInParent(draft, copier.copy(state, holder), originOf(machine, machine[state].parent));
        for (const TransitionHandle transition : machine.allTransitions()) {
            if (isOfTransitions ? selected.contains(transition) : wiredEndsAmong(machine, transition, states) == 2)
                copier.copy(transition, holder);
        }
        copier.finish();
        for (const Element& element : selection) {
            const auto* one = std::get_if<AnnotationRef>(&element);
            const auto holdsIt = [&](StateHandle state) { return machine.isAtOrInside(one->holder, state); };
            if (one != nullptr && std::ranges::none_of(states, holdsIt))
                annotationAt(draft, addAnnotation(draft, holder, one->in(machine))).box = canvasBox(machine, *one);
        }
    });
    fragment.declarations = declarationsNeeded(fragment, machine.declarations);
    return fragment;
}

std::vector<StateHandle> fragmentStates(const Machine& fragment) {
    return fragment[holderOf(fragment)].children;
}

const std::vector<Annotation>& fragmentAnnotations(const Machine& fragment) {
    return fragment[holderOf(fragment)].annotations;
}

std::optional<std::string> whyNotPaste(const Machine& machine, const Machine& fragment, StateHandle parent) {
    const std::vector<StateHandle> states = fragment.subtree(holderOf(fragment));
    if (machine.subtree().size() + states.size() - 2 > maxStates)
        return "A machine can have 50,000 states.";
    const int shift = machine.depth(parent) - fragment.depth(holderOf(fragment));
    if (std::ranges::any_of(states, [&](StateHandle state) { return fragment.depth(state) + shift > maxStateDepth; }))
        return "A machine can have 100 levels of states.";
    return std::nullopt;
}

std::vector<Element> paste(Draft& draft, Machine fragment, StateHandle parent, Point offset) {
    forgetOrigins(fragment);
    renameObjectsApart(fragment, draft.machine(), parent);
    copyDeclarations(draft, fragment, Section::Enums, &Declarations::enums);
    copyDeclarations(draft, fragment, Section::Variables, &Declarations::variables);
    copyDeclarations(draft, fragment, Section::Events, &Declarations::events);
    // A function's body must be compared and copied with the final names of those that it calls.
    sortCalledFirst(fragment.declarations.functions);
    copyDeclarations(draft, fragment, Section::Functions, &Declarations::functions);

    const Machine& machine = draft.machine();
    const std::size_t firstNewState = machine.states.extent();
    const std::size_t firstNewTransition = machine.transitions.extent();
    std::vector<Element> made;
    StateCopier copier(draft, fragment);
    for (const StateHandle state : fragmentStates(fragment)) {
        const StateHandle copy = copier.copy(state, parent);
        shiftInParent(draft, copy, offset - originOf(machine, parent));
        made.emplace_back(copy);
    }
    for (const TransitionHandle transition : fragment[holderOf(fragment)].transitions) {
        const TransitionHandle copy = copier.copy(transition, parent);
        unpin(draft.transition(copy));
        if (fragmentStates(fragment).empty())
            made.emplace_back(copy);
    }
    for (Annotation annotation : fragmentAnnotations(fragment)) {
        annotation.box = annotation.box.movedBy(offset - originOf(machine, parent));
        made.emplace_back(addAnnotation(draft, parent, std::move(annotation)));
    }
    copier.finish();
    shortenFullPaths(draft, firstNewState, firstNewTransition);
    return made;
}

} // namespace stateyard::edit
