#include "tests/runtime/reference/duel.h"

#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/load.h"
#include "stateyard/tracer.h"
#include "tests/runtime/reference/dice.h"

namespace stateyard::reference {
namespace {

Datum datumOf(Value value) {
    switch (value.kind()) {
    case TypeKind::Bool: return value.asBool();
    case TypeKind::Int: return value.asInt();
    case TypeKind::Float: return value.asFloat();
    default: return std::string(value.asText());
    }
}

Value borrowed(const Datum& datum) {
    return std::visit([](const auto& value) { return Value(value); }, datum);
}

// Tells a Game all that an instance does.
class GameHost {
public:
    GameHost(const std::shared_ptr<const Program>& program, const Machine& machine, Game& game, bool watchesStates)
        : host(program) {
        for (const Function& function : machine.declarations.functions) {
            if (!function.body)
                host.bind(*program->findFunction(function.name), [&](HostCall& call) { answer(game, function, call); });
        }
        host.onLog([&](Instance&, std::string_view line) { game.logged(line); });
        host.onFault([&](Instance& instance, const Fault& fault) {
            const auto transition = fault.site.transition();
            const StateId state =
                transition ? instance.program().source(*transition) : fault.site.state().value_or(StateId{});
            game.faulted(fault.kind, fault.site.part, state == StateId{} ? "" : instance.program().path(state));
        });
        for (const StateHandle state : machine.subtree()) {
            if (!watchesStates || state == rootState)
                continue;
            const std::string path = machine.path(state);
            host.onEnter("/" + path, [&game, path](Instance&) { game.entered(path); });
            host.onExit("/" + path, [&game, path](Instance&) { game.left(path); });
        }
    }

    Host host;

private:
    static void answer(Game& game, const Function& function, HostCall& call) {
        std::vector<Datum> arguments;
        arguments.reserve(call.argumentCount());
        for (std::size_t position = 0; position < call.argumentCount(); ++position)
            arguments.push_back(datumOf(call.argument(position)));
        call.giveResult(borrowed(game.called(function.name, arguments)));
        if (game.sendsFrom(function.name))
            call.instance().send(Game::sentEvent);
    }
};

// One run from the start. Odd seeds have state callbacks, and every fourth a tracer, as these may change the path
// taken.
class Round {
public:
    Round(const std::shared_ptr<const Program>& program, const Machine& machine, std::uint32_t seed, Coverage& coverage)
        : machine_(machine), coverage_(coverage), dice_(seed), expectedGame_(seed % 2 == 1), actualGame_(seed % 2 == 1),
          interpreter_(machine, seed, expectedGame_, coverage), host_(program, machine, actualGame_, seed % 2 == 1),
          instance_(host_.host) {
        instance_.seed(seed);
        if (seed % 4 == 0)
            host_.host.setTracer(&tracer_);
    }

    void start() {
        const auto startRuntime = [this] {
            instance_.start();
            return std::nullopt;
        };
        compare(
            "start", [this] { interpreter_.start(); }, startRuntime);
    }

    void playInput() {
        const bool wasFinished = interpreter_.isFinished();
        const std::int32_t fuel = dice_.between(0, 4);
        interpreter_.set("fuel", fuel);
        instance_.set(*instance_.program().findVariable("fuel"), fuel);
        inputs_ += "set fuel=" + show(fuel) + '\n';
        if (dice_.percent(10))
            passThroughSave();
        if (dice_.percent(70))
            sendSomething();
        else if (dice_.percent(80))
            wait(dice_.oneOf<std::int64_t>({0, 16, 100, 250, 250, 500, 1000, 1300}));
        else
            set(dice_.word({"level", "hp", "count", "heat"}));
        coverage_["inputs"] += ranAway ? 0 : 1;
        over = over || wasFinished;
    }

    bool over = false;
    bool ranAway = false;
    std::string difference;

private:
    // The reference never notices, so whatever a save loses shows as a difference.
    void passThroughSave() {
        inputs_ += "# saved and restored\n";
        ++coverage_["saved and restored"];
        const std::vector<std::byte> save = instance_.save();
        instance_ = Instance(host_.host);
        instance_.restore(save);
    }

    void sendSomething() {
        const std::string name = dice_.word(
            {"a", "a", "a", "b", "b", "c", "a.x", "a.x.y", "hit", "hit.fire", "hit.ice", "hitch", "pick", "pick"});
        std::vector<std::pair<std::string, Datum>> fields;
        if (name == "hit.fire")
            fields.emplace_back("burn", dice_.percent(50));
        if (name == "hit" || name.starts_with("hit."))
            fields.emplace_back("power", dice_.between(0, 6));
        if (name == "pick")
            fields = {{"mood", dice_.word({"calm", "sad"})},
                      {"weight", dice_.between(-3, 9) / 4.0},
                      {"tag", dice_.word({"a", "calm", "longer-text"})},
                      {"sure", dice_.percent(50)}};
        std::string line = "send " + name;
        std::vector<Value> values;
        for (const auto& [field, value] : fields) {
            line += " " + field + "=" + show(value);
            values.push_back(borrowed(value));
        }
        compare(
            line,
            [&] {
                interpreter_.deliver({name, {fields.begin(), fields.end()}});
            },
            [&] { return instance_.send(name, values); });
    }

