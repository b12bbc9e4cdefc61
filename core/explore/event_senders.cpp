#include "core/explore/event_senders.h"

#include "core/json/json.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::explore {

std::vector<Sender> sendersOf(const Build& build) {
    const vm::Tables& tables = build.tables;
    std::vector<Sender> senders(tables.events.size(), Sender::Game);
    for (const ParsedCode& code : build.code) {
        forEachExpr(code, [&](const Expr& call) {
            if (call.kind == ExprKind::Send)
                senders[call.symbol] = Sender::Unclear;
            else if (call.kind == ExprKind::Raise && senders[call.symbol] == Sender::Game)
                senders[call.symbol] = Sender::Machine;
        });
    }
    std::map<std::string_view, Sender, vm::NameOrder> declared;
    for (const Event& event : build.machine.declarations.events)
        declared[event.name] = event.internal ? Sender::Machine : Sender::Game;
    std::vector<bool> isHeard(senders.size());
    for (const vm::Listener& listener : tables.listeners)
        std::fill_n(isHeard.begin() + listener.events.first, listener.events.count, true);
    for (std::size_t event = 0; event < senders.size(); ++event) {
        const std::string& name = tables.events[event].name;
        if (const auto found = declared.find(name); found != declared.end())
            senders[event] = found->second;
        if (name.starts_with(doneEventPrefix) || (senders[event] != Sender::Game && !isHeard[event]))
            senders[event] = Sender::Nobody;
    }
    return senders;
}

std::string adviceOnUnclearEvents(const std::vector<std::string>& events) {
    return fmt::format(
        "The result depends on whether the game can send {0}, which the machine sends to itself. Declare "
        "{1} under \"events\": as {{\"name\": {2}}} if the game sends it too, or as "
        "{{\"name\": {2}, \"internal\": true}} if only the machine does.",
        listOfChoices(namesOf(events)), events.size() == 1 ? "it" : "each", jsonString(events.front()));
}

} // namespace stateyard::explore
