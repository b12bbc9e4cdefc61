// A session of a game whose machines run on the runtime.
#pragma once

#include "core/link/input_recorder.h"
#include "core/link/session.h"

namespace stateyard::link {

class RuntimeSession final : public Session {
public:
    RuntimeSession(Channel channel, Clock::time_point now, const InstanceRegistry& registry)
        : Session(std::move(channel), now), registry_(registry) {}

private:
    void handle(const Watch& watch) override;
    void handle(const Send& send) override;
    void handle(const Set& set) override;
    void reload(const Reload& reload, const UsedFileTexts& used) override;
    void describeMachines() override;
    void sendInstanceTables() override;
    bool hasChanges() const override { return recorder_ && recorder_->hasChanges(); }
    void sendTrace() override;

    const InstanceRegistry& registry_;
    std::optional<InputRecorder> recorder_;
    std::map<MachineNumber, const Program*> described_;
    std::vector<vm::Word> rows_; // kept for its room
};

} // namespace stateyard::link
