#include "tests/runtime/reference/random_machine.h"

#include "tests/runtime/reference/chart.h"
#include "tests/runtime/reference/random_code.h"

namespace stateyard::reference {
namespace {

class MachineMaker {
public:
    MachineMaker(std::uint32_t seed, Vocabulary vocabulary)
        : dice_(seed), vocabulary_(vocabulary),
          statesLeft_(dice_.between(3, vocabulary == Vocabulary::Basic ? 24 : 10)) {}

    Machine make() {
        declareVocabulary(machine_, vocabulary_);
        if (dice_.percent(25))
            machine_.declarations.capacities = {dice_.between(1, 3), dice_.between(1, 3), dice_.between(1, 3)};
        if (dice_.percent(25))
            machine_.states[rootState].kind = StateKind::Parallel;
        addChildren(rootState);
        const StateList states = machine_.subtree();
        for (const StateHandle state : states) {
            if (!machine_[state].children.empty() && dice_.percent(40))
                machine_.states[state].initial = targetsInside(state);
        }
        RandomCode code(machine_, dice_, vocabulary_);
        code.defineFunctions(machine_.declarations);
        // The reference does not know how many done events can wait at once, which is more where a region stands alone.
        if (vocabulary_ != Vocabulary::Basic)
            machine_.declarations.capacities.raised += 5;
        // More than the fixed parts of any joined text, which would raise it.
        if (vocabulary_ == Vocabulary::JoinedText)
            machine_.declarations.capacities.stringBytes = 120;
        for (const StateHandle state : states) {
            if (machine_[state].isHistory())
                addHistoryDefault(state, code);
            else
                addBehaviour(state, code);
        }
        if (canKeepStatesApart() && dice_.percent(40))
            addChoiceOnFields(code);
        return machine_;
    }

private:
    // Names repeat from one parent to the next, so that references need paths.
    StateHandle addChild(StateHandle parent, StateKind kind) {
        --statesLeft_;
        const std::string name = dice_.word({"A", "B", "C"}) + std::to_string(machine_[parent].children.size());
        return machine_.addState(parent, {.name = name, .kind = kind});
    }

    void addChildren(StateHandle parent) {
        const bool regions = machine_[parent].kind == StateKind::Parallel;
        const int count = dice_.percent(10) ? 1 : dice_.between(2, 3);
        for (int position = 0; position < count; ++position) {
            if (dice_.percent(parent == rootState ? 4 : 22))
                addChild(parent, historyKind());
            if (statesLeft_ > 0 && dice_.percent(regions ? 80 : 45))
                addChildren(
                    addChild(parent, dice_.percent(regions ? 15 : 45) ? StateKind::Parallel : StateKind::Plain));
            else
                addChild(parent, regions || position == 0 ? StateKind::Plain : leafKind(parent));
        }
    }

    StateKind historyKind() { return dice_.percent(50) ? StateKind::History : StateKind::DeepHistory; }

    StateKind leafKind(StateHandle parent) {
        if (dice_.percent(parent == rootState ? 8 : 40))
            return StateKind::Final;
        return dice_.percent(20) ? StateKind::Choice : StateKind::Plain;
    }

    // One state, or several in different regions.
    std::vector<StateRef> targetsInside(StateHandle outer) {
        StateList inside = machine_.subtree(outer);
        const StateHandle picked = dice_.oneOf(inside);
        std::vector<StateRef> targets;
        if (machine_[picked].kind == StateKind::Parallel) {
            for (const StateHandle region : machine_[picked].children) {
                if (machine_[region].isHistory() || dice_.percent(30))
                    continue;
                const StateHandle target = dice_.oneOf(machine_.subtree(region));
                targets.insert(dice_.percent(50) ? targets.begin() : targets.end(), target);
            }
        }
        if (targets.empty())
            targets.emplace_back(inside[1 + dice_.below(inside.size() - 1)]);
        return targets;
    }

    // Mostly nearby, or few transitions in different regions would be free of conflict.
    std::vector<StateRef> targetsFrom(StateHandle source) {
        StateHandle around = machine_[source].children.empty() || dice_.percent(50) ? machine_[source].parent : source;
        while (around != rootState && dice_.percent(35))
            around = machine_[around].parent;
        return targetsInside(around);
    }

    void addHistoryDefault(StateHandle history, RandomCode& code) {
        const StateHandle parent = machine_[history].parent;
        const std::vector<StateRef> targets = targetsInside(parent);
        const State& first = machine_[std::get<StateHandle>(targets.front())];
        if ((!first.isHistory() || first.parent != parent) && dice_.percent(60))
            machine_.addTransition(history, {.action = block(code, history), .targets = targets});
    }

    std::string block(RandomCode& code, StateHandle scope, Readable readable = Readable::Nothing) {
        if (dice_.percent(15))
            return {};
        std::string form = "log('block " + std::to_string(++blocks_) + "')";
        while (dice_.percent(vocabulary_ == Vocabulary::Basic ? 40 : 55))
            form += dice_.word({"; <statement>", "\n<statement>"});
        return code.write(form, scope, readable);
    }

