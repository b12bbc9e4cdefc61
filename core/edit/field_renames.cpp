#include "core/edit/field_renames.h"

#include "core/edit/code_tokens.h"
#include "core/edit/field_reads.h"
#include "core/edit/locals.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

namespace stateyard::edit {
namespace {

bool shareAnEvent(const EventSet& a, const EventSet& b) {
    return std::ranges::any_of(a, [&](std::size_t event) { return b.contains(event); });
}

EventSet eventsReadWith(std::size_t event, const FieldReads& reads) {
    EventSet group{event};
    for (std::size_t known = 0; known != group.size();) {
        known = group.size();
        for (const auto& [place, suppliers] : reads) {
            if (shareAnEvent(suppliers, group))
                group.insert(suppliers.begin(), suppliers.end());
        }
    }
    return group;
}

void renameOnStage(Stage& stage, const std::set<std::string>& events, const std::string& old, const std::string& name) {
    for (StageItem& item : stage.items) {
        for (auto& given : item.fields) {
            if (events.contains(item.event) && given.first == old)
                given.first = name;
        }
    }
}

} // namespace

std::optional<std::string> whyNotRenameField(const Machine& machine, DeclarationRef owner, std::size_t field,
                                             const std::string& name) {
    const Declarations& declarations = machine.declarations;
    const bool isEvent = owner.section == Section::Events;
    const std::vector<Field>& fields =
        isEvent ? declarations.events[owner.position].fields : declarations.functions[owner.position].parameters;
    if (name == fields[field].name)
        return std::nullopt;
    if (!language::isIdentifier(name))
        return "Use letters, digits and _, and do not begin with a digit.";
    if (std::ranges::count(fields, name, &Field::name) > 0)
        return quote(name) + " is already declared.";
    if (!isEvent && declarations.functions[owner.position].body)
        return whyNotRenameLocal(machine, {owner, CodePart::Function}, fields[field].name, name);
    for (const std::size_t event :
         isEvent ? eventsReadWith(owner.position, readsOfField(machine, fields[field].name)) : EventSet()) {
        if (const Event& other = declarations.events[event]; std::ranges::count(other.fields, name, &Field::name) > 0)
            return "The same code reads this field from " + quote(other.name) + ", which already has a field " +
                   quote(name) + ".";
    }
    return std::nullopt;
}

void renameField(Draft& draft, std::size_t event, std::size_t field, const std::string& name) {
    std::vector<Event>& events = draft.declarations().events;
    const std::string old = events[event].fields[field].name;
    // Of two fields with one name, the other keeps the uses.
    if (std::ranges::count(events[event].fields, old, &Field::name) > 1) {
        events[event].fields[field].name = name;
        return;
    }
    FieldReads reads = readsOfField(draft.machine(), old);
    const EventSet group = eventsReadWith(event, reads);
    std::set<std::string> owners;
    for (const std::size_t member : group) {
        std::ranges::find(events[member].fields, old, &Field::name)->name = name;
        owners.insert(events[member].name);
    }
    renameOnStage(draft.stage(), owners, old, name);
    const bool isGone = std::ranges::none_of(
        events, [&](const Event& other) { return std::ranges::count(other.fields, old, &Field::name) > 0; });
    const std::string longhand = name + ": " + old;
    for (const Place& place : allCode(draft.machine())) {
        const bool readsIt = isGone || shareAnEvent(reads[{place.element, place.part}], group);
        rewriteCode(
            draft, place,
            [&](const std::vector<language::Token>& tokens, std::size_t position) -> std::optional<std::string> {
                if (!vm::isSameName(tokens[position].text, old))
                    return std::nullopt;
                if (const auto key = recordKeyAt(tokens, position); key && owners.contains(key->event))
                    return key->isShorthand ? longhand : name;
                return readsIt && namesField(tokens, position) ? std::optional(name) : std::nullopt;
            });
    }
}

} // namespace stateyard::edit
