// Lowers a call into the machine, from its beginning until the machine is at rest.
#include "core/lower/lower.h"

#include "core/ir/optimise.h"
#include "core/ir/remove_checks.h"
#include "core/lower/argument_checks.h"
#include "core/lower/designers_code.h"
#include "core/lower/early_guards.h"
#include "core/lower/transitions.h"

namespace stateyard::lower {
namespace {

using namespace ir;

class EntryPointLowering {
public:
    explicit EntryPointLowering(Context& context)
        : context_(context), tables_(context.tables), states_(context), transitions_(context, states_) {}

    void addEntries() {
        vm::Entries& entries = context_.module.entries;
        entries.start = entry("start", [&](Builder& start) {
            start.add(block(set(Context::status(), vm::Running), transitions_.beginMicrostep(), states_.enter(0),
                            context_.notify(Hook::MicrostepEnded), settle(), finishCall()));
        });
        entries.receive =
            entry("receive", [&](Builder& receive) { receive.add(block(takeEvent(), settle(), finishCall())); });
        entries.update = entry("update", [&](Builder& update) {
            const Node time = update.parameter("time", longType);
            Node passing = advance(time);
            // The runtime does the same by itself, and then begins at the frame.
            if (context_.isForSource && tables_.layout.timerList != none)
                passing = when(service(Service::CountDownIfNoneDue, time), runFrame(time), std::move(passing));
            update.add(block(std::move(passing), finishCall()));
        });
        entries.finish = entry(
            "finish", [&](Builder& finish) { finish.add(when(equal(Context::status(), vm::Running), finishCall())); });
        entries.restartTimer = entry("restartTimer", [&](Builder& restart) {
            Node byTimer = switchOn(restart.parameter("timer", transitionType));
            for (std::uint32_t timer = 0; timer < tables_.transitions.size(); ++timer)
                addCase(byTimer, timer, timer, context_.run(tables_.transitions[timer].delay));
            restart.add(std::move(byTimer));
        });
        if (context_.isForSource)
            return;
        entries.frame = picksEarly_ ? frameInOnePass() : frame();
        context_.module.functions[entries.frame].isEntry = true;
    }

private:
    template <typename Write>
    std::uint32_t entry(std::string_view verb, Write write) {
        Builder builder(context_.module, {verb});
        builder.function.isEntry = true;
        write(builder);
        return builder.finish();
    }

    Node whileLive(Node body) { return repeatWhile(!context_.isOver(), std::move(body)); }
    static Node dt() { return load(Storage::Call, floatType, Dt); }
    static Node leaveLoop() { return make(Op::Break, voidType); }

    Node takeEvent() {
        return context_.call({"takeEvent"}, voidType, [&](Builder& take) {
            const Node event = service(Service::CurrentEvent);
            take.add(block(context_.notify(Hook::EventTaken, event), transitions_.takeForEvent(event)));
        });
    }

    // Eventless transitions go before raised events.
    Node settle() {
        return context_.call({"settle"}, voidType, [&](Builder& rest) {
            Node next = leaveLoop();
            if (tables_.layout.raisedCapacity > 0)
                next = when(service(Service::PopRaised), takeEvent(), std::move(next));
            if (tables_.hasEventless)
                next = transitions_.takeEventless(rest, std::move(next));
            if (next.op != Op::Break)
                rest.add(whileLive(std::move(next)));
        });
    }

    Node takeSent() {
        Node all = context_.call({"takeSent"}, voidType, [&](Builder& drain) {
            drain.function.isRare = true;
            drain.add(repeatWhile(!context_.isOver() && service(Service::PopSent), block(takeEvent(), settle())));
        });
        return when(service(Service::HasSent), std::move(all));
    }

    // Time passes in a queued update, so a callback that always asks for another needs a limit of its own.
    Node finishCall() {
        Node all = context_.call({"takeQueued"}, voidType, [&](Builder& drain) {
            drain.function.isRare = true;
            drain.add(takeSent());
            const Node updates = drain.declare("updates", intValue(0));
            drain.add(whileLive(drain.apart([&] {
                const Node time = drain.declare("time", service(Service::PopUpdate));
                drain.add(block(
                    when(time < 0, leaveLoop()),
                    when(equal(updates, vm::maxMicrosteps), block(drain.report(FaultKind::EndlessLoop), leaveLoop())),
                    set(updates, updates + 1), context_.module.usesDt ? set(dt(), 0) : Node(), advance(time)));
            })));
        });
        return when(service(Service::HasSent), std::move(all));
    }

    Node passTime(const Node& time) {
        return when(time > 0, block(tables_.layout.timerList == none ? Node() : service(Service::CountDown, time),
                                    set(transitions_.steps(), 0), context_.notify(Hook::TimePassed, time)));
    }

    Node fireDue() {
        return context_.call({"fireDue"}, voidType, [&](Builder& fire) {
            const Node timer = fire.declare("timer", service(Service::PopDue));
            Node firing = block(context_.notify(Hook::TimerFired, timer), transitions_.takeForTimer(timer));
            fire.add(tables_.layout.delayedCapacity == 0 ? std::move(firing)
                                                         : when(equal(timer, -1), takeEvent(), std::move(firing)));
            fire.add(block(settle(), takeSent()));
        });
    }

    // A lane without update code matters only to the callbacks of states.
    void updateLanes(Builder& builder) {
        std::vector<bool> hasCode(tables_.states[0].lanes);
        for (const vm::State& state : tables_.states)
            hasCode[state.lane] = hasCode[state.lane] || state.update != none;
        std::vector<Node> all = context_.byLeafOfEachLane([&](std::uint32_t leaf) { return states_.update(leaf); });
        for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
            Node run;
            for (; end < all.size() && hasCode[end] == hasCode[first]; ++end)
                append(run, std::move(all[end]));
            if (hasCode[first])
                builder.add(std::move(run));
            else if (!context_.isForSource)
                builder.add(when(service(Service::IsWatched), std::move(run)));
        }
    }

