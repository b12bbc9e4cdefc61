#include "stateyard/crowd.h"

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/crowd_block.h"
#include "runtime/vm/read_ahead.h"

namespace stateyard {

static_assert(Crowd::blockSize == vm::mostGroupMembers);

Crowd::Crowd(const Host& host, std::size_t parts) : host_(&host), executors_(std::max<std::size_t>(parts, 1)) {
    for (auto& executor : executors_)
        executor = std::make_unique<vm::GroupExecutor>(vm::tablesOf(host.program()));
}

Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Instance& Crowd::add(void* owner) {
    const bool needsBlock = size() % blockSize == 0;
    if (needsBlock)
        blocks_.push_back(std::make_unique<vm::CrowdBlock>(vm::tablesOf(host_->program())));
    Instance& member = blocks_.back()->add(*host_, owner);
    if (needsBlock)
        firstOfBlock_.push_back(&member);
    return member;
}

Instance& Crowd::reset(std::size_t index, void* owner) {
    return (*this)[index] = Instance(*host_, owner);
}

std::size_t Crowd::size() const {
    return blocks_.empty() ? 0 : (blocks_.size() - 1) * blockSize + blocks_.back()->size();
}

std::size_t Crowd::awakeCount() const {
    std::size_t count = 0;
    for (const auto& block : blocks_)
        count += block->awakeCount();
    return count;
}

template <typename Number>
bool Crowd::setAll(VariableId variable, std::span<const Number> values, std::size_t first) {
    if (first > size() || values.size() > size() - first)
        return false;
    const vm::ProgramVersion* const latest = &vm::ProgramVersions::of(*host_).latest();
    const std::uint32_t position = latest->tables.numberings.variables.positionOf(variable);
    constexpr TypeKind kind = vm::kindOf<Number>();
    // A copy, which the compiler can keep in registers. Where it takes no number, `set` deals with each value.
    vm::Cell cell{};
    if (position != vm::none) {
        const vm::Cell& declared = latest->tables.variables[position];
        cell = {.name = {},
                .type = declared.type,
                .offset = declared.offset,
                .min = declared.min,
                .max = declared.max,
                .plainKind = declared.plainKind};
    }
    bool tookAll = true;
    for (std::size_t done = 0; done < values.size();) {
        Instance* const members = &(*this)[first + done];
        const auto some = values.subspan(done, std::min(values.size() - done, blockSize - (first + done) % blockSize));
        // A fault's callback may change any member, so `set` waits until nothing has been read ahead.
        vm::Group others;
        const auto memoryIfPlain = [&](std::size_t position) {
            const Instance& member = members[position];
            return member.programVersion_ == latest && member.activity_ == nullptr ? member.memory_ : nullptr;
        };
        vm::readAheadThenWrite(some.size(), memoryIfPlain, [&](std::size_t position, vm::Word* memory) {
            if (memory == nullptr || !vm::storeIfPlain(cell, memory, kind, some[position])) [[unlikely]]
                others.add(static_cast<vm::Member>(position));
        });
        for (const vm::Member position : others.all())
            tookAll = members[position].set(variable, some[position]) && tookAll;
        done += some.size();
    }
    return tookAll;
}

bool Crowd::setEach(VariableId variable, std::span<const bool> values, std::size_t first) {
    return setAll(variable, values, first);
}

bool Crowd::setEach(VariableId variable, std::span<const std::int32_t> values, std::size_t first) {
    return setAll(variable, values, first);
}

bool Crowd::setEach(VariableId variable, std::span<const float> values, std::size_t first) {
    return setAll(variable, values, first);
}

bool Crowd::setEach(VariableId variable, std::span<const double> values, std::size_t first) {
    return setAll(variable, values, first);
}

Outcome Crowd::update(std::chrono::nanoseconds dt) {
    return updateBlocks(0, 1, std::int64_t{dt.count()});
}

Outcome Crowd::update(double seconds) {
    return updateBlocks(0, 1, seconds);
}

Outcome Crowd::updatePart(std::size_t part, std::chrono::nanoseconds dt) {
    return part < parts() ? updateBlocks(part, parts(), std::int64_t{dt.count()}) : Outcome::Ignored;
}

Outcome Crowd::updatePart(std::size_t part, double seconds) {
    return part < parts() ? updateBlocks(part, parts(), seconds) : Outcome::Ignored;
}

Outcome Crowd::updateBlocks(std::size_t part, std::size_t stride, double seconds) {
    const auto count = vm::toNanoseconds(seconds);
    return count ? updateBlocks(part, stride, *count)
                 : refuse(part, seconds > 0 ? FaultKind::Overflow : FaultKind::NegativeTime);
}

Outcome Crowd::updateBlocks(std::size_t part, std::size_t stride, std::int64_t dt) {
    if (dt < 0)
        return refuse(part, FaultKind::NegativeTime);
    Outcome outcome = Outcome::Ignored;
    // A member that a callback adds waits for the next update.
    for (std::size_t block = part, end = size(); block * blockSize < end; block += stride) {
        const vm::ProgramVersion& latest = vm::ProgramVersions::of(*host_).latest();
        outcome = std::max(outcome, blocks_[block]->update(dt, end - block * blockSize, latest, *executors_[part]));
    }
    return outcome;
}

// Once is enough, and the game's callback needs an instance.
Outcome Crowd::refuse(std::size_t part, FaultKind kind) {
    return part < blocks_.size() ? firstOfBlock_[part]->refuse({.kind = kind}) : Outcome::Ignored;
}

} // namespace stateyard
