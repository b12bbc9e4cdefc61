#include "core/model/problem.h"

#include "core/model/state_names.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

namespace stateyard::inline model {
namespace {

std::string describeState(const Machine& machine, StateHandle state) {
    return state == rootState ? "the machine" : "state '" + machine.path(state) + "'";
}

std::string describeDeclaration(const Declarations& declarations, DeclarationRef reference) {
    const std::size_t position = reference.position;
    switch (reference.section) {
    case Section::Enums: return "enum " + quote(declarations.enums[position].name);
    case Section::Variables: return "variable " + quote(declarations.variables[position].name);
    case Section::Events: return "event " + quote(declarations.events[position].name);
    case Section::Functions: return "function " + quote(declarations.functions[position].name);
    case Section::Invariants: break;
    }
    return "invariant " + std::to_string(position + 1);
}

std::string describeOnStage(const Stage& stage, StageRef reference) {
    if (!reference.item)
        return "the stage";
    const std::string& name = stage.items[*reference.item].name;
    return "stage item " + (name.empty() ? std::to_string(*reference.item + 1) : quote(name));
}

} // namespace

std::string transitionLabel(const StateNames& names, const Transition& transition, std::size_t position) {
    if (transition.isWire())
        return "the wire from " + transition.wireFrom() + " to " + *transition.wireTo;
    std::string label = "transition " + std::to_string(position + 1);
    if (const auto* done = std::get_if<Done>(&transition.trigger))
        return label + (done->outcome.empty() ? " (done)" : " (done " + done->outcome + ")");
    if (const auto* timer = std::get_if<Timer>(&transition.trigger))
        return label + (timer->repeats ? " (every " : " (after ") + timer->seconds + ")";
    const auto* on = std::get_if<OnEvents>(&transition.trigger);
    if (on == nullptr || on->patterns.empty())
        return label;
    return label + " (on " + names.spellPattern(on->patterns.front(), transition.source) +
           (on->patterns.size() > 1 ? ", ...)" : ")");
}

std::string describe(const Machine& machine, const StateNames& names, const Place& place) {
    const auto describeTransition = [&](TransitionHandle handle) {
        const Transition& transition = machine[handle];
        const auto& siblings = machine[transition.source].transitions;
        const auto position = static_cast<std::size_t>(std::ranges::find(siblings, handle) - siblings.begin());
        return describeState(machine, transition.source) + ", " + transitionLabel(names, transition, position);
    };
    std::string text = std::visit(
        Overloaded{[&](StateHandle state) { return describeState(machine, state); }, describeTransition,
                   [&](DeclarationRef reference) { return describeDeclaration(machine.declarations, reference); },
                   [&](StageRef reference) { return describeOnStage(machine.stage, reference); },
                   [&](AnnotationRef reference) {
                       const Annotation& own = reference.in(machine);
                       return std::string(annotationKindNames[indexOf(own.kind)]) + " " + quote(own.text);
                   }},
        place.element);
    if (place.part == CodePart::None)
        return text;
    if (place.part != CodePart::Invariant && place.part != CodePart::Function)
        text += ", " + std::string(place.part == CodePart::Stage ? nameOf(place.aspect) : nameOf(place.part));
    if (place.span.line > 1)
        text += ", line " + std::to_string(place.span.line);
    return text + ", column " + std::to_string(place.span.column);
}

std::string describePlaceOf(const Machine& machine, const StateNames& names, const Problem& problem) {
    if (!problem.inUse)
        return describe(machine, names, problem.place);
    return problem.inUse->file + (problem.inUse->place.empty() ? "" : ", " + problem.inUse->place);
}

const std::string& codeAt(const Machine& machine, const Place& place) {
    if (const auto* handle = std::get_if<StateHandle>(&place.element)) {
        const State& state = machine[*handle];
        if (place.part == CodePart::Entry)
            return state.entry;
        if (place.part == CodePart::Initial)
            return state.initialAction;
        return place.part == CodePart::Update ? state.update : state.exit;
    }
    if (const auto* handle = std::get_if<TransitionHandle>(&place.element)) {
        const Transition& transition = machine[*handle];
        if (place.part == CodePart::Delay)
            return std::get<Timer>(transition.trigger).seconds;
        if (place.part == CodePart::Weight)
            return transition.weight;
        return place.part == CodePart::Guard ? transition.guard : transition.action;
    }
    if (const auto* shown = std::get_if<StageRef>(&place.element))
        return machine.stage.items[*shown->item][place.aspect];
    const std::size_t position = std::get<DeclarationRef>(place.element).position;
    if (place.part == CodePart::Function)
        return *machine.declarations.functions[position].body;
    return machine.declarations.invariants[position];
}

std::vector<Place> allCode(const Machine& machine) {
    std::vector<Place> places;
    const auto add = [&](Element element, CodePart part) {
        if (const Place place{element, part}; !trimmed(codeAt(machine, place)).empty())
            places.push_back(place);
    };
    for (const StateHandle state : machine.subtree()) {
        for (const CodePart part : {CodePart::Entry, CodePart::Initial, CodePart::Update, CodePart::Exit})
            add(state, part);
        for (const TransitionHandle transition : machine[state].transitions) {
            if (std::holds_alternative<Timer>(machine[transition].trigger))
                add(transition, CodePart::Delay);
            add(transition, CodePart::Guard);
            add(transition, CodePart::Weight);
            add(transition, CodePart::Action);
        }
    }
    for (std::size_t position = 0; position < machine.declarations.functions.size(); ++position) {
        if (machine.declarations.functions[position].body)
            add(DeclarationRef{Section::Functions, position}, CodePart::Function);
    }
    for (std::size_t position = 0; position < machine.declarations.invariants.size(); ++position)
        add(DeclarationRef{Section::Invariants, position}, CodePart::Invariant);
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item) {
        for (const ItemProperty aspect : allAspects) {
            if (machine.stage.items[item].isExpression(aspect))
                places.push_back({StageRef{item}, CodePart::Stage, {}, aspect});
        }
    }
    return places;
}

