#include "core/load/reload_warnings.h"

#include "core/model/state_names.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <algorithm>
#include <functional>
#include <map>

namespace stateyard {
namespace {

// A new name in an old place is taken for a renaming.
template <typename Item, typename NameOf>
bool keepsPlaces(const std::vector<Item>& before, const std::vector<Item>& after, NameOf nameOf) {
    std::map<std::string_view, std::size_t> places;
    for (const Item& item : after)
        places.emplace(std::invoke(nameOf, item), places.size());
    for (std::size_t place = 0; place < before.size(); ++place) {
        const auto found = places.find(std::invoke(nameOf, before[place]));
        if (found == places.end() ? place >= after.size() : found->second != place)
            return false;
    }
    return true;
}

bool keepsFields(const vm::Event& before, const vm::Event& after) {
    const auto sameKind = [](const vm::Cell& a, const vm::Cell& b) { return a.type.kind == b.type.kind; };
    return keepsPlaces(before.fields, after.fields, &vm::Cell::name) &&
           std::ranges::mismatch(before.fields, after.fields, sameKind).in1 == before.fields.end();
}

} // namespace

std::vector<std::string> reloadWarnings(const vm::ProgramVersions& versions, const Program& old,
                                        const vm::Tables& after) {
    const vm::Tables& before = vm::tablesOf(old);
    std::vector<std::string> warnings;
    for (std::uint32_t position = 1; position < before.states.size(); ++position) {
        const StateId state = before.stateId(position);
        if (versions.hasCallbacks(state) && after.numberings.states.positionOf(state) == vm::none)
            warnings.push_back("the game has a callback for " + quote(old.path(state)) + ", which is gone");
    }
    for (std::uint32_t position = 1; position < before.events.size(); ++position) {
        const vm::Event& event = before.events[position];
        const vm::Event& now = after.events[after.numberings.events.positionOf(before.eventId(position))];
        if (now.name.empty() && !event.name.starts_with(doneEventPrefix))
            warnings.push_back("the event " + quote(event.name) + " is gone, and is ignored if the game sends it");
        if (now.name == event.name && !keepsFields(event, now))
            warnings.push_back("the fields of " + quote(event.name) +
                               " have changed, but the game sends them as before");
    }
    for (const vm::Enumeration& enumeration : before.enumerations) {
        const auto now = std::ranges::find(after.enumerations, enumeration.name, &vm::Enumeration::name);
        if (now != after.enumerations.end() && !keepsPlaces(enumeration.values, now->values, std::identity()))
            warnings.push_back("the values of " + quote(enumeration.name) +
                               " have changed order, so a game that uses their positions gets wrong values");
    }
    return warnings;
}

} // namespace stateyard
