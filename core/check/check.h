// Explores everything that can happen in a machine, and reports what should not.
#pragma once

#include "core/compile/compiler.h"
#include "core/explore/search_control.h"
#include "core/model/problem.h"
#include "core/support/expected.h"

namespace stateyard::check {

struct Finding {
    Problem problem;                             // it always has a rule
    std::string where;                           // the path of the state concerned, or nothing for the machine
    std::optional<explore::ScenarioLines> way{}; // that shows it
    std::string headline{};                      // "Dead end: Pit"
    // With the uses pasted in. Findings of one severity that share one of these have the same cause.
    std::vector<Element> causes{};
    bool isShortest = true; // its way

    bool isError() const { return problem.severity == Severity::Error; }
    // Its place and its message.
    std::string text(const Machine& machine, const StateNames& names) const;
};

// Scenarios that between them take every transition that was seen to be taken.
struct CoveringScenarios {
    std::vector<std::string> scenarios{};
    // What none of them takes, unless it is proved that nothing can. A used machine's first copy stands for all.
    std::set<TransitionId> missed{};
    std::shared_ptr<const compile::Compilation> compilation{};
};

// The kinds of error that a proof rules out.
inline constexpr std::array provableErrors{LintRule::RuntimeError, LintRule::EndlessLoop, LintRule::Invariant,
                                           LintRule::SoftLock, LintRule::DeadEnd};

struct Verdict {
    explore::Completeness completeness{};
    std::vector<Finding> findings{}; // errors first
    // Every state that is never entered, history states aside. None unless the search was complete.
    std::vector<std::string> unreachable{};
    std::vector<TransitionId> neverTaken{}; // likewise, in any use
    // The explored graph as a machine, if it is small.
    std::optional<Machine> unfolded{};
    CoveringScenarios cover{}; // if asked for
    bool hasMore = false;      // soft-locks or dead ends, besides those reported
    LintRules ruledOut{};      // the kinds of error that cannot happen, even if the search was not complete
    std::optional<std::size_t> savesLoaded{}; // of an old version, if that was asked for

    std::vector<Problem> problems() const;
    // Those that have one cause together, with the one to act on first.
    std::vector<std::vector<const Finding*>> groups() const;
    // One of the same kind, at the same place.
    bool has(const Finding& finding) const;
    void dropSilenced(const Machine& machine);
    bool hasErrors() const;
    bool isProved() const { return completeness.isComplete() && !hasErrors(); }
};

// Or the first error that keeps the machine from running.
Expected<Verdict, Problem> check(const Machine& machine, const explore::SearchControl& control,
                                 bool wantsCover = false);

// "Explored everything: 12 situations, with no errors."
std::string summaryOf(const Verdict& verdict);
// "Proved: no run-time error is possible.", if there is such a part of a proof.
std::optional<std::string> partialProofOf(const Verdict& verdict);
// "Loaded 12 saved games of the old version. No player is stranded.", if they were checked.
std::optional<std::string> summaryOfSaves(const Verdict& verdict);
// A line for the variables that were left out, and one for the events that the game was taken never to send.
std::vector<std::string> assumptionsOf(const explore::Completeness& completeness);

} // namespace stateyard::check
