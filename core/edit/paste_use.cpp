#include "core/edit/paste_use.h"

#include "core/compose/code_renamer.h"
#include "core/edit/state_geometry.h"
#include "core/edit/use_references.h"
#include "core/edit/used_stage.h"
#include "core/format/used_files.h"
#include "core/language/built_ins.h"
#include "core/language/token_roles.h"
#include "core/model/domain.h"
#include "core/model/event_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

using compose::Expansion;

// Gives each private variable and function a name that code can write: its own, if nothing else has that.
class Identifiers {
public:
    explicit Identifiers(const Expansion& expansion) {
        const Declarations& all = expansion.whole.declarations;
        for (const compose::ExpandedCode& code : expansion.code) {
            for (const compose::CodeSegment& segment : code.segments)
                std::ranges::copy(localsDeclaredIn(segment.tokens), std::inserter(taken_, taken_.end()));
        }
        Names names = namesOf(all.variables);
        for (const Function& function : all.functions) {
            names.emplace_back(function.name);
            std::ranges::transform(function.parameters, std::inserter(taken_, taken_.end()), &Field::name);
        }
        for (const auto& [object, scope] : expansion[compose::outermostScope].objects)
            taken_.insert(object);
        std::ranges::transform(all.enums, std::inserter(taken_, taken_.end()), &Enumeration::name);
        std::multiset<std::string_view, vm::NameOrder> ownNames;
        for (const std::string_view name : names)
            ownNames.insert(name.substr(name.rfind('/') + 1));
        std::ranges::copy_if(mapTo<std::string>(names, [](std::string_view name) { return std::string(name); }),
                             std::inserter(taken_, taken_.end()),
                             [](const std::string& name) { return language::isIdentifier(name); });
        for (const std::string_view name : names) {
            if (const std::size_t slash = name.rfind('/'); slash != std::string_view::npos)
                add(name, slash, ownNames.count(name.substr(slash + 1)) == 1);
        }
    }

    std::string operator()(const std::string& name) const { return valueAt(byName_, name).value_or(name); }

private:
    void add(std::string_view name, std::size_t slash, bool isUnique) {
        const std::string own(name.substr(slash + 1));
        std::string use(name.substr(0, slash).substr(name.rfind('/', slash - 1) + 1));
        if (!language::isIdentifier(use)) {
            std::erase_if(use, [](char byte) {
                return !language::isIdentifier("_" + std::string(1, byte)) || static_cast<unsigned char>(byte) >= 0x80;
            });
            use.insert(0, language::isIdentifier(use) ? "" : "_");
        }
        std::string free =
            isUnique && !taken_.contains(own) && language::findBuiltIn(own) == nullptr ? own : use + "_" + own;
        for (int number = 2; taken_.contains(free); ++number)
            free = std::string(use).append("_").append(own).append(std::to_string(number));
        byName_.emplace(name, *taken_.insert(free).first);
    }

    compose::NameSet taken_;
    std::map<std::string, std::string, vm::NameOrder> byName_;
};

std::string textOf(const compose::ExpandedCode& code, const Identifiers& identifiers) {
    std::string condition;
    std::string text;
    for (const compose::CodeSegment& segment : code.segments) {
        const std::string own = textOf(segment, [&](std::size_t position) {
            const language::Token& token = segment.tokens[position];
            return token.kind == language::TokenKind::Name ? identifiers(token.text) : token.text;
        });
        if (segment.isCondition)
            condition = own;
        else
            text += (text.empty() ? "" : "\n") + own;
    }
    // A "done" trigger has its condition in itself.
    if (condition.empty() || code.place.part != CodePart::Invariant)
        return text;
    return "!" + condition + " || (" + text + (text.find("//") == std::string::npos ? ")" : "\n)");
}

void pasteStage(const Expansion& expansion, const Identifiers& identifiers, Stage& stage) {
    std::vector<StageItem> items;
    for (std::size_t item = 0; item < stage.items.size(); ++item) {
        const auto used =
            stage.items[item].kind == ItemKind::Machine ? itemsOfUsedStage(expansion, item, identifiers) : std::nullopt;
        for (StageItem& one : used.value_or(std::vector{withWholeNames(expansion, item, identifiers)}))
            items.emplace_back(std::move(one)).scale = 1;
    }
    stage.items = std::move(items);
}

// A transition that leaves a parallel state's regions leaves that state too, so the regions get one of their own.
void keepTransitionsInside(Draft& draft, const compose::Scope& scope) {
    const Machine& machine = draft.machine();
    const auto leaves = [&](TransitionHandle own) {
        const Transition& copy = machine[scope.transitions[indexOf(own)]];
        return !copy.targets.empty() && !machine.isAtOrInside(domainOf(machine, copy), scope.state);
    };
    if (machine[scope.state].kind != StateKind::Parallel ||
        std::ranges::none_of(scope.machine->allTransitions(), leaves))
        return;
    const std::vector<StateHandle> regions = std::exchange(draft.state(scope.state).children, {});
    const StateHandle inner = draft.addState(scope.state, {.name = "Regions", .kind = StateKind::Parallel});
    draft.state(scope.state).kind = StateKind::Plain;
    draft.state(inner).children = regions;
    draft.state(inner).initial = std::exchange(draft.state(scope.state).initial, {});
    for (const StateHandle region : regions)
        draft.state(region).parent = inner;
    for (const TransitionHandle handle : machine.allTransitions()) {
        if (machine[handle].source == scope.state && std::holds_alternative<Done>(machine[handle].trigger))
            draft.transition(handle).trigger = OnEvents{{DoneEvent{inner}}};
        else if (std::ranges::count(machine[handle].patterns(), EventPattern(DoneEvent{scope.state})) > 0)
            std::ranges::replace(draft.transition(handle).patterns(), EventPattern(DoneEvent{scope.state}),
                                 DoneEvent{inner});
    }
}

