#include "core/compile/compiler.h"

#include "core/bytecode/fast_paths.h"
#include "core/compile/context.h"
#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

#include <fmt/core.h>

namespace stateyard::compile {
namespace {

std::shared_ptr<const ir::Module> designersCodeOf(ir::Module module) {
    while (!module.functions.empty() && !module.functions.back().isDesigners())
        module.functions.pop_back();
    module.functions.shrink_to_fit();
    return std::make_shared<const ir::Module>(std::move(module));
}

} // namespace

void Context::checkKeys(Element element, format::ObjectKind kind, const ExtraKeys& keys) {
    for (const ExtraKey& extra : keys) {
        if (!extra.isUsersOwn())
            error({element}, format::explainUnknownKey(kind, extra.key));
    }
}

bool Context::hasErrors() const {
    return std::ranges::find(problems, Severity::Error, &Problem::severity) != problems.end();
}

vm::Range Context::addList(const std::vector<std::uint32_t>& ids) {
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
    else if (site.part == CodePart::Function)
        place.element = DeclarationRef{Section::Functions, site.owner};
    return place;
}

void analyse(Context& context) {
    const Machine& machine = context.machine;
    context.tables.name = machine.name();
    context.checkKeys(StageRef{}, format::ObjectKind::Stage, machine.stage.extra);
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item)
        context.checkKeys(StageRef{item}, format::ObjectKind::StageItem, machine.stage.items[item].extra);
    compileDeclarations(context);
    compileStates(context);
    compileTransitions(context);
    parseCode(context);
    compileEvents(context);
    checkCode(context);
    noteForeignCode(context);
}

std::optional<ir::Module> lowerToIr(Context& context, lower::Target target) {
    if (!context.hasErrors()) {
        compileIdentities(context);
        layOutMemory(context);
    }
    return context.hasErrors() ? std::nullopt : std::optional(lowerCode(context, target));
}

Compilation assemble(Context& context, std::optional<ir::Module> module, CompileMode mode, const vm::Tables* before) {
    vm::Tables& tables = context.tables;
    if (module)
        emitCode(context, *module);
    if (!context.hasErrors()) {
        layOutScratch(tables);
        takeFingerprint(tables);
        const bool isForGames = mode == CompileMode::ForGames;
        tables.fastPaths = isForGames ? bytecode::findFastPaths(*module, tables) : bytecode::noFastPaths(tables);
        numberParts(tables, mode, before);
        if (!isForGames)
            tables.designersCode = designersCodeOf(std::move(*module));
    }
    auto program = context.hasErrors() ? nullptr : vm::Access::programOf(std::move(context.tables));
    std::ranges::stable_sort(context.problems, {}, &Problem::severity);
    return {std::move(program), std::move(context.problems), std::move(context.sources), context.usage.foreignCode,
            std::move(context.usage.ownEvents)};
}

Compilation compile(const Machine& machine, CompileMode mode) {
    Context context(machine);
    analyse(context);
    const lower::Target target = mode == CompileMode::ForGames ? lower::Target::Runtime : lower::Target::Tools;
    return assemble(context, lowerToIr(context, target), mode);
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

} // namespace stateyard::compile
