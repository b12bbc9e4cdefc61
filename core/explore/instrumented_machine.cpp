#include "core/explore/instrumented_machine.h"

#include "core/explore/event_senders.h"
#include "core/explore/footprint_probes.h"
#include "core/explore/probes.h"
#include "core/explore/value_bounds.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <ranges>

namespace stateyard::explore {
namespace {

void sortVariables(const compile::Context& context, const Relevance& relevance, const Domains& domains,
                   InstrumentedMachine& instrumented) {
    const std::vector<Variable>& variables = context.machine.declarations.variables;
    instrumented.inputs.resize(variables.size());
    for (std::uint32_t position = 0; position < variables.size(); ++position) {
        const VariableId variable{position};
        if (variables[position].input && relevance.matters(variable)) {
            instrumented.inputs[position] = domains.ofInput(variable);
            for (int length = 0; length <= variables[position].capacity.value_or(-1); ++length)
                instrumented.lengths[position].values.emplace_back(static_cast<double>(length));
            if (relevance.isWritten(variable))
                instrumented.writtenInputs.push_back(variable);
        } else if (!variables[position].input && relevance.isWritten(variable)) {
            (relevance.matters(variable) ? instrumented.kept : instrumented.leftOut).push_back(variable);
        }
    }
}

// Gives, by event, whether the game is taken to send it.
std::vector<bool> sortEvents(const compile::Context& context, const Assumptions& assumptions,
                             InstrumentedMachine& instrumented) {
    // What is private to a use, or comes along a wire, is the machine's own by rule and not by assumption.
    compose::NameSet ownByRule;
    const std::vector<Event>& declared = context.machine.declarations.events;
    for (std::size_t position = 0; position < declared.size(); ++position) {
        if (context.sources.isPasted(DeclarationRef{Section::Events, position}))
            ownByRule.insert(declared[position].name);
    }
    std::vector<bool> sentByGame;
    for (const Sender sender : sendersOf(context)) {
        const std::string& name = context.tables.events[sentByGame.size()].name;
        if ((sender == Sender::Machine && !ownByRule.contains(name)) || sender == Sender::Unclear)
            (sender == Sender::Machine ? instrumented.internalEvents : instrumented.unclearEvents).push_back(name);
        sentByGame.push_back(sender == Sender::Game || std::ranges::count(assumptions.alsoSentByGame, name) > 0);
    }
    return sentByGame;
}

std::vector<StateId> statesWithForeignCode(const compile::Context& context) {
    std::vector<StateId> states;
    for (std::uint32_t state = 0; state < context.tables.states.size(); ++state) {
        if (std::ranges::any_of(context.stateAt(state).foreign, &Foreign::isCode))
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

// One, if there are too many to list.
double countOfValues(const vm::Tables& tables, const vm::Cell& field) {
    const double span = mostOf(field) - leastOf(field);
    switch (field.type.kind) {
    case TypeKind::Bool: return 2;
    case TypeKind::Enum: return static_cast<double>(tables.enumerations[field.type.enumeration].values.size());
    case TypeKind::Int: return span < Domains::mostValues ? span + 1 : 1;
    default: return 1;
    }
}

std::vector<std::vector<ExternalEvent>> externalEventsOf(const compile::Context& context, const Relevance& relevance,
                                                         const Domains& domains, const std::vector<bool>& sentByGame) {
    const vm::Tables& tables = context.tables;
    std::vector<std::vector<ExternalEvent>> externalEvents(tables.events.size());
    for (std::uint32_t event = vm::unknownEvent + 1; event < externalEvents.size(); ++event) {
        if (!sentByGame[event])
            continue;
        ExternalEvent& externalEvent =
            externalEvents[event].emplace_back(ExternalEvent{EventId{event}, tables.events[event].name});
        for (const vm::Cell& field : tables.events[event].fields) {
            const bool matters = relevance.fieldMatters(field.key);
            externalEvent.fields.push_back(matters ? domains.ofField(tables.events[event], field)
                                                   : Domain{{simulate::defaultValueOf(tables, field)}});
            externalEvent.alikeMoves *= matters ? 1 : countOfValues(tables, field);
        }
    }
    return externalEvents;
}

// One event that only `*` matches, and those that eventName is compared with.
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
            family.push_back({family.front().event, *name, family.front().fields, family.front().alikeMoves});
    }
}

} // namespace

Completeness completenessOf(const InstrumentedMachine& instrumented, Method method, double situations) {
    Completeness result{.situations = situations, .method = method, .internalEvents = instrumented.internalEvents};
    for (const VariableId variable : instrumented.leftOut)
        result.leftOut.push_back(instrumented.program->name(variable));
    return result;
}

Expected<InstrumentedMachine, Problem> instrument(const Machine& machine, const Assumptions& assumptions) {
    compile::Context context(machine);
    compile::analyse(context);
    std::optional<ir::Module> module = compile::lowerToIr(context);
    if (!module)
        return compile::assemble(context, {}).problems.front();
    InstrumentedMachine instrumented;
    const std::vector<bool> sentByGame = sortEvents(context, assumptions, instrumented);
    const std::size_t hostFunctions = context.tables.functions.size();
    for (std::uint32_t function = 0; function < hostFunctions; ++function)
        instrumented.probes.push_back(
            {context.tables.functions[function].result ? Probe::Kind::Result : Probe::Kind::Effect, function});
    const ValueRanges ranges = rangesOf(context, *module, sentByGame, assumptions.loaded);
    std::optional<Relevance> analysed(std::in_place, context, *module, ranges.mayOverflow, assumptions.triesExtremes);
    const auto alsoKept = std::views::keys(assumptions.alsoKept);
    analysed->keep(std::vector(alsoKept.begin(), alsoKept.end()));
    for (const VariableId variable : std::views::keys(assumptions.loaded))
        analysed->takeAsWritten(variable);
    const ValueUses uses(context, *module, *analysed, ranges, assumptions.alsoKept);
    for (std::size_t variable = 0; variable < ranges.byVariable.size(); ++variable)
        instrumented.facts.push_back(
            {{ranges.byVariable[variable], ranges.soonByVariable[variable]}, uses.of(variable)});
    if (!assumptions.keepsEveryValue)
        instrumented.counters = uses.counters();
    if (assumptions.mostValuesFollowed > 0) {
        instrumented.abstraction = abstract(context, *module, {*analysed, ranges, assumptions.mostValuesFollowed},
                                            instrumented.counters, instrumented.probes);
        analysed.emplace(context, *module, instrumented.abstraction->mayOverflow, true);
    }
    const Relevance& relevance = *analysed;
    const bool mergesValues = !instrumented.abstraction && !assumptions.keepsEveryValue;
    const Domains domains(context, *module,
                          {mergesValues ? &uses : nullptr, assumptions.triesExtremes, assumptions.keepsEveryInt});
    instrumented.foreignStates = statesWithForeignCode(context);
    sortVariables(context, relevance, domains, instrumented);
    instrumented.externalEvents = externalEventsOf(context, relevance, domains, sentByGame);
    instrumented.random = domains.ofRandom();
    instrumented.readsEventName = relevance.eventNameMatters();
    for (std::uint32_t function = 0; function < hostFunctions; ++function)
        instrumented.results.push_back(
            context.tables.functions[function].result ? domains.ofResult(FunctionId{function}) : Domain());

    addProbes(context, *module, relevance, instrumented);
    if (assumptions.tracksFootprints)
        addFootprintProbes(context.tables, *module, instrumented);
    instrumented.code = std::make_shared<const ir::Module>(*module);
    compile::Compilation compilation = compile::assemble(context, std::move(module));
    if (!compilation.program)
        return compilation.problems.front();
    instrumented.program = compilation.program;
    instrumented.hasForeignCode = compilation.hasForeignCode;
    instrumented.sources = std::move(compilation.sources);
    instrumented.keepsLastEvent =
        instrumented.tables().layout.lastEvent != vm::none && (instrumented.readsEventName || context.usage.fields);
    addUnknownEvents(instrumented, instrumented.readsEventName ? domains.comparedEventNames() : std::set<Literal>());
    if (assumptions.triesExtremes)
        addTextsThatAreTooLong(instrumented);
    return instrumented;
}

} // namespace stateyard::explore
