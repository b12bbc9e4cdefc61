// Many instances of one machine that are updated together. Those with nothing to do sleep, and cost no time.
#pragma once

#include "stateyard/instance.h"

namespace stateyard {

namespace vm {
class GroupExecutor;
}

// A member is an ordinary Instance, and stays at the same address. The host must outlive the crowd.
class Crowd {
public:
    // The members are shared out among `parts`, which threads can update at the same time.
    explicit Crowd(const Host& host, std::size_t parts = 1);
    // What is left has no members and no parts. Assign to it before you add to it.
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    // A new member at the end. It gets no updates until it is started.
    Instance& add(void* owner = nullptr);
    // Gives a member's place to a new instance, which has not started.
    Instance& reset(std::size_t index, void* owner = nullptr);

    std::size_t size() const;
    std::size_t parts() const { return executors_.size(); }
    // How many members the next update will look at, apart from those whose timers then fall due.
    std::size_t awakeCount() const;
    Instance& operator[](std::size_t index) { return firstOfBlock_[index / blockSize][index % blockSize]; }
    const Instance& operator[](std::size_t index) const { return firstOfBlock_[index / blockSize][index % blockSize]; }

    // As `set` on each member from `first` on. False if one refuses its value or, and then nothing is written, if there
    // are more values than members.
    bool setEach(VariableId variable, std::span<const bool> values, std::size_t first = 0);
    bool setEach(VariableId variable, std::span<const std::int32_t> values, std::size_t first = 0);
    bool setEach(VariableId variable, std::span<const float> values, std::size_t first = 0);
    bool setEach(VariableId variable, std::span<const double> values, std::size_t first = 0);

    // As `update` on each member that is running. Gives Faulted if any member does, or else Taken if any does.
    Outcome update(std::chrono::nanoseconds dt);
    Outcome update(double seconds);
    template <std::floating_point Count, typename Period>
    Outcome update(std::chrono::duration<Count, Period> dt) {
        return update(std::chrono::duration<double>(dt).count());
    }
    // The same for one part. There is nothing in a part from `parts()` on.
    Outcome updatePart(std::size_t part, std::chrono::nanoseconds dt);
    Outcome updatePart(std::size_t part, double seconds);
    template <std::floating_point Count, typename Period>
    Outcome updatePart(std::size_t part, std::chrono::duration<Count, Period> dt) {
        return updatePart(part, std::chrono::duration<double>(dt).count());
    }

    // Members go to the parts in blocks of this many, in turn.
    static constexpr std::size_t blockSize = 256;

private:
    template <typename Number>
    bool setAll(VariableId variable, std::span<const Number> values, std::size_t first);
    Outcome updateBlocks(std::size_t part, std::size_t stride, std::int64_t dt);
    Outcome updateBlocks(std::size_t part, std::size_t stride, double seconds);
    Outcome refuse(std::size_t part, FaultKind kind);

    const Host* host_;
    std::vector<std::unique_ptr<vm::CrowdBlock>> blocks_;
    std::vector<Instance*> firstOfBlock_;
    std::vector<std::unique_ptr<vm::GroupExecutor>> executors_; // by part
};

} // namespace stateyard
