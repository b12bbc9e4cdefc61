#include "core/check/puzzle.h"

#include "core/compile/compiled_expression.h"
#include "core/compile/compiler.h"

#include <fmt/core.h>

namespace stateyard::check {
namespace {

void dropInvariants(Machine& machine, std::map<const UsedFile*, std::shared_ptr<const UsedFile>>& done) {
    machine.declarations.invariants.clear();
    for (auto& [name, file] : machine.usedFiles) {
        auto& without = done[file.get()];
        if (!without && file->machine) {
            Machine used = *file->machine;
            dropInvariants(used, done);
            without = std::make_shared<UsedFile>(
                UsedFile{file->path, file->text, std::make_shared<Machine>(std::move(used))});
        }
        file = without ? without : file;
    }
}

} // namespace

Expected<Puzzle, std::string> puzzleOf(const Machine& machine, const Target& target) {
    const compile::Compilation compilation = compile::compile(machine);
    if (!compilation.program)
        return compilation.problems.front().message;
    Puzzle puzzle{machine, std::nullopt};
    std::map<const UsedFile*, std::shared_ptr<const UsedFile>> done;
    dropInvariants(puzzle.machine, done);
    if (const auto* guard = std::get_if<std::string>(&target)) {
        if (const auto formula = compile::CompiledExpression::compile(*compilation.program, *guard); !formula)
            return fmt::format("the condition, column {}: {}", formula.error().span.column, formula.error().text);
        puzzle.machine.declarations.invariants.push_back("!(" + *guard + "\n)");
    } else {
        const std::vector<StateHandle>& states = compilation.sources.states;
        puzzle.state = static_cast<StateId>(std::ranges::find(states, std::get<StateHandle>(target)) - states.begin());
    }
    return puzzle;
}

} // namespace stateyard::check
