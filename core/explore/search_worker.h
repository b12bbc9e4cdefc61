// One thread of a search: it expands some situations, and records what it observes.
#pragma once

#include "core/explore/move_cache.h"
#include "core/explore/situation_graph.h"

#include <map>

namespace stateyard::explore {

// What a search looks out for.
struct SearchGoal {
    std::vector<StateId> requiredStates{}; // every situation that is in one, or can enter one, is noted
    std::optional<StateId> restingIn{};    // the search ends there
    bool endsAtBrokenInvariant = false;
    bool wantsAllWays = false;
    bool endsSoonAfterOverflow = false; // or a string that is too long
    EdgeLimits edgeLimits{};
    const VisitedSet* alsoFrom = nullptr; // keys that follow the first situation, as after a saved game is loaded
    Situation mostSituations = noSituation;
    Deadline endIfIncomplete = Deadline::max(); // for a search that has had to leave values out
};

// Of one expanded situation.
struct SituationFlags {
    bool isInexact : 1 = false; // more may be possible there than was tried
    bool loopsForEver : 1 = false;
    bool changes : 1 = false;
    bool isFinished : 1 = false;
    bool isTarget : 1 = false;
};

// Each with the first situation whose expansion showed it, and so one of the nearest.
struct Observations {
    explicit Observations(const vm::Tables& tables)
        : entered(tables.states.size(), noSituation), taken(tables.transitions.size(), noSituation),
          broken(tables.invariants.size(), noSituation) {}

    void add(const Observations& other);
    bool hasOverflow() const;

    std::vector<Situation> entered;
    std::vector<Situation> taken;
    std::vector<Situation> broken;
    std::map<FaultLocation, Situation> faults;
    std::map<StateId, std::vector<Situation>> requiredStates; // all of them
    std::set<std::string_view> limitations;
    std::set<std::uint32_t> risks; // indexes into InstrumentedMachine::risks
    std::int64_t grain = 0;
    bool overlapsTimers = false;
    bool dependsOnFrames = false;
};

class SearchWorker {
public:
    // A situation that can follow. If it was not known, its key is in `keys`.
    struct Successor {
        Situation known = noSituation;
        std::uint32_t hash = 0;
        std::uint32_t start = 0;
        std::uint32_t length = 0;
    };
    struct Expansion {
        std::size_t successorsEnd = 0;
        SituationFlags traits;
    };

    SearchWorker(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer,
                 const VisitedSet& situations, const SearchGoal& goal);

    // It ends early if its lists grow too long, or `mustStop`, which is asked now and then, says so.
    void expand(std::span<const Situation> situations, const std::function<bool()>& mustStop);
    Key keyOf(const Successor& successor) const { return {&keys_[successor.start], successor.length}; }
    std::span<const Successor> successors() const { return successors_; }
    std::span<const Expansion> expansions() const { return expansions_; }
    bool givesUp() const {
        return !seen_.limitations.empty() && std::chrono::steady_clock::now() > goal_.endIfIncomplete;
    }
    const Observations& seen() const { return seen_; }

private:
    void noteRest();
    void note(const Branch& branch);
    bool noteIfKnown(const ExternalEvent* event);
    void noteSteps(std::span<const TransitionId> taken, std::span<const StateId> entered);
    void noteProblems(const Branch& branch);
    void noteRequiredState(StateId state);
    vm::Word* roomForKey();
    // Its key is in that room.
    void addSuccessor(Key key);
    bool wasActive(StateId state) const;

    const InstrumentedMachine& instrumented_;
    const TimeModel& clock_;
    const KeyPacker& packer_;
    const VisitedSet& situations_;
    const SearchGoal& goal_;
    SuccessorGenerator generator_;
    MoveCache knownMoves_;
    Observations seen_;
    std::vector<vm::Word> keys_;
    std::uint32_t keysEnd_ = 0;
    std::vector<Successor> successors_;
    std::vector<Expansion> expansions_;

    Situation current_ = 0;
    Key key_;
    std::vector<vm::Word> words_;
    SituationFlags traits_;
};

} // namespace stateyard::explore
