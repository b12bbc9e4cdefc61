// The game's side of one editor's visit.
#pragma once

#include "core/link/channel.h"
#include "core/link/tap.h"

#include <chrono>

namespace stateyard::link {

using Clock = std::chrono::steady_clock;

class Session {
public:
    Session(Channel channel, const Roster& roster, Clock::time_point now)
        : channel_(std::move(channel)), roster_(roster), lastHeard_(now) {}

    // Does what the editor has asked, and tells it what is new. False if this frame is to be left out.
    bool poll(Clock::time_point now);
    bool isOpen() const { return channel_.isOpen(); }
    // An editor that has hung holds neither the game nor the door.
    bool isAlive(Clock::time_point now) const { return isOpen() && now - lastHeard_ < std::chrono::seconds(3); }

private:
    struct Told {
        const Program* program = nullptr;
        InstanceNumber newest = 0;
        std::optional<std::vector<vm::Word>> rows;
    };

    void obey(const Greeting&) { channel_.close(); }
    void obey(const Pause& pause);
    void obey(const PlayFrame&);
    void obey(const Watch& watch);
    void obey(const Send& send);
    void obey(const Set& set);
    void obey(const Reload& reload);

    void tellWhatIsDue(Clock::time_point now);
    void describeMachines();
    void takeCensus(MachineNumber machine, const Roster::Troop& troop);
    void sendTrace();
    void tell(ToEditor message) { channel_.send(encode(std::move(message))); }

    Channel channel_;
    const Roster& roster_;
    std::optional<Tap> tap_;
    std::map<MachineNumber, Told> told_;
    std::vector<vm::Word> rows_; // kept for its room
    Clock::time_point lastHeard_;
    Clock::time_point nextCensus_;
    Clock::time_point nextHeartbeat_;
    Clock::time_point lastTrace_;
    bool isPaused_ = false;
    std::uint32_t framesOwed_ = 0;
};

} // namespace stateyard::link
