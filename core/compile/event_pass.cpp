// Gathers every event that the machine names, and works out which of them each transition hears.
#include "core/compile/context.h"
#include "core/model/event_names.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/core.h>

#include <map>

namespace stateyard::compile {
namespace {

// With dots sorting before all else, `hit` and every `hit.something` are neighbours.
std::string sortKey(std::string_view name) {
    std::string key(name);
    std::ranges::replace(key, '.', '\0');
    return key;
}

bool looksLikeCode(std::string_view name) {
    const std::string lower = lowerCased(name);
    return name.find_first_of("<>=!&|(") != std::string_view::npos || lower.starts_with("after ") ||
           lower.starts_with("every ");
}

class EventPass {
public:
    explicit EventPass(Context& context) : context_(context), tables_(context.tables) {}

    void run() {
        for (vm::Event& declared : context_.declaredEvents) {
            if (!isEventName(declared.name))
                continue;
            vm::Event& event = add(declared.name).event;
            event.fields = std::move(declared.fields);
            event.isInternal = declared.isInternal;
        }
        gatherFromCode();
        gatherDoneEvents();
        for (const TransitionHandle handle : context_.sources.transitions)
            gatherFromTrigger(handle);
        number();
        linkDelayedEmits();
        keyFields();
        context_.eventsMatched.resize(tables_.transitions.size());
        for (const StateHandle handle : context_.sources.states)
            addListeners(handle);
        findLanes();
    }

private:
    struct EventInfo {
        vm::Event event;
        bool onlyListenedFor = true;
        std::uint32_t doneState = vm::none;
        std::uint32_t id = 0;
    };

    // Each part between dots as it was first written, since an accent can be encoded in two ways.
    std::string respelled(std::string_view name) {
        if (vm::isAscii(name))
            return std::string(name);
        std::string whole;
        for (std::size_t start = 0; start <= name.size();) {
            const std::string_view part = name.substr(start, name.find('.', start) - start);
            whole.append(start > 0 ? "." : "").append(*parts_.emplace(part).first);
            start += part.size() + 1;
        }
        return whole;
    }

    EventInfo& add(std::string_view written, bool onlyListenedFor = false) {
        const std::string name = respelled(written);
        EventInfo& known = known_[sortKey(name)];
        known.event.name = name;
        known.onlyListenedFor = known.onlyListenedFor && onlyListenedFor;
        return known;
    }

    // Two states can share a name, so the key holds the state's number instead, padded to sort in document order.
    static std::string doneKey(std::uint32_t state) { return fmt::format("{}{:010}", sortKey(doneEventPrefix), state); }

    void addDone(std::uint32_t state) {
        known_[doneKey(state)] = {{std::string(doneEventPrefix) + tables_.stateNames[state], {}}, false, state};
    }

    void gatherFromCode() {
        const bool canEmit = compose::hasBuiltInEmit(context_.machine);
        for (const ParsedCode& code : context_.code) {
            forEachExpr(code, [&](const language::Expr& call) {
                const bool isEmit = call.text == "emit" && canEmit;
                if (call.kind != language::ExprKind::Call || (call.text != "raise" && call.text != "send" && !isEmit) ||
                    call.operands.empty())
                    return;
                const language::Expr& name = call.operands.front();
                if (name.kind != language::ExprKind::StringLiteral || !isEventName(name.text) ||
                    name.text.starts_with(doneEventPrefix))
                    return;
                const vm::Event& event = add(name.text).event;
                if (isEmit && call.operands.size() > 1 && call.operands.back().kind != language::ExprKind::Record)
                    add(delayedEmitOf(event.name)).event.fields = event.fields;
            });
        }
    }

    // An emit that waits is a delayed event of another name, so that saves and `cancel` need to know nothing of it.
    static std::string delayedEmitOf(const std::string& event) { return "emit:" + event; }

    void linkDelayedEmits() {
        for (const auto& [key, known] : known_) {
            const auto twin = known_.find(delayedEmitOf(key));
            if (twin == known_.end() || twin->second.onlyListenedFor)
                continue;
            tables_.events[known.id].delayedEmit = twin->second.id;
            tables_.events[twin->second.id].emits = known.id;
            tables_.events[twin->second.id].isInternal = true;
        }
    }

    void gatherDoneEvents() {
        for (const vm::State& state : tables_.states) {
            if (state.shape != vm::Shape::Final || state.parent == 0)
                continue;
            for (std::uint32_t done = state.parent; done != vm::none; done = tables_.parallelAround(done))
                addDone(done);
        }
    }

