#include "core/compile/compiler.h"
#include "core/simulate/literals.h"
#include "core/simulate/pending_triggers.h"
#include "core/simulate/scenario_suite.h"
#include "core/simulate/scenario_writer.h"
#include "runtime/vm/private_access.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <map>

namespace stateyard::test {
namespace {

using simulate::RunObserver;
using namespace std::chrono_literals;
using reference::Dice;
// An instance's words hold its states, histories, variables, timers and random generator.
using Words = std::vector<vm::Word>;

Words wordsOf(const Instance& instance) {
    return {vm::wordsOf(instance).begin(), vm::wordsOf(instance).end()};
}

Literal anyValue(Dice& dice, const vm::Tables& tables, const vm::Cell& cell) {
    if (const std::vector<std::string> values = simulate::valuesOf(tables, cell); !values.empty())
        return *simulate::parseLiteral(tables, cell, dice.oneOf(values));
    if (cell.type.kind == TypeKind::String)
        return dice.word({"", "a", "two words", "#\"="});
    return std::clamp(dice.between(-3, 6) / (cell.type.kind == TypeKind::Float ? 3.0 : 1.0), cell.min, cell.max);
}

simulate::Command anyInput(Dice& dice, const Program& program) {
    const vm::Tables& tables = vm::tablesOf(program);
    const std::vector<EventId> events = simulate::sendableEvents(program);
    if (const auto variable = dice.below(tables.variables.size() * 12 + 1); variable < std::ssize(tables.variables))
        return simulate::command::Set{static_cast<VariableId>(variable),
                                      anyValue(dice, tables, tables.variables[variable])};
    if (const auto function = dice.below(tables.functions.size() * 12 + 1);
        function < std::ssize(tables.functions) && tables.functions[function].result) {
        const vm::Cell& result = *tables.functions[function].result;
        return simulate::command::Returns{static_cast<FunctionId>(function),
                                          {anyValue(dice, tables, result), anyValue(dice, tables, result)}};
    }
    if (events.empty() || dice.percent(50))
        return simulate::command::Wait{dice.percent(80) ? 20ms : 700ms};
    const vm::Event& event = tables.events[indexOf(dice.oneOf(events))];
    simulate::command::Send send{event.name};
    for (const vm::Cell& field : event.fields)
        send.fields.push_back(anyValue(dice, tables, field));
    return send;
}

// Endless loops would take nearly all of the time, so the inputs that lead to one are left out.
void addInputs(int count, simulate::Recording& recording, simulate::RunInputs& script, Dice& dice) {
    RunObserver nobody;
    Tracer unwatched;
    for (int loops = 0; count > 0 && loops < 2;) {
        const simulate::Command input = anyInput(dice, recording.program());
        const int before = loops;
        recording.simulation().tryOut(
            input, [&](const simulate::Report& report) { loops += report.text.starts_with("endless loop") ? 1 : 0; },
            unwatched);
        if (loops > before)
            continue;
        recording.add(script.steps.emplace_back(input), nobody);
        --count;
    }
}

// Runs straight through, never going back, and notes how things stand at each moment.
class StraightRun final : private Tracer {
public:
    StraightRun(const std::shared_ptr<const Program>& program, const simulate::RunInputs& script) {
        simulate::Simulation simulation(
            program, [this](const simulate::Report& report) { failed = failed || report.isFailure(); }, this);
        for (const simulate::Command& command : script.setup)
            simulation.apply(command);
        simulation.start();
        cameToRest(simulation.instance());
        for (const simulate::Command& command : script.steps) {
            simulation.apply(command);
            cameToRest(simulation.instance());
        }
    }

    std::map<simulate::Moment, Words> seen;
    bool failed = false;

private:
    void microstepEnded(const Instance& instance) override {
        ++at_.microstep;
        seen[at_] = wordsOf(instance);
    }

    void cameToRest(const Instance& instance) {
        seen.erase(at_);
        seen[{at_.step}] = wordsOf(instance);
        at_ = {at_.step + 1, 0};
    }

