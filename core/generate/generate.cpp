#include "core/generate/generate.h"

#include "core/generate/hoist_statements.h"
#include "core/generate/targets.h"

namespace stateyard::generate {
namespace {

Expected<format::Exported, std::string> generateWith(std::string (*print)(const generate::Input&),
                                                     const Machine& machine) {
    // Compiled as for the runtime first, so that both refuse the same machines.
    const compile::Compilation compiled = compile::compile(machine);
    if (!compiled.program) {
        const Problem& first = compiled.problems.front();
        return fmt::format("only a machine that runs can become code, and this one has an error: {}: {}",
                           describePlaceOf(machine, StateNames(machine), first), first.message);
    }
    compile::Context context(machine);
    compile::analyse(context);
    generate::Input input{context, *compile::lowerToIr(context, lower::Target::Source), generate::CodeNames(context)};
    for (ir::Function& function : input.module.functions)
        generate::hoistStatements(input.module, function);

    format::Exported exported{print(input)};
    if (compiled.hasForeignCode)
        exported.losses.emplace_back("foreign code does nothing and is false, as in the runtime");
    if (!context.machine.declarations.invariants.empty())
        exported.losses.emplace_back("invariants are not checked, as in any game");
    std::ranges::copy(input.names.numbered, std::back_inserter(exported.losses));
    return exported;
}

} // namespace

Expected<format::Exported, std::string> generateCpp(const Machine& machine) {
    return generateWith(generate::printCpp, machine);
}

Expected<format::Exported, std::string> generateCSharp(const Machine& machine) {
    return generateWith(generate::printCSharp, machine);
}

} // namespace stateyard::generate
