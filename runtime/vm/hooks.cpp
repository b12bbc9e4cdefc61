// Tells the tracer, and calls the callbacks of states.
#include "runtime/vm/inlining.h"
#include "runtime/vm/step.h"
#include "stateyard/tracer.h"

namespace stateyard::vm {

STATEYARD_ALWAYS_INLINE inline void Step::trace(HookCall call) {
    const std::uint32_t id = call.subject;
    switch (call.hook) {
    case Hook::EventTaken: tracer_->eventTaken(instance_, tables_.eventId(registers_[id].integer)); break;
    case Hook::TimePassed: tracer_->timePassed(instance_, std::chrono::nanoseconds(registers_[id].integer)); break;
    case Hook::TimerFired: tracer_->timerFired(instance_, static_cast<TransitionId>(registers_[id].integer)); break;
    case Hook::GuardHeld: tracer_->guardTried(instance_, TransitionId{id}, true); break;
    case Hook::GuardFailed: tracer_->guardTried(instance_, TransitionId{id}, false); break;
    case Hook::MicrostepBegan: tracer_->microstepBegan(instance_); break;
    case Hook::StateExited: tracer_->stateExited(instance_, tables_.stateId(id)); break;
    case Hook::TransitionTaken: tracer_->transitionTaken(instance_, TransitionId{id}); break;
    case Hook::StateEntered: tracer_->stateEntered(instance_, tables_.stateId(id)); break;
    default: tracer_->microstepEnded(instance_);
    }
}

void Step::callBack(HookCall call) {
    const std::uint32_t id = indexOf(tables_.stateId(call.subject));
    if (id >= host_.callbacks_.size())
        return;
    const Host::StateCallbacks& callbacks = host_.callbacks_[id];
    if (call.hook == Hook::OnEnter && callbacks.enter)
        callbacks.enter(instance_);
    else if (call.hook == Hook::OnExit && callbacks.exit)
        callbacks.exit(instance_);
    else if (call.hook == Hook::OnUpdate && callbacks.update)
        callbacks.update(instance_, registers_[dtSlot].real);
}

void Step::callHooks(const Code& code, std::uint32_t address) {
    const HookCall* const end = code.hooks.data() + code.firstHooks[address + 1];
    for (const HookCall* call = code.hooks.data() + code.firstHooks[address]; call != end; ++call) {
        if (call->hook < Hook::OnEnter && tracer_ != nullptr)
            trace(*call);
        else if (call->hook >= Hook::OnEnter && !host_.callbacks_.empty())
            callBack(*call);
    }
}

} // namespace stateyard::vm
