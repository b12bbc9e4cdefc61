// All situations of an abstraction. A step is a tree, which keeps apart the choices of the game and of chance from
// those that are unknown. A real run can take any of the former, but only some of the latter.
#pragma once

#include "core/explore/search_control.h"
#include "core/explore/successor_generator.h"
#include "core/explore/visited_set.h"

#include <map>

namespace stateyard::explore {

class AbstractGraph {
public:
    using Tree = std::uint32_t;

    struct Outcome {
        Situation to = 0;
        const std::vector<StateId>* entered = nullptr; // in order
        bool changes = false;

        auto operator<=>(const Outcome&) const = default;
    };

    struct Firing {
        std::uint32_t timer = vm::none; // its transition, unless it is a delayed event
        Tree last = 0;                  // when it is the last of its update
        Tree early = 0;                 // when another fires in the same update
    };

    struct Moves {
        std::vector<Tree> acts; // events and frames
        std::vector<Firing> firings;
    };

    enum class Choices : std::uint8_t { AsTheyAre, AllFree, AllUnknown };

    // It stops at the first fault or doubt, since the rest of the graph would then be wrong.
    AbstractGraph(const InstrumentedMachine& abstracted, const SearchControl& control);

    const InstrumentedMachine& instrumented() const { return instrumented_; }
    bool isComplete() const { return moves_.size() == size(); }
    Situation size() const { return situations_.size(); }
    const Moves& moves(Situation situation) const { return moves_[situation]; }
    std::vector<vm::Word> wordsOf(Situation situation) const;
    // Of a real instance.
    Situation find(std::span<const vm::Word> words) const;

    // Whether the free choices can be made so that the outcome passes the test, however the unknown ones go.
    template <typename Test>
    bool canForce(Tree tree, Choices choices, const Test& test) const {
        const Fork& fork = forks_[tree];
        if (fork.parts.empty())
            return test(fork.outcome);
        const auto passes = [&](Tree part) { return canForce(part, choices, test); };
        return choices == Choices::AllFree || (choices == Choices::AsTheyAre && fork.isFree)
                   ? std::ranges::any_of(fork.parts, passes)
                   : std::ranges::all_of(fork.parts, passes);
    }

    // Why it is not complete, unless it met a limit.
    std::optional<Abstraction::Doubt> doubt;
    bool mayLoop = false;

    bool mayBreakInvariant = false;
    std::vector<bool> isEntered; // by state
    std::vector<bool> isTaken;   // by transition

private:
    struct Fork {
        Outcome outcome{};
        std::vector<Tree> parts{};
        bool isFree = true;

        auto operator<=>(const Fork&) const = default;
    };

    bool note(const Branch& branch, Moves& moves);
    Tree treeOf(const Branch& branch);
    Tree add(Fork fork);

    const InstrumentedMachine& instrumented_;
    KeyPacker packer_;
    VisitedSet situations_;
    std::vector<Moves> moves_;
    std::vector<Fork> forks_;
    std::map<Fork, Tree> trees_;
    std::set<std::vector<StateId>> enteredSets_;
    ChoiceFolder<Tree> folder_;
    std::size_t bytes_ = 0;
    // Of the situation in hand.
    std::vector<vm::Word> words_;
    std::vector<vm::Word> key_;
    std::vector<vm::Word> room_;
};

} // namespace stateyard::explore
