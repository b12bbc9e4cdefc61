// The conflicts of a merge, how a file holds them, and how they are settled.
#pragma once

#include "core/compare/comparison.h"
#include "core/json/json.h"

namespace stateyard::compare {

// Each of the two machines has all the changes that do not conflict, and its own side of those that do.
struct Unsettled {
    Machine ours;
    Machine theirs;
    std::vector<std::string> remarks{}; // on what is wrong whichever side is taken
};

// One thing to decide.
struct Conflict {
    std::string subject; // "The trigger of the transition 'after 9s' from 'Open' to 'Shut'"
    std::string ours;
    std::string theirs;
    std::vector<Change> changes; // from theirs to ours; the first is the main one
    bool canKeepBoth = false;

    std::string sentence() const;
};

enum class Decision : std::uint8_t { Ours, Theirs, Both };

class ConflictList {
public:
    explicit ConflictList(Unsettled unsettled);

    const Machine& machineOf(Side side) const { return side == Side::Ours ? comparison_.newer() : comparison_.older(); }
    const std::vector<Conflict>& conflicts() const { return conflicts_; }
    const std::vector<std::string>& remarks() const { return remarks_; }
    bool isEmpty() const { return conflicts_.empty() && remarks_.empty(); }

    // Ours, with a key that holds both sides and keeps it from running.
    Machine marked() const;
    // A marked machine, which may have been edited since, with one decision for each conflict. It keeps its handles.
    Machine settled(Machine marked, std::span<const Decision> decisions) const;

private:
    Comparison comparison_;
    std::vector<Conflict> conflicts_;
    std::vector<std::string> remarks_;
};

bool hasConflicts(const Machine& machine);
Machine withoutConflicts(Machine machine);
// Of a machine that has conflicts. The error says what is wrong with their key.
Expected<Unsettled, std::string> readConflicts(const Machine& machine);

} // namespace stateyard::compare
