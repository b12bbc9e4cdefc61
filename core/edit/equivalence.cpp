#include "core/edit/equivalence.h"

#include "core/format/machine_file.h"

namespace stateyard::edit {

std::string behaviourOf(Machine machine) {
    for (const StateHandle handle : machine.subtree()) {
        State& state = machine.states[handle];
        state = {state.name,    state.kind,  state.parent,        state.children, state.transitions, state.use,
                 state.initial, state.entry, state.initialAction, state.update,   state.exit};
    }
    for (const TransitionHandle handle : machine.allTransitions()) {
        Transition& transition = machine.transitions[handle];
        transition = {transition.source, transition.trigger, transition.guard,    transition.action, transition.targets,
                      transition.inside, transition.wireTo,  transition.internal, transition.weight};
    }
    const auto dropNotes = [](auto& declared) {
        declared.note.clear();
        declared.silenced = {};
    };
    for (Variable& variable : machine.declarations.variables) {
        dropNotes(variable);
        variable.id.clear();
    }
    std::ranges::for_each(machine.declarations.events, dropNotes);
    std::ranges::for_each(machine.declarations.functions, dropNotes);
    machine.stage = {};
    std::string text = format::writeMachine(machine);
    for (const UsedFile* file : machine.allUsedFiles()) {
        Machine used = file->machine ? *file->machine : Machine();
        used.usedFiles.clear();
        text += behaviourOf(std::move(used));
    }
    return text;
}

bool haveSameHandles(const Machine& one, const Machine& other) {
    const auto areAlike = [](const Machine& a, const Machine& b) {
        return a.subtree() == b.subtree() && a.allTransitions() == b.allTransitions();
    };
    return areAlike(one, other) &&
           std::ranges::equal(one.allUsedFiles(), other.allUsedFiles(), [&](const UsedFile* a, const UsedFile* b) {
               return a->machine && b->machine ? areAlike(*a->machine, *b->machine) : a->machine == b->machine;
           });
}

Machine withIdsOf(const Machine& other, Machine machine) {
    for (auto& [written, file] : machine.usedFiles) {
        const auto theirs = other.usedFiles.find(written);
        if (file->machine && theirs != other.usedFiles.end() && theirs->second->machine)
            file = std::make_shared<const UsedFile>(
                UsedFile{file->path, file->text,
                         std::make_shared<const Machine>(withIdsOf(*theirs->second->machine, *file->machine))});
    }
    const std::vector<StateHandle> states = other.subtree();
    const std::vector<TransitionHandle> transitions = other.allTransitions();
    for (std::size_t position = 0; const StateHandle state : machine.subtree())
        machine.states[state].id = other[states[position++]].id;
    for (std::size_t position = 0; const TransitionHandle transition : machine.allTransitions())
        machine.transitions[transition].id = other[transitions[position++]].id;
    for (std::size_t position = 0; Variable & variable : machine.declarations.variables)
        variable.id = other.declarations.variables[position++].id;
    return machine;
}

} // namespace stateyard::edit
