#include "core/edit/state_references.h"

#include "core/edit/code_tokens.h"
#include "core/edit/symbols.h"
#include "core/model/state_names.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

using language::Token;

std::size_t sizeOf(const Declarations& declarations, Section section) {
    switch (section) {
    case Section::Enums: return declarations.enums.size();
    case Section::Variables: return declarations.variables.size();
    case Section::Events: return declarations.events.size();
    case Section::Functions: return declarations.functions.size();
    case Section::Invariants: break;
    }
    return declarations.invariants.size();
}

std::string respell(const Machine& machine, const StateNames& names, const CodeReferences::Reference& reference,
                    StateHandle scope) {
    const std::string rest = reference.inside.empty() ? "" : "/" + reference.inside;
    if (!machine.states.has(reference.state)) {
        const auto moved = names.findInUse("/" + reference.path, scope);
        return (moved ? names.spell(moved->first, scope) + "/" + moved->second : "/" + reference.path) + rest;
    }
    if (!rest.empty())
        return names.findInUse(reference.text, scope) == std::pair(reference.state, reference.inside)
                   ? reference.text
                   : names.spell(reference.state, scope) + rest;
    return names.find(reference.text, scope) == reference.state ? reference.text : names.spell(reference.state, scope);
}

std::string doneNameOf(std::string_view state) {
    return std::string(doneEventPrefix).append(state);
}

std::vector<Place> codeWithDoneNames(const Machine& machine) {
    std::vector<Place> places = allCode(machine);
    std::erase_if(
        places, [&](const Place& place) { return codeAt(machine, place).find(doneEventPrefix) == std::string::npos; });
    return places;
}

// Only a state with children is ever done.
std::ptrdiff_t parentsCalled(const Machine& machine, std::string_view name) {
    return std::ranges::count_if(machine.subtree(), [&](StateHandle state) {
        return state != rootState && machine[state].name == name && !machine[state].children.empty();
    });
}

} // namespace

std::vector<Token> stateLiteralsIn(std::string_view code) {
    const std::vector<Token> tokens = language::tokenize(code);
    std::vector<Token> literals;
    for (std::size_t position = 2; position < tokens.size(); ++position) {
        if (tokens[position].kind == language::TokenKind::String && tokens[position - 1].is("(") &&
            tokens[position - 2].isWord("In"))
            literals.push_back(tokens[position]);
    }
    return literals;
}

std::vector<CodeReferences> findCodeReferences(const Machine& machine) {
    std::vector<CodeReferences> all;
    const StateNames names(machine);
    for (const Place& place : allCode(machine)) {
        const std::string& code = codeAt(machine, place);
        if (code.find("In") == std::string::npos)
            continue;
        CodeReferences found{place, code, {}};
        for (const Token& literal : stateLiteralsIn(code)) {
            if (const auto state = names.find(literal.text, scopeOf(machine, place.element)))
                found.references.push_back({literal.span, literal.text, *state, machine.path(*state)});
            else if (const auto inUse = names.findInUse(literal.text, scopeOf(machine, place.element)))
                found.references.push_back(
                    {literal.span, literal.text, inUse->first, machine.path(inUse->first), inUse->second});
        }
        all.push_back(std::move(found));
    }
    return all;
}

void keepCodeReferences(Draft& draft, const std::vector<CodeReferences>& before) {
    const Machine& machine = draft.machine();
    const StateNames names(machine);
    for (const CodeReferences& piece : before) {
        if (!exists(machine, piece.place) || codeAt(machine, piece.place) != piece.code)
            continue;
        const StateHandle scope = scopeOf(machine, piece.place.element);
        rewriteReferences(draft, piece,
                          [&](const auto& reference) { return respell(machine, names, reference, scope); });
    }
}

void rewriteReferences(Draft& draft, const CodeReferences& piece,
                       const std::function<std::string(const CodeReferences::Reference&)>& textFor) {
    // From the last to the first, so that the spans still to come stay right.
    for (std::size_t position = piece.references.size(); position-- > 0;) {
        const Span& span = piece.references[position].literal;
        if (const std::string text = textFor(piece.references[position]); text != piece.references[position].text)
            editCode(draft, piece.place)
                .replace(span.offset, span.length, language::stringLiteral(text, piece.code[span.offset]));
    }
}

