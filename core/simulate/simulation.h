// Runs one instance where no game is attached: host calls are reported, and answered from a script.
// Given a world, it runs that instead, and then takes no command but a wait.
#pragma once

#include "core/simulate/command.h"
#include "core/simulate/world.h"
#include "runtime/vm/private_access.h"

#include <deque>

namespace stateyard::simulate {

struct Report {
    enum class Kind : std::uint8_t { Log, HostCall, Fault, BrokenInvariant, FailedExpectation };

    Kind kind = Kind::Log;
    std::string text;
    CodeSite site{};               // of a fault or a broken invariant
    std::optional<UnitId> other{}; // if it comes from a unit that is not being watched

    bool isFailure() const { return kind != Kind::Log && kind != Kind::HostCall; }
};

class Simulation final : private vm::Chooser {
public:
    using Listener = std::function<void(const Report&)>;

    // All that decides what happens next.
    struct Snapshot {
        Instance instance;
        std::deque<double> outcomes{};
        std::vector<command::Choose> choices{};      // the next one first
        std::vector<std::vector<Literal>> results{}; // by function, the next one last
        std::vector<std::size_t> brokenInvariants{};
        std::chrono::nanoseconds elapsed{};
        std::function<void()> restoreWorld{};
    };

    Simulation(std::shared_ptr<const Program> program, Listener listener, Tracer* tracer = nullptr,
               WatchedUnit watchedUnit = {});

    void start();
    // The machine must have started if the command `needsStart`.
    Outcome apply(const Command& command);
    // Whether it is a Set, a Returns or a Restore that would change nothing.
    bool alreadyHas(const Command& command) const;
    // Shows these two, and nobody else, what the command would do. Nothing changes.
    Outcome tryOut(const Command& command, Listener listener, Tracer& tracer);

    Snapshot snapshot() const;
    // Takes only snapshots of this same simulation.
    void restore(const Snapshot& snapshot);

    const WatchedUnit& watchedUnit() const { return watchedUnit_; }
    const Instance& instance() const { return watchedUnit_ ? watchedUnit_.instance() : now_.instance; }
    bool isOver() const { return watchedUnit_ ? watchedUnit_.world->isOver() : now_.instance.isFinished(); }
    const Program& program() const { return host_.program(); }
    std::chrono::nanoseconds elapsed() const { return now_.elapsed; }
    // What a function that returns a value will give next.
    Literal nextResult(FunctionId function) const;
    // "Shut/Locked", or several with commas between.
    std::string activePaths() const;

private:
    void listenTo(Host& host);
    void answer(FunctionId function, HostCall& call);
    std::uint32_t choose(std::span<const std::uint32_t> enabled) override;
    Outcome perform(const command::Seed& seed);
    Outcome perform(const command::Given& given);
    Outcome perform(const command::Random& random);
    Outcome perform(const command::Choose& choose);
    Outcome perform(const command::Returns& returns);
    Outcome perform(const command::Send& send);
    Outcome perform(const command::Wait& wait);
    Outcome perform(const command::Set& set);
    Outcome perform(const command::Restore& restore);
    Outcome perform(const command::ExpectState& expectation);
    Outcome perform(const command::Expect& expectation);
    static Outcome perform(const command::Unresolved&) { return Outcome::Ignored; }
    std::string situationOf(const compile::CompiledExpression& condition) const;
    void checkInvariants();

    Host host_;
    Tracer* tracer_;
    Listener listener_;
    WatchedUnit watchedUnit_;
    Snapshot now_;
};

} // namespace stateyard::simulate
