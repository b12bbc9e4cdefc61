// The state of printing a module as instructions: statements.cpp has functions and control flow, conditions.cpp the
// jumps that depend on a value, and values.cpp expressions.
#pragma once

#include "core/bytecode/emit.h"

#include <functional>

namespace stateyard::bytecode {

using Register = std::uint32_t;

inline bool isOneWord(ir::Type type) {
    return type.kind == ir::Kind::Bool || type.kind == ir::Kind::Int || type.kind == ir::Kind::Enum;
}

class Emitter {
public:
    Emitter(const ir::Module& module, const vm::Tables& tables);

    Emitted run();

private:
    using Node = ir::Node;
    using Jumps = std::vector<std::uint32_t>; // whose address is not known yet
    // In Jumps, it marks a fault's number.
    static constexpr std::uint32_t faultMark = 1U << 31U;

    // A function's registers begin after those of all that it calls.
    struct Frame {
        Register first = vm::resultRegister + 1;
        Register end = 0;
        std::uint32_t depth = 1;
        std::uint32_t size = 0; // in nodes
        bool canFail = false;   // and then it returns
        bool isInLine = false;
    };

    struct InLineCall {
        Register result;
        Jumps returns{};
    };

    // statements.cpp
    void function(std::uint32_t id);
    void statement(const Node& node, bool isLast);
    void declare(const Node& node);
    void ifElse(const Node& node, bool isLast);
    void loop(const Node& node);
    void choose(const Node& node, bool isLast);
    void searchCases(vm::Op test, std::uint32_t value, std::span<const Node> cases, Jumps& toCases, Jumps& toEnd);
    void giveBack(const Node& node);
    void land(const Jumps& jumps);
    void aim(const Jumps& jumps, std::uint32_t address);
    std::uint32_t label();
    Jumps inLine(const ir::Function& code, const std::function<void()>& emit);
    void callInLine(const Node& call, Register target, bool isLast);
    static bool isBestInLine(const ir::Function& function, const Frame& frame);
    void measure(const Node& code, Frame& frame) const;

    // conditions.cpp
    void jumpIf(const Node& condition, bool wanted, Jumps& jumps);
    void jumpIfCompared(const Node& comparison, bool wanted, Jumps& jumps);
    void jumpIfWithin(const Node& value, double low, double high, bool wanted, Jumps& jumps);
    void jumpIfGuard(const ir::Function& guard, bool wanted, Jumps& jumps);

    // values.cpp
    // The register that holds the value, which stays taken until `free_` is put back.
    Register operand(const Node& node);
    Register inNewRegister(const Node& node);
    void evaluate(const Node& node, Register target);
    void constant(const Node& node, Register target);
    void load(const Node& node, Register target);
    void store(const Node& node);
    void storeText(const Node& text, Register buffer);
    bool storeFused(const Node& node, std::uint32_t word);
    bool addToReal(const Node& value, std::uint32_t word);
    void loadField(const Node& node, Register target);
    void compute(const Node& node, Register target);
    void check(const Node& node, Register target);
    void branch(const Node& node, Register target);
    void passArguments(const Node& call);
    void callOut(const Node& node, Register target);
    std::uint32_t faultOf(const Node& node);
    Register registerOf(const Node& place) const;
    std::uint32_t fixedWordOf(const Node& place) const;
    std::uint32_t takeScratchString();
    void move(Register target, Register source);
    std::uint32_t add(vm::Op op, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0, std::uint32_t d = 0);
    std::uint32_t addWithReal(vm::Op op, std::uint32_t a, double real, std::uint32_t d = 0);
    std::uint32_t here() const { return static_cast<std::uint32_t>(code_.instructions.size()); }

    const ir::Module& module_;
    const vm::Tables& tables_;
    Emitted emitted_;
    vm::Code& code_ = emitted_.code;
    std::vector<Frame> frames_;             // by function
    std::vector<std::uint32_t> callSlots_;  // a register, or an array's place in the scratch memory
    std::vector<std::uint32_t> texts_;      // places in the code's strings
    std::vector<std::uint32_t> fieldWords_; // by key; none if events differ
    std::vector<Register> locals_;
    Register free_ = 0;
    Register highest_ = 0;
    std::uint32_t scratchStrings_ = 0;
    std::uint32_t lastLabel_ = 0;
    Jumps breaks_;
    Jumps continues_;
    InLineCall* inLineCall_ = nullptr; // the one whose code is in hand, unless that ends its caller
    Jumps failures_;                   // of the designer's code in hand
};

} // namespace stateyard::bytecode
