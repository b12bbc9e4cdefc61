// Turns a path through an exploration into a scenario. The graph keeps only which situation follows which, so each step
// is found again, and then played for real.
#pragma once

#include "core/explore/exploration.h"
#include "core/explore/understudy.h"

namespace stateyard::explore {

// A branch, kept for playing.
struct Act {
    Branch branch;
    std::vector<vm::Word> key; // of where it leads, if anywhere
};

struct Hop {
    using Wanted = std::function<bool(const Branch&)>;

    Situation from = 0;
    Wanted wanted{}; // none for a tick
    // The branch, once it has been found and if no other could take fewer lines. Copies of the hop share it.
    std::shared_ptr<std::optional<Act>> settled = std::make_shared<std::optional<Act>>();
};

struct Telling {
    Script script;
    Way lines;
    std::set<TransitionId> taken;
    std::map<Mishap, std::string> mishaps; // of the last step
    std::vector<vm::Word> end;
    bool metForeignCode = false;
};

class Scribe {
public:
    explicit Scribe(const Exploration& exploration)
        : exploration_(exploration), stepper_(exploration.subject(), exploration.clock()) {}

    const Exploration& exploration() const { return exploration_; }
    // It ends early once the exploration is in overtime.
    void forEachBranch(Situation situation, const Stepper::Visit& visit);
    Hop hop(Situation from, Situation to);
    // `branch` is one of those wanted.
    Hop hopLike(Situation from, const Branch& branch, Hop::Wanted wanted) const;
    // A shortest way there, and then perhaps one more hop.
    std::vector<Hop> hopsTo(Situation situation, const std::optional<Hop>& last = {});
    // Nothing in overtime, or if a real run does not go that way.
    std::optional<Telling> tell(const std::vector<Hop>& hops);
    // Adds the reason to the doubts, once.
    void admitUntold(Thoroughness& thoroughness) const;

private:
    Act actOf(const Branch& branch) const;
    std::optional<Act> cheapest(const Hop& hop, const Understudy& understudy);
    bool play(const Hop& hop, std::int64_t waited, Understudy& understudy, Telling& telling);
    bool waitIdly(Situation situation, std::int64_t time, Understudy& understudy, Telling& telling);

    const Exploration& exploration_;
    Stepper stepper_;
    std::map<std::pair<Situation, Situation>, Hop> hops_;
};

// "Yard", or "Wolf/Far, Goat/Near"
std::string activePaths(const Subject& subject, std::span<const vm::Word> words);
// "key is false", for each of those variables.
std::vector<std::string> valuesIn(const Subject& subject, std::span<const vm::Word> words,
                                  std::span<const VariableId> variables);
std::vector<StateId> leavesIn(const Subject& subject, std::span<const vm::Word> words);

} // namespace stateyard::explore
