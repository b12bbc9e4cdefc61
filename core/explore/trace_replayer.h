// Plays branches one after another on an instance that forgets nothing, and writes the commands that make a simulator
// do the same.
#pragma once

#include "core/explore/search_control.h"
#include "core/explore/successor_generator.h"
#include "core/simulate/recording.h"
#include "runtime/vm/private_access.h"

#include <deque>
#include <map>

namespace stateyard::explore {

struct ReplayedTrace {
    simulate::RunInputs script;
    ScenarioLines lines;
    std::set<TransitionId> taken;
    std::map<FaultLocation, std::string> faults; // of the last step, each as the runtime words it
    std::vector<vm::Word> end;
    bool metForeignCode = false;
};

class TraceReplayer final : private vm::Chooser {
public:
    TraceReplayer(const InstrumentedMachine& instrumented, std::span<const vm::Word> start);

    // How many commands the answers would take, besides the move's own.
    std::size_t costOf(const std::vector<Answer>& answers) const;
    // An update takes `time`, whatever the branch's move says.
    void play(const Branch& branch, std::int64_t time);

    std::span<const vm::Word> words() const { return vm::wordsOf(instance_); }
    ReplayedTrace trace() const;
    // As a game does, from those words. A run-time error of a restore is among its changes.
    std::vector<std::byte> save(std::span<const vm::Word> words);
    Restored restore(std::span<const std::byte> saved);
    // These two are since the last restore began.
    bool hasAskedTheGame() const { return hasAskedTheGame_; }
    bool hasStartedTimers() const { return hasStartedTimers_; }
    // Whether the last move was a look that found it broken.
    bool breaks(std::size_t invariant) const { return std::ranges::count(broken_, invariant) > 0; }

private:
    void play(const Move& move, const std::vector<Answer>& answers, std::int64_t time);
    void serve(Probe probe, HostCall& call);
    Value nextAnswer();
    std::uint32_t choose(std::span<const std::uint32_t> enabled) override;
    bool changesInput(const Answer& answer) const;
    double drawUnused(const HostCall& call);
    void writeAnswers(std::vector<simulate::Command>& commands);

    const InstrumentedMachine& instrumented_;
    Host host_;
    Instance instance_;
    simulate::RunInputs script_;
    std::map<FaultLocation, std::string> faults_;
    std::vector<std::size_t> broken_;
    std::set<TransitionId> taken_;
    bool metForeignCode_ = false;
    std::map<FunctionId, Literal> standing_; // what a function returns unless the scenario says otherwise
    bool startHadResults_ = false;
    bool hasStartedTimers_ = false;
    bool hasAskedTheGame_ = false; // or chance

    std::deque<Value> toGive_;
    bool decidesDraws_ = false;
    std::map<FunctionId, std::vector<Literal>> results_;
    std::vector<double> outcomes_;
    std::deque<std::uint32_t> toChoose_;
    std::vector<simulate::command::Choose> chosen_;
};

} // namespace stateyard::explore
