// Translates a game's trace of an instance into commands that take a simulation the same way.
#pragma once

#include "core/link/messages.h"
#include "core/simulate/simulation.h"

namespace stateyard::simulate {

class TraceTranslator {
public:
    explicit TraceTranslator(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

    // What a scenario cannot say, such as a callback's write in the middle of a step, is put as near as it can be. If
    // the simulation then ends elsewhere than the instance, a `restore` takes it there.
    void add(const link::Trace& trace);
    // It leaves out those that would change nothing.
    std::optional<Command> next(const Simulation& simulation);

private:
    void addCall(std::span<const link::Input> inputs);
    std::optional<Command> commandFor(const link::Input& input) const;

    std::shared_ptr<const Program> program_;
    std::deque<Command> waiting_;
};

// For a Send or a Set.
std::optional<link::ToGame> requestFor(const Command& command, const Program& program, link::InstanceNumber instance);

} // namespace stateyard::simulate
