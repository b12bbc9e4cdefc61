// Writes transitions. A timer becomes an event that its state sends on entry and cancels on exit.
#include "core/exchange/scxml/creator_geometry.h"
#include "core/exchange/scxml/vocabulary.h"
#include "core/exchange/scxml/writing.h"

#include <fmt/core.h>

namespace stateyard::scxml {
namespace {

std::string descriptorsOf(const Writing& writing, const OnEvents& on) {
    std::string list;
    for (const EventPattern& pattern : on.patterns) {
        const auto* done = std::get_if<DoneEvent>(&pattern);
        const std::string descriptor = done == nullptr ? writing.spellings.writtenEvent(std::get<std::string>(pattern))
                                                       : std::string(doneEventPrefix) + writing.idOf(done->state);
        // The schema lets '*' stand only alone.
        if (descriptor == "*")
            return descriptor;
        list += (list.empty() ? "" : " ") + descriptor;
    }
    return list;
}

class TimerWriter {
public:
    TimerWriter(Writing& writing, pugi::xml_node state) : writing_(writing), state_(state) {}

    // Gives the event on which the transition is taken.
    std::string add(TransitionHandle handle, bool repeats) {
        const std::string number = std::to_string(++writing_.timers);
        std::string event = std::string(timerEvent) + number;
        const std::string sent = repeats ? std::string(tickEvent) + number : event;
        // Blocks of their own, so that an error in the state's code does not skip them.
        if (entry_.empty()) {
            entry_ = state_.append_child("onentry");
            exit_ = state_.append_child("onexit");
        }
        const pugi::xml_node send = entry_.append_child("send");
        setAttribute(send, "event", sent);
        setAttribute(send, "id", sent);
        setAttribute(exit_.append_child("cancel"), "sendid", sent);
        const Place place{handle, CodePart::Delay};
        if (const Expr* seconds = writing_.expressionAt(place))
            writeDelay(send, *seconds, writing_.wordsAt(place));
        if (repeats)
            repeat(send, event, number);
        return event;
    }

private:
    void repeat(pugi::xml_node send, const std::string& event, const std::string& number) {
        // A timer keeps the period that it started with.
        if (const std::string period = attributeOf(send, "delayexpr"); !period.empty()) {
            const std::string variable = std::string(periodVariable) + number;
            setAttribute(dataModelOf(state_.root().child("scxml")).append_child("data"), "id", variable);
            const pugi::xml_node assign = entry_.insert_child_before("assign", send);
            setAttribute(assign, "location", variable);
            setAttribute(assign, "expr", period);
            setAttribute(send, "delayexpr", variable);
        }
        const std::string sent = attributeOf(send, "event");
        pugi::xml_node tick = state_.append_child("transition");
        setAttribute(tick, "event", sent);
        setAttribute(tick.append_copy(send), "id", sent + ".again");
        setAttribute(tick.append_child("raise"), "event", event);
        setAttribute(exit_.append_child("cancel"), "sendid", sent + ".again");
    }

    Writing& writing_;
    pugi::xml_node state_;
    pugi::xml_node entry_;
    pugi::xml_node exit_;
};

} // namespace

void prependCondition(pugi::xml_node transition, std::string_view first) {
    const std::string rest = transition.attribute("cond").value();
    setAttribute(transition, "cond", rest.empty() ? std::string(first) : fmt::format("{} && ({})", first, rest));
}

void writeTransitions(Writing& writing, pugi::xml_node element, StateHandle source) {
    TimerWriter timers(writing, element);
    for (const TransitionHandle handle : writing.machine[source].transitions) {
        const Transition& transition = writing.machine[handle];
        std::string events;
        if (const auto* timer = std::get_if<Timer>(&transition.trigger))
            events = timers.add(handle, timer->repeats);
        else if (const auto* on = std::get_if<OnEvents>(&transition.trigger))
            events = descriptorsOf(writing, *on);

        const pugi::xml_node written = element.append_child("transition");
        if (!events.empty())
            setAttribute(written, "event", events);
        if (const Expr* guard = writing.expressionAt({handle, CodePart::Guard}))
            setAttribute(written, "cond", scriptOf(*guard, writing.wordsAt({handle, CodePart::Guard})));
        if (events == "*" && writing.hasOwnEvents)
            prependCondition(written, notOwnEvent);
        if (!transition.targets.empty())
            setAttribute(written, "target", writing.idsOf(transition.targets));
        // The machine itself is never left.
        if (transition.internal || source == rootState)
            setAttribute(written, "type", "internal");
        writeForeignParts(writing, written, transition.foreign);
        writeContent(writing, written, {handle, CodePart::Action});
        writeGeometry(written, writing.machine, transition);
    }
}

} // namespace stateyard::scxml
