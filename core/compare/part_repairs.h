// Keeps a list of parts a whole machine while parts of several versions are put together.
#pragma once

#include "core/compare/parts.h"

namespace stateyard::compare {

// The other parts that a part with this content cannot do without, besides its owner.
using NeedsOf = std::function<std::vector<PartId>(PartId, const Content&)>;

// The states of `linksOf`.
std::vector<PartId> linkedParts(PartId id, const Content& content);
// With those in its code.
std::vector<PartId> namedStates(PartId id, const Content& content);

// Brings these back from another version, with what they need and what they owned. So too the arrows that led to them.
void restoreParts(Parts& parts, const Parts& from, std::vector<PartId> wanted, const NeedsOf& needsOf);

// Gives the part the owner that it has in another version, and the place there.
void moveAsIn(Part& part, const Part& other);

// A part that has lost its owner or a need, or lies inside itself, goes back to how it is in `fallback`. If that does
// not help, it goes too. Gives whether it changed anything.
bool repairParts(Parts& parts, const Parts& fallback, const NeedsOf& needsOf);

// Of states with one name and one parent, the first that `keepsName` allows has it. Gives the others with their old
// names.
std::map<PartId, std::string> separateNames(Parts& parts, const std::function<bool(PartId)>& keepsName);

// Those that the order lacks come last.
void setOrder(Parts& parts, const std::vector<PartId>& members, const std::vector<PartId>& order);

// Moves a state down until it covers no sibling, and grows the states around it.
void moveClear(Machine& machine, StateHandle state);

} // namespace stateyard::compare