    simulate::Moment at_{0, 0};
};

void expectEveryVisitAgrees(simulate::Recording& recording, const StraightRun& straight, Dice& dice) {
    RunObserver nobody;
    for (int visit = 0; visit < 25; ++visit) {
        const auto& [moment, words] = *std::next(straight.seen.begin(), dice.below(straight.seen.size()));
        recording.goTo(moment);
        ASSERT_EQ(recording.now(), moment);
        ASSERT_EQ(wordsOf(recording.instance()), words);
        for (int replayed = dice.below(12); replayed > 0; --replayed) {
            recording.forward(nobody);
            ASSERT_EQ(wordsOf(recording.instance()), straight.seen.at(recording.now()));
            ASSERT_EQ(recording.time(), recording.inputLog().timeAfter(recording.now().step));
        }
    }
}

std::shared_ptr<const Program> blinker() {
    return programOf(R"~("variables": [{"name": "n", "type": "int"}, {"name": "roll", "type": "float"}], "states": [
        {"name": "On", "entry": "n++; roll = random()", "transitions": [{"after": "20ms", "to": "Off"}]},
        {"name": "Off", "transitions": [{"after": "20ms", "to": "On"}]}])~");
}

} // namespace

TEST(Recording, GoingBackToAnyMomentAndReplayingGivesTheSameStatesVariablesTimersAndRandomNumbers) {
    int withChance = 0;
    int withTimers = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const auto program = compile::compile(reference::randomMachine(seed)).program;
        withChance += vm::tablesOf(*program).layout.random != vm::none ? 1 : 0;
        withTimers += vm::tablesOf(*program).layout.timerList != vm::none ? 1 : 0;
        RunObserver nobody;
        simulate::RunInputs script{{simulate::command::Seed{seed}}};
        simulate::Recording recording(program, script.setup, nobody);
        // Each round after the first carries on differently from wherever the last one ended up.
        for (int round = 0; round < 3 && recording.microsteps() < vm::maxMicrosteps; ++round) {
            script.steps.resize(recording.now().step);
            recording.dropFuture();
            addInputs(40, recording, script, dice);
            ASSERT_NO_FATAL_FAILURE(expectEveryVisitAgrees(recording, StraightRun(program, script), dice));
        }
    }
    EXPECT_GT(withChance, 50);
    EXPECT_GT(withTimers, 50);
}

TEST(Recording, AnyRunWrittenAsAScenarioPassesUnlessTheRunHadAnError) {
    int clean = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        const auto program = compile::compile(reference::randomMachine(seed)).program;
        RunObserver nobody;
        simulate::RunInputs script{{simulate::command::Seed{seed}}};
        simulate::Recording recording(program, script.setup, nobody);
        addInputs(12, recording, script, dice);
        const std::string text =
            simulate::writeScenario(program, {script.setup, recording.inputLog().commands(0, recording.end().step)});
        const bool failed = StraightRun(program, script).failed;
        const simulate::ScenarioResult result = simulate::runScenario(program, text, nullptr);
        ASSERT_EQ(result.verdict,
                  failed ? simulate::ScenarioResult::Verdict::Failed : simulate::ScenarioResult::Verdict::Passed)
            << seed << ": " << result.message << '\n'
            << text;
        clean += failed ? 0 : 1;
    }
    EXPECT_GT(clean, 50);
}