const LintRules& silencedOn(const Machine& machine, const Element& element) {
    const auto* declared = std::get_if<DeclarationRef>(&element);
    if (const auto* transition = std::get_if<TransitionHandle>(&element))
        return machine[*transition].silenced;
    switch (declared != nullptr ? declared->section : Section::Enums) {
    case Section::Variables: return machine.declarations.variables[declared->position].silenced;
    case Section::Events: return machine.declarations.events[declared->position].silenced;
    case Section::Functions: return machine.declarations.functions[declared->position].silenced;
    default: return machine[scopeOf(machine, element)].silenced;
    }
}

// Silencing a structural warning also silences the explorer's version of it.
bool isSilenced(const Machine& machine, const Problem& problem) {
    const LintRules& silenced = silencedOn(machine, problem.place.element);
    return problem.rule && (silenced.contains(*problem.rule) ||
                            (problem.rule == LintRule::UnreachableState && silenced.contains(LintRule::NoWayIn)) ||
                            (problem.rule == LintRule::DeadTransition && silenced.contains(LintRule::Shadowed)));
}

void removeDeclaration(Declarations& declarations, DeclarationRef removed) {
    const auto eraseFrom = [removed](auto& all) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(removed.position));
    };
    switch (removed.section) {
    case Section::Enums: eraseFrom(declarations.enums); break;
    case Section::Variables: eraseFrom(declarations.variables); break;
    case Section::Events: eraseFrom(declarations.events); break;
    case Section::Functions: eraseFrom(declarations.functions); break;
    case Section::Invariants: eraseFrom(declarations.invariants); break;
    }
}

StateHandle scopeOf(const Machine& machine, const Element& element) {
    return std::visit(Overloaded{[](StateHandle state) { return state; },
                                 [&](TransitionHandle transition) { return machine[transition].source; },
                                 [](AnnotationRef annotation) { return annotation.holder; },
                                 [](const auto&) { return rootState; }},
                      element);
}

} // namespace stateyard::inline model
