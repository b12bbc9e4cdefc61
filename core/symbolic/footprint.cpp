#include "core/symbolic/footprint.h"

#include "core/ir/services.h"
#include "runtime/vm/collections.h"

#include <numeric>

namespace stateyard::symbolic {

using explore::Move;
using explore::Probe;

Footprint::Footprint(const explore::InstrumentedMachine& instrumented, const Slots& slots)
    : instrumented_(instrumented), tables_(instrumented.tables()), slots_(slots), lanesByEvent_(tables_.events.size()),
      eventlessByCode_(tables_.designersCode->functions.size(), vm::none), eventlessBySlot_(slots.size()) {
    for (const vm::EventTrigger& listener : tables_.listeners) {
        const std::vector<Slot> lanes = lanesDeciding(listener.transition);
        for (std::uint32_t event = 0; event < listener.events.count; ++event)
            lanesByEvent_[listener.events.first + event].insert(lanes.begin(), lanes.end());
    }
    for (const vm::State& state : tables_.states) {
        if (state.update != vm::none)
            updatedLanes_.insert(state.lane);
        for (const std::uint32_t transition : state.eventless.of(tables_.lists))
            addEventless(transition);
    }
}

// Whether its guard can give another result, or do something, each time that it is tried.
bool Footprint::isVolatile(std::uint32_t transition) const {
    const auto varies = [this](const ir::Node& node) {
        if (node.op == ir::Op::HostCall)
            return instrumented_.probes[node.symbol].kind < Probe::Kind::Weight ||
                   instrumented_.probes[node.symbol].kind == Probe::Kind::Dt;
        return node.op == ir::Op::Service || node.writesVariable() || node.reads(ir::Storage::Field) ||
               (node.readsVariable() && !instrumented_.inputs[node.symbol].values.empty());
    };
    const vm::Transition& row = tables_.transitions[transition];
    return anyNode(codeOf(*tables_.designersCode, row.guard), varies) ||
           anyNode(codeOf(*tables_.designersCode, row.weight), varies);
}

// Each active leaf inside the source tries the guard.
std::vector<Slot> Footprint::lanesDeciding(std::uint32_t transition) const {
    const vm::State& source = tables_.states[tables_.transitions[transition].source];
    std::vector<Slot> lanes(isVolatile(transition) ? source.lanes : 1);
    std::iota(lanes.begin(), lanes.end(), source.lane);
    return lanes;
}

// Of one item, of a list's length at -1, or of the whole variable.
std::vector<Slot> Footprint::slotsOf(std::uint32_t variable, std::optional<int> position) const {
    const vm::Cell& cell = tables_.variables[variable];
    vm::Range words{cell.offset, vm::wordsFor(cell, tables_.layout)};
    if (position == -1)
        words.count = 1;
    else if (position && *position >= 0 && static_cast<std::uint32_t>(*position) < cell.capacity)
        words = {cell.offset + vm::offsetOfItem(tables_.layout, cell, *position),
                 vm::wordsFor(cell.type.kind, tables_.layout)};
    std::vector<Slot> all;
    for (std::uint32_t offset = words.first; offset < words.first + words.count; ++offset) {
        if (slots_.ofWord(offset) != vm::none)
            all.push_back(slots_.ofWord(offset));
    }
    return all;
}

void Footprint::addEventless(std::uint32_t transition) {
    const auto number = static_cast<std::uint32_t>(eventless_.size());
    const Eventless& added = eventless_.emplace_back(Eventless{lanesDeciding(transition), isVolatile(transition)});
    if (added.isVolatile)
        volatileLanes_.insert(added.lanes.begin(), added.lanes.end());
    eventlessBySlot_[added.lanes.front()].push_back(number);
    for (const std::uint32_t code : {tables_.transitions[transition].guard, tables_.transitions[transition].weight}) {
        if (code != vm::none)
            eventlessByCode_[code] = number;
        forEachNode(codeOf(*tables_.designersCode, code), [&](const ir::Node& node) {
            if (node.reads(ir::Storage::Active))
                eventlessBySlot_[static_cast<Slot>(node[0].number)].push_back(number);
            if (!node.readsVariable())
                return;
            const bool isOneItem = !node.operands.empty() && node[0].op == ir::Op::Constant;
            for (const Slot slot :
                 slotsOf(node.symbol, isOneItem ? std::optional(static_cast<int>(node[0].number)) : std::nullopt))
                eventlessBySlot_[slot].push_back(number);
        });
    }
}

void Footprint::beginMove() {
    reads_ = {slots_.ofWord(vm::Layout::status)};
    overwritten_.clear();
}

void Footprint::read(Slot slot) {
    if (!overwritten_.contains(slot))
        reads_.insert(slot);
}

void Footprint::noteWrite(Slot slot) {
    for (const std::uint32_t one : eventlessBySlot_[slot]) {
        if (isAffected_[one])
            continue;
        isAffected_[one] = true;
        std::ranges::for_each(eventless_[one].lanes, [this](Slot lane) { read(lane); });
    }
}

void Footprint::runBegins(const Move& move, const vm::Word*) {
    overwritten_.clear();
    leftLanes_.clear();
    changedLanes_.clear();
    faults_.clear();
    isAffected_.assign(eventless_.size(), false);
    isInUnaffectedGuard_ = false;
    if (instrumented_.keepsLastEvent)
        read(slots_.timers());
    if (move.kind != Move::Kind::Look)
        reads_.insert(volatileLanes_.begin(), volatileLanes_.end());
    if (move.kind == Move::Kind::Frame || move.kind == Move::Kind::Deadline)
        reads_.insert(updatedLanes_.begin(), updatedLanes_.end());
}

void Footprint::probed(Probe probe, const HostCall& call) {
    if (probe.kind == Probe::Kind::CodeBegins) {
        const std::uint32_t one = eventlessByCode_[probe.subject];
        isInUnaffectedGuard_ = one != vm::none && !isAffected_[one] && !eventless_[one].isVolatile;
    } else if (probe.kind == Probe::Kind::Delay || probe.kind == Probe::Kind::CancelEvents) {
        read(slots_.timers());
    } else if (probe.kind == Probe::Kind::ReadLane && !isInUnaffectedGuard_) {
        read(probe.subject);
    } else if ((probe.kind == Probe::Kind::Read || probe.kind == Probe::Kind::Write) && !isInUnaffectedGuard_) {
        for (const Slot slot : slotsOf(probe.subject, call.argument(0).asInt())) {
            read(slot);
            if (probe.kind == Probe::Kind::Write)
                noteWrite(slot);
        }
    }
}

void Footprint::faulted(const explore::FaultLocation& fault) {
    if (!isInUnaffectedGuard_ || fault.kind == FaultKind::EndlessLoop)
        faults_.push_back(fault);
}

void Footprint::eventTaken(const Instance&, EventId event) {
    std::ranges::for_each(lanesByEvent_[indexOf(event)], [this](Slot lane) { read(lane); });
}

void Footprint::stateExited(const Instance&, StateId state) {
    if (tables_.states[indexOf(state)].timers.count > 0)
        read(slots_.timers());
}

void Footprint::readLanesOf(std::uint32_t state) {
    for (std::uint32_t lane = 0; lane < tables_.states[state].lanes; ++lane)
        read(tables_.states[state].lane + lane);
}

// It does not matter which states are left, unless leaving one does something.
void Footprint::transitionTaken(const Instance&, TransitionId transition) {
    const vm::Transition& row = tables_.transitions[indexOf(transition)];
    if (row.domain == vm::none)
        return;
    const vm::State& domain = tables_.states[row.domain];
    for (std::uint32_t inner = row.domain + 1; inner < domain.end; ++inner) {
        const vm::State& state = tables_.states[inner];
        if (state.exit != vm::none || state.timers.count > 0)
            read(state.lane);
        if (!state.isHistory())
            continue;
        readLanesOf(state.parent);
        const std::uint32_t words = state.shape == vm::Shape::DeepHistory ? tables_.states[state.parent].lanes : 1;
        for (std::uint32_t word = 0; word < words; ++word)
            read(slots_.ofWord(state.memory + word));
    }
    if (row.domainFollowsHistory)
        readLanesOf(row.domain);
    for (std::uint32_t lane = domain.lane; lane < domain.lane + domain.lanes; ++lane) {
        changedLanes_.push_back(lane);
        if (!row.domainFollowsHistory)
            leftLanes_.push_back(lane);
    }
}

// One region that is not done is proof enough.
void Footprint::readWhetherDone(std::uint32_t state, const vm::Word* lanes) {
    if (tables_.states[state].shape != vm::Shape::Parallel || tables_.isDone(state, lanes))
        return tables_.states[state].shape == vm::Shape::Parallel ? readLanesOf(state)
                                                                  : read(tables_.states[state].lane);
    std::uint32_t witness = vm::none;
    for (std::uint32_t region = state + 1; region < tables_.states[state].end; region = tables_.states[region].end) {
        if (!tables_.states[region].isHistory() && !tables_.isDone(region, lanes) &&
            (witness == vm::none || reads_.contains(tables_.states[region].lane)))
            witness = region;
    }
    readWhetherDone(witness, lanes);
}

void Footprint::stateEntered(const Instance& instance, StateId state) {
    const vm::State& row = tables_.states[indexOf(state)];
    if (row.timers.count > 0)
        read(slots_.timers());
    if (row.shape != vm::Shape::Final)
        return;
    for (std::uint32_t inner = row.parent;
         inner != 0 && tables_.states[tables_.states[inner].parent].shape == vm::Shape::Parallel;) {
        inner = tables_.states[inner].parent;
        readWhetherDone(inner, vm::wordsOf(instance).data() + vm::Layout::firstLane);
    }
}

void Footprint::microstepEnded(const Instance&) {
    overwritten_.insert(leftLanes_.begin(), leftLanes_.end());
    leftLanes_.clear();
    for (const Slot lane : std::exchange(changedLanes_, {}))
        noteWrite(lane);
}

} // namespace stateyard::symbolic
