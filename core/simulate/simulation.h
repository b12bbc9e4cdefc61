// Runs one instance where no game is attached: host calls are reported, and answered from a script.
#pragma once

#include "core/simulate/command.h"

#include <deque>

namespace stateyard {

struct Report {
    enum class Kind : std::uint8_t { Log, HostCall, Fault, BrokenInvariant, FailedExpectation };

    Kind kind = Kind::Log;
    std::string text;
    CodeSite site{}; // of a fault or a broken invariant

    bool isFailure() const { return kind != Kind::Log && kind != Kind::HostCall; }
};

class Simulation {
public:
    Simulation(std::shared_ptr<const Program> program, std::function<void(const Report&)> listener,
               Tracer* tracer = nullptr);

    void start();
    // The machine must have started if the command `needsStart`.
    Outcome apply(const Command& command);

    const Instance& instance() const { return instance_; }
    const Program& program() const { return host_.program(); }
    std::chrono::nanoseconds elapsed() const { return elapsed_; }
    // "Shut/Locked", or several with commas between.
    std::string activePaths() const;

private:
    void answer(FunctionId function, HostCall& call);
    Outcome perform(const command::Seed& seed);
    Outcome perform(const command::Given& given);
    Outcome perform(const command::Random& random);
    Outcome perform(const command::Returns& returns);
    Outcome perform(const command::Send& send);
    Outcome perform(const command::Wait& wait);
    Outcome perform(const command::Set& set);
    Outcome perform(const command::ExpectState& expectation);
    Outcome perform(const command::Expect& expectation);
    void checkInvariants();

    Host host_;
    Instance instance_;
    std::function<void(const Report&)> listener_;
    std::deque<double> outcomes_;
    std::vector<std::deque<Literal>> results_; // by function
    std::vector<std::size_t> brokenInvariants_;
    std::chrono::nanoseconds elapsed_{};
};

} // namespace stateyard
