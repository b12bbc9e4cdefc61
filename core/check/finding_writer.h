// Words the findings, whichever search has made them.
#pragma once

#include "core/check/check.h"
#include "core/check/goals.h"
#include "core/check/trap_explanation.h"
#include "core/explore/trace_replayer.h"
#include "core/model/state_names.h"

namespace stateyard::check {

// The step that leads into a trap.
struct TrapEntry {
    Element cause;
    std::vector<vm::Word> before;
    TrapExplanation explanation;
    std::optional<StateId> lost{}; // a state that can no longer be reached either
};

class FindingWriter {
public:
    // `machine` has its uses pasted in.
    FindingWriter(const Machine& machine, const explore::InstrumentedMachine& instrumented)
        : machine_(machine), instrumented_(instrumented) {}

    Finding fault(const explore::FaultLocation& location, const explore::ReplayedTrace& replayed) const;
    Finding brokenInvariant(std::size_t position, const explore::ReplayedTrace& replayed) const;
    Finding softLock(LintRule rule, const Goal& goal, const TrapEntry& entry,
                     const explore::ReplayedTrace& replayed) const;
    Finding deadEnd(const TrapEntry& entry, const explore::ReplayedTrace& replayed) const;
    // Without a goal it is a dead end. The trace is the old version's, but ends with the words that were loaded.
    Finding strandedSave(const Goal* goal, const TrapEntry& entry, const explore::ReplayedTrace& replayed,
                         std::span<const std::string> changes) const;
    Finding refusedSave(const std::string& why, const explore::ReplayedTrace& replayed) const;
    // For a search that was complete.
    void addUnused(Verdict& verdict, const std::vector<bool>& isEntered, const std::vector<bool>& isTaken) const;

    // Explained by what the step has changed.
    TrapEntry entryBy(std::span<const TransitionId> taken, std::vector<vm::Word> before,
                      std::span<const vm::Word> after) const;
    // Of a whole level, only those of its active states that are among `notable`.
    std::string describeSituation(std::span<const vm::Word> words, const TrapExplanation& notable) const;

private:
    Finding make(LintRule rule, const Place& place, std::string headline, std::string message,
                 const explore::ReplayedTrace* replayed = nullptr, std::optional<StateId> where = {}) const;
    std::string shortNameOf(const Element& element) const;
    std::string changedCollections(const TrapEntry& entry, std::span<const vm::Word> after) const;
    Element firstCopyOf(const Element& element) const;
    StateId leafToReport(const TrapEntry& entry, std::span<const vm::Word> after) const;

    const Machine& machine_;
    const explore::InstrumentedMachine& instrumented_;
    StateNames names_{machine_};
};

// Makes a warning of an error that is real only "if …".
void makeConditional(Finding& finding, std::string_view condition);

} // namespace stateyard::check
