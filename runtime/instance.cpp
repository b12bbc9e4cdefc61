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

Outcome Instance::send(EventId event) {
    const vm::Shortcut& shortcut = host_->tables_.shortcuts.follow(event, memory_);
    if ((shortcut.obstacles & host_->obstacles_) == 0 && running_ == nullptr && shortcut.take(memory_)) [[likely]]
        return shortcut.takesTransition ? Outcome::Taken : Outcome::Ignored;
    return send(event, {}, {});
}

void Instance::sendEach(std::span<Instance> crowd, std::span<const EventId> events) {
    if (crowd.empty() || events.empty())
        return;
    const Host& host = *crowd.front().host_;
    const vm::Shortcuts& shortcuts = host.tables_.shortcuts;
    auto event = events.begin();
    for (Instance& instance : crowd) {
        const vm::Shortcut& shortcut =
            instance.host_ == &host ? shortcuts.follow(*event, instance.memory_) : vm::longWay;
        if ((shortcut.obstacles & host.obstacles_) != 0 || instance.running_ != nullptr ||
            !shortcut.take(instance.memory_)) [[unlikely]]
            instance.send(*event);
        if (++event == events.end())
            event = events.begin();
    }
}

Outcome Instance::send(std::string_view event, std::span<const Value> fields) {
    const EventId nearest = program().nearestEvent(event);
    if (fields.empty() && host_->tables_.layout.eventName == vm::none)
        return send(nearest);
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

// Most updates of most instances only bring the timers nearer.
bool Instance::passTimeAtRest(std::int64_t dt) {
    const vm::Tables& tables = host_->tables_;
    for (std::uint32_t word = vm::Layout::firstLane; word < vm::Layout::firstLane + tables.states[0].lanes; ++word) {
        if (!tables.shortcuts.isAtRest(word, memory_, host_->obstacles_))
            return false;
    }
    return tables.layout.agenda == vm::none ||
           vm::Agenda(memory_ + tables.layout.agenda, tables.layout).passIfNoneDue(dt);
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
    return passTimeAtRest(dt.count()) ? Outcome::Ignored : vm::Step(*this).update(dt.count());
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
