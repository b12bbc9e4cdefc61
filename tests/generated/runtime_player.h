// Carries out commands on the runtime, and keeps the trace.
#pragma once

#include "stateyard/stateyard.h"

#include <deque>

namespace stateyard::test {

// Has a value of every type, so that a command need not know which is wanted.
struct AnyValue {
    std::uint32_t key = 0; // of a variable or a field
    std::int32_t whole = 0;
    double real = 0;
    std::string text{};
};

struct PlayerCommand {
    enum Verb : std::uint8_t { Renew, Seed, Start, Send, SendById, Update, Set, Answer, Restore, Keep, RollBack, Show };

    // One line, of numbers and of text in hexadecimal.
    std::string spelt() const;

    Verb verb = Show;
    AnyValue value{};
    std::vector<AnyValue> fields{};
    bool isFromCallback = false; // it waits for the machine's next call to the game
};

class RuntimePlayer {
public:
    explicit RuntimePlayer(std::shared_ptr<const Program> program);

    void play(const PlayerCommand& command);
    const Instance& instance() const { return instance_; }
    std::string save() const;

    std::string trace;

private:
    void perform(const PlayerCommand& command);
    void send(const PlayerCommand& command);
    void answer(HostCall& call, std::uint32_t function);
    void noteFault(const Fault& fault);
    void meddle();

    Host host_;
    Instance instance_;
    std::vector<std::byte> kept_;
    std::deque<PlayerCommand> waiting_;
    AnyValue answer_;
    int calls_ = 0;
};

} // namespace stateyard::test
