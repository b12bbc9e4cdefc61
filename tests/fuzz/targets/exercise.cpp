#include "tests/fuzz/targets/exercise.h"

#include "core/compile/compiler.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/layout/frame_groups.h"
#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "core/route/diagram.h"
#include "core/simulate/literals.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/private_access.h"
#include "tests/support/fixed_metrics.h"

namespace stateyard::fuzz {
namespace {

void exportAndReopen(const Machine& machine, exchange::Format format) {
    const auto exported = exchange::exportMachine(machine, format);
    const bool isDiagram = format == exchange::Format::Mermaid || format == exchange::Format::PlantUml;
    if (!exported || (isDiagram ? machine[rootState].children.empty() : format > exchange::Format::XState))
        return;
    const auto again =
        exchange::importMachine("again" + std::string(exchange::namesOf(format).ending), exported->bytes);
    require(static_cast<bool>(again), again ? "" : "an export opens again: " + again.error().message);
}

void draw(Machine machine) {
    const test::FixedMetrics metrics;
    layout::layOutImported(machine, metrics);
    if (layout::hasAnnotations(machine))
        layout::layOut(machine, metrics, std::array{rootState});
    const route::Diagram diagram(machine, metrics);
}

} // namespace

void require(bool promise, std::string_view what) {
    if (!promise)
        throw std::logic_error("broken promise: " + std::string(what));
}

void play(simulate::Simulation& simulation) {
    constexpr std::size_t mostEvents = 6;
    const vm::Tables& tables = vm::tablesOf(simulation.program());
    if (!simulation.instance().isStarted())
        simulation.start();
    for (const vm::Event& event : std::span(tables.events).last(std::min(tables.events.size(), mostEvents))) {
        simulate::command::Send send{event.name};
        for (const vm::Cell& field : event.fields)
            send.fields.push_back(simulate::defaultValueOf(tables, field));
        simulation.apply(send);
        simulation.apply(
            simulate::command::Wait{simulation.instance().nextDeadline().value_or(std::chrono::milliseconds(1))});
    }
    Instance copy = simulation.instance();
    const Restored restored = copy.restore(simulation.instance().save());
    require(restored.error.empty(), "a save can be restored: " + restored.error);
    require(copy.activeLeaves() == simulation.instance().activeLeaves(), "a save keeps the states");
}

void exercise(const Machine& machine) {
    const std::string saved = format::writeMachine(machine);
    const auto reopened = format::readMachine(saved);
    require(static_cast<bool>(reopened), reopened ? "" : "a saved machine opens: " + reopened.error().message);
    require(format::writeMachine(*reopened) == saved, "opening and saving changes no byte");
    const compile::Compilation compiled = compile::compile(machine, compile::CompileMode::ForGames);
    compile::describe("file", machine, compiled.problems);
    if (compiled.program) {
        simulate::Simulation simulation(compiled.program, [](const simulate::Report&) {});
        play(simulation);
    }
    // One of the slow things for each input, so that the reader itself gets most of the time.
    const std::uint64_t pick = vm::hashOf(saved) % 24;
    if (pick == 0)
        draw(machine);
    else if (pick <= indexOf(exchange::Format::Dot))
        exportAndReopen(machine, static_cast<exchange::Format>(pick));
}

} // namespace stateyard::fuzz
