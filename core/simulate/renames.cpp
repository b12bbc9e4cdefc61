#include "core/simulate/renames.h"

#include "core/compose/event_interface.h"
#include "core/edit/code_tokens.h"
#include "core/edit/enum_values.h"
#include "core/edit/state_references.h"
#include "core/edit/string_literal_uses.h"
#include "core/edit/symbols.h"
#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::simulate {
namespace {

// Declarations other than variables have no handle: a name that has gone is the new one that stands in its place.
template <typename Items>
std::map<std::string, std::string> renamedInPlace(const Items& before, const Items& after) {
    const Names old = namesOf(before);
    const Names fresh = namesOf(after);
    std::map<std::string, std::string> renamed;
    for (std::size_t position = 0; position < std::min(old.size(), fresh.size()); ++position) {
        if (old[position] != fresh[position] && std::ranges::count(fresh, old[position]) == 0 &&
            std::ranges::count(old, fresh[position]) == 0)
            renamed.emplace(old[position], fresh[position]);
    }
    return renamed;
}

std::string leadOfEvents(const State& use) {
    return use.isObject() ? use.name + "." : "";
}

} // namespace

Renames::Renames(const Machine& before, const Program* program, const Machine& after, const OfUsed* used)
    : before_(before), program_(program), after_(after), namesBefore_(before), namesAfter_(after) {
    const Declarations& old = before.declarations;
    const Declarations& fresh = after.declarations;
    for (const Variable& variable : old.variables) {
        if (const auto same = std::ranges::find(fresh.variables, variable.handle, &Variable::handle);
            same != fresh.variables.end())
            variables_[variable.name] = same->name;
    }
    functions_ = renamedInPlace(old.functions, fresh.functions);
    findRenamedEvents();
    for (const Event& declared : old.events) {
        if (const auto same = std::ranges::find(fresh.events, event(declared.name), &Event::name);
            same != fresh.events.end())
            fields_[declared.name] = renamedInPlace(declared.fields, same->fields);
    }
    const Map enums = renamedInPlace(old.enums, fresh.enums);
    for (const Enumeration& declared : old.enums) {
        if (const auto same = std::ranges::find(fresh.enums, lookUp(enums, declared.name), &Enumeration::name);
            same != fresh.enums.end())
            values_[declared.name] = edit::renamedValues(declared.values, same->values);
    }
    addUses(used);
}

void Renames::addUses(const OfUsed* used) {
    compose::EventInterfaces interfaces;
    for (const StateHandle state : before_.usedFiles.empty() ? std::vector<StateHandle>() : before_.subtree()) {
        const Machine* const machine = before_.usedBy(state);
        if (machine == nullptr || !after_.states.has(state) || !after_[state].use)
            continue;
        const bool isChanged = used != nullptr && machine == used->before;
        std::unique_ptr<Renames>& own = ofUsedMachines_[machine];
        if (!own && !isChanged)
            own = std::make_unique<Renames>(*machine, nullptr, *machine, used);
        const Renames& inner = *(inside_[state] = isChanged ? used->renames : own.get());
        const std::string oldLead = leadOfEvents(before_[state]);
        const std::string lead = leadOfEvents(after_[state]);
        if (!oldLead.empty() && !lead.empty() && oldLead != lead)
            events_[before_[state].name] = after_[state].name;
        for (const auto& [old, fresh] : inner.events_) {
            if (!interfaces.of(*machine).hidden.contains(old))
                events_[oldLead + old] = lead + fresh;
        }
        for (const auto& [old, fresh] : inner.variables_)
            variables_[before_.path(state) + "/" + old] = after_.path(state) + "/" + fresh;
    }
}

bool Renames::concernsUsers() const {
    const auto isRenamed = [this](StateHandle state) {
        return state != rootState && after_.states.has(state) && before_.path(state) != after_.path(state);
    };
    return !events_.empty() || std::ranges::any_of(before_.subtree(), isRenamed) ||
           std::ranges::any_of(variables_, [](const auto& entry) { return entry.first != entry.second; });
}

// An event need not be declared, so the transitions tell too.
void Renames::findRenamedEvents() {
    events_ = renamedInPlace(before_.declarations.events, after_.declarations.events);
    std::optional<std::set<edit::Symbol>> stillUsed;
    for (const TransitionHandle handle : before_.allTransitions()) {
        if (!after_.transitions.has(handle) || before_[handle].trigger == after_[handle].trigger)
            continue;
        if (!stillUsed)
            stillUsed = edit::symbolsUsed(after_);
        for (const auto& [old, fresh] :
             renamedInPlace(edit::eventsOf(before_[handle]), edit::eventsOf(after_[handle]))) {
            const bool isGone =
                !stillUsed->contains({Section::Events, old}) && !edit::isDeclared(after_, {Section::Events, old});
            if (isGone && (program_ == nullptr || !program_->findEvent(fresh)))
                events_.emplace(old, fresh);
        }
    }
}

std::string Renames::lookUp(const Map& map, const std::string& name) {
    return valueAt(map, name).value_or(name);
}

