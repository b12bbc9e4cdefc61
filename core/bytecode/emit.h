// Prints the intermediate form as the runtime's instructions.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

namespace stateyard::bytecode {

constexpr std::string_view tooManyPendingValues =
    "this holds too many values at once; split it into several statements";

struct Emitted {
    vm::Code code;
    std::vector<std::uint32_t> addresses; // by function; none for one that is put in line
    std::vector<CodeSite> tooLarge;       // the code that needs more registers than the runtime has
};

// The tables say where things are in an instance.
Emitted emit(const ir::Module& module, const vm::Tables& tables);

// Adds text to the code's strings, and gives its place.
std::uint32_t addString(vm::Code& code, std::string_view text);

// The index of a Load or a Store, or null.
inline const ir::Node* indexIn(const ir::Node& place) {
    return place.operands.size() > (place.op == ir::Op::Load ? 0 : 1) ? &place.operands.back() : nullptr;
}

// The word of an instance that a Load or a Store is about; of an array, the first. Otherwise none.
std::uint32_t wordOf(const ir::Node& place, const vm::Tables& tables);

} // namespace stateyard::bytecode