    void addBehaviour(StateHandle handle, RandomCode& code) {
        State& state = machine_.states[handle];
        state.entry = block(code, handle);
        if (!state.children.empty() && dice_.percent(30))
            state.initialAction = block(code, handle);
        if (handle != rootState)
            state.exit = block(code, handle);
        if (dice_.percent(25))
            state.update = block(code, handle);
        if (state.kind == StateKind::Choice) {
            addTransition(handle, Eventless{}, code);
            machine_.addTransition(handle, {.action = block(code, handle), .targets = targetsFrom(handle)});
            return;
        }
        for (int left = dice_.between(0, state.children.empty() ? 4 : 2); left > 0; --left)
            addTransition(handle, trigger(handle), code);
        if (vocabulary_ != Vocabulary::Basic && dice_.percent(50))
            addWeightedChoice(handle, code);
    }

    // Now and then one without a weight stands among them.
    void addWeightedChoice(StateHandle source, RandomCode& code) {
        Trigger shared = trigger(source);
        if (auto* timer = std::get_if<Timer>(&shared))
            timer->seconds = code.write(timer->seconds, source);
        for (int left = dice_.between(2, 4); left > 0; --left) {
            addTransition(source, shared, code);
            const std::string weight =
                dice_.word({"1", "2.5", "30", "0", "hp", "level", "stock[mood]", "0 + <number>", ""});
            machine_.transitions[machine_[source].transitions.back()].weight =
                code.write(weight, source, readableOn(shared));
        }
    }

    EventPattern pattern(StateHandle source) {
        if (!machine_[source].children.empty() && source != rootState && dice_.percent(25))
            return DoneEvent{source};
        if (dice_.percent(4))
            return dice_.word({"done.state.*", "done"});
        return dice_.word({"a", "a", "a", "b", "b", "c", "a.x", "hit", "hit.*", "hit.fire", "pick", "pick", "*"});
    }

    Trigger trigger(StateHandle source) {
        if (dice_.percent(10))
            return Eventless{};
        if (dice_.percent(20))
            return Timer{"<time>", dice_.percent(35)};
        OnEvents on{{pattern(source)}};
        while (dice_.percent(20))
            on.patterns.push_back(pattern(source));
        return on;
    }

    static Readable readableOn(const Trigger& trigger) {
        const auto onlyOn = [&](const char* event) { return trigger == Trigger(OnEvents{{event}}); };
        if (onlyOn("hit") || onlyOn("hit.*") || onlyOn("hit.fire"))
            return Readable::Hit;
        return onlyOn("pick") ? Readable::Pick : Readable::Nothing;
    }

    void addTransition(StateHandle source, const Trigger& trigger, RandomCode& code) {
        const Readable readable = readableOn(trigger);
        Transition transition{.trigger = trigger, .action = block(code, source, readable)};
        if (auto* timer = std::get_if<Timer>(&transition.trigger))
            timer->seconds = code.write(timer->seconds, source);
        if (std::holds_alternative<Eventless>(trigger)) {
            transition.guard = code.write("fuel > 0 && <bool>", source);
            transition.action.insert(0, "fuel -= 2; ");
        } else if (dice_.percent(35)) {
            transition.guard = code.write("<bool>", source, readable);
        }
        if (dice_.percent(85))
            transition.targets = targetsFrom(source);
        transition.internal = dice_.percent(30);
        machine_.addTransition(source, transition);
    }

    // Whether a new top-level state is entered only by the transitions that aim at it.
    bool canKeepStatesApart() const {
        const State& root = machine_[rootState];
        return root.kind == StateKind::Plain &&
               std::ranges::none_of(root.children, [this](StateHandle child) { return machine_[child].isHistory(); });
    }

    // Only 'hit' leads to these, so they may read its field. The choice has no fallback, and may have to wait.
    void addChoiceOnFields(RandomCode& code) {
        const std::vector<StateRef> wayBack = targetsInside(rootState);
        const StateHandle hurt = machine_.addState(rootState, {.name = "Hurt"});
        const StateHandle judge = machine_.addState(rootState, {.name = "Judge", .kind = StateKind::Choice});
        machine_.states[hurt].entry = block(code, hurt, Readable::Hit);
        machine_.addTransition(rootState, {.trigger = OnEvents{{"hit"}}, .targets = {judge}});
        machine_.addTransition(judge, {.guard = "event.power > level", .targets = {hurt}});
        machine_.addTransition(hurt, {.trigger = Timer{"event.power * 100ms"}, .targets = wayBack});
        machine_.addTransition(hurt, {.trigger = OnEvents{{"*"}}, .targets = wayBack});
    }

    Dice dice_;
    Vocabulary vocabulary_;
    int statesLeft_;
    int blocks_ = 0;
    Machine machine_{"Random"};
};

} // namespace

Machine randomMachine(std::uint32_t seed, Vocabulary vocabulary) {
    return MachineMaker(seed, vocabulary).make();
}

Machine randomFullMachine(std::uint32_t seed) {
    return randomMachine(seed, seed % 2 == 0 ? Vocabulary::Collections : Vocabulary::JoinedText);
}

Machine padded(Machine machine) {
    for (const StateHandle state : machine.subtree()) {
        const auto isDeep = [&](StateHandle child) { return machine[child].kind == StateKind::DeepHistory; };
        const int forHistory = std::ranges::any_of(machine[state].children, isDeep) ? 65 : 0;
        for (int more = machine[state].kind == StateKind::Parallel ? 33 : forHistory; more > 0; --more)
            machine.addState(state, {.name = "Idle" + std::to_string(more)});
    }
    return machine;
}

} // namespace stateyard::reference