std::string Renames::state(const std::string& reference) const {
    const auto found = namesBefore_.find(reference, rootState);
    if (const auto inUse = found ? std::nullopt : namesBefore_.findInUse(reference, rootState);
        inUse && inside(inUse->first) != nullptr)
        return state(reference.substr(0, reference.size() - inUse->second.size() - 1)) + "/" +
               inside(inUse->first)->state(inUse->second);
    // Seen from elsewhere in the machine, it may find one of several states of its own.
    const bool canBeOwn =
        found || (!inside_.empty() && std::ranges::any_of(before_.subtree(), [&](StateHandle own) {
            return own != rootState && before_[own].name == reference.substr(reference.rfind('/') + 1);
        }));
    for (auto use = inside_.begin(); !canBeOwn && use != inside_.end(); ++use) {
        if (std::string renamed = use->second->state(reference); renamed != reference)
            return renamed;
    }
    if (!found || !after_.states.has(*found) || namesAfter_.find(reference, rootState) == found)
        return reference;
    return namesAfter_.spell(*found, rootState);
}

// Renaming `hit` renames `hit.fire` too.
std::string Renames::event(const std::string& name) const {
    const std::size_t dot = name.rfind('.');
    if (events_.contains(name) || dot == std::string::npos)
        return lookUp(events_, name);
    return event(name.substr(0, dot)) + name.substr(dot);
}

// For either part of `Gate.tries`, and any part of `Room.Gate.tries`.
std::optional<std::string> Renames::dottedName(const std::vector<language::Token>& tokens, std::size_t position) const {
    std::size_t first = position;
    while (tokenAt(tokens, first - 1).is(".") && tokenAt(tokens, first - 2).kind == language::TokenKind::Name)
        first -= 2;
    const Renames* owner = this;
    for (std::size_t part = first;; part += 2) {
        const std::string& name = tokens[part].text;
        if (owner->variables_.contains(name))
            return part == position && part != first ? std::optional(owner->variable(name)) : std::nullopt;
        const auto use = tokenAt(tokens, part + 1).is(".") ? owner->namesBefore_.find(name, rootState) : std::nullopt;
        if (!use || owner->inside(*use) == nullptr)
            return std::nullopt;
        if (part == position)
            return owner->after_[*use].name;
        owner = owner->inside(*use);
    }
}

std::string Renames::inCode(std::string code) const {
    const std::vector<language::Token> states = edit::stateLiteralsIn(code);
    const edit::StringLiteralUses::EnumValues values = edit::StringLiteralUses(before_).read(code);
    return edit::rewritten(
        std::move(code),
        [&](const std::vector<language::Token>& tokens, std::size_t position) -> std::optional<std::string> {
            const language::Token& token = tokens[position];
            if (std::ranges::count(states, token.span, &language::Token::span) > 0)
                return state(token.text);
            const auto successor = [&](const language::Token& one) {
                const auto value = values.find(one.span.offset);
                return value != values.end() && values_.contains(value->second)
                           ? std::optional(lookUp(values_.at(value->second), one.text))
                           : std::nullopt;
            };
            if (auto value = edit::withValueRenamed(tokens, position, successor))
                return value;
            if (auto name = token.kind == language::TokenKind::Name ? dottedName(tokens, position) : std::nullopt)
                return name;
            const auto symbol =
                token.kind == language::TokenKind::Name ? edit::symbolAt(tokens, position) : std::nullopt;
            if (!symbol)
                return std::nullopt;
            return symbol->section == Section::Functions ? function(token.text) : variable(token.text);
        });
}

std::string Renames::successorOf(const Mention& mention) const {
    const auto within = [&](const std::map<std::string, Map>& owners) {
        return owners.contains(mention.owner) ? lookUp(owners.at(mention.owner), mention.name) : mention.name;
    };
    switch (mention.kind) {
    case Mention::Kind::State: return state(mention.name);
    case Mention::Kind::Variable: return variable(mention.name);
    case Mention::Kind::Event: return event(mention.name);
    case Mention::Kind::Field: return within(fields_);
    case Mention::Kind::Function: return function(mention.name);
    case Mention::Kind::EnumValue: return within(values_);
    case Mention::Kind::Code: break;
    }
    return inCode(mention.name);
}

std::string Renames::inScenario(std::string_view scenario) const {
    std::string renamed;
    const char* copied = scenario.data();
    ScenarioReader reader(*program_);
    for (std::string_view rest = scenario; !rest.empty();) {
        const std::string_view text = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
        const auto line = reader.read(text);
        for (const Mention& mention : line ? line->mentions : std::vector<Mention>()) {
            const std::string name = successorOf(mention);
            if (name == mention.name)
                continue;
            renamed.append(copied, mention.spelling.data())
                .append(mention.kind == Mention::Kind::Code
                            ? name
                            : (mention.isInBrackets ? scenarioItemText(name) : scenarioText(name)));
            copied = mention.spelling.data() + mention.spelling.size();
        }
    }
    return renamed.append(copied, scenario.data() + scenario.size());
}

} // namespace stateyard::simulate
