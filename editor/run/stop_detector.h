// Observes the steps of a run, and finds where it must pause: at a breakpoint, at an error, or after a microstep.
#pragma once

#include "editor/run/machine_version.h"
#include "editor/run/transition_animation.h"
#include "editor/run/world_provider.h"

namespace stateyard::run {

// How long a run may compute between two frames of the window.
constexpr std::chrono::milliseconds workPerFrame{8};

struct StopReason {
    enum class Cause : std::uint8_t { Step, Breakpoint, Failure };

    Cause cause = Cause::Step;
    simulate::Moment moment;
    std::string text{};
    std::optional<PlaceInUse> place{};
    std::optional<simulate::UnitId> other{}; // if the cause lies with a unit that is not being watched
};

class StopDetector final : public simulate::RunObserver {
public:
    // Each includes those before it.
    enum class StopAt : std::uint8_t { Failure, Breakpoint, Microstep };

    // Sets the breakpoints for every unit. `own` is the watched one, and `version` must last until the next call.
    void arm(const MachineVersion& version, const DebugSettings& settings, const Instance& own,
             const simulate::WatchedUnit& watchedUnit, WorldProvider* worlds);
    // Forgets the last stop.
    void beginMove(StopAt wanted);
    bool sawMicrostep() const { return sawMicrostep_; }

    StopAt stopAt = StopAt::Breakpoint;
    std::optional<StopReason> reason;
    // Of the microsteps up to the stop.
    TransitionAnimation animation;

private:
    void onStep(const simulate::StepView& sight) override;
    void onOtherUnitStep(simulate::UnitId unit, const simulate::StepView& sight) override;
    void failed(simulate::Moment moment, const simulate::Report& report) override;

    const MachineVersion* version_ = nullptr;
    std::vector<BreakpointMatcher> matchers_; // by unit, or just the one
    std::size_t ownUnit_ = 0;
    bool sawMicrostep_ = false;
};

} // namespace stateyard::run
