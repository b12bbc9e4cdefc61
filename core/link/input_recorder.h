// Records the inputs of the watched instance. The other instances of its host keep their fast paths.
#pragma once

#include "core/link/instance_registry.h"

namespace stateyard::link {

class InputRecorder final : private vm::InputObserver {
public:
    InputRecorder(const InstanceRegistry& registry, InstanceNumber watched) : registry_(registry), watched_(watched) {}
    InputRecorder(const InputRecorder&) = delete;
    InputRecorder& operator=(const InputRecorder&) = delete;
    ~InputRecorder() override;

    // Whether an event has come in, or the instance is in other states.
    bool hasChanges() const;
    // Nothing if the instance is gone, has not started, or is as it was with nothing put in. It is noted from here on.
    std::optional<Trace> take();

private:
    void sent(const vm::Word* record, std::string_view name, bool isNested) override;
    void updated(std::int64_t dt, bool isNested) override;
    void wrote(std::uint32_t variable, const vm::Word* memory, bool isNested) override;
    void answered(std::uint32_t function, const vm::Word* result) override;
    void drew(double outcome) override;
    void note(Input input);

    const InstanceRegistry& registry_;
    InstanceNumber watched_;
    std::optional<vm::ProgramVersion> programVersion_;
    std::vector<Input> inputs_;
    std::string lastSave_;
    std::vector<StateId> lastLeaves_;
    bool hasChanges_ = true;
};

} // namespace stateyard::link
