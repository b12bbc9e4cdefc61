// An instance's snapshots and saves.
#include "runtime/save/capture.h"
#include "runtime/save/migrate.h"
#include "runtime/vm/step.h"
#include "stateyard/instance.h"

#include <bit>
#include <utility>

namespace stateyard {
namespace {

using Checksum = std::uint64_t;

// Each round is one to one, so a change in any single word shows.
Checksum checksumOf(const vm::Tables& tables, const std::byte* words) {
    Checksum sum = tables.fingerprint;
    for (std::size_t position = 0; position < tables.layout.words; ++position) {
        vm::Word word = 0;
        std::memcpy(&word, words + position * sizeof word, sizeof word);
        sum = (std::rotl(sum, 23) ^ word) * 0x9E3779B97F4A7C15;
    }
    return sum;
}

Restored takeIn(const save::Saved& saved, Instance& instance, const Program* origin) {
    save::Migrated migrated = save::migrate(saved, instance, origin);
    std::ranges::copy(migrated.words, vm::writableWordsOf(instance).begin());
    if (!migrated.timers.empty())
        vm::Step(instance).startTimers(migrated.timers);
    return {{}, std::move(migrated.changes)};
}

} // namespace

// As one call, so that what a callback sends waits until the game has heard of every state.
void Instance::announceActiveStates() {
    if (programVersion_->host.restored_ && isStarted())
        vm::Step(*this).announceActiveStates();
}

std::size_t Instance::snapshotSize() const {
    return sizeof(Checksum) + programVersion_->tables.layout.words * sizeof(vm::Word);
}

bool Instance::takeSnapshot(std::span<std::byte> bytes) const {
    if (runningStep() != nullptr || bytes.size() < snapshotSize())
        return false;
    const auto own = std::as_bytes(words());
    const Checksum checksum = checksumOf(vm::tablesOf(program()), own.data());
    std::memcpy(bytes.data(), &checksum, sizeof checksum);
    std::memcpy(bytes.data() + sizeof checksum, own.data(), own.size());
    return true;
}

bool Instance::rollBack(std::span<const std::byte> bytes) {
    if (runningStep() != nullptr || bytes.size() < snapshotSize())
        return false;
    const auto kept = bytes.subspan(sizeof(Checksum), words().size_bytes());
    const Checksum checksum = checksumOf(vm::tablesOf(program()), kept.data());
    if (std::memcmp(bytes.data(), &checksum, sizeof checksum) != 0 ||
        (!isStarted() && !programVersion_->host.problems().empty()))
        return false;
    std::memcpy(memory_, kept.data(), kept.size());
    announceActiveStates();
    return true;
}

std::vector<std::byte> Instance::save() const {
    vm::Step* const running = runningStep();
    if (running == nullptr)
        return save::encode(save::capture(*this));
    if (!std::exchange(running->isRefusingSave, true)) {
        refuse({.kind = FaultKind::InCallback});
        running->isRefusingSave = false;
    }
    return {};
}

Restored Instance::restore(std::span<const std::byte> bytes) {
    if (runningStep() != nullptr)
        return {"an instance cannot be restored from one of its own callbacks", {}};
    if (const std::string problems = programVersion_->host.problemsInOneLine(); !problems.empty())
        return {"the machine cannot run: " + problems, {}};
    save::Saved saved;
    if (std::string error = save::decode(bytes, saved); !error.empty())
        return {std::move(error), {}};
    if (!save::isOfMachine(saved, programVersion_->tables))
        return {"the save is of another machine, called '" + saved.machine + "'", {}};
    Restored restored = takeIn(saved, *this, nullptr);
    announceActiveStates();
    return restored;
}

Restored Instance::catchUp() {
    const vm::ProgramVersion& latest = programVersion_->siblings.latest();
    if (programVersion_->plain == &latest)
        return {};
    if (runningStep() != nullptr)
        return {"an instance cannot catch up from one of its own callbacks", {}};
    save::Saved saved = save::capture(*this);
    saved.machine = latest.tables.identities.machine;
    const Program& origin = program();
    release();
    programVersion_ = &latest;
    allocate(latest.tables.initialMemory);
    return takeIn(saved, *this, &origin);
}

} // namespace stateyard
