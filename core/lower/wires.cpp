// What an event does besides enabling transitions: it runs along wires, or it is an emit whose delay has passed.
#include "core/lower/transitions.h"

namespace stateyard::lower {

using namespace ir;

Node Transitions::followWires(const Node& event) {
    std::map<std::uint32_t, Node> byEvent;
    for (const vm::EventTrigger& listener : tables_.listeners) {
        const vm::Transition& row = tables_.transitions[listener.transition];
        for (std::uint32_t one = listener.events.first; row.isWire && listener.matches(one); ++one) {
            Node follow = block(beginMicrostep(), act(listener.transition), context_.notify(Hook::MicrostepEnded));
            if (row.source != 0)
                follow = when(between(context_.deepestIn(row.source), row.source, tables_.states[row.source].end - 1),
                              std::move(follow));
            append(byEvent[one], std::move(follow));
        }
    }
    if (byEvent.empty())
        return {};
    return context_.call({"followWires"}, voidType, [&](Builder& follow) {
        Node all = switchOn(event);
        for (auto& [one, wires] : byEvent)
            addCase(all, one, one, std::move(wires));
        follow.add(std::move(all));
    });
}

Node Transitions::emitAfterDelay(std::uint32_t event) {
    Node all = block(service(Service::BeginEvent, eventValue(tables_.events[event].emits)));
    for (const vm::Cell& field : tables_.events[event].fields)
        append(all, set(load(Storage::NewField, typeOf(field.type), field.key),
                        load(Storage::Field, typeOf(field.type), field.key)));
    return block(std::move(all), service(Service::EmitEvent), take(transitionValue(none)));
}

} // namespace stateyard::lower
