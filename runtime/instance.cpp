#include "stateyard/instance.h"

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/random.h"
#include "runtime/vm/step.h"

#include <algorithm>

namespace stateyard {

Instance::Instance(const Host& host, void* owner) : host_(&host), owner_(owner) {
    allocate();
    std::ranges::copy(program().tables().initialMemory, memory_);
}

Instance::Instance(const Instance& other) : host_(other.host_), owner_(other.owner_) {
    allocate();
    std::ranges::copy(other.words(), memory_);
}

Instance::Instance(Instance&& other) noexcept : host_(other.host_), owner_(other.owner_) {
    takeMemory(other);
}

Instance& Instance::operator=(const Instance& other) {
    if (this == &other)
        return *this;
    if (host_ != other.host_ || memory_ == nullptr) {
        release();
        host_ = other.host_;
        allocate();
    }
    owner_ = other.owner_;
    std::ranges::copy(other.words(), memory_);
    return *this;
}

Instance& Instance::operator=(Instance&& other) noexcept {
    if (this != &other) {
        release();
        host_ = other.host_;
        owner_ = other.owner_;
        takeMemory(other);
    }
    return *this;
}

Instance::~Instance() {
    release();
}

void Instance::allocate() {
    const std::size_t workspace = program().tables().workspace.words;
    const std::size_t words = program().tables().layout.words + (workspace > vm::stackWorkspaceWords ? workspace : 0);
    memory_ = words <= smallMemory_.size() ? smallMemory_.data() : new vm::Word[words];
}

void Instance::release() {
    if (memory_ != smallMemory_.data())
        delete[] memory_;
}

void Instance::takeMemory(Instance& other) {
    smallMemory_ = other.smallMemory_;
    memory_ = other.memory_ == other.smallMemory_.data() ? smallMemory_.data() : std::exchange(other.memory_, nullptr);
}

void Instance::seed(std::uint64_t seed) {
    if (const std::uint32_t random = program().tables().layout.random; random != vm::none)
        vm::Random(memory_ + random).seed(seed);
}

Outcome Instance::start() {
    if (started())
        return Outcome::Ignored;
    if (const std::string problems = host_->problemsInOneLine(); !problems.empty())
        return refuse({.kind = FaultKind::HostIncomplete, .subject = problems});
    return vm::Step(*this).start();
}

Outcome Instance::send(std::string_view event, std::span<const Value> fields) {
    const EventId nearest = program().nearestEvent(event);
    return send(nearest, event == program().name(nearest) ? std::string_view() : event, fields);
}

Outcome Instance::send(EventId event, std::string_view name, std::span<const Value> fields) {
    if (!started())
        return refuse({.kind = FaultKind::NotStarted});
    if (finished())
        return Outcome::Ignored;
    if (running_ != nullptr)
        return running_->queueEvent(indexOf(event), name, fields);
    return vm::Step(*this).send(indexOf(event), name, fields);
}

Outcome Instance::update(std::chrono::nanoseconds dt) {
    if (!started())
        return refuse({.kind = FaultKind::NotStarted});
    if (dt.count() < 0)
        return refuse({.kind = FaultKind::NegativeTime});
    if (finished())
        return Outcome::Ignored;
    if (running_ != nullptr)
        return running_->queueUpdate(dt.count());
    return vm::Step(*this).update(dt.count());
}

Outcome Instance::update(double seconds) {
    if (const auto count = vm::toNanoseconds(seconds))
        return update(std::chrono::nanoseconds(*count));
    return refuse({.kind = seconds > 0 ? FaultKind::Overflow : FaultKind::NegativeTime});
}

bool Instance::started() const {
    return memory_[vm::Layout::status] != vm::Unstarted;
}

bool Instance::finished() const {
    return memory_[vm::Layout::status] == vm::Finished;
}

std::span<const std::uint32_t> Instance::words() const {
    return {memory_, program().tables().layout.words};
}

bool Instance::isActive(StateId state) const {
    const vm::State& row = program().tables().states[indexOf(state)];
    const vm::Word deepest = memory_[vm::Layout::firstLane + row.lane];
    return started() && indexOf(state) <= deepest && deepest < row.end;
}

std::vector<StateId> Instance::activeLeaves() const {
    std::vector<StateId> leaves;
    for (const vm::Word leaf : words().subspan(vm::Layout::firstLane, program().tables().states[0].lanes)) {
        if (leaf != 0)
            leaves.push_back(StateId{leaf});
    }
    return leaves;
}

std::optional<std::chrono::nanoseconds> Instance::nextDeadline() const {
    const vm::Layout& layout = program().tables().layout;
    if (layout.agenda == vm::none || finished())
        return std::nullopt;
    const vm::Agenda agenda(memory_ + layout.agenda, layout);
    if (agenda.size() == 0)
        return std::nullopt;
    return std::chrono::nanoseconds(agenda.left(agenda.soonest()));
}

Value Instance::get(VariableId variable) const {
    const vm::Tables& tables = program().tables();
    const vm::Cell& cell = tables.variables[indexOf(variable)];
    return vm::toValue(tables, cell.type, vm::loadSlot(cell.type.kind, memory_ + cell.offset));
}

bool Instance::set(VariableId variable, Value value) {
    const vm::Tables& tables = program().tables();
    const auto fault = vm::storeValue(tables, tables.variables[indexOf(variable)], memory_, value);
    if (fault)
        refuse(*fault);
    return !fault;
}

Outcome Instance::refuse(const Fault& fault) {
    host_->report(*this, fault);
    return Outcome::Faulted;
}

} // namespace stateyard
