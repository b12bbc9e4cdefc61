#include "core/explore/subject.h"

#include "core/explore/relevance.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "runtime/vm/insides.h"

#include <map>

namespace stateyard::explore {
namespace {

constexpr ValueType floatType{TypeKind::Float};

bool assignsAnything(const Statement& statement) {
    return statement.kind == StatementKind::Assign || std::ranges::any_of(statement.then, assignsAnything) ||
           std::ranges::any_of(statement.otherwise, assignsAnything);
}

class Prober {
public:
    Prober(const Relevance& relevance, vm::Tables& tables, Subject& subject)
        : relevance_(relevance), tables_(tables), subject_(subject) {}

    ParsedCode probed(const ParsedCode& code) {
        if (const auto* expression = std::get_if<Expr>(&code.tree))
            return {code.place, code.place.part == CodePart::Delay ? timed(probed(*expression)) : probed(*expression)};
        const auto& original = std::get<Block>(code.tree);
        Block block = probed(original, true);
        if (code.place.part == CodePart::Update &&
            std::ranges::any_of(original, [&](const Statement& one) { return relevance_.matters(one); }))
            block.insert(block.begin(), {.value = call({Probe::Kind::Update}, {})});
        return {code.place, std::move(block)};
    }

private:
    Expr call(Probe probe, std::optional<ValueType> result, std::vector<Expr> arguments = {}) {
        const auto [entry, isNew] =
            functions_.try_emplace({probe.kind, probe.subject}, static_cast<std::uint32_t>(tables_.functions.size()));
        if (isNew) {
            vm::Function& function = tables_.functions.emplace_back();
            for (const Expr& argument : arguments)
                function.parameters.push_back({.name = {}, .type = argument.type});
            if (result)
                function.result = {.name = {}, .type = *result};
            subject_.probes.push_back(probe);
        }
        return {.kind = ExprKind::HostCall,
                .operands = std::move(arguments),
                .type = result.value_or(ValueType()),
                .symbol = entry->second};
    }

    Expr timed(Expr delay) { return call({Probe::Kind::Delay}, floatType, {std::move(delay)}); }

    Expr probed(const Expr& original) {
        Expr copy{original.kind,  original.span, original.text,  original.number, {},
                  original.depth, original.type, original.symbol};
        for (const Expr& operand : original.operands)
            copy.operands.push_back(probed(operand));
        const bool matters = relevance_.matters(original);
        if (copy.kind == ExprKind::Send && copy.operands.size() > 1)
            copy.operands[1] = timed(std::move(copy.operands[1]));
        if (copy.kind == ExprKind::Dt && matters)
            return call({Probe::Kind::Dt}, floatType, {copy});
        if (copy.kind == ExprKind::Variable && matters && !subject_.inputs[copy.symbol].values.empty() &&
            std::ranges::count(subject_.writtenInputs, VariableId{copy.symbol}) == 0)
            return call({Probe::Kind::Input, copy.symbol}, copy.type);
        if (copy.kind == ExprKind::HostCall && !matters && tables_.functions[copy.symbol].result)
            return idleCall(std::move(copy));
        if ((copy.kind == ExprKind::Random || copy.kind == ExprKind::RandomInt) && !matters)
            return call({Probe::Kind::IdleRandom, copy.kind == ExprKind::RandomInt ? 1U : 0U}, copy.type,
                        copy.operands);
        return copy;
    }

    Expr idleCall(Expr original) {
        const ValueType type = tables_.functions[original.symbol].result->type;
        return call({Probe::Kind::IdleResult, original.symbol}, type, std::move(original.operands));
    }

    // Under a condition that does not matter, the explorer may take another branch than a real run does.
    Block probed(const Block& original, bool isFollowedTruly) {
        Block block;
        for (const Statement& statement : original) {
            const bool isTrue = isFollowedTruly && relevance_.matters(statement.value);
            if (isFollowedTruly && !isTrue && assignsAnything(statement))
                block.push_back({.value = call({Probe::Kind::Scribble}, {})});
            block.push_back({statement.kind, statement.target, probed(statement.value), probed(statement.then, isTrue),
                             probed(statement.otherwise, isTrue)});
        }
        return block;
    }

