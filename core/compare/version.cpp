#include "core/compare/version.h"

#include "core/edit/code_tokens.h"
#include "core/edit/state_references.h"
#include "core/model/state_names.h"

#include <charconv>
#include <fmt/core.h>

namespace stateyard::compare {
namespace {

// No reference begins so, since no state has an empty name.
constexpr std::string_view mark = "//#";

// The handle after a mark, and the rest of the text.
std::pair<StateHandle, std::string_view> readHandle(std::string_view text) {
    std::uint32_t number = 0;
    const char* end = std::from_chars(text.data() + mark.size(), text.data() + text.size(), number).ptr;
    return {StateHandle{number}, text.substr(end - text.data())};
}

// `inside` is the rest of a path into a used machine, with its slash.
std::string spelled(const StateNames& names, StateHandle state, const std::string& inside, const Spelling& old,
                    StateHandle scope) {
    if (!names.machine().states.has(state))
        return "/" + old.path + inside;
    return (names.find(old.written, scope) == state ? old.written : names.spell(state, scope)) + inside;
}

} // namespace

Version::Version(Machine original, StateMap shared) : machine(std::move(original)), sharedHandles(std::move(shared)) {
    identities.remember(machine);
    const std::vector<edit::CodeReferences> pieces = edit::findCodeReferences(machine);
    edit::makeEdit(machine, [&](edit::Draft& draft) {
        for (const edit::CodeReferences& piece : pieces) {
            edit::rewriteReferences(draft, piece, [&](const edit::CodeReferences::Reference& reference) {
                const StateHandle state = sharedHandles.at(reference.state);
                const std::string inside = reference.inside.empty() ? "" : "/" + reference.inside;
                spellings[piece.place.element][state] = {
                    reference.text.substr(0, reference.text.size() - inside.size()), reference.path};
                return fmt::format("{}{}{}", mark, indexOf(state), inside);
            });
        }
    });
}

StateMap ownHandlesOf(const Machine& machine) {
    StateMap all;
    for (const StateHandle state : machine.subtree())
        all[state] = state;
    return all;
}

StateMap withNewHandles(StateMap matched, const Machine& machine, std::uint32_t& next) {
    for (const StateHandle state : machine.subtree()) {
        if (!matched.contains(state))
            matched[state] = StateHandle{next++};
    }
    return matched;
}

std::vector<StateHandle> statesNamedIn(std::string_view code) {
    std::vector<StateHandle> states;
    for (const language::Token& literal :
         code.find(mark) != std::string_view::npos ? edit::stateLiteralsIn(code) : std::vector<language::Token>()) {
        if (literal.text.starts_with(mark))
            states.push_back(readHandle(literal.text).first);
    }
    return states;
}

void spellStatesInCode(Machine& machine, const std::map<Element, Spellings>& spellings) {
    const StateNames names(machine);
    edit::makeEdit(machine, [&](edit::Draft& draft) {
        for (const Place& place : allCode(machine)) {
            const auto known = spellings.find(place.element);
            if (known == spellings.end())
                continue;
            edit::rewriteCode(
                draft, place,
                [&](const std::vector<language::Token>& tokens, std::size_t position) -> std::optional<std::string> {
                    if (tokens[position].kind != language::TokenKind::String ||
                        !tokens[position].text.starts_with(mark))
                        return std::nullopt;
                    const auto [state, inside] = readHandle(tokens[position].text);
                    const auto old = valueAt(known->second, state);
                    return old ? std::optional(
                                     spelled(names, state, std::string(inside), *old, scopeOf(machine, place.element)))
                               : std::nullopt;
                });
        }
    });
}

} // namespace stateyard::compare
