#include "tests/generated/script.h"

#include "core/compile/compiler.h"
#include "core/edit/enum_values.h"
#include "core/model/state_names.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/private_access.h"
#include "tests/generated/reference_player.h"
#include "tests/runtime/reference/dice.h"

#include <bit>
#include <cmath>

namespace stateyard::test {
namespace {

using reference::Dice;

class ScriptMaker {
public:
    ScriptMaker(const std::shared_ptr<const Program>& program, std::uint32_t seed)
        : tables_(vm::tablesOf(*program)), dice_(seed), player_(program) {}

    void runBesideReference(const Machine& machine, int inputs) {
        const double seed = anyBits();
        ReferencePlayer reference(machine, player_.instance().program(), std::bit_cast<std::uint64_t>(seed));
        const auto playBoth = [&](const PlayerCommand& command) {
            const std::string expected = reference.play(command);
            const std::size_t before = player_.trace.size();
            play(command);
            if (const std::string actual = ReferencePlayer::comparablePart(player_.trace.substr(before));
                actual != expected)
                throw std::runtime_error(machine.name() + ": the reference gives\n" + expected + "and the runtime\n" +
                                         actual);
        };
        try {
            playBoth({PlayerCommand::Seed, {.real = seed}});
            playBoth({PlayerCommand::Start});
            for (; inputs > 0 && !player_.instance().isFinished(); --inputs) {
                playBoth({PlayerCommand::Set, {.whole = dice_.between(0, 4)}});
                playBoth({PlayerCommand::Answer, soundValue({})});
                if (const std::string save = player_.save(); dice_.percent(10)) {
                    playBoth({PlayerCommand::Renew});
                    playBoth({PlayerCommand::Restore, {.text = save}});
                    ++reference.coverage["saved and restored"];
                }
                playBoth(soundCall());
                playBoth({PlayerCommand::Show});
                ++reference.coverage["inputs"];
            }
        } catch (const reference::Runaway&) {
            ++reference.coverage["endless loop, not compared"];
        }
        coverage_ = reference.coverage;
    }

    Script run(int length) {
        play(anyCall());
        begin();
        // An endless loop can log a great deal.
        for (int step = 0; step < length && player_.trace.size() < 2000UL * (length + 100); ++step) {
            if (dice_.percent(15))
                playFromCallback();
            if (dice_.percent(20))
                play({PlayerCommand::Answer, anyValue()});
            if (dice_.percent(20))
                travel();
            else if (player_.instance().isFinished() || !player_.instance().isStarted())
                begin();
            play(anyCall());
            play({PlayerCommand::Show});
            if (dice_.percent(10))
                saves.push_back(player_.save());
        }
        return {commands_, player_.trace, coverage_};
    }

    std::vector<std::string> saves;

private:
    void play(const PlayerCommand& command) {
        commands_ += command.spelt();
        player_.play(command);
    }

    void begin() {
        play({PlayerCommand::Renew});
        if (dice_.percent(70))
            play({PlayerCommand::Seed, {.real = anyBits()}});
        saves.push_back(player_.save());
        play({PlayerCommand::Start});
        play({PlayerCommand::Show});
    }

    void playFromCallback() {
        PlayerCommand command = anyCall();
        if (dice_.percent(15))
            command = {
                dice_.oneOf<PlayerCommand::Verb>({PlayerCommand::Start, PlayerCommand::Keep, PlayerCommand::RollBack,
                                                  PlayerCommand::Restore, PlayerCommand::Show})};
        command.isFromCallback = true;
        play(command);
    }

    void travel() {
        const int way = dice_.below(6);
        if (way < 2) {
            play({way == 0 ? PlayerCommand::Keep : PlayerCommand::RollBack});
            return;
        }
        std::string save = way == 2 ? player_.save() : dice_.oneOf(saves);
        if (way == 3)
            damage(save);
        else if (dice_.percent(50))
            play({PlayerCommand::Renew});
        play({PlayerCommand::Restore, {.text = save}});
        play({PlayerCommand::Show});
    }

