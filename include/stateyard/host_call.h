// One call from a machine to a function of the game.
#pragma once

#include "stateyard/fault.h"

namespace stateyard {

class Instance;

namespace vm {
class Step;
struct Function;
struct Tables;
union Slot;
} // namespace vm

class HostCall {
public:
    Instance& instance() const { return instance_; }
    std::size_t argumentCount() const;
    Value argument(std::size_t position) const;
    // Text is copied at once. With no result given, the machine gets false, zero or the first value.
    void giveResult(Value value);

private:
    friend class vm::Step;

    HostCall(Instance& instance, const vm::Tables& tables, const vm::Function& function, const vm::Slot* arguments,
             std::uint32_t* result)
        : instance_(instance), tables_(tables), function_(function), arguments_(arguments), result_(result) {}

    Instance& instance_;
    const vm::Tables& tables_;
    const vm::Function& function_;
    const vm::Slot* arguments_;
    std::uint32_t* result_;
    std::optional<Fault> fault_;
};

} // namespace stateyard
