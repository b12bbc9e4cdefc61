#include "core/compile/compiler.h"

#include "core/bytecode/shortcuts.h"
#include "core/compile/build.h"
#include "runtime/vm/access.h"
#include "stateyard/program.h"

#include <fmt/core.h>

namespace stateyard {
namespace {

std::shared_ptr<const ir::Module> designersCodeOf(ir::Module module) {
    while (!module.functions.empty() && !module.functions.back().isDesigners())
        module.functions.pop_back();
    module.functions.shrink_to_fit();
    return std::make_shared<const ir::Module>(std::move(module));
}

} // namespace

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

std::optional<ir::Module> lowerToIr(Build& build, lower::Target target) {
    if (!build.hasErrors()) {
        compileIdentities(build);
        layOutMemory(build);
    }
    return build.hasErrors() ? std::nullopt : std::optional(lowerCode(build, target));
}

Compilation assemble(Build& build, std::optional<ir::Module> module, Tuning tuning, const vm::Tables* before) {
    vm::Tables& tables = build.tables;
    if (module)
        emitCode(build, *module);
    if (!build.hasErrors()) {
        layOutWorkspace(tables);
        takeFingerprint(tables);
        const bool isForGames = tuning == Tuning::ForGames;
        tables.shortcuts = isForGames ? bytecode::findShortcuts(*module, tables) : bytecode::noShortcuts(tables);
        numberParts(tables, tuning, before);
        if (!isForGames)
            tables.designersCode = designersCodeOf(std::move(*module));
    }
    auto program = build.hasErrors() ? nullptr : vm::Access::programOf(std::move(build.tables));
    std::ranges::stable_sort(build.problems, {}, &Problem::severity);
    return {std::move(program), std::move(build.problems), std::move(build.sources), build.usage.foreignCode,
            std::move(build.usage.ownEvents)};
}

Compilation compile(const Machine& machine, Tuning tuning) {
    Build build(machine);
    analyse(build);
    return assemble(build, lowerToIr(build), tuning);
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

} // namespace stateyard
