#include "core/compile/compiler.h"

#include "core/compile/build.h"
#include "runtime/vm/access.h"
#include "stateyard/program.h"

#include <fmt/core.h>

namespace stateyard {

void Build::checkKeys(Element element, ObjectKind kind, const ExtraKeys& keys) {
    for (const ExtraKey& extra : keys) {
        if (!extra.isUsersOwn())
            error({element}, explainUnknownKey(kind, extra.key));
    }
}

bool Build::hasErrors() const {
    return std::ranges::find(problems, Severity::Error, &Problem::severity) != problems.end();
}

vm::Range Build::addList(const std::vector<std::uint32_t>& ids) {
    const vm::Range range{static_cast<std::uint32_t>(tables.lists.size()), static_cast<std::uint32_t>(ids.size())};
    tables.lists.insert(tables.lists.end(), ids.begin(), ids.end());
    return range;
}

Place SourceMap::placeOf(CodeSite site) const {
    Place place{.part = site.part, .span = {.line = site.line, .column = site.column}};
    if (const auto state = site.state())
        place.element = (*this)[*state];
    else if (const auto transition = site.transition())
        place.element = (*this)[*transition];
    else if (site.part == CodePart::Invariant)
        place.element = DeclarationRef{Section::Invariants, site.owner};
    return place;
}

void analyse(Build& build) {
    const Machine& machine = build.machine;
    build.tables.name = machine.name();
    build.checkKeys(StageRef{}, ObjectKind::Stage, machine.stage.extra);
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item)
        build.checkKeys(StageRef{item}, ObjectKind::StageItem, machine.stage.items[item].extra);
    compileDeclarations(build);
    compileStates(build);
    compileTransitions(build);
    parseCode(build);
    compileEvents(build);
    checkCode(build);
    noteForeignCode(build);
}

Compilation assemble(Build& build, Tuning tuning, const vm::Tables* before) {
    if (!build.hasErrors()) {
        compileIdentities(build);
        layOutMemory(build);
        emitCode(build);
        layOutWorkspace(build.tables);
    }
    if (!build.hasErrors()) {
        takeFingerprint(build.tables);
        findShortcuts(build.tables, tuning);
        numberParts(build.tables, tuning, before);
    }
    auto program = build.hasErrors() ? nullptr : vm::Access::programOf(std::move(build.tables));
    std::ranges::stable_sort(build.problems, {}, &Problem::severity);
    return {std::move(program), std::move(build.problems), std::move(build.sources), build.usage.foreignCode};
}

Compilation compile(const Machine& machine, Tuning tuning) {
    Build build(machine);
    analyse(build);
    return assemble(build, tuning);
}

std::vector<std::string> describe(std::string_view fileName, const Machine& machine,
                                  const std::vector<Problem>& problems, const FileLines& fileLines) {
    std::vector<std::string> lines;
    if (problems.empty())
        return lines;
    const StateNames names(machine);
    for (const Problem& problem : problems) {
        lines.push_back(fmt::format("{}: {}: {}: {}", fileLines.locate(fileName, problem.place),
                                    nameOf(problem.severity), describe(machine, names, problem.place),
                                    problem.message));
    }
    return lines;
}

std::vector<const Statement*> assignmentsOf(const Build& build) {
    std::vector<const Statement*> assignments;
    const auto gather = [&](const Statement& statement) {
        if (statement.kind == StatementKind::Assign)
            assignments.push_back(&statement);
    };
    for (const ParsedCode& code : build.code) {
        if (const auto* block = std::get_if<Block>(&code.tree))
            forEachStatement(*block, gather);
    }
    return assignments;
}

} // namespace stateyard
