// Writes a state's transitions so that XState takes the same ones, and leaves the same states.
#pragma once

#include "core/exchange/xstate/code_writer.h"
#include "core/exchange/xstate/event_matching.h"

namespace stateyard::exchange::xstate {

struct WrittenTransitions {
    // By XState's descriptor of the event, in the order in which they were first named.
    std::vector<std::pair<std::string, Json>> on;
    std::vector<Json> always;
    std::vector<std::pair<std::string, Json>> after;
    std::vector<Json> entryActions; // that the timers need
};

class TransitionWriter {
public:
    TransitionWriter(const Machine& machine, const StatePaths& paths, CodeWriter& code);

    WrittenTransitions write(StateHandle source);

private:
    struct Listener {
        TransitionHandle transition;
        EventFilter filter;
    };

    void writeEvents(const std::vector<Listener>& listeners, WrittenTransitions& written);
    Json candidatesOf(const std::vector<const Listener*>& listeners, bool matchesEverything);
    void writeTimers(StateHandle source, std::vector<Listener>& listeners, WrittenTransitions& written);
    std::optional<Json> takeCandidates(const Transition& timer, std::vector<Listener>& listeners);
    Json repeating(const std::vector<TransitionHandle>& sharing, const std::string& delay);
    Json configOf(const Transition& transition, std::optional<Json> guard, std::vector<Json> actions);
    Json configOf(TransitionHandle handle);
    void putTargets(Json& config, const Transition& transition) const;
    std::string keyOf(const Descriptor& descriptor) const;

    const Machine& machine_;
    const StatePaths& paths_;
    CodeWriter& code_;
    EventNames events_;
    bool hasOwnEvents_ = false; // timers or updates, which XState's `*` would match
};

// Adds the members that an import kept, unless the object has them already.
void putForeign(Json& object, const std::vector<Foreign>& parts);

} // namespace stateyard::exchange::xstate
