// The game's side of the connection to one editor.
#pragma once

#include "core/link/channel.h"
#include "core/link/input_recorder.h"

#include <chrono>

namespace stateyard::link {

using Clock = std::chrono::steady_clock;

class Session {
public:
    Session(Channel channel, const InstanceRegistry& registry, Clock::time_point now)
        : channel_(std::move(channel)), registry_(registry), lastReceived_(now) {}

    // Does what the editor has asked, and tells it what is new. False if this frame is to be left out.
    bool poll(Clock::time_point now);
    bool isOpen() const { return channel_.isOpen(); }
    // An editor that has hung must neither pause the game nor keep other editors out.
    bool isAlive(Clock::time_point now) const { return isOpen() && now - lastReceived_ < std::chrono::seconds(3); }

private:
    struct SentState {
        const Program* program = nullptr;
        InstanceNumber newest = 0;
        std::optional<std::vector<vm::Word>> rows;
    };

    void handle(const Greeting&) { channel_.close(); }
    void handle(const Pause& pause);
    void handle(const PlayFrame&);
    void handle(const Watch& watch);
    void handle(const Send& send);
    void handle(const Set& set);
    void handle(const Reload& reload);
    void handle(const UsedFileTexts& used) { usedFiles_ = used; }

    void sendUpdates(Clock::time_point now);
    void describeMachines();
    void sendInstanceTable(MachineNumber machine, const InstanceRegistry::MachineInstances& group);
    void sendTrace();
    void sendMessage(ToEditor message) { channel_.send(encode(std::move(message))); }

    Channel channel_;
    const InstanceRegistry& registry_;
    std::optional<InputRecorder> recorder_;
    std::map<MachineNumber, SentState> sentState_;
    std::vector<vm::Word> rows_; // kept for its room
    Clock::time_point lastReceived_;
    Clock::time_point nextInstanceTable_;
    Clock::time_point nextHeartbeat_;
    Clock::time_point lastTrace_;
    UsedFileTexts usedFiles_; // for the next reload
    bool isPaused_ = false;
    std::uint32_t framesOwed_ = 0;
};

} // namespace stateyard::link
