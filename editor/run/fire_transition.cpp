#include "editor/run/fire_transition.h"

#include "core/simulate/pending_triggers.h"
#include "editor/run/log_text.h"

namespace stateyard::run {
namespace {

// How many combinations of field values are tried.
constexpr std::size_t triesOnAClick = 4096;
constexpr std::size_t triesForAHint = 40;
constexpr std::size_t maxHints = 200;

std::optional<std::chrono::nanoseconds> timeLeft(const Instance& instance, TransitionId transition) {
    for (const simulate::RunningTimer& timer : simulate::runningTimers(instance)) {
        if (const auto* owner = std::get_if<TransitionId>(&timer.owner); owner != nullptr && *owner == transition)
            return timer.left;
    }
    return std::nullopt;
}

} // namespace

std::vector<TransitionHandle> readyTransitions(Playback& playback) {
    std::vector<TransitionHandle> ready;
    if (playback.recording() == nullptr || playback.isBusy())
        return ready;
    simulate::Simulation& simulation = playback.simulation();
    const std::vector<TransitionHandle>& handles = playback.version()->sources.transitions;
    for (std::uint32_t position = 0, tried = 0; position < handles.size() && tried < maxHints; ++position) {
        const TransitionId transition{position};
        if (!simulation.instance().isActive(simulation.program().source(transition)))
            continue;
        ++tried;
        const auto send = playback.isInWorld()
                              ? std::nullopt
                              : simulate::findEventForTransition(simulation, transition, triesForAHint);
        if (send ? std::ranges::count(simulate::dryRun(simulation, *send).taken, transition) > 0
                 : timeLeft(simulation.instance(), transition).has_value())
            ready.push_back(handles[position]);
    }
    return ready;
}

bool takeTransition(Playback& playback, TransitionHandle transition) {
    const MachineVersion* version = playback.version();
    const auto id = version != nullptr ? version->idOf(transition) : std::nullopt;
    if (!id || !playback.simulation().instance().isActive(version->program->source(*id)) || !playback.takeControl())
        return false;
    if (const auto left = timeLeft(playback.simulation().instance(), *id))
        return playback.skipTime(*left);
    const auto send = playback.isInWorld()
                          ? std::nullopt
                          : simulate::findEventForTransition(playback.simulation(), *id, triesOnAClick);
    if (!send)
        return false;
    const simulate::DryRunResult rehearsal = simulate::dryRun(playback.simulation(), *send);
    const bool isTaken = std::ranges::count(rehearsal.taken, *id) > 0;
    const auto guard = std::ranges::find(rehearsal.falseGuards, *id, &simulate::FalseGuard::transition);
    if (isTaken)
        playback.apply(*send);
    else if (guard != rehearsal.falseGuards.end())
        playback.document().showMessage("It cannot be taken now: " + describeFalseGuard(*version, *guard));
    else if (!rehearsal.taken.empty())
        playback.document().showMessage("Another transition comes first: " +
                                        describeTransition(*version, rehearsal.taken.front()));
    return isTaken;
}

} // namespace stateyard::run