TEST(Recording, AMillionStepsKeepABoundedRecordAndEveryOneCanBeReached) {
    RunObserver nobody;
    simulate::Recording recording(blinker(), {}, nobody);
    for (int step = 0; step < 1'000'000; ++step)
        recording.add(simulate::command::Wait{20ms}, nobody);
    EXPECT_EQ(recording.inputLog().commands(0, recording.end().step).size(), 1U);
    EXPECT_LE(recording.timeline().samples().size(), 20'000U);
    EXPECT_LE(recording.runEvents().size(), 1000U);
    for (const simulate::StepNumber step : {999'998U, 2U, 500'000U, 16'384U, 16'382U}) {
        recording.goTo({step});
        EXPECT_EQ(recording.instance().get(VariableId{0}).asInt(), step / 2 + 1);
        const double place = recording.timeline().placeOf(recording.now(), recording.time());
        EXPECT_NEAR(place, step * 0.02, 0.1);
        EXPECT_NEAR(recording.timeline().momentAt(place).step, step, 2);
    }
    recording.add(simulate::command::Set{VariableId{0}, 0.0}, nobody);
    EXPECT_NEAR(recording.timeline().length(), 16'382 * 0.02, 0.5);
    recording.goTo({100});
    recording.goTo(recording.end());
    EXPECT_EQ(recording.instance().get(VariableId{0}).asInt(), 0);
}

TEST(Recording, TheTimelineHasWhichChildWasActiveAndWhatTheNumbersWere) {
    RunObserver nobody;
    simulate::Recording recording(blinker(), {}, nobody);
    for (int step = 0; step < 3; ++step)
        recording.add(simulate::command::Wait{20ms}, nobody);
    const simulate::Timeline& timeline = recording.timeline();
    std::string drawn;
    for (const double place : {0.01, 0.03, 0.05, 0.07}) {
        const simulate::Timeline::Sample& sample = timeline.samples()[timeline.sampleAt(place)];
        drawn += recording.program().name(*timeline.activeChild(sample, StateId{})) + toText(sample.numbers[0]) + " ";
    }
    EXPECT_EQ(drawn, "On1 Off1 On2 Off2 ");
}

TEST(Recording, TheLastEventfulStepIsFoundAcrossAnyStretchOfIdleTime) {
    RunObserver nobody;
    simulate::Recording recording(
        programOf(R"("states": [{"name": "A", "transitions": [{"after": "1s", "to": "B"}]}, {"name": "B"}])"), {},
        nobody);
    for (int step = 0; step < 500; ++step)
        recording.add(simulate::command::Wait{20ms}, nobody);
    EXPECT_EQ(recording.lastEventfulStep(), 50U);
    EXPECT_EQ(recording.now(), simulate::Moment{500});
    recording.goTo({49});
    EXPECT_EQ(recording.lastEventfulStep(), 0U);
}

TEST(ScenarioWriter, TheVariablesOfUsesAreWrittenAsCodeReadsThem) {
    const Machine machine = machineOf(
        R"("states": [{"name": "Main hall", "kind": "parallel", "states": [{"name": "Gate", "use": "gate.machine.json"},
                      {"name": "Back gate", "use": "gate.machine.json"}]}])",
        {{"gate",
          R"("variables": [{"name": "tries", "type": "int"}], "states": [{"name": "Shut", "entry": "tries = 2"}])"}});
    const auto program = loadWhole(machine).program;
    const std::string text = simulate::writeScenario(program, {});
    EXPECT_THAT(text, testing::EndsWith("\nexpect Gate.tries == 2\n"));
    EXPECT_EQ(simulate::runScenario(program, text, nullptr), simulate::ScenarioResult());
}

TEST(ScenarioWriter, ItKeepsTheUpdatesThatMatterAndWritesNumbersThatReadBackExactly) {
    const auto program =
        programOf(R"~("variables": [{"name": "t", "type": "float"}, {"name": "big", "type": "float", "initial": 3e10}],
        "states": [{"name": "A", "update": "t -= dt / 3e9"}])~");
    const std::string text = simulate::writeScenario(program, {{}, {simulate::command::Wait{100ms, 20ms}}});
    EXPECT_THAT(text, testing::StartsWith("wait 100ms by 20ms\nexpect in A\nexpect t == -3.3"));
    EXPECT_EQ(simulate::runScenario(program, text, nullptr), simulate::ScenarioResult());
}

} // namespace stateyard::test
