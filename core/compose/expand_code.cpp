// Gathers the code of the whole, writes that of wires and outcomes, and makes room in the queues for all of it.
#include "core/compose/code_renamer.h"
#include "core/compose/steps.h"
#include "core/language/token_roles.h"
#include "core/support/text.h"

namespace stateyard::compose {
namespace {

using language::stringLiteral;

// What the code of one scope puts in the queues.
struct QueueUse {
    int raises = 0;
    int sends = 0;
    int wires = 0;
    bool delays = false;
};

bool hasDelay(const std::vector<language::Token>& tokens, std::size_t name) {
    std::size_t next = name + 1;
    for (std::size_t before = name - 2; tokenAt(tokens, before).is("("); --before)
        ++next;
    if (tokenAt(tokens, next).is(",") && tokenAt(tokens, next + 1).is("{")) {
        while (next < tokens.size() && !tokens[next].is("}"))
            ++next;
        ++next;
    }
    return tokenAt(tokens, next).is(",") && !tokenAt(tokens, next + 1).is(")");
}

class CodeExpander {
public:
    explicit CodeExpander(Expansion& expansion)
        : expansion_(expansion), whole_(expansion.whole), renamer_(expansion), queues_(expansion.scopes.size()) {
        for (const auto& [element, origin] : expansion.origins)
            declarations_[origin] = element;
        for (const Event& event : whole_.declarations.events)
            events_.emplace(event.name, &event);
    }

    void run() {
        for (std::uint32_t scope = 0; scope < expansion_.scopes.size(); ++scope) {
            const Machine& machine = *expansion_.scopes[scope].machine;
            for (const TransitionHandle transition : machine.allTransitions())
                addShorthand(ScopeId{scope}, transition);
            for (const Place& place : allCode(machine)) {
                if (place.part != CodePart::Stage)
                    add(ScopeId{scope}, place);
            }
        }
        if (expansion_.scopes.size() > 1 || queues_.front().wires > 0)
            setCapacities();
    }

private:
    std::vector<CodeSegment>& segmentsAt(const Element& element, CodePart part) {
        const auto [known, isNew] = positions_.try_emplace({element, part}, expansion_.code.size());
        if (isNew)
            expansion_.code.push_back({{element, part}, {}});
        return expansion_.code[known->second].segments;
    }

    static CodeSegment madeUp(ScopeId scope, const std::string& text, bool isCondition) {
        return {text, language::tokenize(text), scope, isCondition};
    }

    CodeSegment conditionFor(ScopeId scope, StateHandle state, StateHandle from) const {
        return madeUp(scope, "In(" + stringLiteral(expansion_.wholeNames->spell(state, from)) + ")", true);
    }

    void addShorthand(ScopeId scope, TransitionHandle own) {
        const TransitionHandle handle = expansion_[scope].transitions[indexOf(own)];
        const Transition& transition = whole_[handle];
        if (transition.isWire()) {
            segmentsAt(handle, CodePart::Action).push_back(madeUp(scope, actionOfWire(transition), false));
            ++queues_[indexOf(scope)].wires;
        }
        const auto* done = std::get_if<Done>(&transition.trigger);
        for (const StateHandle child :
             done != nullptr ? whole_[transition.source].children : std::vector<StateHandle>()) {
            if (vm::isSameName(whole_[child].name, done->outcome))
                segmentsAt(handle, CodePart::Guard).push_back(conditionFor(scope, child, transition.source));
        }
    }

    std::string actionOfWire(const Transition& wire) const {
        const auto from = events_.find(wire.wireFrom());
        const auto to = events_.find(*wire.wireTo);
        std::vector<std::string> carried;
        if (from != events_.end() && to != events_.end()) {
            for (const Field& field : to->second->fields) {
                if (vm::findByName(from->second->fields, field.name, &Field::name) != from->second->fields.end())
                    carried.push_back(field.name + ": event." + field.name);
            }
        }
        return "send(" + stringLiteral(*wire.wireTo) + (carried.empty() ? ")" : ", {" + join(carried, ", ") + "})");
    }