// The places in a used file are from the corner of its own canvas.
void moveUnderHeading(Machine& machine, const compose::Scope& scope) {
    constexpr Point corner{30, 70};
    const std::vector<StateHandle>& children = machine[scope.state].children;
    std::optional<Box> all;
    for (const StateHandle child : children) {
        if (const auto& view = machine[child].view)
            all = all ? all->united(*view) : view;
    }
    std::vector<Annotation> annotations = (*scope.machine)[rootState].annotations;
    for (const Annotation& annotation : annotations)
        extend(all, annotation.box);
    shiftAnnotations(annotations, corner - all.value_or(Box{}).corner());
    std::ranges::move(annotations, std::back_inserter(machine.states[scope.state].annotations));
    for (const StateHandle child : all ? children : std::vector<StateHandle>()) {
        if (auto& view = machine.states[child].view)
            view = view->movedBy(corner - all->corner());
        for (const TransitionHandle transition : machine[child].transitions)
            shiftPins(machine.transitions[transition], corner - all->corner());
    }
    for (const TransitionHandle own : (*scope.machine)[rootState].transitions)
        unpin(machine.transitions[scope.transitions[indexOf(own)]]);
}

// Uses that were not pasted now belong to the outermost machine.
void adoptInnerUses(Machine& machine, const compose::Scope& scope, const Identifiers& identifiers) {
    for (const StateHandle own : scope.machine->subtree()) {
        std::optional<Use>& use = machine.states[scope.states[indexOf(own)]].use;
        if (!use)
            continue;
        use->file = format::pathOfUsed(scope.file->path, use->file);
        for (SharedVariable& shared : use->shared)
            shared.outer = identifiers(valueAt(scope.variables, shared.outer).value_or(shared.outer));
    }
}

// They cannot if their events would lose the name of an object or of a use in front of them.
bool canKeepInnerUses(const Machine& machine, StateHandle use) {
    const Machine& used = *machine.usedBy(use);
    compose::EventInterfaces interfaces;
    const compose::NameSet& hidden = interfaces.of(used).hidden;
    const auto wouldBreak = [&](StateHandle state) {
        if (used.usedBy(state) == nullptr)
            return false;
        const auto isCutOff = [&](const std::string& event) {
            return used[state].isObject() ? isInFamily(event, used[state].name)
                                          : interfaces.of(*used.usedBy(state)).heard.contains(event);
        };
        return machine[use].isObject() || std::ranges::any_of(hidden, isCutOff) ||
               (used[state].isObject() && objectOf(machine, used[state].name));
    };
    return std::ranges::none_of(used.subtree(), wouldBreak);
}

} // namespace

Machine withUsesPasted(const Expansion& expansion) {
    Machine machine = expansion.whole;
    const Identifiers identifiers(expansion);
    for (Variable& variable : machine.declarations.variables)
        variable.name = identifiers(variable.name);
    for (Function& function : machine.declarations.functions)
        function.name = identifiers(function.name);
    for (const compose::ExpandedCode& code : expansion.code) {
        const auto* transition = std::get_if<TransitionHandle>(&code.place.element);
        // The machine is a copy that is not const.
        if (transition == nullptr || !machine[*transition].isWire())
            const_cast<std::string&>(codeAt(machine, code.place)) = textOf(code, identifiers);
    }
    pasteStage(expansion, identifiers, machine.stage);
    for (const compose::Scope& scope : std::span(expansion.scopes).subspan(1)) {
        adoptInnerUses(machine, scope, identifiers);
        moveUnderHeading(machine, scope);
    }
    makeEdit(machine, [&](Draft& draft) {
        for (const compose::Scope& scope : std::span(expansion.scopes).subspan(1))
            keepTransitionsInside(draft, scope);
    });
    return machine;
}

void pasteUse(Draft& draft, StateHandle use) {
    const Machine& machine = draft.machine();
    const Machine pasted =
        withUsesPasted(*compose::expand(machine, compose::OneUse{use, canKeepInnerUses(machine, use)}));
    // Handles are given out in order, so each new part gets the one that it has in the copy.
    while (machine.states.extent() < pasted.states.extent())
        draft.addState(use, {});
    while (machine.transitions.extent() < pasted.transitions.extent())
        draft.addTransition(use, {});
    for (const StateHandle state : pasted.subtree())
        draft.state(state) = pasted[state];
    for (const TransitionHandle transition : pasted.allTransitions())
        draft.transition(transition) = pasted[transition];
    const std::size_t ownVariables = machine.declarations.variables.size();
    draft.declarations() = pasted.declarations;
    for (Variable& variable : std::span(draft.declarations().variables).subspan(ownVariables))
        variable.handle = draft.newVariableHandle();
    draft.stage() = pasted.stage;
}

} // namespace stateyard::edit
