#include "core/generate/generate.h"

#include "core/generate/flatten.h"
#include "core/generate/targets.h"

namespace stateyard {
namespace {

Expected<Exported, std::string> generateWith(std::string (*print)(const generate::Input&), const Machine& machine) {
    // Compiled as for the runtime first, so that both refuse the same machines.
    const Compilation compiled = compile(machine);
    if (!compiled.program) {
        const Problem& first = compiled.problems.front();
        return fmt::format("only a machine that runs can become code, and this one has an error: {}: {}",
                           describe(machine, StateNames(machine), first.place), first.message);
    }
    Build build(machine);
    analyse(build);
    generate::Input input{build, *lowerToIr(build, lower::Target::Source), generate::CodeNames(build)};
    for (ir::Function& function : input.module.functions)
        generate::flatten(input.module, function);

    Exported exported{print(input)};
    if (compiled.hasForeignCode)
        exported.losses.emplace_back("foreign code does nothing and is false, as in the runtime");
    if (!machine.declarations.invariants.empty())
        exported.losses.emplace_back("invariants are not checked, as in any game");
    std::ranges::copy(input.names.numbered, std::back_inserter(exported.losses));
    return exported;
}

} // namespace

Expected<Exported, std::string> generateCpp(const Machine& machine) {
    return generateWith(generate::printCpp, machine);
}

Expected<Exported, std::string> generateCSharp(const Machine& machine) {
    return generateWith(generate::printCSharp, machine);
}

} // namespace stateyard
