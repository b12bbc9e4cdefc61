// Checks the files that a machine uses, and gives each problem a place in the machine's own file.
#include "core/compile/context.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"

namespace stateyard::compile {
namespace {

bool stopsMachine(const Problem& problem) {
    return problem.severity == Severity::Error;
}

class UsedFileChecker {
public:
    void check(Context& context) {
        if (!context.expansion)
            return;
        const Machine& source = context.expansion->source;
        std::set<const UsedFile*> seen;
        for (const StateHandle state : source.subtree()) {
            const UsedFile* const file = source.fileUsedBy(state);
            if (file == nullptr || !file->machine || !seen.insert(file).second)
                continue;
            for (const Problem& error : errorsIn(*file))
                context.useProblems.emplace_back(error).place = {state};
        }
        // A file with errors can cause others where it is used, which would only distract.
        if (context.useProblems.empty())
            context.useProblems = context.expansion->problems;
    }

private:
    const std::vector<Problem>& errorsIn(const UsedFile& file) {
        constexpr std::size_t mostOfOneFile = 50;
        if (const auto known = errors_.find(&file); known != errors_.end())
            return known->second;
        Context context(*file.machine);
        check(context);
        if (std::ranges::none_of(context.useProblems, stopsMachine))
            analyseWhole(context);
        std::vector<Problem> errors = problemsOf(context);
        errors.resize(std::min<std::size_t>(std::ranges::count_if(errors, stopsMachine), mostOfOneFile));
        const FileLines lines = errors.empty() ? FileLines() : format::linesOf(*file.machine, file.text);
        const StateNames names(*file.machine);
        for (Problem& error : errors) {
            const std::string place = describe(*file.machine, names, error.place);
            if (error.inUse)
                error.inUse->users.push_back(place + " in " + lines.locate(file.path, error.place));
            else
                error.inUse = {file.path, lines.lineOf(error.place), place};
        }
        return errors_[&file] = std::move(errors);
    }

    std::map<const UsedFile*, std::vector<Problem>> errors_;
};

// A wrong value for a variable of a used machine was written where the use is.
Problem inSource(const compose::Expansion& expansion, const Problem& problem) {
    const auto [scope, element] = expansion.originOf(problem.place.element);
    const auto* declared = std::get_if<DeclarationRef>(&element);
    if (scope == compose::outermostScope || declared == nullptr || declared->section != Section::Variables)
        return expansion.inSource(problem);
    return {problem.severity, expansion.inSource(problem.place),
            "in \"with\", for " + quote(expansion[scope].machine->declarations.variables[declared->position].name) +
                ": " + problem.message};
}

} // namespace

void checkUsedFiles(Context& context) {
    UsedFileChecker().check(context);
}

std::vector<Problem> problemsOf(const Context& context) {
    std::vector<Problem> problems = context.useProblems;
    const bool areUsesSound = std::ranges::none_of(problems, stopsMachine);
    for (const Problem& problem : context.problems) {
        const Element& element = problem.place.element;
        const bool isPasted = context.sources.isPasted(element) || problem.place.span.offset >= compose::pastedOffset;
        // A used file's warnings are shown when that file is opened, and not once for each use.
        if (areUsesSound && (stopsMachine(problem) || !isPasted))
            problems.push_back(context.expansion ? inSource(*context.expansion, problem) : problem);
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

} // namespace stateyard::compile
