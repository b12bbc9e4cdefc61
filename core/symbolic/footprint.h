// Finds the slots that decide what one move does, by watching the real runtime make it. In every situation that agrees
// in those slots, the move does the same.
//
// The runtime tries all transitions without a trigger after each microstep. But in a situation none is enabled, so only
// those count whose state or whose guard's values the move has written, or whose guard asks the game or the dice.
#pragma once

#include "core/explore/successor_generator.h"
#include "core/symbolic/slots.h"

namespace stateyard::symbolic {

class Footprint final : public explore::RunObserver {
public:
    Footprint(const explore::InstrumentedMachine& instrumented, const Slots& slots);

    void beginMove();
    void read(Slot slot);
    // By all runs of the move.
    const std::set<Slot>& reads() const { return reads_; }
    // By the last run: the slots that it has set whatever they held, and its faults that follow from the reads.
    const std::set<Slot>& overwritten() const { return overwritten_; }
    const std::vector<explore::FaultLocation>& faults() const { return faults_; }

private:
    struct Eventless {
        std::vector<Slot> lanes; // that tell whether, and how often, its guard is tried
        bool isVolatile = false;
    };

    void runBegins(const explore::Move& move, const vm::Word* words) override;
    void probed(explore::Probe probe, const HostCall& call) override;
    void faulted(const explore::FaultLocation& fault) override;
    void eventTaken(const Instance&, EventId event) override;
    void stateExited(const Instance&, StateId state) override;
    void transitionTaken(const Instance&, TransitionId transition) override;
    void stateEntered(const Instance& instance, StateId state) override;
    void microstepEnded(const Instance&) override;

    bool isVolatile(std::uint32_t transition) const;
    std::vector<Slot> lanesDeciding(std::uint32_t transition) const;
    std::vector<Slot> slotsOf(std::uint32_t variable, std::optional<int> position) const;
    void addEventless(std::uint32_t transition);
    void readLanesOf(std::uint32_t state);
    void readWhetherDone(std::uint32_t state, const vm::Word* lanes);
    void noteWrite(Slot slot);

    const explore::InstrumentedMachine& instrumented_;
    const vm::Tables& tables_;
    const Slots& slots_;
    std::vector<std::set<Slot>> lanesByEvent_;
    std::set<Slot> updatedLanes_;
    std::set<Slot> volatileLanes_;
    std::vector<Eventless> eventless_;
    std::vector<std::uint32_t> eventlessByCode_;
    std::vector<std::vector<std::uint32_t>> eventlessBySlot_;

    std::set<Slot> reads_;
    std::set<Slot> overwritten_;
    std::vector<Slot> leftLanes_;    // in this microstep
    std::vector<Slot> changedLanes_; // the same, with those that may keep their state
    std::vector<bool> isAffected_;   // by eventless transition
    std::vector<explore::FaultLocation> faults_;
    bool isInUnaffectedGuard_ = false;
};

} // namespace stateyard::symbolic
