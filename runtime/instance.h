// One running copy of a machine: a door, a guard, a quest. It allocates, if at all, only when it is made.
#pragma once

#include "runtime/host.h"

#include <array>
#include <chrono>
#include <concepts>
#include <initializer_list>
#include <span>

namespace stateyard {

enum class Outcome : std::uint8_t {
    Ignored, // no transition was taken
    Taken,
    Queued,  // the call came from one of the instance's own callbacks, and runs when the present step is done
    Faulted, // at least one fault went to the host
};

// `start`, `send` and `update` return with the machine at rest. The host must outlive its instances.
class Instance {
public:
    // `owner` is the game's own, for callbacks to find their object by.
    explicit Instance(const Host& host, void* owner = nullptr);
    Instance(const Instance& other);
    Instance(Instance&& other) noexcept;
    Instance& operator=(const Instance& other);
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    const Program& program() const { return host_->program(); }
    void* owner() const { return owner_; }
    void setOwner(void* owner) { owner_ = owner; }

    // The seed is 0 until this is called.
    void seed(std::uint64_t seed);

    // Does nothing to an instance that has started.
    Outcome start();

    // Fields go in the order declared. Those left out are false, zero or the first value.
    Outcome send(EventId event, std::span<const Value> fields = {}) { return send(event, {}, fields); }
    Outcome send(EventId event, std::initializer_list<Value> fields) { return send(event, {}, fields); }
    Outcome send(std::string_view event, std::span<const Value> fields = {});
    Outcome send(std::string_view event, std::initializer_list<Value> fields) {
        return send(event, std::span<const Value>(fields));
    }

    Outcome update(std::chrono::nanoseconds dt);
    Outcome update(double seconds);
    template <std::floating_point Count, typename Period>
    Outcome update(std::chrono::duration<Count, Period> dt) {
        return update(std::chrono::duration<double>(dt).count());
    }

    bool started() const { return memory_[vm::Layout::status] != vm::Unstarted; }
    bool finished() const { return memory_[vm::Layout::status] == vm::Finished; }
    bool isActive(StateId state) const;
    // In document order.
    std::vector<StateId> activeLeaves() const;
    // How long until a timer or a delayed event falls due.
    std::optional<std::chrono::nanoseconds> nextDeadline() const;

    // A string lasts until the variable is next written.
    Value get(VariableId variable) const;
    // Does not step the machine. False, with a fault, if the variable cannot hold the value.
    bool set(VariableId variable, Value value);

    // All that the instance remembers. Two instances of a program with equal words behave alike.
    std::span<const std::uint32_t> words() const { return {memory_, program().tables().layout.words}; }

private:
    friend class vm::Step;

    Outcome send(EventId event, std::string_view name, std::span<const Value> fields);
    Outcome refuse(const Fault& fault);
    void allocate();
    void release();
    void takeMemory(Instance& other);

    const Host* host_;
    void* owner_;
    vm::Step* running_ = nullptr;
    vm::Word* memory_ = nullptr;
    std::array<vm::Word, 8> smallMemory_{};
};

} // namespace stateyard
