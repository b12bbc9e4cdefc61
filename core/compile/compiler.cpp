#include "core/compile/compiler.h"

#include "core/bytecode/fast_paths.h"
#include "core/compile/context.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

#include <fmt/core.h>
#include <numeric>

namespace stateyard::compile {
namespace {

std::shared_ptr<const ir::Module> designersCodeOf(ir::Module module) {
    while (!module.functions.empty() && !module.functions.back().isDesigners())
        module.functions.pop_back();
    module.functions.shrink_to_fit();
    return std::make_shared<const ir::Module>(std::move(module));
}

template <typename Handle>
std::vector<std::uint32_t> firstCopiesOf(const std::vector<Handle>& handles, const compose::Expansion* expansion) {
    std::vector<std::uint32_t> firsts(handles.size());
    std::iota(firsts.begin(), firsts.end(), 0);
    std::map<std::pair<const Machine*, Element>, std::uint32_t> seen;
    for (std::uint32_t id = 0; expansion != nullptr && id < handles.size(); ++id) {
        const auto [scope, element] = expansion->originOf(handles[id]);
        firsts[id] = seen.try_emplace({(*expansion)[scope].machine, element}, id).first->second;
    }
    return firsts;
}

} // namespace

void Context::checkKeys(Element element, format::ObjectKind kind, const ExtraKeys& keys) {
    for (const ExtraKey& extra : keys) {
        if (!extra.isUsersOwn())
            error({element}, format::explainUnknownKey(kind, extra.key));
    }
}

bool Context::hasErrors() const {
    return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0 ||
           std::ranges::count(useProblems, Severity::Error, &Problem::severity) > 0;
}

vm::Range Context::addList(const std::vector<std::uint32_t>& ids) {
    const vm::Range range{static_cast<std::uint32_t>(tables.lists.size()), static_cast<std::uint32_t>(ids.size())};
    tables.lists.insert(tables.lists.end(), ids.begin(), ids.end());
    return range;
}

PlaceInUse SourceMap::inOwnFile(const Place& place) const {
    if (!isPasted(place.element))
        return {{}, inSource(place)};
    const auto [scope, element] = expansion->originOf(place.element);
    const bool isOwnCode = place.span.offset < compose::pastedOffset;
    return {expansion->usesLeadingTo(scope), isOwnCode ? Place{element, place.part, place.span} : Place{element}};
}

std::optional<Element> SourceMap::inWhole(std::span<const StateHandle> uses, const Element& element) const {
    if (!expansion)
        return uses.empty() ? std::optional(element) : std::nullopt;
    const auto scope = expansion->scopeAt(uses);
    return scope ? expansion->inWhole({*scope, element}) : std::nullopt;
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

std::vector<std::uint32_t> SourceMap::firstCopiesOfStates() const {
    return firstCopiesOf(states, expansion.get());
}

std::vector<std::uint32_t> SourceMap::firstCopiesOfTransitions() const {
    return firstCopiesOf(transitions, expansion.get());
}

void analyse(Context& context) {
    checkUsedFiles(context);
    analyseWhole(context);
}

void analyseWhole(Context& context) {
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

std::optional<ir::Module> lowerToIr(Context& context, lower::Target target, const lower::SourceOptions& options) {
    if (!context.hasErrors()) {
        compileIdentities(context);
        layOutMemory(context);
    }
    return context.hasErrors() ? std::nullopt : std::optional(lowerCode(context, target, options));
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
    std::vector<Problem> problems = problemsOf(context);
    return {std::move(program), std::move(problems), std::move(context.sources), context.usage.foreignCode,
            std::move(context.usage.ownEvents)};
}

Compilation compile(const Machine& machine, CompileMode mode) {
    Context context(machine);
    analyse(context);
    const lower::Target target = mode == CompileMode::ForGames ? lower::Target::Runtime : lower::Target::Tools;
    return assemble(context, lowerToIr(context, target), mode);
}

std::string locate(std::string_view fileName, const Problem& problem, const FileLines& fileLines) {
    if (!problem.inUse)
        return fileLines.locate(fileName, problem.place);
    const std::string folder(fileName.substr(0, fileName.find_last_of("/\\") + 1));
    return folder + problem.inUse->file + (problem.inUse->line == 0 ? "" : ":" + std::to_string(problem.inUse->line));
}

std::vector<std::string> describe(std::string_view fileName, const Machine& machine,
                                  const std::vector<Problem>& problems, const FileLines& fileLines) {
    std::vector<std::string> lines;
    if (problems.empty())
        return lines;
    const StateNames names(machine);
    for (const Problem& problem : problems) {
        std::string place = describe(machine, names, problem.place);
        std::string chain;
        if (problem.inUse) {
            std::vector<std::string> users = problem.inUse->users;
            users.push_back(std::exchange(place, problem.inUse->place) + " in " +
                            fileLines.locate(fileName, problem.place));
            chain = " (used by " + join(users, ", which is used by ") + ")";
        }
        lines.push_back(fmt::format("{}: {}: {}{}{}{}", locate(fileName, problem, fileLines), nameOf(problem.severity),
                                    place, place.empty() ? "" : ": ", problem.message, chain));
    }
    return lines;
}

} // namespace stateyard::compile