std::optional<std::string> whyDoneNameMustStay(const Machine& machine, StateHandle state, std::string_view name) {
    if (machine[state].children.empty())
        return std::nullopt;
    const std::string& old = machine[state].name;
    for (const Place& place : codeWithDoneNames(machine)) {
        for (const Token& token : language::tokenize(codeAt(machine, place))) {
            const bool isOld = token.text == doneNameOf(old);
            const bool isShared = isOld && (parentsCalled(machine, old) > 1 || parentsCalled(machine, name) > 0);
            if (isShared || (token.text == doneNameOf(name) && parentsCalled(machine, name) > 0))
                return "The code has the string " + quote(token.text) +
                       ". After this rename, the string would mean different states.";
        }
    }
    return std::nullopt;
}

void followDoneNames(Draft& draft, const Edit& edit) {
    std::map<std::string, std::string> renamed;
    for (const auto& [state, change] : edit.states) {
        if (state != rootState && change.before && change.after && change.before->name != change.after->name &&
            !change.after->children.empty() && parentsCalled(draft.machine(), change.before->name) == 0)
            renamed[doneNameOf(change.before->name)] = doneNameOf(change.after->name);
    }
    if (renamed.empty())
        return;
    for (const Place& place : codeWithDoneNames(draft.machine())) {
        rewriteCode(draft, place, [&](const std::vector<Token>& tokens, std::size_t position) {
            const auto found = renamed.find(tokens[position].text);
            return found != renamed.end() && namesEvent(tokens, position) ? std::optional(found->second) : std::nullopt;
        });
    }
}

void bindLooseReferences(Draft& draft) {
    const Machine& machine = draft.machine();
    const StateNames names(machine);
    for (const StateHandle scope : machine.subtree()) {
        const auto bind = [&](StateRef& reference) {
            if (const auto* text = std::get_if<std::string>(&reference))
                reference = names.resolve(*text, scope);
        };
        const auto bindAll = [&](std::vector<StateRef> references) {
            std::ranges::for_each(references, bind);
            return references;
        };
        if (const auto initial = bindAll(machine[scope].initial); initial != machine[scope].initial)
            draft.state(scope).initial = initial;
        for (const TransitionHandle handle : machine[scope].transitions) {
            if (const auto targets = bindAll(machine[handle].targets); targets != machine[handle].targets)
                draft.transition(handle).targets = targets;
            const auto patterns = machine[handle].patterns();
            for (std::size_t position = 0; position < patterns.size(); ++position) {
                const auto* done = std::get_if<DoneEvent>(&patterns[position]);
                if (done != nullptr && std::holds_alternative<std::string>(done->state))
                    bind(std::get<DoneEvent>(draft.transition(handle).patterns()[position]).state);
            }
        }
    }
}

bool exists(const Machine& machine, const Place& place) {
    const auto hasTransition = [&](TransitionHandle transition) {
        return machine.transitions.has(transition) &&
               (place.part != CodePart::Delay || std::holds_alternative<Timer>(machine[transition].trigger));
    };
    return std::visit(
        Overloaded{[&](StateHandle state) { return machine.states.has(state); }, hasTransition,
                   [&](DeclarationRef declared) {
                       return declared.position < sizeOf(machine.declarations, declared.section) &&
                              (place.part != CodePart::Function ||
                               machine.declarations.functions[declared.position].body);
                   },
                   [&](StageRef shown) { return !shown.item || *shown.item < machine.stage.items.size(); },
                   [&](AnnotationRef one) {
                       return machine.states.has(one.holder) && one.position < machine[one.holder].annotations.size();
                   }},
        place.element);
}

std::string& editCode(Draft& draft, const Place& place) {
    std::visit(Overloaded{[&](StateHandle state) { draft.state(state); },
                          [&](TransitionHandle transition) { draft.transition(transition); },
                          [&](DeclarationRef) { draft.declarations(); }, [&](StageRef) { draft.stage(); },
                          [&](AnnotationRef annotation) { draft.state(annotation.holder); }},
               place.element);
    // The draft has noted the element just now, and its machine is not const.
    return const_cast<std::string&>(codeAt(draft.machine(), place));
}

} // namespace stateyard::edit
