// Writes transitions. A timer becomes an event that its state sends on entry and cancels on exit. One that repeats
// is sent again by whichever transition handles it, unless that leaves the state.
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/creator_geometry.h"
#include "core/exchange/scxml/export_context.h"

#include <fmt/core.h>

namespace stateyard::exchange::scxml {
namespace {

std::string descriptorsOf(const ExportContext& context, const OnEvents& on) {
    std::string list;
    for (const EventPattern& pattern : on.patterns) {
        const auto* done = std::get_if<DoneEvent>(&pattern);
        const std::string descriptor = done == nullptr
                                           ? context.nameMapping.writtenEvent(std::get<std::string>(pattern))
                                           : std::string(doneEventPrefix) + context.idOf(done->state);
        // The schema lets '*' stand only alone.
        if (descriptor == "*")
            return descriptor;
        list += (list.empty() ? "" : " ") + descriptor;
    }
    return list;
}

class TimerWriter {
public:
    TimerWriter(ExportContext& context, pugi::xml_node state) : context_(context), state_(state) {}

    void add(pugi::xml_node written, TransitionHandle handle, bool repeats) {
        number_ = std::to_string(++context_.timers);
        const std::string event = std::string(timerEvent) + number_;
        setAttribute(written, "event", event);
        // Blocks of their own, so that an error in the state's code does not skip them.
        if (entry_.empty()) {
            entry_ = state_.insert_child_before("onentry", written);
            exit_ = state_.insert_child_before("onexit", written);
        }
        send_ = entry_.append_child("send");
        setAttribute(send_, "event", event);
        identify(send_, event);
        const Place place{handle, CodePart::Delay};
        if (const language::Expr* seconds = context_.expressionAt(place))
            writeDelay(send_, *seconds, context_.wordsAt(place));
        if (repeats && !leavesSource(context_.machine, context_.machine[handle]))
            restartIn(written, event + ".again");
        if (repeats && context_.expressionAt({handle, CodePart::Guard}) != nullptr) {
            const pugi::xml_node otherwise = state_.append_child("transition");
            setAttribute(otherwise, "event", event);
            restartIn(otherwise, event + ".otherwise");
        }
    }

private:
    void identify(pugi::xml_node send, const std::string& id) {
        setAttribute(send, "id", id);
        setAttribute(exit_.append_child("cancel"), "sendid", id);
    }

    void restartIn(pugi::xml_node transition, const std::string& id) {
        // A timer keeps the period that it started with.
        const std::string variable = std::string(periodVariable) + number_;
        if (const std::string period = attributeOf(send_, "delayexpr"); !period.empty() && period != variable) {
            setAttribute(dataModelOf(state_.root().child("scxml")).append_child("data"), "id", variable);
            const pugi::xml_node assign = entry_.insert_child_before("assign", send_);
            setAttribute(assign, "location", variable);
            setAttribute(assign, "expr", period);
            setAttribute(send_, "delayexpr", variable);
        }
        identify(transition.append_copy(send_), id);
    }

    ExportContext& context_;
    pugi::xml_node state_;
    pugi::xml_node entry_;
    pugi::xml_node exit_;
    // Of the timer being added.
    std::string number_;
    pugi::xml_node send_;
};

} // namespace

void prependCondition(pugi::xml_node transition, std::string_view first) {
    const std::string rest = transition.attribute("cond").value();
    setAttribute(transition, "cond", rest.empty() ? std::string(first) : fmt::format("{} && ({})", first, rest));
}

void writeTransitions(ExportContext& context, pugi::xml_node element, StateHandle source) {
    TimerWriter timers(context, element);
    for (const TransitionHandle handle : context.machine[source].transitions) {
        const Transition& transition = context.machine[handle];
        const pugi::xml_node written = element.append_child("transition");
        if (const Timer* timer = transition.timer())
            timers.add(written, handle, timer->repeats);
        else if (const auto* on = std::get_if<OnEvents>(&transition.trigger))
            setAttribute(written, "event", descriptorsOf(context, *on));
        if (const language::Expr* guard = context.expressionAt({handle, CodePart::Guard}))
            setAttribute(written, "cond", scriptOf(*guard, context.wordsAt({handle, CodePart::Guard})));
        if (attributeOf(written, "event") == "*" && context.hasOwnEvents)
            prependCondition(written, notOwnEvent);
        if (!transition.targets.empty())
            setAttribute(written, "target", context.idsOf(transition.targets));
        // The machine itself is never left.
        if (transition.internal || source == rootState)
            setAttribute(written, "type", "internal");
        writeForeignParts(context, written, transition.foreign);
        writeContent(context, written, {handle, CodePart::Action});
        writeGeometry(written, context.machine, transition);
    }
}

} // namespace stateyard::exchange::scxml
