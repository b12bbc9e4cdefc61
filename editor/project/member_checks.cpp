#include "editor/project/member_checks.h"

#include "core/check/check.h"
#include "core/check/lint.h"
#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"

#include <QDir>

namespace stateyard::project {
namespace {

using Remark = ProjectModel::Remark;

std::vector<Remark> remarksOf(const Machine& machine, const std::vector<Problem>& problems) {
    constexpr std::size_t maxListed = 100;
    const StateNames names(machine);
    std::vector<Remark> remarks;
    for (const Problem& problem : problems) {
        if (!isSilenced(machine, problem) && remarks.size() < maxListed)
            remarks.push_back({problem.severity,
                               toQt(problem.message + " — " + describePlaceOf(machine, names, problem)),
                               problem.place});
    }
    return remarks;
}

} // namespace

std::vector<Remark> problemsOf(const Member& member) {
    if (!member.machine)
        return {{Severity::Error, toQt(format::describe(member.path, member.machine.error()))}};
    const compile::Compilation compilation = compile::compile(*member.machine);
    std::vector<Problem> problems = compilation.problems;
    std::ranges::move(check::lint(*member.machine, compilation), std::back_inserter(problems));
    return remarksOf(*member.machine, problems);
}

ProjectModel::Result checkMember(const Member& member, const std::stop_token& cancelled) {
    explore::SearchControl control;
    control.cancelled = cancelled;
    const auto verdict = member.machine ? check::check(*member.machine, control) : Problem();
    if (!verdict)
        return {false, "It was not checked, because it has errors."};
    return {verdict->isProved(), toQt(check::summaryOf(*verdict)), remarksOf(*member.machine, verdict->problems())};
}

ProjectModel::Result testMember(const Member& member, const QString& path, const std::stop_token& cancelled) {
    const auto program = member.machine ? compile::compile(*member.machine).program : nullptr;
    if (!program)
        return {false, "It was not tested, because it has errors."};
    const QStringList names = storage::scenarioNamesBeside(path);
    std::vector<Remark> failures;
    for (const QString& name : names) {
        using Verdict = simulate::ScenarioResult::Verdict;
        const auto text = storage::readFileBytes(QFileInfo(path).dir().filePath(name));
        const simulate::ScenarioResult result =
            text ? simulate::runScenario(program, *text, nullptr, cancelled)
                 : simulate::ScenarioResult{Verdict::Unreadable, 0, text.error().message};
        if (result.verdict != Verdict::Passed)
            failures.push_back({Severity::Error, name + QString(", line %1: ").arg(result.line) + toQt(result.message),
                                std::nullopt, name});
    }
    if (names.isEmpty())
        return {true, "It has no scenarios.", {}, false};
    return {failures.empty(),
            QString("%1 of %2 scenarios pass.").arg(names.size() - std::ssize(failures)).arg(names.size()), failures};
}

} // namespace stateyard::project
