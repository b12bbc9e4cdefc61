#include "tests/core/compare/random_edits.h"

#include "core/edit/enum_values.h"
#include "core/edit/grouping.h"
#include "core/edit/identity.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/format/machine_file.h"
#include "core/language/lexer.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"

#include <fmt/core.h>

namespace stateyard::test {
namespace {

class RandomEditor {
public:
    RandomEditor(edit::Draft& draft, reference::Dice& dice, std::string word)
        : draft_(draft), machine_(draft.machine()), dice_(dice), word_(std::move(word)), tag_("<" + word_ + ">"),
          state_(someState()) {}

    void edit() {
        switch (dice_.below(5)) {
        case 0:
        case 1: return editStates();
        case 2:
        case 3: return editTransitions();
        default: editTheRest();
        }
    }

private:
    StateHandle someState() {
        const std::vector<StateHandle> states = machine_.subtree();
        return states.size() > 1 ? states[1 + dice_.below(states.size() - 1)] : rootState;
    }

    std::string logged() const { return "log('" + tag_ + "')"; }

    void editStates() {
        const StateHandle other = someState();
        switch (state_ == rootState ? 0 : dice_.below(8)) {
        case 0:
            if (edit::canAddState(machine_, state_))
                draft_.addState(state_, {.name = word_, .note = tag_, .view = Box{20, 40, 80, 40}});
            break;
        case 1:
            if (!edit::whyNotRename(machine_, state_, tag_))
                draft_.state(state_).name = tag_;
            break;
        case 2: edit::removeStates(draft_, {&state_, 1}); break;
        case 3:
            if (edit::canReparent(machine_, state_, other))
                edit::reparent(draft_, state_, other);
            break;
        case 4: draft_.state(state_).entry = logged(); break;
        case 5: draft_.state(state_).view->x += dice_.between(1, 50); break;
        case 6: edit::reorder(draft_, state_, 0); break;
        default:
            if (!edit::whyNotGroup(machine_, {state_})) {
                const StateHandle group = edit::group(draft_, {state_}, {0, 0, 300, 200});
                draft_.state(group).name = tag_;
            }
        }
    }

    void editTransitions() {
        const std::vector<TransitionHandle> all = machine_.allTransitions();
        const TransitionHandle transition = all.empty() ? TransitionHandle() : dice_.oneOf(all);
        switch (all.empty() ? 0 : dice_.below(7)) {
        case 0:
        case 1:
            draft_.addTransition(
                state_, {.trigger = OnEvents{{word_}},
                         .guard = "In(" + language::stringLiteral("/" + machine_.path(someState())) + ") || count > 1",
                         .targets = {someState()},
                         .note = tag_});
            break;
        case 2: draft_.removeTransition(transition); break;
        case 3: draft_.transition(transition).action = logged(); break;
        case 4: draft_.transition(transition).targets = {state_}; break;
        case 5: edit::reorder(draft_, transition, 0); break;
        default: draft_.transition(transition).label = Point{dice_.below(99), 0};
        }
    }

    void rename(Section section) {
        const std::vector<std::string> names = edit::declaredNames(machine_.declarations, section);
        if (const edit::Symbol symbol{section, names.empty() ? "" : dice_.oneOf(names)};
            !names.empty() && !edit::whyNotRename(machine_, symbol, word_))
            edit::renameEverywhere(draft_, symbol, word_);
    }

    void editTheRest() {
        switch (dice_.below(9)) {
        case 0:
        case 1: return rename(static_cast<Section>(dice_.below(4)));
        case 2:
            draft_.declarations().variables.push_back(
                {.handle = draft_.newVariableHandle(), .name = word_, .note = tag_});
            break;
        case 3: draft_.declarations().variables[dice_.below(machine_.declarations.variables.size())].note = tag_; break;
        case 4: draft_.state(state_).annotations.push_back({.text = tag_, .box = {0, 0, 90, 60}}); break;
        case 5: draft_.stage().items.push_back({.name = tag_}); break;
        case 6: draft_.stage().items.front()[ItemProperty::Text] = tag_; break;
        case 7: draft_.declarations().enums.front().values.push_back(tag_); break;
        default:
            edit::EnumValueList values = machine_.declarations.enums.front().values;
            values.front() = word_;
            if (!edit::whyNotSetValues(machine_, 0, values))
                edit::setEnumValues(draft_, 0, values);
        }
    }

    edit::Draft& draft_;
    const Machine& machine_;
    reference::Dice& dice_;
    std::string word_;
    std::string tag_;
    StateHandle state_;
};

} // namespace

Machine randomBase(std::uint32_t seed) {
    Machine machine = reference::randomMachine(seed, seed % 3 == 0 ? reference::Vocabulary::Collections
                                                                   : reference::Vocabulary::Basic);
    for (const StateHandle state : machine.subtree()) {
        machine.states[state].note = fmt::format("<s{}>", indexOf(state));
        if (state != rootState)
            machine.states[state].view = Box{static_cast<int>(indexOf(state)) * 200, 40, 120, 60};
    }
    for (const TransitionHandle transition : machine.allTransitions())
        machine.transitions[transition].note = fmt::format("<t{}>", indexOf(transition));
    machine.stage.items.push_back({.name = "Sign", .kind = ItemKind::Text});
    return *format::readMachine(format::writeMachine(machine));
}

Machine randomlyEdited(const Machine& base, std::uint32_t seed, const std::string& side) {
    reference::Dice dice(seed);
    Machine machine = base;
    edit::Identities identities;
    identities.remember(machine);
    for (int left = dice.between(1, 5); left > 0; --left)
        edit::makeEdit(machine,
                       [&](edit::Draft& draft) { RandomEditor(draft, dice, side + std::to_string(left)).edit(); });
    // Every third is edited by hand, and so has no ids.
    return *format::readMachine(format::writeMachine(seed % 3 == 0 ? machine : identities.pinned(machine)));
}

} // namespace stateyard::test
