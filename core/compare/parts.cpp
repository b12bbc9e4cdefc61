#include "core/compare/parts.h"

#include "core/support/overloaded.h"

namespace stateyard::compare {
namespace {

template <typename AnyContent, typename Visit>
void forEachLink(AnyContent& content, Visit visit) {
    const auto visitState = [&](auto& reference) {
        if (auto* state = std::get_if<StateHandle>(&reference))
            visit(*state);
    };
    if (auto* state = std::get_if<State>(&content))
        std::ranges::for_each(state->initial, visitState);
    if (auto* transition = std::get_if<Transition>(&content)) {
        std::ranges::for_each(transition->targets, visitState);
        for (auto& pattern : transition->patterns()) {
            if (auto* done = std::get_if<DoneEvent>(&pattern))
                visitState(done->state);
        }
    }
}

Content withoutOwnedParts(Content content) {
    std::visit(Overloaded{[](State& state) {
                              state.parent = {};
                              state.children.clear();
                              state.transitions.clear();
                              state.annotations.clear();
                          },
                          [](Transition& transition) { transition.source = {}; },
                          [](Variable& variable) { variable.handle = {}; }, [](Stage& stage) { stage.items.clear(); },
                          [](auto&) {}},
               content);
    return content;
}

template <typename Table, typename Handle, typename Value>
void putAt(Table& table, Handle handle, Value value) {
    while (table.extent() <= indexOf(handle))
        table.add(std::nullopt);
    table.slot(handle) = std::move(value);
}

// The part's owner must be in the machine. Gives what the part is there.
Element addTo(Machine& machine, PartId id, const Part& part) {
    Declarations& declarations = machine.declarations;
    const auto declare = [](Section section, auto& list, auto declaration) -> Element {
        list.push_back(std::move(declaration));
        return DeclarationRef{section, list.size() - 1};
    };
    return std::visit(
        Overloaded{
            [&](const State&) -> Element {
                return machine.states[part.owner].children.emplace_back(StateHandle{id.number});
            },
            [&](Transition transition) -> Element {
                transition.source = part.owner;
                putAt(machine.transitions, TransitionHandle{id.number}, std::move(transition));
                return machine.states[part.owner].transitions.emplace_back(TransitionHandle{id.number});
            },
            [&](const Enumeration& one) { return declare(Section::Enums, declarations.enums, one); },
            [&](Variable one) {
                one.handle = VariableHandle{id.number};
                machine.variablesMade = std::max(machine.variablesMade, id.number + 1);
                return declare(Section::Variables, declarations.variables, std::move(one));
            },
            [&](const Event& one) { return declare(Section::Events, declarations.events, one); },
            [&](const Function& one) { return declare(Section::Functions, declarations.functions, one); },
            [&](const Invariant& one) { return declare(Section::Invariants, declarations.invariants, one.code); },
            [&](const Annotation& one) -> Element {
                machine.states[part.owner].annotations.push_back(one);
                return AnnotationRef{part.owner, machine[part.owner].annotations.size() - 1};
            },
            [&](const StageItem& one) -> Element {
                machine.stage.items.push_back(one);
                return StageRef{machine.stage.items.size() - 1};
            },
            [&](Stage stage) -> Element {
                stage.items = std::move(machine.stage.items);
                machine.stage = std::move(stage);
                return StageRef{};
            },
            [&](const Capacities& capacities) -> Element {
                declarations.capacities = capacities;
                return rootState;
            }},
        part.content);
}

} // namespace

Content contentOf(const Machine& machine, PartKind kind, const Element& element) {
    const Declarations& declarations = machine.declarations;
    const auto position = [&] { return std::get<DeclarationRef>(element).position; };
    switch (kind) {
    case PartKind::State: return machine[std::get<StateHandle>(element)];
    case PartKind::Transition: return machine[std::get<TransitionHandle>(element)];
    case PartKind::Enumeration: return declarations.enums[position()];
    case PartKind::Variable: return declarations.variables[position()];
    case PartKind::Event: return declarations.events[position()];
    case PartKind::Function: return declarations.functions[position()];
    case PartKind::Invariant: return Invariant{declarations.invariants[position()]};
    case PartKind::Annotation: return std::get<AnnotationRef>(element).in(machine);
    case PartKind::StageItem: return machine.stage.items[*std::get<StageRef>(element).item];
    case PartKind::Stage: return machine.stage;
    case PartKind::Capacities: break;
    }
    return declarations.capacities;
}

Parts partsOf(const Version& version) {
    const Machine& machine = version.machine;
    Parts parts;
    std::map<Group, std::size_t> sizes;
    const auto add = [&](PartKind kind, std::size_t number, StateHandle owner, const Element& element,
                         std::string identity = {}) {
        const StateHandle shared = version.sharedHandles.at(owner);
        Part part{withoutOwnedParts(contentOf(machine, kind, element)),
                  shared,
                  sizes[{shared, kind}]++,
                  element,
                  std::move(identity),
                  valueAt(version.spellings, element).value_or(Spellings())};
        forEachLink(part.content, [&](StateHandle& state) { state = version.sharedHandles.at(state); });
        parts.emplace(PartId{kind, static_cast<std::uint32_t>(number)}, std::move(part));
    };
    std::size_t annotations = 0;
    for (const StateHandle state : machine.subtree()) {
        add(PartKind::State, indexOf(version.sharedHandles.at(state)), machine[state].parent, state,
            version.identities.of(state));
        for (const TransitionHandle transition : machine[state].transitions)
            add(PartKind::Transition, indexOf(transition), state, transition, version.identities.of(transition));
        for (std::size_t position = 0; position < machine[state].annotations.size(); ++position)
            add(PartKind::Annotation, annotations++, state, AnnotationRef{state, position});
    }
    const Declarations& declared = machine.declarations;
    for (std::size_t position = 0; const Variable& variable : declared.variables)
        add(PartKind::Variable, indexOf(variable.handle), rootState, DeclarationRef{Section::Variables, position++},
            version.identities.of(variable.handle));
    for (const auto& [kind, section, count] :
         {std::tuple(PartKind::Enumeration, Section::Enums, declared.enums.size()),
          {PartKind::Event, Section::Events, declared.events.size()},
          {PartKind::Function, Section::Functions, declared.functions.size()},
          {PartKind::Invariant, Section::Invariants, declared.invariants.size()}}) {
        for (std::size_t position = 0; position < count; ++position)
            add(kind, position, rootState, DeclarationRef{section, position});
    }
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item)
        add(PartKind::StageItem, item, rootState, StageRef{item});
    add(PartKind::Stage, 0, rootState, StageRef{});
    add(PartKind::Capacities, 0, rootState, rootState);
    return parts;
}

