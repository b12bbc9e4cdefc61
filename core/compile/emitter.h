// Turns checked trees into instructions.
#pragma once

#include "core/language/syntax.h"
#include "runtime/vm/tables.h"

#include <unordered_map>

namespace stateyard {

constexpr std::string_view tooManyPendingValues =
    "this holds too many values at once; split it into several statements";

class Emitter {
public:
    // The variables of `tables` must have their offsets.
    Emitter(const vm::Tables& tables, vm::Code& code) : tables_(tables), code_(code) {}

    // These give the address, or nothing if the code needs a deeper stack than the runtime has.
    std::optional<std::uint32_t> emit(const Block& block, CodeSite owner);
    std::optional<std::uint32_t> emit(const Expr& expression, CodeSite owner);

    std::uint32_t intern(const std::string& text);
    std::uint32_t stringResults() const { return mostStringResults_; }

private:
    std::uint32_t begin(CodeSite owner);
    std::optional<std::uint32_t> finish(std::uint32_t address);
    // `growth` is how many values more the stack holds afterwards.
    std::uint32_t add(vm::Instruction instruction, Span span, int growth);
    void landHere(std::uint32_t jump);
    template <typename IfTrue, typename IfFalse>
    void branch(const Expr& condition, IfTrue ifTrue, IfFalse ifFalse);

    void statements(const Block& block);
    void assign(const Statement& statement);
    void call(const Expr& call);
    void hostCall(const Expr& call);
    void eventCall(const Expr& call);
    void logText(const Expr& text);
    void value(const Expr& expression);
    void values(const std::vector<Expr>& operands, bool hostCallAhead);
    std::int32_t takeScratchString();
    void operation(const Expr& expression, vm::Op op);
    void fold(const Expr& expression);
    void compare(const Expr& comparison);
    bool compareFused(const Expr& comparison, std::uint32_t relation);

    const vm::Tables& tables_;
    vm::Code& code_;
    CodeSite owner_;
    int depth_ = 0;
    int deepest_ = 0;
    bool hostCallAhead_ = false;
    std::uint32_t stringResults_ = 0;
    std::uint32_t mostStringResults_ = 0;
    std::unordered_map<std::string, std::uint32_t> strings_;
};

} // namespace stateyard