    // What an update does once its time has passed.
    std::uint32_t frame() {
        return context_.function({"frame"}, voidType, [&](Builder& rest) {
            updateLanes(rest);
            rest.add(transitions_.markChanged({0, tables_.states[0].lanes}));
            rest.add(block(settle(), takeSent()));
        });
    }

    // The same with one switch for each lane, for both its update code and its guards. A tracer or an update callback
    // could tell the difference, so the runtime does not begin here if it has one.
    std::uint32_t frameInOnePass() {
        return context_.function({"frameInOnePass"}, voidType, [&](Builder& rest) {
            Node otherwise;
            if (tables_.layout.raisedCapacity > 0)
                otherwise = when(service(Service::PopRaised), block(takeEvent(), settle()));
            rest.add(transitions_.pickEventless([&](std::uint32_t leaf) { return states_.update(leaf); }));
            Node taking = context_.call({"takePicksAndSettle"}, voidType, [&](Builder& take) {
                take.function.isApart = true;
                take.add(block(transitions_.takeEventlessPicks(), settle()));
            });
            rest.add(block(when(transitions_.hasNoPicks(), std::move(otherwise), std::move(taking)),
                           context_.isForSource ? takeSent() : Node()));
        });
    }

    Node runFrame(const Node& time) {
        // The callbacks of states get dt too.
        const bool needsDt = context_.module.usesDt || !context_.isForSource;
        return block(needsDt ? set(dt(), convert(floatType, time) / 1e9) : Node(),
                     call(context_.module, picksEarly_ && context_.isForSource ? frameInOnePass() : frame()));
    }

    // Each timer fires at its own time, and then the update code runs once.
    Node advance(const Node& howLong) {
        const auto write = [&](Builder& pass) {
            pass.function.isApart = tables_.layout.timerList != none;
            const Node time = pass.parameter("time", longType);
            Node remaining = time;
            if (tables_.layout.timerList != none) {
                remaining = pass.declare("remaining", time);
                pass.add(repeatWhile(boolean(true), pass.apart([&] {
                    const Node wait = pass.declare("wait", service(Service::TimeToNext));
                    pass.add(block(when(wait > remaining || wait < 0, leaveLoop()), passTime(wait),
                                   set(remaining, remaining - wait), fireDue(),
                                   when(context_.isOver(), make(Op::Return, voidType))));
                })));
            }
            pass.add(block(passTime(remaining), runFrame(time)));
        };
        return context_.call({"advance"}, voidType, write, howLong);
    }

    Context& context_;
    const vm::Tables& tables_;
    States states_;
    Transitions transitions_;
    const bool picksEarly_ =
        !context_.isForTools && !transitions_.tracksChanges() && canTryGuardsEarly(tables_, context_.module);
};

std::uint32_t& placeFor(vm::Tables& tables, CodeSite site) {
    switch (site.part) {
    case CodePart::Entry: return tables.states[site.owner].entry;
    case CodePart::Initial: return tables.states[site.owner].initialAction;
    case CodePart::Update: return tables.states[site.owner].update;
    case CodePart::Exit: return tables.states[site.owner].exit;
    case CodePart::Guard: return tables.transitions[site.owner].guard;
    case CodePart::Weight: return tables.transitions[site.owner].weight;
    case CodePart::Action: return tables.transitions[site.owner].action;
    case CodePart::Delay: return tables.transitions[site.owner].delay;
    default: return tables.invariants[site.owner].function;
    }
}

Bounds limitsOfValues(const vm::Cell& cell) {
    return Bounds{cell.min, cell.max}.within(ir::limitsOf(typeOf(cell.type)));
}

void noteLimits(const vm::Tables& tables, Module& module) {
    std::ranges::transform(tables.variables, std::back_inserter(module.variableLimits), limitsOfValues);
    module.fieldLimits.assign(tables.fieldNames.size(), {HUGE_VAL, -HUGE_VAL});
    for (const vm::Event& event : tables.events) {
        for (const vm::Cell& field : event.fields)
            module.fieldLimits[field.key] = module.fieldLimits[field.key] | limitsOfValues(field);
    }
}

} // namespace

Module lowerMachine(vm::Tables& tables, std::span<const DesignersCode> code, Target target,
                    const SourceOptions& options) {
    Context context(tables, target, options);
    noteLimits(tables, context.module);
    for (const DesignersCode& piece : code) {
        placeFor(tables, piece.site) = lowerCode(context, piece);
        // The tools run invariants, and read even the code that can never run.
        context.module.functions.back().isEntry = !context.isForSource;
    }
    for (const CodeTree& formula : options.formulas) {
        const auto number = static_cast<std::uint32_t>(context.module.formulas.size());
        context.module.formulas.push_back(lowerCode(context, {{}, &formula}));
        context.module.functions.back().name = {"formula", Name::Formula, number};
        context.module.functions.back().isEntry = true;
    }
    if (!context.isForTools)
        removeNeedlessChecks(context.module);
    EntryPointLowering(context).addEntries();
    if (context.isForSource)
        addArgumentChecks(context);
    optimise(context.module);
    return std::move(context.module);
}

Module lowerFormula(const vm::Tables& tables, const CodeTree& tree) {
    Context context(tables, Target::Tools);
    const std::uint32_t formula = lowerCode(context, {{}, &tree});
    context.module.functions[formula].isEntry = true;
    return std::move(context.module);
}

} // namespace stateyard::lower
