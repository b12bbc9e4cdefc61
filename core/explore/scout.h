// One thread's share of a search: it expands a run of situations, and notes what it sees on the way.
#pragma once

#include "core/explore/situations.h"
#include "core/explore/stepper.h"

#include <map>

namespace stateyard::explore {

// What a search looks out for.
struct Aim {
    std::vector<StateId> landmarks{};   // every situation that is in one, or can enter one, is noted
    std::optional<StateId> restingIn{}; // the search ends there
    bool endsAtBrokenInvariant = false;
    bool wantsAllWays = false;
    bool endsSoonAfterOverflow = false; // or a string that is too long
};

// Of one expanded situation.
struct Traits {
    bool isInexact : 1 = false; // more may be possible there than was tried
    bool loopsForEver : 1 = false;
    bool changes : 1 = false;
    bool isFinished : 1 = false;
    bool isTarget : 1 = false;
};

// Each with the first situation whose expansion showed it, and so one of the nearest.
struct Sightings {
    explicit Sightings(const vm::Tables& tables)
        : entered(tables.states.size(), nowhere), taken(tables.transitions.size(), nowhere),
          broken(tables.invariants.size(), nowhere) {}

    void add(const Sightings& other);
    bool hasOverflow() const;

    std::vector<Situation> entered;
    std::vector<Situation> taken;
    std::vector<Situation> broken;
    std::map<Mishap, Situation> mishaps;
    std::map<StateId, std::vector<Situation>> landmarks; // all of them
    std::set<std::string_view> doubts;
    std::set<std::uint32_t> risks; // of the subject's
    std::int64_t grain = 0;
    bool overlapsTimers = false;
    bool dependsOnFrames = false;
};

class Scout {
public:
    // A situation that can follow. If it was not known, its key is in `keys`.
    struct Lead {
        Situation known = nowhere;
        std::uint32_t hash = 0;
        std::uint32_t start = 0;
        std::uint32_t length = 0;
    };
    struct Expansion {
        std::size_t leadsEnd = 0;
        Traits traits;
    };

    Scout(const Subject& subject, const Clock& clock, const Packing& packing, const Situations& situations,
          const Aim& aim);

    // It ends early if its lists grow too long, or `mustStop`, which is asked now and then, says so.
    void expand(Situation first, Situation end, const std::function<bool()>& mustStop);
    Key keyOf(const Lead& lead) const { return {&keys_[lead.start], lead.length}; }
    std::span<const Lead> leads() const { return leads_; }
    std::span<const Expansion> expansions() const { return expansions_; }
    const Sightings& seen() const { return seen_; }

private:
    void noteRest();
    void note(const Branch& branch);
    void noteTrouble(const Branch& branch);
    void noteLandmark(StateId state);
    void addLead(const vm::Word* words);
    bool wasActive(StateId state) const;

    const Subject& subject_;
    const Clock& clock_;
    const Packing& packing_;
    const Situations& situations_;
    const Aim& aim_;
    Stepper stepper_;
    Sightings seen_;
    std::vector<vm::Word> keys_;
    std::uint32_t keysEnd_ = 0;
    std::vector<Lead> leads_;
    std::vector<Expansion> expansions_;

    Situation current_ = 0;
    Key key_;
    std::vector<vm::Word> words_;
    Traits traits_;
};

} // namespace stateyard::explore