    void wait(std::int64_t milliseconds) {
        compare(
            "wait " + std::to_string(milliseconds) + "ms", [&] { interpreter_.update(milliseconds * 1'000'000); },
            [&] { return instance_.update(std::chrono::milliseconds(milliseconds)); });
    }

    void set(const std::string& variable) {
        const std::int32_t value = dice_.between(-1, 6);
        compare(
            "set " + variable + "=" + show(value), [&] { interpreter_.set(variable, value); },
            [&] {
                const bool written = instance_.set(*instance_.program().findVariable(variable), value);
                return written ? Outcome::Ignored : Outcome::Faulted;
            });
    }

    void compare(const std::string& input, const std::function<void()>& onReference,
                 const std::function<std::optional<Outcome>()>& onRuntime) {
        inputs_ += input + '\n';
        const long faultsBefore = expectedGame_.faults();
        const long takenBefore = interpreter_.transitionsTaken();
        try {
            onReference();
        } catch (const Runaway&) {
            // Running 10,000 microsteps of each would take most of the time. Other tests pin how a loop ends.
            ++coverage_["endless loop, not compared"];
            over = ranAway = true;
            return;
        }
        const std::optional<Outcome> outcome = onRuntime();
        Outcome due = interpreter_.transitionsTaken() > takenBefore ? Outcome::Taken : Outcome::Ignored;
        if (expectedGame_.faults() > faultsBefore)
            due = Outcome::Faulted;
        const std::string expected =
            expectedGame_.takeRecord() + expectedStatus() + "outcome " + std::to_string(indexOf(due));
        const std::string actual =
            actualGame_.takeRecord() + actualStatus() + "outcome " + std::to_string(indexOf(outcome.value_or(due)));
        if (actual != expected)
            difference = inputs_ + "\nThe reference:\n" + expected + "\n\nThe runtime:\n" + actual.substr(0, 10'000);
        over = !difference.empty();
    }

    std::string expectedStatus() const {
        std::string status;
        for (const std::string& path : interpreter_.activeLeaves())
            status += "in " + path + '\n';
        for (const Variable& variable : machine_.declarations.variables)
            status += variable.name + "=" + join(interpreter_.valuesOf(variable.name), ",", show) + ' ';
        return status + "\nfinished " + show(interpreter_.isFinished()) + ", deadline " +
               std::to_string(interpreter_.nextDeadline().value_or(-1)) + ", ";
    }

    std::string actualStatus() const {
        const Program& program = instance_.program();
        std::string status;
        for (const StateId leaf : instance_.activeLeaves())
            status += "in " + program.path(leaf) + '\n';
        for (std::uint32_t position = 0; const Variable& variable : machine_.declarations.variables)
            status += variable.name + "=" +
                      join(valuesOf(instance_, VariableId{position++}), ",",
                           [](Value value) { return show(datumOf(value)); }) +
                      ' ';
        return status + "\nfinished " + show(instance_.isFinished()) + ", deadline " +
               std::to_string(instance_.nextDeadline().value_or(std::chrono::nanoseconds(-1)).count()) + ", ";
    }

    const Machine& machine_;
    Coverage& coverage_;
    Dice dice_;
    Game expectedGame_;
    Game actualGame_;
    Interpreter interpreter_;
    Tracer tracer_;
    GameHost host_;
    Instance instance_;
    std::string inputs_;
};

} // namespace

std::vector<Value> valuesOf(const Instance& instance, VariableId variable) {
    const vm::Cell& cell = vm::tablesOf(instance.program()).variables[indexOf(variable)];
    if (!cell.isCollection())
        return {instance.get(variable)};
    std::vector<Value> values(cell.collection == Collection::List ? instance.itemCount(variable) : cell.capacity);
    for (std::size_t position = 0; position < values.size(); ++position)
        values[position] = instance.get(variable, static_cast<std::int32_t>(position));
    return values;
}

std::string findDifference(const Machine& machine, std::uint32_t seed, int inputs, Coverage& coverage) {
    const Loaded loaded = load(format::writeMachine(machine));
    if (!loaded)
        return loaded.messages.front();
    return findDifference(machine, loaded.program, seed, inputs, coverage);
}

std::string findDifference(const Machine& machine, const std::shared_ptr<const Program>& program, std::uint32_t seed,
                           int inputs, Coverage& coverage) {
    // A machine that finishes is started again, so that it too gets all of its inputs.
    for (; inputs > 0; ++seed) {
        Round round(program, machine, seed, coverage);
        for (round.start(); !round.over && inputs > 0; --inputs)
            round.playInput();
        if (round.ranAway || !round.difference.empty())
            return round.difference;
    }
    return {};
}

} // namespace stateyard::reference
