// Reads the transitions of a config, and gives them the meaning that they have on XState.
// Their targets are read in transition_targets.cpp.
#pragma once

#include "core/exchange/xstate/code_reader.h"

namespace stateyard::exchange::xstate {

class TransitionReader {
public:
    TransitionReader(ImportContext& importer, CodeReader& code)
        : importer_(importer), machine_(importer.machine), code_(code) {}

    // Every state has its `initial` and its code by now.
    void read(StateHandle source);
    // Adds the guards that depend on the whole machine.
    void finish();

private:
    void readEvents(StateHandle source, const Json& table);
    void readEvent(StateHandle source, const std::string& key, const Json& candidates);
    void readUpdates(const Json& transition);
    void readTimers(StateHandle source);
    void readTimer(StateHandle source, const Json& delay, const Json& candidates);
    void readInvoke(StateHandle source, Json invoke);
    void readHistoryDefault(StateHandle history);
    EventPattern patternOf(const std::string& key, const Json& where);
    std::vector<Transition> candidatesOf(StateHandle source, const Trigger& trigger, const Json& list);
    void add(StateHandle source, const Trigger& trigger, const Json& list);
    void setTargets(Transition& transition, const Json& config);
    bool staysInSource(const Transition& transition, const Json& config);
    void checkRegions(const Transition& transition, bool stays, const Json& config);
    void checkTargets(const Transition& transition, bool stays, const Json& config);
    std::set<std::string> exactNames() const;
    void checkWildcards();
    void keepExactNames();
    void dropNeedlessWildcards();
    bool showsReentry(StateHandle state) const;
    bool showsReentryInside(StateHandle source, StateHandle target) const;

    ImportContext& importer_;
    Machine& machine_;
    CodeReader& code_;
    std::vector<TransitionHandle> exact_;
    std::vector<std::pair<std::string, const Json*>> wildcards_;
};

// The state that was found, or else what the text finds by Stateyard's wider lookup, or else the text.
StateRef referenceTo(std::optional<StateHandle> found, const Json& target, StateHandle from, ImportContext& importer,
                     const StateNames& names);

} // namespace stateyard::exchange::xstate
