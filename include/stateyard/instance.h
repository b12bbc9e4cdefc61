// One running copy of a machine: a door, a guard, a quest. It allocates, if at all, only when it is made.
#pragma once

#include "stateyard/host.h"

#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>

namespace stateyard {

namespace vm {
struct Activity;
struct Cell;
class CrowdBlock;
} // namespace vm

enum class Outcome : std::uint8_t {
    Ignored, // no transition was taken
    Taken,
    Queued,  // the call came from one of the instance's own callbacks, and runs when the present step is done
    Faulted, // at least one fault went to the host
};

struct Restored {
    std::string error;                // why the save was refused, which leaves the instance as it was
    std::vector<std::string> changes; // what the machine, as edited since, no longer has a place for

    explicit operator bool() const { return error.empty(); }
};

// `start`, `send` and `update` return with the machine at rest. The host must outlive its instances.
class Instance {
public:
    // `owner` is the game's own, for callbacks to find their object by. Copies and moves keep it.
    explicit Instance(const Host& host, void* owner = nullptr);
    Instance(const Instance& other);
    Instance(Instance&& other) noexcept;
    Instance& operator=(const Instance& other);
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    const Program& program() const;
    void* owner() const { return owner_; }
    void setOwner(void* owner) { owner_ = owner; }

    // The seed is 0 until this is called.
    void seed(std::uint64_t seed);

    // Does nothing to an instance that has started.
    Outcome start();

    // Fields go in the order declared. Those left out are false, zero or the first value.
    Outcome send(EventId event);
    Outcome send(EventId event, std::span<const Value> fields) { return send(event, {}, fields); }
    Outcome send(EventId event, std::initializer_list<Value> fields) { return send(event, {}, fields); }
    Outcome send(std::string_view event, std::span<const Value> fields = {});
    Outcome send(std::string_view event, std::initializer_list<Value> fields) {
        return send(event, std::span<const Value>(fields));
    }
    // Each instance gets the next event, going round again if they run out: a single event goes to all.
    static void sendEach(std::span<Instance> instances, std::span<const EventId> events);

    Outcome update(std::chrono::nanoseconds dt);
    Outcome update(double seconds);
    template <std::floating_point Count, typename Period>
    Outcome update(std::chrono::duration<Count, Period> dt) {
        return update(std::chrono::duration<double>(dt).count());
    }

    bool isStarted() const;
    bool isFinished() const;
    bool isActive(StateId state) const;
    // In document order.
    std::vector<StateId> activeLeaves() const;
    // How long until a timer or a delayed event falls due.
    std::optional<std::chrono::nanoseconds> nextDeadline() const;

    // A string lasts until the variable is next written.
    Value get(VariableId variable) const;
    // Does not step the machine. False if a reload took the variable away or, with a fault, if it cannot hold the
    // value. A constant can be set only before the start.
    bool set(VariableId variable, Value value) {
        return setPlainly(variable, value.kind(), value.asFloat()) || setInFull(variable, value);
    }

    // Sets, tables and lists. A key is a value of the enum or, for a list, an index. A set has a bool for each key.
    // To set the index after a list's last item adds an item.
    Value get(VariableId collection, Value key) const;
    bool set(VariableId collection, Value key, Value value);
    // The items of a set are its members, and those of a table are its values. Both are in the enum's order.
    std::size_t itemCount(VariableId collection) const;
    Value item(VariableId collection, std::size_t position) const;
    // Replaces every item, or none. It allocates only for a collection of more than 2 KB.
    bool setItems(VariableId collection, std::span<const Value> items);
    bool setItems(VariableId collection, std::initializer_list<Value> items) {
        return setItems(collection, std::span<const Value>(items));
    }

    // For rollback: fast, the same size every time, and only for this very machine on this kind of processor. Neither
    // allocates. Each is false, and changes nothing, if the bytes are too few or do not fit, or a callback of the
    // instance is running.
    std::size_t snapshotSize() const;
    bool takeSnapshot(std::span<std::byte> bytes) const;
    bool rollBack(std::span<const std::byte> bytes);

    // For saved games: for any platform, and for later versions of the machine and of Stateyard. From a callback of
    // the instance, saving is a fault and gives no bytes. Restoring runs no entry or exit code, and takes the place of
    // `start`.
    std::vector<std::byte> save() const;
    Restored restore(std::span<const std::byte> bytes);
    // After a `reload`: goes over to the host's latest machine, as a save and a restore would. Ids stay valid.
    Restored catchUp();

private:
    friend class Crowd;
    friend class vm::CrowdBlock;
    friend class vm::Step;
    friend struct vm::Access;

    // For a member of a crowd, whose words lie beside those of the others.
    Instance(const Host& host, void* owner, std::uint32_t* memory);

    Outcome send(EventId event, std::string_view name, std::span<const Value> fields);
    // Each of these three wakes an instance that sleeps in a crowd. The last gives the call that it is in, or null.
    void wake() const;
    std::span<std::uint32_t> words() const;
    vm::Step* runningStep() const;
    Outcome updateInFull(std::int64_t dt);
    bool setPlainly(VariableId variable, TypeKind kind, double number);
    bool setInFull(VariableId variable, Value value);
    bool refusesAssignment();
    void announceActiveStates();
    // Null if the variable is gone or, with a fault, if the call does not fit it.
    const vm::Cell* cellToRead(VariableId variable, bool isCollection) const;
    const vm::Cell* cellToWrite(VariableId variable, bool isCollection) const;
    bool finishWrite(const vm::Cell& cell, const std::optional<Fault>& fault);
    Outcome refuse(const Fault& fault) const;
    template <typename AnyId>
    std::uint32_t positionOf(const vm::Numbering& numbering, AnyId id, std::string_view kind) const;
    void allocate(std::span<const std::uint32_t> words);
    bool isBorrowing() const;
    void release();
    void takeOver(Instance& other, bool keepsMemory = false);

    const vm::ProgramVersion* programVersion_;
    void* owner_;
    mutable vm::Activity* activity_ = nullptr;
    std::uint32_t* memory_ = nullptr;
    // If the memory is elsewhere, the first word says whether that is a crowd's.
    std::array<std::uint32_t, 8> smallMemory_{};
};

} // namespace stateyard
