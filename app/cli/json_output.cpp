#include "app/cli/json_output.h"

#include "core/model/state_names.h"
#include "runtime/vm/private_access.h"

#include <nlohmann/json.hpp>

namespace stateyard::cli {
namespace {

using Output = nlohmann::ordered_json;

// A file's name need not be UTF-8.
std::string inOneLine(const Output& output) {
    return output.dump(-1, ' ', false, Output::error_handler_t::replace);
}

Output outputOf(Value value) {
    switch (value.kind()) {
    case TypeKind::Bool: return value.asBool();
    case TypeKind::Int: return value.asInt();
    case TypeKind::Float: return value.asFloat();
    case TypeKind::String:
    case TypeKind::Enum: break;
    }
    return value.asText();
}

Output outputOf(const Instance& instance, VariableId variable) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    const vm::Cell& cell = tables.variables[indexOf(variable)];
    if (!cell.isCollection())
        return outputOf(instance.get(variable));
    Output items = cell.collection == Collection::Table ? Output::object() : Output::array();
    for (std::size_t item = 0; item < instance.itemCount(variable); ++item)
        (items.is_object() ? items[tables.enumerations[cell.keyEnum].values[item]] : items[item]) =
            outputOf(instance.item(variable, item));
    return items;
}

Output outputOf(const explore::Completeness& done) {
    return {{"complete", done.isComplete()},
            {"reasons", done.limitations},
            {"situations",
             done.situations < 0x1p53 ? Output(static_cast<std::uint64_t>(done.situations)) : Output(done.situations)},
            {"steps", done.steps},
            {"leftOut", done.leftOut},
            {"internalEvents", done.internalEvents},
            {"unclearEvents", done.unclearEvents}};
}

Output outputOf(const OpenedMachine& opened, const std::vector<check::Finding>& findings) {
    const StateNames names(opened.machine);
    Output items = Output::array();
    for (const check::Finding& finding : findings) {
        const Problem& problem = finding.problem;
        items.push_back(
            {{"kind", nameOf(*problem.rule)},
             {"severity", nameOf(problem.severity)},
             {"where", finding.where},
             {"place", problem.inUse ? problem.inUse->place : describe(opened.machine, names, problem.place)},
             {"line", problem.inUse ? problem.inUse->line : opened.lines.lineOf(problem.place)},
             {"message", problem.message},
             {"scenario", finding.way.value_or(explore::ScenarioLines())}});
        if (problem.inUse)
            items.back()["file"] = problem.inUse->file;
    }
    return items;
}

Output outputOf(const MachineReport::Case& one) {
    Output test{{"name", one.name}, {"passed", one.result.verdict == simulate::ScenarioResult::Verdict::Passed}};
    if (one.result.line > 0)
        test["line"] = one.result.line;
    if (!one.result.message.empty())
        test["message"] = one.result.message;
    return test;
}

Output outputOf(const CoverageReport& coverage) {
    Output neverTaken = Output::array();
    for (const auto& [source, number, label] : coverage.transitionsMissed)
        neverTaken.push_back({{"where", source}, {"number", number}, {"label", label}});
    return {{"states", coverage.states},
            {"transitions", coverage.transitions},
            {"neverEntered", coverage.statesMissed},
            {"neverTaken", neverTaken},
            {"enough", coverage.isEnough()}};
}

Output outputOf(const odds::Odds& odds) {
    return {{"probability", odds.isKnown() ? Output(odds.probability) : Output()},
            {"exact", odds.isExact},
            {"low", odds.low},
            {"high", odds.high},
            {"moves", odds.effort ? Output(odds.effort->moves) : Output()},
            {"seconds", odds.effort ? Output(odds.effort->seconds) : Output()},
            {"runs", odds.runs},
            {"unendedRuns", odds.unendedRuns},
            {"runtimeErrors", odds.hasFaults},
            {"reason", odds.whySampled}};
}

} // namespace

std::string jsonOf(const Instance& instance) {
    const Program& program = instance.program();
    std::vector<std::string> active;
    for (const StateId leaf : instance.activeLeaves())
        active.push_back(program.path(leaf));
    // Appended, since adding by name would search those before.
    Output::object_t variables;
    for (std::uint32_t variable = 0; variable < vm::tablesOf(program).variables.size(); ++variable)
        variables.emplace_back(program.name(VariableId{variable}), outputOf(instance, VariableId{variable}));
    return inOneLine({{"active", active}, {"variables", std::move(variables)}, {"done", instance.isFinished()}});
}

std::string jsonOf(const MachineReport& report) {
    Output output{{"machine", report.file}, {"passed", report.hasPassed()}, {"tests", Output::array()}};
    for (const MachineReport::Case& one : report.scenarios)
        output["tests"].push_back(outputOf(one));
    if (report.coverage)
        output["coverage"] = outputOf(*report.coverage);
    else
        output["error"] = report.coverage.error();
    return inOneLine(output);
}

std::string jsonOf(const OpenedMachine& opened, const check::Verdict& verdict,
                   const std::vector<check::Finding>& structure) {
    Output output = outputOf(verdict.completeness);
    output["more"] = verdict.hasMore;
    output["method"] = std::array{"search", "decision-diagrams", "abstraction"}[indexOf(verdict.completeness.method)];
    output["ruledOut"] = Output::array();
    for (const LintRule rule : check::provableErrors) {
        if (verdict.isProved() || verdict.ruledOut.contains(rule))
            output["ruledOut"].push_back(nameOf(rule));
    }
    if (verdict.ruledOut.contains(LintRule::StrandedSave))
        output["ruledOut"].push_back(nameOf(LintRule::StrandedSave));
    if (verdict.savesLoaded)
        output["savesLoaded"] = *verdict.savesLoaded;
    output["unreachable"] = verdict.unreachable;
    output["findings"] = outputOf(opened, verdict.findings);
    output["structure"] = outputOf(opened, structure);
    return inOneLine(output);
}

std::string jsonOf(const check::Solutions& solutions) {
    Output output = outputOf(solutions.completeness);
    output["more"] = solutions.hasMore;
    output["solutions"] = solutions.ways;
    return inOneLine(output);
}

std::string jsonOf(const odds::Odds& odds) {
    return inOneLine(outputOf(odds));
}

std::string jsonOf(std::span<const double> sweptValues, std::span<const odds::Odds> results) {
    Output points = Output::array();
    for (std::size_t position = 0; position < results.size(); ++position)
        points.emplace_back(Output{{"value", sweptValues[position]}}).update(outputOf(results[position]));
    return inOneLine({{"sweep", points}});
}

std::string jsonOf(const compare::Comparison& comparison, const compare::Behaviour& behaviour) {
    Output changes = Output::array();
    for (const compare::Change& change : comparison.changes())
        changes.push_back({{"kind", compare::changeKindNames[indexOf(change.kind)]},
                           {"where", change.where},
                           {"message", change.sentence()}});
    return inOneLine({{"changes", changes},
                      {"behaviour",
                       {{"result", compare::behaviourResultNames[indexOf(behaviour.result)]},
                        {"message", behaviour.sentence},
                        {"scenario", behaviour.scenario}}}});
}

} // namespace stateyard::cli
