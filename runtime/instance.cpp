#include "stateyard/instance.h"

#include "runtime/vm/crowd_block.h"
#include "runtime/vm/random.h"
#include "runtime/vm/step.h"

#include <algorithm>

namespace stateyard {
namespace {

const vm::FastPath& fastPathFor(const vm::Tables& tables, EventId event, const vm::Word* memory) {
    return tables.numberings.events.isOfAnother(event) ? vm::noFastPath : tables.fastPaths.follow(event, memory);
}

// Most updates of many machines only bring the timers nearer.
bool passTimeAtRest(const vm::ProgramVersion& version, vm::Word* memory, std::int64_t dt) {
    const vm::Tables& tables = version.tables;
    if (tables.fastPaths.firstRestCell == vm::none ||
        (version.slowPathReasons & (vm::Traced | vm::UpdatesWatched)) != 0)
        return false;
    for (std::uint32_t word = vm::Layout::firstLane; word < tables.firstHistoryWord(); ++word) {
        if (!tables.fastPaths.isAtRest(word, memory))
            return false;
    }
    return passIfNoneDue(tables.layout, memory, dt);
}

} // namespace

Instance::Instance(const Host& host, void* owner) : programVersion_(&host.versions_->latest()), owner_(owner) {
    allocate(programVersion_->tables.initialMemory);
}

Instance::Instance(const Host& host, void* owner, std::uint32_t* memory)
    : programVersion_(&host.versions_->latest()), owner_(owner), memory_(memory), smallMemory_{1} {
    std::ranges::copy(programVersion_->tables.initialMemory, memory_);
}

Instance::Instance(const Instance& other) : programVersion_(other.programVersion_->plain), owner_(other.owner_) {
    allocate(vm::wordsOf(other));
}

Instance::Instance(Instance&& other) noexcept : programVersion_(other.programVersion_), owner_(other.owner_) {
    takeOver(other);
}

Instance& Instance::operator=(const Instance& other) {
    if (this == &other || refusesAssignment())
        return *this;
    owner_ = other.owner_;
    if (programVersion_->plain == other.programVersion_->plain && memory_ != nullptr) {
        std::ranges::copy(vm::wordsOf(other), memory_);
        return *this;
    }
    if (vm::InstanceObserver* observer = programVersion_->siblings.observer;
        observer != nullptr && &programVersion_->host != &other.programVersion_->host)
        observer->ended(*this);
    release();
    programVersion_ = other.programVersion_->plain;
    allocate(vm::wordsOf(other));
    return *this;
}

Instance& Instance::operator=(Instance&& other) noexcept {
    if (this != &other && !refusesAssignment()) {
        // One that is respawned, by giving it a fresh instance, stays followed.
        if (vm::InstanceObserver* observer = programVersion_->siblings.observer;
            observer != nullptr && (&programVersion_->host != &other.programVersion_->host || observer->follows(other)))
            observer->ended(*this);
        const bool keepsMemory =
            isBorrowing() && programVersion_->plain == other.programVersion_->plain && other.memory_ != nullptr;
        release();
        programVersion_ = other.programVersion_;
        owner_ = other.owner_;
        takeOver(other, keepsMemory);
    }
    return *this;
}

bool Instance::refusesAssignment() {
    if (runningStep() == nullptr)
        return false;
    refuse({.kind = FaultKind::InCallback});
    return true;
}

void Instance::wake() const {
    if (activity_ != nullptr && activity_->isSleeping) [[unlikely]]
        static_cast<vm::CrowdBlock*>(activity_)->wake(*this);
}

vm::Step* Instance::runningStep() const {
    wake();
    return static_cast<vm::Step*>(activity_);
}

Instance::~Instance() {
    if (vm::InstanceObserver* observer = programVersion_->siblings.observer)
        observer->ended(*this);
    release();
}

const Program& Instance::program() const {
    return *programVersion_->program;
}

void Instance::allocate(std::span<const std::uint32_t> words) {
    const std::size_t size = programVersion_->tables.wordsToAllocate();
    smallMemory_[0] = 0;
    memory_ = size <= smallMemory_.size() ? smallMemory_.data() : new vm::Word[size];
    std::ranges::copy(words, memory_);
}

bool Instance::isBorrowing() const {
    return memory_ != smallMemory_.data() && smallMemory_[0] != 0;
}

void Instance::release() {
    if (memory_ != smallMemory_.data() && !isBorrowing())
        delete[] memory_;
}

// A crowd's memory stays with its member.
void Instance::takeOver(Instance& other, bool keepsMemory) {
    other.wake();
    if (keepsMemory) {
        std::ranges::copy(other.words(), memory_);
    } else if (other.isBorrowing()) {
        allocate(other.words());
    } else {
        smallMemory_ = other.smallMemory_;
        memory_ =
            other.memory_ == other.smallMemory_.data() ? smallMemory_.data() : std::exchange(other.memory_, nullptr);
    }
    other.programVersion_ = programVersion_->plain;
    if (vm::InstanceObserver* observer = programVersion_->siblings.observer)
        observer->moved(other, *this);
}

void Instance::seed(std::uint64_t seed) {
    if (const std::uint32_t random = programVersion_->tables.layout.random; random != vm::none)
        vm::Random(memory_ + random).seed(seed);
}

Outcome Instance::start() {
    if (isStarted())
        return Outcome::Ignored;
    if (const std::string problems = programVersion_->host.problemsInOneLine(); !problems.empty())
        return refuse({.kind = FaultKind::HostIncomplete, .subject = problems});
    wake();
    return vm::Step(*this).start();
}

Outcome Instance::send(EventId event) {
    if ((programVersion_->slowPathReasons & vm::Traced) != 0) [[unlikely]]
        return send(event, {}, {});
    const vm::FastPath& fastPath = fastPathFor(programVersion_->tables, event, memory_);
    if ((fastPath.slowPathReasons & programVersion_->slowPathReasons) == 0 && activity_ == nullptr &&
        fastPath.take(memory_)) [[likely]]
        return fastPath.takesTransition ? Outcome::Taken : Outcome::Ignored;
    return send(event, {}, {});
}

void Instance::sendEach(std::span<Instance> instances, std::span<const EventId> events) {
    if (instances.empty() || events.empty())
        return;
    const vm::ProgramVersion& programVersion = *instances.front().programVersion_->plain;
    auto event = events.begin();
    for (Instance& instance : instances) {
        const vm::FastPath& fastPath = instance.programVersion_ == &programVersion
                                           ? fastPathFor(programVersion.tables, *event, instance.memory_)
                                           : vm::noFastPath;
        if ((fastPath.slowPathReasons & programVersion.slowPathReasons) != 0 || instance.activity_ != nullptr ||
            !fastPath.take(instance.memory_)) [[unlikely]]
            instance.send(*event);
        if (++event == events.end())
            event = events.begin();
    }
}

Outcome Instance::send(std::string_view event, std::span<const Value> fields) {
    const EventId nearest = program().nearestEvent(event);
    if (fields.empty() && programVersion_->tables.layout.eventName == vm::none &&
        programVersion_->inputObserver == nullptr)
        return send(nearest);
    return send(nearest, event == program().name(nearest) ? std::string_view() : event, fields);
}

Outcome Instance::send(EventId event, std::string_view name, std::span<const Value> fields) {
    if (!isStarted())
        return refuse({.kind = FaultKind::NotStarted});
    const vm::Tables& tables = programVersion_->tables;
    if (tables.numberings.events.isOfAnother(event))
        return refuse({.kind = FaultKind::WrongId, .subject = "event"});
    if (isFinished())
        return Outcome::Ignored;
    std::uint32_t position = tables.numberings.events.positionOf(event);
    if (position == vm::none || tables.eventId(position) != event) [[unlikely]] {
        position = position == vm::none ? vm::unknownEvent : position;
        name = programVersion_->host.program().name(event);
    }
    if (vm::Step* const running = runningStep())
        return running->queueEvent(position, name, fields);
    return vm::Step(*this).send(position, name, fields);
}

Outcome Instance::update(std::chrono::nanoseconds dt) {
    if (memory_[vm::Layout::status] != vm::Running || dt.count() < 0 || activity_ != nullptr ||
        programVersion_->inputObserver != nullptr) [[unlikely]]
        return updateInFull(dt.count());
    return passTimeAtRest(*programVersion_, memory_, dt.count()) ? Outcome::Ignored
                                                                 : vm::Step(*this).update(dt.count());
}

Outcome Instance::updateInFull(std::int64_t dt) {
    if (!isStarted())
        return refuse({.kind = FaultKind::NotStarted});
    if (dt < 0)
        return refuse({.kind = FaultKind::NegativeTime});
    if (isFinished())
        return Outcome::Ignored;
    vm::Step* const running = runningStep();
    if (programVersion_->inputObserver != nullptr)
        programVersion_->inputObserver->updated(dt, running != nullptr);
    return running != nullptr ? running->queueUpdate(dt) : vm::Step(*this).update(dt);
}

Outcome Instance::update(double seconds) {
    if (const auto count = vm::toNanoseconds(seconds)) [[likely]]
        return update(std::chrono::nanoseconds(*count));
    return refuse({.kind = seconds > 0 ? FaultKind::Overflow : FaultKind::NegativeTime});
}

bool Instance::isStarted() const {
    return memory_[vm::Layout::status] != vm::Unstarted;
}

bool Instance::isFinished() const {
    return memory_[vm::Layout::status] == vm::Finished;
}

std::span<std::uint32_t> Instance::words() const {
    wake();
    return {memory_, programVersion_->tables.layout.words};
}

template <typename AnyId>
std::uint32_t Instance::positionOf(const vm::Numbering& numbering, AnyId id, std::string_view kind) const {
    if (numbering.isOfAnother(id)) [[unlikely]]
        refuse({.kind = FaultKind::WrongId, .subject = kind});
    return numbering.positionOf(id);
}

bool Instance::isActive(StateId state) const {
    const std::uint32_t position = positionOf(programVersion_->tables.numberings.states, state, "state");
    return isStarted() && position != vm::none &&
           programVersion_->tables.isActive(position, memory_ + vm::Layout::firstLane);
}

std::vector<StateId> Instance::activeLeaves() const {
    std::vector<StateId> leaves;
    for (const vm::Word leaf : std::span(memory_ + vm::Layout::firstLane, programVersion_->tables.states[0].lanes)) {
        if (leaf != 0)
            leaves.push_back(programVersion_->tables.stateId(leaf));
    }
    return leaves;
}

std::optional<std::chrono::nanoseconds> Instance::nextDeadline() const {
    const vm::Layout& layout = programVersion_->tables.layout;
    if (layout.timerList == vm::none || isFinished())
        return std::nullopt;
    const vm::TimerList timerList(words().data() + layout.timerList, layout);
    if (timerList.size() == 0)
        return std::nullopt;
    return std::chrono::nanoseconds(timerList.left(timerList.soonest()));
}

const vm::Cell* Instance::cellToRead(VariableId variable, bool isCollection) const {
    const vm::Tables& tables = programVersion_->tables;
    const std::uint32_t position = positionOf(tables.numberings.variables, variable, "variable");
    if (position == vm::none)
        return nullptr;
    const vm::Cell& cell = tables.variables[position];
    if (cell.isCollection() == isCollection) [[likely]]
        return &cell;
    refuse({.kind = FaultKind::CollectionMismatch, .subject = cell.name});
    return nullptr;
}

Value Instance::get(VariableId variable) const {
    const vm::Cell* const cell = cellToRead(variable, false);
    if (cell == nullptr)
        return {};
    return vm::toValue(programVersion_->tables, cell->type, vm::loadSlot(cell->type.kind, memory_ + cell->offset));
}

// A call that only reads can be a mistake too, and the game's callback takes an instance that it may change.
Outcome Instance::refuse(const Fault& fault) const {
    programVersion_->host.report(const_cast<Instance&>(*this), fault);
    return Outcome::Faulted;
}

} // namespace stateyard
