// The changes from one version of a machine to another, which can be taken back one by one.
#pragma once

#include "core/compare/change_kind.h"
#include "core/compare/part_repairs.h"
#include "core/compare/properties.h"
#include "core/compare/renames.h"

namespace stateyard::compare {

struct Change {
    // What it is about, besides the part as a whole.
    struct Order {
        PartKind of;
    };
    using Aspect = std::variant<std::monostate, const Property*, Named, Order>;

    ChangeKind kind = ChangeKind::Changed;
    std::optional<PartId> part; // none for an event that is not declared
    Aspect aspect{};
    std::string where{};   // the path of a state, or the name of a declaration
    std::string subject{}; // "the guard of the transition on 'kick' from 'Open' to 'Shut'"
    // Its value, name or parent. For a part that only one version has, what else there is to say of it.
    std::string before{};
    std::string after{};
    std::optional<Element> inOlder{};
    std::optional<Element> inNewer{};

    std::string sentence() const;
};

// One diagram that has the newer version, and also all that was removed.
struct CombinedDiagram {
    Machine machine;
    ChangeMarks marks;
    std::vector<std::optional<Element>> elements; // by change
};

class Comparison {
public:
    Comparison(Machine older, Machine newer);

    const Machine& older() const { return older_; }
    const Machine& newer() const { return newer_; }
    // A state that was added or removed is one change, with all that it holds.
    const std::vector<Change>& changes() const { return changes_; }

    // The newer version with the same handles, but without these changes. What they need goes or comes back with them.
    // Of the changed transitions in `doubled`, it has both versions.
    Machine without(std::span<const Change> changes, const std::set<PartId>& doubled = {}) const;
    CombinedDiagram combined() const;
    // With the newer version's names and handles, so that one scenario fits both.
    Machine olderRenamed() const;
    // The states that were added or removed, and that a changed transition leads to or from.
    std::vector<PartId> statesBehind(const Change& change) const;

private:
    void takeBack(Parts& parts, const Change& change) const;
    void takeBackId(Parts& parts, const Change& change, const Renames& kept) const;
    void orderAsNewer(Parts& parts, const std::set<Group>& asOlder) const;

    Machine older_;
    Machine newer_;
    Renames renames_;
    Parts olderParts_;
    Parts newerParts_;
    std::vector<Change> changes_;
};

} // namespace stateyard::compare
