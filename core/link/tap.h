// Notes what goes into the watched instance. The others of its host keep their shortcuts, and pay nothing.
#pragma once

#include "core/link/roster.h"

namespace stateyard::link {

class Tap final : private vm::Journal {
public:
    Tap(const Roster& roster, InstanceNumber watched) : roster_(roster), watched_(watched) {}
    Tap(const Tap&) = delete;
    Tap& operator=(const Tap&) = delete;
    ~Tap() override;

    // Whether an event has come in, or the instance is in other states.
    bool hasNews() const;
    // Nothing if the instance is gone, has not started, or is as it was with nothing put in. It is noted from here on.
    std::optional<Trace> take();

private:
    void sent(const vm::Word* record, std::string_view name, bool isNested) override;
    void updated(std::int64_t dt, bool isNested) override;
    void wrote(std::uint32_t variable, const vm::Word* memory, bool isNested) override;
    void answered(std::uint32_t function, const vm::Word* result) override;
    void drew(double outcome) override;
    void note(Input input);

    const Roster& roster_;
    InstanceNumber watched_;
    std::optional<vm::Edition> edition_;
    std::vector<Input> inputs_;
    std::string lastSave_;
    std::vector<StateId> lastLeaves_;
    bool hasNews_ = true;
};

} // namespace stateyard::link
