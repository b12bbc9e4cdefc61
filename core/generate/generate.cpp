#include "core/generate/generate.h"

#include "core/generate/hoist_statements.h"
#include "core/generate/script_passes.h"
#include "core/generate/strip_types.h"
#include "core/generate/targets.h"

namespace stateyard::generate {
namespace {

void notifyOfWrites(ir::Module& module) {
    for (ir::Function& function : module.functions) {
        if (function.isOutsideCall && function.name.of == ir::Name::Variable)
            function.body.operands.insert(
                function.body.operands.end() - 1,
                {.op = ir::Op::Notify, .symbol = variableWritten, .number = static_cast<double>(function.name.part)});
    }
}

ir::Module moduleFor(compile::Context& context, Language language, const Options& options) {
    const bool isScript = language >= Language::GDScript;
    const bool reportsStates = isScript || (language == Language::CSharp && options.adapterFor);
    ir::Module module =
        *compile::lowerToIr(context, lower::Target::Source, {reportsStates, isScript, options.formulas});
    for (ir::Function& function : module.functions)
        hoistStatements(module, function);
    if (options.adapterFor)
        notifyOfWrites(module);
    // JavaScript's engines put calls in line by themselves, and have a switch that is quick for a few cases.
    if (language == Language::GDScript)
        inlineSmallFunctions(module);
    if (isScript)
        prepareForScript(module, language == Language::GDScript ? 0 : 12);
    return module;
}

std::string print(const Input& input, Language language, std::vector<std::string>& losses) {
    switch (language) {
    case Language::Cpp: return printCpp(input);
    case Language::CSharp: return printCSharp(input);
    case Language::GDScript: return printGDScript(input, losses);
    case Language::TypeScript: return printTypeScript(input);
    case Language::JavaScript: return stripTypes(printTypeScript(input));
    case Language::TypeDeclarations: break;
    }
    return printTypeDeclarations(input);
}

} // namespace

Expected<format::Exported, std::string> generateCode(const Machine& machine, Language language,
                                                     const Options& options) {
    // Compiled as for the runtime first, so that both refuse the same machines.
    const compile::Compilation compiled = compile::compile(machine);
    if (!compiled.program) {
        const Problem& first = compiled.problems.front();
        return fmt::format("only a machine that runs can become code, and this one has an error: {}: {}",
                           describePlaceOf(machine, StateNames(machine), first), first.message);
    }
    compile::Context context(machine);
    compile::analyse(context);
    const Input input{context, moduleFor(context, language, options), CodeNames(context), options.adapterFor};

    format::Exported exported;
    if (compiled.hasForeignCode)
        exported.losses.emplace_back("foreign code does nothing and is false, as in the runtime");
    if (!context.machine.declarations.invariants.empty())
        exported.losses.emplace_back("invariants are not checked, as in any game");
    // In a script, the game knows states, values and functions by their own names.
    std::ranges::copy_if(input.names.numbered, std::back_inserter(exported.losses),
                         [language](const std::string& note) {
                             return language < Language::GDScript || note.starts_with("the event") ||
                                    note.starts_with("the variable") || note.starts_with("the method");
                         });
    exported.bytes = print(input, language, exported.losses);
    return exported;
}

} // namespace stateyard::generate
