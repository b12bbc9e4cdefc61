// Carries out the commands of runtime_player.h on the reference interpreter, as far as that has them.
#pragma once

#include "tests/generated/runtime_player.h"
#include "tests/runtime/reference/interpreter.h"

namespace stateyard::test {

class ReferencePlayer : private reference::Game {
public:
    // The program gives only the numbers that commands and traces use for events, variables and functions.
    ReferencePlayer(const Machine& machine, const Program& program, std::uint64_t seed);

    // Gives the trace of that command. It throws reference::Runaway from an endless loop.
    std::string play(const PlayerCommand& command);

    // Another player's trace, less what the reference does not have: saves, and the places of faults.
    static std::string comparablePart(const std::string& trace);

    reference::Coverage coverage;

private:
    bool sendsFrom(const std::string&) const override { return false; }
    reference::Datum called(const std::string& function, const std::vector<reference::Datum>& arguments) override;
    void logged(std::string_view line) override;
    void faulted(FaultKind kind, CodePart, const std::string&) override;
    reference::Datum datumOf(const TypeName& type, const AnyValue& value) const;
    void send(const PlayerCommand& command);
    void show();

    const Machine& machine_;
    const Program& program_;
    reference::Interpreter interpreter_;
    std::string trace_;
    AnyValue answer_;
    int calls_ = 0;
};

} // namespace stateyard::test
