#include "core/edit/field_reads.h"

#include "core/compile/context.h"
#include "core/compile/field_flow.h"
#include "core/edit/code_tokens.h"
#include "core/edit/symbols.h"
#include "core/model/event_names.h"
#include "runtime/vm/unicode.h"

namespace stateyard::edit {
namespace {

std::vector<Place> placesThatRead(const Machine& machine, const std::string& name) {
    std::vector<Place> places = allCode(machine);
    std::erase_if(places, [&](const Place& place) {
        const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
        bool isRead = false;
        for (std::size_t position = 0; position < tokens.size(); ++position)
            isRead = isRead || (namesField(tokens, position) && vm::isSameName(tokens[position].text, name));
        return !isOnDiagram(place.element) || !isRead;
    });
    return places;
}

// The type that the compiler gives the field at each place, or nothing where it cannot be read.
std::vector<std::optional<ValueType>> typesAt(const Machine& machine, const std::vector<Place>& places,
                                              const std::string& name) {
    compile::Context context(machine);
    compile::analyse(context);
    compile::FieldFlow flow(context);
    std::vector<std::optional<ValueType>> types;
    for (const Place& place : places) {
        const auto field = flow.find(place, name);
        types.push_back(field ? std::optional(field->type) : std::nullopt);
    }
    return types;
}

bool listensFor(const Machine& machine, const Element& element, const std::string& event) {
    const auto* transition = std::get_if<TransitionHandle>(&element);
    return transition != nullptr && std::ranges::any_of(eventsOf(machine[*transition]), [&](const std::string& family) {
               return isInFamily(event, family);
           });
}

} // namespace

// An event supplies the field wherever the compiler would miss it if that event lost it.
FieldReads readsOfField(const Machine& machine, const std::string& name) {
    const std::vector<Event>& events = machine.declarations.events;
    EventSet holders;
    for (std::size_t event = 0; event < events.size(); ++event) {
        if (std::ranges::count(events[event].fields, name, &Field::name) > 0)
            holders.insert(event);
    }
    FieldReads reads;
    const std::vector<Place> places = placesThatRead(machine, name);
    for (const Place& place : places)
        reads[{place.element, place.part}] = holders.size() == 1 ? holders : EventSet();
    if (holders.size() < 2 || places.empty())
        return reads;

    const auto types = typesAt(machine, places, name);
    Machine probe = machine;
    for (const std::size_t event : holders) {
        probe.declarations.events = events;
        std::erase_if(probe.declarations.events[event].fields, [&](const Field& field) { return field.name == name; });
        const auto without = typesAt(probe, places, name);
        for (std::size_t at = 0; at < places.size(); ++at) {
            if (types[at] ? without[at] != types[at] : listensFor(machine, places[at].element, events[event].name))
                reads[{places[at].element, places[at].part}].insert(event);
        }
    }
    return reads;
}

} // namespace stateyard::edit