    void gatherFromTrigger(TransitionHandle handle) {
        if (std::holds_alternative<Done>(context_.machine[handle].trigger))
            checkDone(handle, context_.machine[handle].source);
        const auto* on = std::get_if<OnEvents>(&context_.machine[handle].trigger);
        if (on == nullptr)
            return;
        if (on->patterns.empty())
            context_.error({handle}, "the event is missing");
        for (const EventPattern& pattern : on->patterns) {
            if (const auto* done = std::get_if<DoneEvent>(&pattern)) {
                checkDone(handle, done->state);
            } else if (const auto& text = std::get<std::string>(pattern); isEventName(familyOf(text))) {
                const bool isNamedElsewhere = !add(familyOf(text), true).onlyListenedFor;
                if (trimmed(text) != text)
                    context_.warn({handle}, "the blanks around " + quote(text) + " are part of the event's name");
                else if (text.find(',') != std::string::npos && !isNamedElsewhere)
                    context_.warn({handle}, quote(text) +
                                                " is one event's name; write two events as two items of the " +
                                                "list, or declare this one");
                else if (looksLikeCode(text))
                    context_.warn({handle}, quote(text) + " is taken as an event's name; a label writes a guard as " +
                                                "[hp <= 0] and a timer as after 3s");
            } else if (text != "*") {
                context_.error({handle}, quote(text) + " is no event; write a name, 'name.*' or '*'");
            }
        }
    }

    void checkDone(TransitionHandle handle, const StateRef& reference) {
        const auto* state = std::get_if<StateHandle>(&reference);
        if (state == nullptr)
            context_.error({handle}, context_.names.whyNotFound(std::get<std::string>(reference)));
        else if (!known_.contains(doneKey(context_.idOf(*state))))
            context_.warn({handle},
                          quote(context_.machine[*state].name) + " holds no final state, so it is never done");
    }

    void number() {
        tables_.events.emplace_back();
        context_.isOnlyFamilyName.push_back(false);
        for (auto entry = known_.begin(); entry != known_.end(); ++entry) {
            EventInfo& known = entry->second;
            known.id = static_cast<std::uint32_t>(tables_.events.size());
            if (known.doneState != vm::none)
                tables_.states[known.doneState].doneEvent = known.id;
            const auto next = std::next(entry);
            context_.isOnlyFamilyName.push_back(known.onlyListenedFor && next != known_.end() &&
                                                next->first.starts_with(entry->first + '\0'));
            tables_.events.push_back(std::move(known.event));
        }
    }

    void keyFields() {
        std::map<std::tuple<std::string_view, TypeKind, std::uint32_t>, std::uint32_t> keys;
        for (vm::Event& event : tables_.events) {
            for (vm::Cell& field : event.fields) {
                const auto [entry, isNew] = keys.try_emplace({field.name, field.type.kind, field.type.enumeration},
                                                             static_cast<std::uint32_t>(keys.size()));
                field.key = entry->second;
                if (isNew)
                    tables_.fieldNames.push_back(field.name);
            }
        }
    }

    vm::Range eventsMatching(const EventPattern& pattern) {
        const auto all = static_cast<std::uint32_t>(tables_.events.size());
        if (const auto* done = std::get_if<DoneEvent>(&pattern)) {
            const auto* state = std::get_if<StateHandle>(&done->state);
            const std::uint32_t event = state != nullptr ? tables_.states[context_.idOf(*state)].doneEvent : vm::none;
            return {event, event == vm::none ? 0U : 1U};
        }
        const auto& text = std::get<std::string>(pattern);
        if (text == "*")
            return {0, all};
        const auto idFrom = [&](const std::string& key) {
            const auto found = known_.lower_bound(key);
            return found == known_.end() ? all : found->second.id;
        };
        const std::string key = sortKey(respelled(familyOf(text)));
        return {idFrom(key), idFrom(key + '\1') - idFrom(key)};
    }

    void addListeners(StateHandle state) {
        vm::Range& listeners = tables_.states[context_.idOf(state)].listeners;
        listeners.first = static_cast<std::uint32_t>(tables_.listeners.size());
        for (const TransitionHandle handle : context_.machine[state].transitions) {
            const EventPattern ownDone = DoneEvent{state};
            const Transition& transition = context_.machine[handle];
            for (const EventPattern& pattern :
                 std::holds_alternative<Done>(transition.trigger) ? std::span(&ownDone, 1) : transition.patterns()) {
                tables_.listeners.push_back({eventsMatching(pattern), context_.idOf(handle)});
                context_.eventsMatched[context_.idOf(handle)].push_back(tables_.listeners.back().events);
                ++listeners.count;
            }
        }
    }

    // Listeners for the same events are taken together first, since many states may listen for `*`.
    void findLanes() {
        std::map<std::pair<std::uint32_t, std::uint32_t>, vm::Range> lanesByEvents;
        for (const vm::EventTrigger& listener : tables_.listeners) {
            const vm::State& source = tables_.states[tables_.transitions[listener.transition].source];
            lanesByEvents[{listener.events.first, listener.events.count}].widen({source.lane, source.lanes});
        }
        for (const auto& [events, lanes] : lanesByEvents) {
            for (std::uint32_t event = 0; event < events.second; ++event)
                tables_.events[events.first + event].lanes.widen(lanes);
        }
    }

    Context& context_;
    vm::Tables& tables_;
    std::map<std::string, EventInfo> known_;
    std::set<std::string, vm::NameOrder> parts_;
};

} // namespace

void compileEvents(Context& context) {
    EventPass(context).run();
}

} // namespace stateyard::compile