    void add(ScopeId id, const Place& place) {
        const Scope& scope = expansion_[id];
        const bool isPasted = id != outermostScope;
        const auto element = isOnDiagram(place.element)
                                 ? expansion_.inWhole({id, place.element})
                                 : (isPasted ? declarations_[{id, place.element}] : place.element);
        // A twin of a function, which the used file's own check reports.
        if (!element)
            return;
        std::vector<CodeSegment>& segments = segmentsAt(*element, place.part);
        NameSet taken;
        for (const CodeSegment& other : segments)
            std::ranges::copy(localsDeclaredIn(other.tokens), std::inserter(taken, taken.end()));
        CodeSegment segment = renamer_.rename(id, place, codeAt(*scope.machine, place), taken);
        noteQueues(segment, place.part == CodePart::Function);
        if (isPasted && place.element == Element(rootState)) {
            for (language::Token& token : segment.tokens)
                token.span.offset += pastedOffset;
        }
        if (isPasted && !isOnDiagram(place.element))
            adaptDeclaration(id, std::get<DeclarationRef>(*element), segment, segments);
        segments.insert(place.part == CodePart::Exit ? segments.begin() : segments.end(), std::move(segment));
    }

    void adaptDeclaration(ScopeId id, DeclarationRef declared, const CodeSegment& code,
                          std::vector<CodeSegment>& segments) {
        if (declared.section == Section::Functions) {
            for (Field& parameter : whole_.declarations.functions[declared.position].parameters)
                parameter.name = renamer_.localName(id, parameter.name, code.text);
            return;
        }
        segments.push_back(conditionFor(id, expansion_[id].state, rootState));
        // As a scenario would write it, since messages show it with the values of its variables.
        whole_.declarations.invariants[declared.position] = textOf(code, [&](std::size_t position) {
            const language::Token& token = code.tokens[position];
            return token.kind == language::TokenKind::Name ? replaceAll(token.text, "/", ".") : token.text;
        });
    }

    void noteQueues(const CodeSegment& segment, bool isFunction) {
        // In a function or a loop, one call in the text can fill the queue.
        const bool repeats = isFunction || std::ranges::any_of(segment.tokens, [](const language::Token& token) {
                                 return token.isWord("for");
                             });
        const auto count = [repeats](int& calls) { calls = repeats ? Capacities::largest : calls + 1; };
        QueueUse& use = queues_[indexOf(segment.scope)];
        for (std::size_t position = 0; position < segment.tokens.size(); ++position) {
            if (segment.tokens[position].kind != language::TokenKind::String)
                continue;
            const std::string_view call = callBefore(segment.tokens, position);
            if (call == "raise")
                count(use.raises);
            else if (call == "send")
                count(use.sends);
            use.delays = use.delays || ((call == "send" || call == "emit") && hasDelay(segment.tokens, position));
        }
    }

    // Each use may have all its delayed events waiting at once. The other two queues are emptied in every call.
    void setCapacities() {
        Capacities& all = whole_.declarations.capacities;
        std::int64_t raises = 0;
        std::int64_t sends = 0;
        std::int64_t delayed = 0;
        for (std::size_t scope = 0; scope < queues_.size(); ++scope) {
            const Capacities& own = expansion_.scopes[scope].machine->declarations.capacities;
            raises += scope == 0 ? 0 : std::min(queues_[scope].raises, own.raised);
            sends += queues_[scope].wires + (scope == 0 ? 0 : std::min(queues_[scope].sends, own.sent));
            delayed += queues_[scope].delays ? own.delayed : 0;
            all.raised = std::max(all.raised, own.raised);
            all.sent = std::max(all.sent, own.sent);
            all.stringBytes = std::max(all.stringBytes, own.stringBytes);
        }
        const auto raise = [](int& capacity, std::int64_t wanted) {
            capacity = static_cast<int>(std::clamp<std::int64_t>(wanted, capacity, Capacities::largest));
        };
        raise(all.raised, 2 * raises);
        raise(all.sent, 2 * sends);
        raise(all.delayed, delayed);
    }

    Expansion& expansion_;
    Machine& whole_;
    CodeRenamer renamer_;
    std::vector<QueueUse> queues_; // by scope
    std::map<Origin, std::optional<Element>> declarations_;
    std::map<std::string_view, const Event*, vm::NameOrder> events_;
    std::map<std::pair<Element, CodePart>, std::size_t> positions_;
};

} // namespace

void expandCode(Expansion& expansion) {
    CodeExpander(expansion).run();
}

} // namespace stateyard::compose
