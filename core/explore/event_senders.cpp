#include "core/explore/event_senders.h"

#include "core/json/json.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::explore {

std::vector<Sender> sendersOf(const compile::Context& context) {
    const vm::Tables& tables = context.tables;
    std::vector<Sender> senders(tables.events.size(), Sender::Game);
    for (const compile::ParsedCode& code : context.code) {
        compile::forEachExpr(code, [&](const language::Expr& call) {
            if (call.kind == language::ExprKind::Send)
                senders[call.symbol] = Sender::Unclear;
            else if (call.kind == language::ExprKind::Raise && senders[call.symbol] == Sender::Game)
                senders[call.symbol] = Sender::Machine;
        });
    }
    std::map<std::string_view, Sender, vm::NameOrder> declared;
    for (const Event& event : context.machine.declarations.events)
        declared[event.name] = event.internal ? Sender::Machine : Sender::Game;
    std::vector<bool> isHandled(senders.size());
    for (const vm::EventTrigger& listener : tables.listeners)
        std::fill_n(isHandled.begin() + listener.events.first, listener.events.count, true);
    for (std::size_t event = 0; event < senders.size(); ++event) {
        const std::string& name = tables.events[event].name;
        if (const auto found = declared.find(name); found != declared.end())
            senders[event] = found->second;
        if (name.starts_with(doneEventPrefix) || tables.events[event].emits != vm::none ||
            (senders[event] != Sender::Game && !isHandled[event]))
            senders[event] = Sender::Nobody;
    }
    return senders;
}

std::string adviceOnUnclearEvents(const std::vector<std::string>& events) {
    return fmt::format(
        "The result depends on whether the game can send {0}, which the machine sends to itself. Declare "
        "{1} under \"events\": as {{\"name\": {2}}} if the game sends it too, or as "
        "{{\"name\": {2}, \"internal\": true}} if only the machine does.",
        listOfChoices(namesOf(events)), events.size() == 1 ? "it" : "each", json::jsonString(events.front()));
}

} // namespace stateyard::explore