    // Mostly with a checksum that fits, to reach the checks behind it. Text stays UTF-8, which C# needs to show it.
    void damage(std::string& save) {
        save.resize(save.size() - sizeof(std::uint64_t));
        const std::uint64_t before = vm::hashOf(save);
        if (char& byte = save[dice_.below(dice_.percent(10) ? 8 : save.size())]; (byte & 0x80) == 0)
            byte = static_cast<char>(byte ^ (1 << dice_.below(7)));
        if (dice_.percent(15))
            save.resize(dice_.below(save.size()));
        const std::uint64_t checksum = dice_.percent(80) ? vm::hashOf(save) : before;
        for (int shift = 0; shift < 64; shift += 8)
            save += static_cast<char>(checksum >> shift);
    }

    double anyBits() {
        std::uint64_t bits = 0;
        for (int part = 0; part < 4; ++part)
            bits = bits << 16U | dice_.below(65'536);
        return std::bit_cast<double>(bits);
    }

    AnyValue anyValue(std::uint32_t key = 0) {
        AnyValue value{key, dice_.below(2), dice_.between(-4, 12) / 4.0, dice_.word({"", "a", "sad", "héllo ✓ 🎲"})};
        if (dice_.percent(40))
            value.whole = dice_.between(-1, 6);
        if (dice_.percent(30))
            value.real = dice_.percent(50) ? anyBits() : dice_.below(1000) * std::pow(10.0, dice_.between(-12, 22));
        if (dice_.percent(6))
            value = {key, dice_.oneOf<int>({INT32_MAX, INT32_MIN, 100}),
                     dice_.oneOf<double>({NAN, INFINITY, -0.0, 5e-324}), std::string(dice_.between(63, 66), 'x')};
        return value;
    }

    // One that is of its type, though perhaps beyond its limits. Without a cell, it is of every type.
    AnyValue soundValue(const std::optional<vm::Cell>& cell) {
        const bool isInt = cell && cell->type.kind == TypeKind::Int;
        return {cell ? cell->key : 0, isInt ? dice_.between(0, 6) : dice_.below(2), dice_.between(-3, 9) / 4.0,
                dice_.word({"a", "calm", "sad"})};
    }

    PlayerCommand soundCall() {
        if (dice_.percent(30))
            return {PlayerCommand::Update, {.real = dice_.oneOf<double>({0, 0.016, 0.1, 0.25, 0.25, 0.5, 1, 1.3})}};
        PlayerCommand command{PlayerCommand::Send,
                              {.text = dice_.word({"a", "a", "a", "b", "b", "c", "a.x", "a.x.y", "hit", "hit.fire",
                                                   "hit.ice", "hitch", "pick"})}};
        for (const vm::Cell& field :
             tables_.events[indexOf(player_.instance().program().nearestEvent(command.value.text))].fields)
            command.fields.push_back(soundValue(field));
        return command;
    }

    PlayerCommand anyCall() {
        if (dice_.percent(30)) {
            const std::vector<double> odd{-1, 1e300, NAN, 1e-10};
            return {
                PlayerCommand::Update,
                {.real = dice_.percent(4) ? dice_.oneOf(odd) : dice_.oneOf<double>({0, 1.0 / 60, 0.1, 0.25, 1, 3.5})}};
        }
        if (!tables_.variables.empty() && dice_.percent(25)) {
            // The first variable of a random machine is its fuel, without which it would post nothing.
            if (dice_.percent(40))
                return {PlayerCommand::Set, {.whole = dice_.between(2, 6)}};
            return {PlayerCommand::Set, anyValue(dice_.below(tables_.variables.size()))};
        }
        return anyEvent();
    }

    PlayerCommand anyEvent() {
        const vm::Event* event = &tables_.events[dice_.below(tables_.events.size())];
        // Several of these can share a name.
        if (event->name.starts_with(doneEventPrefix))
            event = tables_.events.data();
        PlayerCommand command{dice_.percent(20) ? PlayerCommand::SendById : PlayerCommand::Send, {.text = event->name}};
        if (dice_.percent(15))
            command.value.text += dice_.percent(90) ? ".more" : '.' + std::string(70, 'x');
        for (const vm::Cell& field : event->fields)
            command.fields.push_back(anyValue(field.key));
        return command;
    }

    const vm::Tables& tables_;
    Dice dice_;
    RuntimePlayer player_;
    std::string commands_;
    reference::Coverage coverage_;
};

// The enum loses a value, gains one and is reordered, and the lists have more room.
void changeCollections(Machine& machine, Dice& dice) {
    for (Variable& variable : machine.declarations.variables)
        variable.capacity = variable.capacity ? std::optional(6) : std::nullopt;
    if (dice.percent(60))
        std::ranges::for_each(machine.declarations.variables, [](Variable& variable) { variable.id.clear(); });
    machine.states[rootState].entry += "\nqueue = [1, 2, 3, 4, 5]";
    edit::makeEdit(machine, [](edit::Draft& draft) { edit::setEnumValues(draft, 0, {"calm", "angry", "glum"}); });
    std::ranges::reverse(machine.declarations.enums[0].values);
}

void loosenEvents(Machine& machine) {
    for (Event& event : machine.declarations.events) {
        for (Field& field : event.fields)
            field.min = field.max = std::nullopt;
        event.fields.push_back({"lostField"});
    }
}

// As a later version might be: states and fields are lost, timers and histories differ, and variables have each other's
// types.
Machine editedCopy(Machine machine, Dice dice) {
    const compile::Compilation before = compile::compile(machine);
    const auto idOf = [&arrows = before.sources.transitions](TransitionHandle arrow) {
        return static_cast<std::uint32_t>(std::ranges::find(arrows, arrow) - arrows.begin());
    };
    for (const StateHandle handle : machine.subtree()) {
        State& state = machine.states[handle];
        if (handle != rootState && dice.percent(12))
            state.id = "lost " + std::to_string(indexOf(handle));
        if (state.isHistory() && dice.percent(50))
            state.kind = state.kind == StateKind::History ? StateKind::DeepHistory : StateKind::History;
        for (const TransitionHandle arrow : state.transitions) {
            Transition& transition = machine.transitions[arrow];
            if (auto* timer = std::get_if<Timer>(&transition.trigger);
                timer != nullptr && !transition.isWeighted() && dice.percent(50)) {
                // The id keeps its identity, as the editor would.
                if (dice.percent(70))
                    transition.id = vm::identityOfTimer(vm::tablesOf(*before.program), idOf(arrow));
                timer->seconds += " + 1s";
            }
        }
    }
    machine.states[rootState].entry += "\nsend('lostEvent', 1000s)";
    machine.declarations.capacities.delayed += 3;
    // A used machine may declare an event too, and the two must agree.
    if (machine.usedFiles.empty())
        loosenEvents(machine);
    std::vector<Variable>& variables = machine.declarations.variables;
    for (std::size_t position = 0, turn = dice.below(9); position < variables.size(); ++position)
        variables[position].id = variables[(position + turn) % variables.size()].name;
    if (std::ranges::any_of(variables, [](const Variable& one) { return one.name == "queue"; }))
        changeCollections(machine, dice);
    return machine;
}

std::shared_ptr<const Program> programFor(const Machine& machine) {
    const compile::Compilation compiled = compile::compile(machine);
    if (!compiled.program)
        throw std::runtime_error(compile::describe(machine.name(), machine, compiled.problems).front());
    return compiled.program;
}

} // namespace

Script scriptFor(const Machine& machine, const Machine& other, std::uint32_t seed, int length, int besideReference) {
    ScriptMaker maker(programFor(machine), seed);
    if (besideReference > 0)
        maker.runBesideReference(machine, besideReference);
    // Under its own name, the other machine's saves are refused.
    Machine rewritten = other;
    rewritten.states[rootState].id = machine.name();
    for (const Machine& source : {editedCopy(machine, Dice(seed)), rewritten, other}) {
        ScriptMaker donor(programFor(source), seed + 1);
        donor.run(length / 5);
        maker.saves.insert(maker.saves.end(), donor.saves.begin(), donor.saves.end());
    }
    return maker.run(length);
}

} // namespace stateyard::test
