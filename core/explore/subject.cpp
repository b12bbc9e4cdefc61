#include "core/explore/subject.h"

#include "core/explore/event_senders.h"
#include "core/explore/probes.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "runtime/vm/insides.h"

namespace stateyard::explore {
namespace {

void sortVariables(const Build& build, const Relevance& relevance, const Domains& domains, Subject& subject) {
    const std::vector<Variable>& variables = build.machine.declarations.variables;
    subject.inputs.resize(variables.size());
    for (std::uint32_t position = 0; position < variables.size(); ++position) {
        const VariableId variable{position};
        if (variables[position].input && relevance.matters(variable)) {
            subject.inputs[position] = domains.ofInput(variable);
            if (relevance.isWritten(variable))
                subject.writtenInputs.push_back(variable);
        } else if (!variables[position].input && relevance.isWritten(variable)) {
            (relevance.matters(variable) ? subject.kept : subject.leftOut).push_back(variable);
        }
    }
}

// Gives, by event, whether the game is taken to send it.
std::vector<bool> sortEvents(const Build& build, const Reading& reading, Subject& subject) {
    std::vector<bool> sentByGame;
    for (const Sender sender : sendersOf(build)) {
        const std::string& name = build.tables.events[sentByGame.size()].name;
        if (sender == Sender::Machine || sender == Sender::Unclear)
            (sender == Sender::Machine ? subject.internalEvents : subject.unclearEvents).push_back(name);
        sentByGame.push_back(sender == Sender::Game || std::ranges::count(reading.alsoSentByGame, name) > 0);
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

void addTextsThatAreTooLong(Subject& subject) {
    for (std::size_t function = 0; function < subject.results.size(); ++function) {
        if (const auto& result = subject.tables().functions[function].result;
            result && result->type.kind == TypeKind::String)
            subject.results[function].values.emplace_back(std::string(subject.tables().layout.stringBytes + 1, 'x'));
    }
}

std::vector<std::vector<Stimulus>> stimuliOf(const Build& build, const Relevance& relevance, const Domains& domains,
                                             const std::vector<bool>& sentByGame) {
    const vm::Tables& tables = build.tables;
    std::vector<std::vector<Stimulus>> stimuli(tables.events.size());
    for (std::uint32_t event = vm::unknownEvent + 1; event < stimuli.size(); ++event) {
        if (!sentByGame[event])
            continue;
        Stimulus& stimulus = stimuli[event].emplace_back(Stimulus{EventId{event}, tables.events[event].name});
        for (const vm::Cell& field : tables.events[event].fields)
            stimulus.fields.push_back(relevance.fieldMatters(field.key) ? domains.ofField(tables.events[event], field)
                                                                        : Domain{{usualValue(tables, field)}});
    }
    return stimuli;
}

// One event that only `*` hears, and those that eventName is compared with.
void addUnknownEvents(Subject& subject, const std::set<Literal>& namesMet) {
    const Program& program = *subject.program;
    std::string other = "other";
    while (indexOf(program.nearestEvent(other)) != vm::unknownEvent || namesMet.contains(other))
        other += '_';
    subject.stimuli[vm::unknownEvent].push_back({EventId{vm::unknownEvent}, other});
    for (const Literal& met : namesMet) {
        const auto* name = std::get_if<std::string>(&met);
        if (name == nullptr || name->empty() || name->size() > vm::tablesOf(program).layout.stringBytes ||
            program.findEvent(*name))
            continue;
        std::vector<Stimulus>& family = subject.stimuli[indexOf(program.nearestEvent(*name))];
        if (!family.empty())
            family.push_back({family.front().event, *name, family.front().fields});
    }
}

} // namespace

Expected<Subject, Problem> prepare(const Machine& machine, const Reading& reading) {
    Build build(machine);
    analyse(build);
    std::optional<ir::Module> module = lowerToIr(build);
    if (!module)
        return assemble(build, {}).problems.front();
    Subject subject;
    const std::vector<bool> sentByGame = sortEvents(build, reading, subject);
    const Relevance relevance(build, *module, checksThatMayOverflow(build, *module, sentByGame), reading.triesExtremes);
    const Domains domains(build, *module, reading.triesExtremes);
    subject.foreignStates = statesWithForeignCode(build);
    sortVariables(build, relevance, domains, subject);
    subject.stimuli = stimuliOf(build, relevance, domains, sentByGame);
    subject.random = domains.ofRandom();
    subject.readsEventName = relevance.eventNameMatters();
    for (std::uint32_t function = 0; function < build.tables.functions.size(); ++function) {
        const bool answers = build.tables.functions[function].result.has_value();
        subject.probes.push_back({answers ? Probe::Kind::Result : Probe::Kind::Effect, function});
        subject.results.push_back(answers ? domains.ofResult(FunctionId{function}) : Domain());
    }

    addProbes(build, *module, relevance, subject);
    Compilation compilation = assemble(build, std::move(module));
    if (!compilation.program)
        return compilation.problems.front();
    subject.program = compilation.program;
    subject.hasForeignCode = compilation.hasForeignCode;
    subject.sources = std::move(compilation.sources);
    subject.keepsLastEvent =
        subject.tables().layout.lastEvent != vm::none && (subject.readsEventName || build.usage.fields);
    addUnknownEvents(subject, subject.readsEventName ? domains.eventNamesMet() : std::set<Literal>());
    if (reading.triesExtremes)
        addTextsThatAreTooLong(subject);
    return subject;
}

} // namespace stateyard::explore