Groups groupsOf(const Parts& parts) {
    std::map<Group, std::vector<std::pair<std::size_t, PartId>>> placed;
    for (const auto& [id, part] : parts) {
        if (id != idOf(rootState))
            placed[{part.owner, id.kind}].emplace_back(part.position, id);
    }
    Groups groups;
    for (auto& [group, members] : placed) {
        std::ranges::sort(members);
        groups.emplace_hint(groups.end(), group, mapTo<PartId>(members, &std::pair<std::size_t, PartId>::second));
    }
    return groups;
}

Assembly assemble(const Parts& parts) {
    Assembly result;
    Machine& machine = result.machine;
    for (const auto& [id, part] : parts) {
        if (const auto* state = std::get_if<State>(&part.content)) {
            putAt(machine.states, StateHandle{id.number}, *state);
            machine.states[StateHandle{id.number}].parent = part.owner;
        }
    }
    result.elements[idOf(rootState)] = rootState;
    for (const auto& [group, members] : groupsOf(parts)) {
        for (const PartId id : members)
            result.elements[id] = addTo(machine, id, parts.at(id));
        std::ranges::stable_partition(machine.states[group.first].transitions,
                                      [&](TransitionHandle one) { return !machine[one].isWire(); });
    }
    std::map<Element, Spellings> spellings;
    for (const auto& [id, part] : parts) {
        if (!part.spellings.empty())
            spellings[result.elements.at(id)].insert(part.spellings.begin(), part.spellings.end());
    }
    spellStatesInCode(machine, spellings);
    return result;
}

Machine withFilesOf(Machine machine, const Machine& first, const Machine& second) {
    machine.usedFiles = second.usedFiles;
    machine.usedFiles.insert(first.usedFiles.begin(), first.usedFiles.end());
    return machine;
}

std::optional<edit::Symbol> symbolDeclaredBy(const Content& content) {
    using Found = std::optional<edit::Symbol>;
    return std::visit(Overloaded{[](const State& one) {
                                     return one.isObject() ? Found({Section::Events, one.name}) : Found();
                                 },
                                 [](const Enumeration& one) {
                                     return Found({Section::Enums, one.name});
                                 },
                                 [](const Variable& one) {
                                     return Found({Section::Variables, one.name});
                                 },
                                 [](const Event& one) {
                                     return Found({Section::Events, one.name});
                                 },
                                 [](const Function& one) {
                                     return Found({Section::Functions, one.name});
                                 },
                                 [](const auto&) { return Found(); }},
                      content);
}

std::vector<std::string_view> codeOf(const Content& content) {
    using Texts = std::vector<std::string_view>;
    return std::visit(
        Overloaded{[](const State& state) {
                       return Texts{state.entry, state.initialAction, state.update, state.exit};
                   },
                   [](const Transition& one) {
                       return Texts{one.guard, one.action, one.weight,
                                    one.timer() != nullptr ? one.timer()->seconds : std::string_view()};
                   },
                   [](const Function& function) { return function.body ? Texts{*function.body} : Texts(); },
                   [](const Invariant& invariant) { return Texts{invariant.code}; },
                   [](const StageItem& item) {
                       Texts texts;
                       for (const ItemProperty aspect : allAspects)
                           texts.push_back(item.isExpression(aspect) ? item[aspect] : std::string_view());
                       return texts;
                   },
                   [](const auto&) { return Texts(); }},
        content);
}

std::vector<StateHandle> linksOf(const Content& content) {
    std::vector<StateHandle> states;
    forEachLink(content, [&](StateHandle state) { states.push_back(state); });
    return states;
}

} // namespace stateyard::compare
