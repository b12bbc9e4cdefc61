// A machine as source code that needs no library: its intermediate form, printed, and a support file.
#pragma once

#include "core/format/conversion.h"
#include "core/lower/lower.h"
#include "core/support/expected.h"

namespace stateyard::generate {

enum class Language : std::uint8_t { Cpp, CSharp, GDScript, TypeScript, JavaScript, TypeDeclarations };

struct Options {
    // With the machine's file, the code gets an adapter for the live link and the engine packages.
    std::optional<vm::Source> adapterFor{};
    // Expressions that a web page can ask an instance for, by their position.
    std::span<const lower::CodeTree> formulas{};
};

// The error says why the machine cannot run.
Expected<format::Exported, std::string> generateCode(const Machine& machine, Language language,
                                                     const Options& options = {});

} // namespace stateyard::generate