    const Relevance& relevance_;
    vm::Tables& tables_;
    Subject& subject_;
    std::map<std::pair<Probe::Kind, std::uint32_t>, std::uint32_t> functions_;
};

void sortVariables(const Build& build, const Relevance& relevance, const Domains& domains, Subject& subject) {
    const std::vector<Variable>& variables = build.machine.declarations.variables;
    std::vector<bool> isWritten(variables.size());
    for (const Statement* assignment : assignmentsOf(build))
        isWritten[assignment->target.symbol] = true;
    subject.inputs.resize(variables.size());
    for (std::uint32_t position = 0; position < variables.size(); ++position) {
        const VariableId variable{position};
        if (variables[position].input && relevance.matters(variable)) {
            subject.inputs[position] = domains.ofInput(variable);
            if (isWritten[position])
                subject.writtenInputs.push_back(variable);
        } else if (!variables[position].input && isWritten[position]) {
            (relevance.matters(variable) ? subject.kept : subject.leftOut).push_back(variable);
        }
    }
}

// Those that the machine's code raises or sends belong to it, unless they are declared.
std::vector<bool> eventsFromOutside(const Build& build) {
    const vm::Tables& tables = build.tables;
    std::vector<bool> fromOutside(tables.events.size(), true);
    for (const ParsedCode& code : build.code) {
        forEachExpr(code, [&](const Expr& call) {
            if (call.kind == ExprKind::Raise || call.kind == ExprKind::Send)
                fromOutside[call.symbol] = false;
        });
    }
    const Names names = namesOf(build.machine.declarations.events);
    const std::set<std::string_view> declared(names.begin(), names.end());
    for (std::size_t event = 0; event < fromOutside.size(); ++event) {
        const std::string& name = tables.events[event].name;
        fromOutside[event] = (fromOutside[event] || declared.contains(name)) && !name.starts_with(doneEventPrefix);
    }
    return fromOutside;
}

std::vector<std::vector<Stimulus>> stimuliOf(const Build& build, const Relevance& relevance, const Domains& domains) {
    const vm::Tables& tables = build.tables;
    const std::vector<bool> fromOutside = eventsFromOutside(build);
    std::vector<std::vector<Stimulus>> stimuli(tables.events.size());
    for (std::uint32_t event = vm::unknownEvent + 1; event < stimuli.size(); ++event) {
        if (!fromOutside[event])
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

Expected<Subject, Problem> prepare(const Machine& machine) {
    Build build(machine);
    analyse(build);
    if (build.hasErrors())
        return assemble(build).problems.front();
    const Relevance relevance(build);
    const Domains domains(build);
    Subject subject;
    sortVariables(build, relevance, domains, subject);
    subject.stimuli = stimuliOf(build, relevance, domains);
    subject.random = domains.ofRandom();
    subject.readsEventName = relevance.eventNameMatters();
    for (std::uint32_t function = 0; function < build.tables.functions.size(); ++function) {
        const bool answers = build.tables.functions[function].result.has_value();
        subject.probes.push_back({answers ? Probe::Kind::Result : Probe::Kind::Effect, function});
        subject.results.push_back(answers ? domains.ofResult(FunctionId{function}) : Domain());
    }

    Prober prober(relevance, build.tables, subject);
    std::vector<ParsedCode> code;
    code.reserve(build.code.size());
    for (const ParsedCode& original : build.code)
        code.push_back(prober.probed(original));
    build.code = std::move(code);
    Compilation compilation = assemble(build);
    if (!compilation.program)
        return compilation.problems.front();
    subject.program = compilation.program;
    subject.hasForeignCode = compilation.hasForeignCode;
    subject.sources = std::move(compilation.sources);
    subject.keepsLastEvent =
        subject.tables().layout.lastEvent != vm::none && (subject.readsEventName || build.usage.fields);
    addUnknownEvents(subject, subject.readsEventName ? domains.eventNamesMet() : std::set<Literal>());
    return subject;
}

} // namespace stateyard::explore
