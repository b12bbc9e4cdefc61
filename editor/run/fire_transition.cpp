#include "editor/run/fire_transition.h"

#include "core/simulate/pending_triggers.h"
#include "editor/run/log_text.h"

namespace stateyard::run {
namespace {

// How many combinations of field values are tried.
constexpr std::size_t triesOnAClick = 4096;
constexpr std::size_t triesForAHint = 40;
constexpr std::size_t maxHints = 200;

// The alternatives of a weighted choice share the timer of the first.
std::optional<std::chrono::nanoseconds> timeLeft(const MachineVersion& version, const Instance& instance,
                                                 TransitionHandle handle) {
    const std::vector<TransitionHandle> alternatives = version.whole.alternativesOf(handle);
    const auto transition = version.idOf(alternatives.empty() ? handle : alternatives.front());
    for (const simulate::RunningTimer& timer : simulate::runningTimers(instance)) {
        if (const auto* owner = std::get_if<TransitionId>(&timer.owner); owner != nullptr && *owner == transition)
            return timer.left;
    }
    return std::nullopt;
}

// The event or the wait that could take a transition of an active state.
std::optional<simulate::Command> commandFor(Playback& playback, TransitionId transition, std::size_t tries) {
    simulate::Simulation& simulation = playback.simulation();
    if (playback.version()->whole[playback.version()->sources[transition]].isWire())
        return std::nullopt;
    if (const auto left = timeLeft(*playback.version(), simulation.instance(), playback.version()->sources[transition]))
        return simulate::command::Wait{*left};
    return playback.isInWorld()
               ? std::nullopt
               : std::optional<simulate::Command>(simulate::findEventForTransition(simulation, transition, tries));
}

// A weighted arrow out of a choice is reached by way of an arrow into that choice.
std::optional<simulate::Command> commandThrough(Playback& playback, TransitionHandle handle, std::size_t tries) {
    const MachineVersion& version = *playback.version();
    const Transition& wanted = version.whole[handle];
    if (!wanted.isWeighted() || !wanted.isEventless() || playback.isLive())
        return std::nullopt;
    for (const TransitionHandle other : version.sources.transitions) {
        const TransitionId arrival = *version.idOf(other);
        const auto leadsThere = [&](StateHandle target) { return version.whole.isAtOrInside(wanted.source, target); };
        if (!playback.simulation().instance().isActive(version.program->source(arrival)) ||
            std::ranges::none_of(resolvedStates(version.whole[other].targets), leadsThere))
            continue;
        if (auto command = commandFor(playback, arrival, tries);
            command && simulate::choiceThatTakes(playback.simulation(), *command, *version.idOf(handle)))
            return command;
    }
    return std::nullopt;
}

bool applyWithChoice(Playback& playback, const simulate::Command& command, TransitionId transition) {
    if (const auto choice =
            playback.isLive() ? std::nullopt : simulate::choiceThatTakes(playback.simulation(), command, transition))
        playback.apply(*choice);
    if (const auto* wait = std::get_if<simulate::command::Wait>(&command))
        return playback.skipTime(wait->total);
    playback.apply(command);
    return true;
}

bool isTakenBy(Playback& playback, const simulate::Command& command, TransitionId transition) {
    const auto* send = std::get_if<simulate::command::Send>(&command);
    return send == nullptr ||
           std::ranges::count(simulate::dryRun(playback.simulation(), *send).taken, transition) > 0 ||
           (!playback.isLive() && simulate::choiceThatTakes(playback.simulation(), command, transition));
}

} // namespace

std::vector<TransitionHandle> readyTransitions(Playback& playback,
                                               const std::function<bool(TransitionHandle)>& isWanted) {
    std::vector<TransitionHandle> ready;
    if (playback.recording() == nullptr || playback.isBusy())
        return ready;
    simulate::Simulation& simulation = playback.simulation();
    const std::vector<TransitionHandle>& handles = playback.version()->sources.transitions;
    for (std::uint32_t position = 0, tried = 0; position < handles.size() && tried < maxHints; ++position) {
        if (!isWanted(handles[position]))
            continue;
        const TransitionId transition{position};
        const bool isActive = simulation.instance().isActive(simulation.program().source(transition));
        const auto command = isActive ? commandFor(playback, transition, triesForAHint)
                                      : commandThrough(playback, handles[position], triesForAHint);
        tried += isActive || command ? 1 : 0;
        if (command && isTakenBy(playback, *command, transition))
            ready.push_back(handles[position]);
    }
    return ready;
}

bool takeTransition(Playback& playback, TransitionHandle transition) {
    const MachineVersion* version = playback.version();
    const auto id = version != nullptr ? version->idOf(transition) : std::nullopt;
    if (!id)
        return false;
    if (!playback.simulation().instance().isActive(version->program->source(*id))) {
        const auto command = playback.isBusy() ? std::nullopt : commandThrough(playback, transition, triesOnAClick);
        return command && applyWithChoice(playback, *command, *id);
    }
    const auto command = playback.takeControl() ? commandFor(playback, *id, triesOnAClick) : std::nullopt;
    if (!command)
        return false;
    if (isTakenBy(playback, *command, *id))
        return applyWithChoice(playback, *command, *id);
    const simulate::DryRunResult rehearsal =
        simulate::dryRun(playback.simulation(), std::get<simulate::command::Send>(*command));
    const auto guard = std::ranges::find(rehearsal.falseGuards, *id, &simulate::FalseGuard::transition);
    if (guard != rehearsal.falseGuards.end())
        playback.document().showMessage("It cannot be taken now: " + describeFalseGuard(*version, *guard));
    else if (!rehearsal.taken.empty())
        playback.document().showMessage("Another transition comes first: " +
                                        describeTransition(*version, rehearsal.taken.front()));
    return false;
}

} // namespace stateyard::run
