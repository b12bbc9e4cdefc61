#include "core/explore/instrumented_machine.h"

#include "core/explore/event_senders.h"
#include "core/explore/probes.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "runtime/vm/access.h"

namespace stateyard::explore {
namespace {

void sortVariables(const Build& build, const Relevance& relevance, const Domains& domains,
                   InstrumentedMachine& instrumented) {
    const std::vector<Variable>& variables = build.machine.declarations.variables;
    std::vector<bool> isWritten(variables.size());
    for (const Statement* assignment : assignmentsOf(build))
        isWritten[assignment->target.symbol] = true;
    instrumented.inputs.resize(variables.size());
    for (std::uint32_t position = 0; position < variables.size(); ++position) {
        const VariableId variable{position};
        if (variables[position].input && relevance.matters(variable)) {
            instrumented.inputs[position] = domains.ofInput(variable);
            if (isWritten[position])
                instrumented.writtenInputs.push_back(variable);
        } else if (!variables[position].input && isWritten[position]) {
            (relevance.matters(variable) ? instrumented.kept : instrumented.leftOut).push_back(variable);
        }
    }
}

// Gives, by event, whether the game is taken to send it.
std::vector<bool> sortEvents(const Build& build, const Assumptions& assumptions, InstrumentedMachine& instrumented) {
    std::vector<bool> sentByGame;
    for (const Sender sender : sendersOf(build)) {
        const std::string& name = build.tables.events[sentByGame.size()].name;
        if (sender == Sender::Machine || sender == Sender::Unclear)
            (sender == Sender::Machine ? instrumented.internalEvents : instrumented.unclearEvents).push_back(name);
        sentByGame.push_back(sender == Sender::Game || std::ranges::count(assumptions.alsoSentByGame, name) > 0);
    }
    return sentByGame;
}

std::vector<StateId> statesWithForeignCode(const Build& build) {
    std::vector<StateId> states;
    for (std::uint32_t state = 0; state < build.tables.states.size(); ++state) {
        if (std::ranges::any_of(build.stateAt(state).foreign, &Foreign::isCode))
            states.emplace_back(state);
    }
    return states;
}

void addTextsThatAreTooLong(InstrumentedMachine& instrumented) {
    for (std::size_t function = 0; function < instrumented.results.size(); ++function) {
        if (const auto& result = instrumented.tables().functions[function].result;
            result && result->type.kind == TypeKind::String)
            instrumented.results[function].values.emplace_back(
                std::string(instrumented.tables().layout.stringBytes + 1, 'x'));
    }
}

std::vector<std::vector<ExternalEvent>> externalEventsOf(const Build& build, const Relevance& relevance,
                                                         const Domains& domains, const std::vector<bool>& sentByGame) {
    const vm::Tables& tables = build.tables;
    std::vector<std::vector<ExternalEvent>> externalEvents(tables.events.size());
    for (std::uint32_t event = vm::unknownEvent + 1; event < externalEvents.size(); ++event) {
        if (!sentByGame[event])
            continue;
        ExternalEvent& externalEvent =
            externalEvents[event].emplace_back(ExternalEvent{EventId{event}, tables.events[event].name});
        for (const vm::Cell& field : tables.events[event].fields)
            externalEvent.fields.push_back(relevance.fieldMatters(field.key)
                                               ? domains.ofField(tables.events[event], field)
                                               : Domain{{defaultValueOf(tables, field)}});
    }
    return externalEvents;
}

// One event that only `*` hears, and those that eventName is compared with.
void addUnknownEvents(InstrumentedMachine& instrumented, const std::set<Literal>& namesMet) {
    const Program& program = *instrumented.program;
    std::string other = "other";
    while (indexOf(program.nearestEvent(other)) != vm::unknownEvent || namesMet.contains(other))
        other += '_';
    instrumented.externalEvents[vm::unknownEvent].push_back({EventId{vm::unknownEvent}, other});
    for (const Literal& met : namesMet) {
        const auto* name = std::get_if<std::string>(&met);
        if (name == nullptr || name->empty() || name->size() > vm::tablesOf(program).layout.stringBytes ||
            program.findEvent(*name))
            continue;
        std::vector<ExternalEvent>& family = instrumented.externalEvents[indexOf(program.nearestEvent(*name))];
        if (!family.empty())
            family.push_back({family.front().event, *name, family.front().fields});
    }
}

} // namespace

Expected<InstrumentedMachine, Problem> instrument(const Machine& machine, const Assumptions& assumptions) {
    Build build(machine);
    analyse(build);
    if (build.hasErrors())
        return assemble(build).problems.front();
    InstrumentedMachine instrumented;
    const std::vector<bool> sentByGame = sortEvents(build, assumptions, instrumented);
    const Relevance relevance(build, operationsThatMayOverflow(build, sentByGame), assumptions.triesExtremes);
    const Domains domains(build, assumptions.triesExtremes);
    instrumented.foreignStates = statesWithForeignCode(build);
    sortVariables(build, relevance, domains, instrumented);
    instrumented.externalEvents = externalEventsOf(build, relevance, domains, sentByGame);
    instrumented.random = domains.ofRandom();
    instrumented.readsEventName = relevance.eventNameMatters();
    for (std::uint32_t function = 0; function < build.tables.functions.size(); ++function) {
        const bool answers = build.tables.functions[function].result.has_value();
        instrumented.probes.push_back({answers ? Probe::Kind::Result : Probe::Kind::Effect, function});
        instrumented.results.push_back(answers ? domains.ofResult(FunctionId{function}) : Domain());
    }

    addProbes(build, relevance, instrumented);
    Compilation compilation = assemble(build);
    if (!compilation.program)
        return compilation.problems.front();
    instrumented.program = compilation.program;
    instrumented.hasForeignCode = compilation.hasForeignCode;
    instrumented.sources = std::move(compilation.sources);
    instrumented.keepsLastEvent =
        instrumented.tables().layout.lastEvent != vm::none && (instrumented.readsEventName || build.usage.fields);
    addUnknownEvents(instrumented, instrumented.readsEventName ? domains.comparedEventNames() : std::set<Literal>());
    if (assumptions.triesExtremes)
        addTextsThatAreTooLong(instrumented);
    return instrumented;
}

} // namespace stateyard::explore
