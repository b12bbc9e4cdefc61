// Writes transitions. A timer becomes an event that its state sends on entry and cancels on exit. One that repeats
// is sent again by whichever transition handles it, unless that leaves the state.
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/creator_geometry.h"
#include "core/exchange/scxml/export_context.h"
#include "core/support/text.h"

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
        const Machine& machine = context_.machine;
        std::vector<TransitionHandle> sharing = machine.alternativesOf(handle);
        if (sharing.empty())
            sharing.push_back(handle);
        if (handle == sharing.front())
            start(written, handle);
        const Started& timer = started_.at(sharing.front());
        const std::string event = std::string(timerEvent) + timer.number;
        setAttribute(written, "event", event);
        if (const auto position = std::ranges::find(sharing, handle) - sharing.begin();
            repeats && !leavesSource(machine, machine[handle]))
            restartIn(written, timer, event + ".again" + (position == 0 ? "" : std::to_string(position + 1)));
        if (repeats && handle == sharing.back() &&
            std::ranges::all_of(sharing, [&](TransitionHandle one) { return machine[one].canBeDisabled(); })) {
            const pugi::xml_node otherwise = state_.append_child("transition");
            setAttribute(otherwise, "event", event);
            restartIn(otherwise, timer, event + ".otherwise");
        }
    }

private:
    struct Started {
        std::string number;
        pugi::xml_node send;
    };

    void start(pugi::xml_node written, TransitionHandle handle) {
        // Blocks of their own, so that an error in the state's code does not skip them.
        if (entry_.empty()) {
            entry_ = state_.insert_child_before("onentry", written);
            exit_ = state_.insert_child_before("onexit", written);
        }
        const Started& timer = started_[handle] = {std::to_string(++context_.timers), entry_.append_child("send")};
        const std::string event = std::string(timerEvent) + timer.number;
        setAttribute(timer.send, "event", event);
        identify(timer.send, event);
        const Place place{handle, CodePart::Delay};
        if (const language::Expr* seconds = context_.expressionAt(place))
            writeDelay(timer.send, *seconds, context_.wordsAt(place));
    }

    void identify(pugi::xml_node send, const std::string& id) {
        setAttribute(send, "id", id);
        setAttribute(exit_.append_child("cancel"), "sendid", id);
    }

    void restartIn(pugi::xml_node transition, const Started& timer, const std::string& id) {
        // A timer keeps the period that it started with.
        const std::string variable = std::string(periodVariable) + timer.number;
        if (const std::string period = attributeOf(timer.send, "delayexpr"); !period.empty() && period != variable) {
            setAttribute(dataModelOf(state_.root().child("scxml")).append_child("data"), "id", variable);
            const pugi::xml_node assign = entry_.insert_child_before("assign", timer.send);
            setAttribute(assign, "location", variable);
            setAttribute(assign, "expr", period);
            setAttribute(timer.send, "delayexpr", variable);
        }
        identify(transition.append_copy(timer.send), id);
    }

    ExportContext& context_;
    pugi::xml_node state_;
    pugi::xml_node entry_;
    pugi::xml_node exit_;
    std::map<TransitionHandle, Started> started_;
};

// Gives the name of a function for each weighted transition. It gives the weight, or 0 if the guard does not hold.
std::map<TransitionHandle, std::string> writeWeights(ExportContext& context, pugi::xml_node root, StateHandle source) {
    std::map<TransitionHandle, std::string> names;
    for (const TransitionHandle handle : context.machine[source].transitions) {
        const language::Expr* weight = context.expressionAt({handle, CodePart::Weight});
        if (weight == nullptr)
            continue;
        const language::Expr* guard = context.expressionAt({handle, CodePart::Guard});
        names[handle] = std::string(weightFunction) + std::to_string(++context.weights);
        addData(root, names[handle],
                std::string(weightScriptStart) + scriptOf(guard == nullptr ? *weight : guardedWeight(*guard, *weight),
                                                          context.wordsAt({handle, CodePart::Weight})));
    }
    return names;
}

} // namespace

void prependCondition(pugi::xml_node transition, std::string_view first) {
    const std::string rest = transition.attribute("cond").value();
    setAttribute(transition, "cond", rest.empty() ? std::string(first) : fmt::format("{} && ({})", first, rest));
}

void writeTransitions(ExportContext& context, pugi::xml_node element, StateHandle source) {
    TimerWriter timers(context, element);
    const auto weights = writeWeights(context, element.root().child("scxml"), source);
    for (const TransitionHandle handle : context.machine[source].transitions) {
        const Transition& transition = context.machine[handle];
        const pugi::xml_node written = element.append_child("transition");
        if (const Timer* timer = transition.timer())
            timers.add(written, handle, timer->repeats);
        else if (const auto* on = std::get_if<OnEvents>(&transition.trigger))
            setAttribute(written, "event", descriptorsOf(context, *on));
        if (weights.contains(handle))
            setAttribute(written, "cond",
                         fmt::format("{}([{}])", takesFunction,
                                     join(alternativesFrom(context.machine, handle), ", ",
                                          [&](TransitionHandle one) { return weights.at(one); })));
        else if (const language::Expr* guard = context.expressionAt({handle, CodePart::Guard}))
            setAttribute(written, "cond", scriptOf(*guard, context.wordsAt({handle, CodePart::Guard})));
        if (isAmongAlternatives(context.machine, handle))
            prependCondition(written, notDrawn);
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
