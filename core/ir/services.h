// What the intermediate form asks of a target: queues, timers, random numbers and the log. The runtime and each
// support file have a function for every one of these.
#pragma once

#include "core/ir/ir.h"

#include <array>

namespace stateyard::ir {

using vm::Service;

struct ServiceSignature {
    std::string_view name; // in the support files
    Type result{};
};

// By Service, where each is described.
constexpr auto serviceSignatures = std::to_array<ServiceSignature>({
    {"currentEvent", eventType},
    {"currentEventName", textType},
    {"beginEvent"},
    {"raiseEvent", boolType},
    {"sendEvent", boolType},
    {"delayEvent", boolType},
    {"cancelEvents"},
    {"hasSent", boolType},
    {"popRaised", boolType},
    {"popSent", boolType},
    {"popUpdate", longType},
    {"startTimer"},
    {"stopTimer"},
    {"timeToNext", longType},
    {"countDown"},
    {"popDue", transitionType},
    {"randomFraction", floatType},
    {"randomBetween", intType},
    {"beginLog"},
    {"logText"},
    {"logNumber"},
    {"endLog"},
    {"emitEvent"},
    {"noteLoop"},
    {"isWatched", boolType},
    {"decideChoice", transitionType},
    {"countDownIfNoneDue", boolType},
    {"emptyMessage", messageType},
    {"textFits", boolType},
    {"joinText", textType},
    {"joinNumber", textType},
});

inline bool isService(const Node& node, Service service) {
    return node.op == Op::Service && node.symbol == indexOf(service);
}

} // namespace stateyard::ir
