// The game's side of the connection to one editor: the pause, the timing, and what the editor has been told. A derived
// class knows the game's instances.
#pragma once

#include "core/link/channel.h"
#include "core/link/messages.h"

#include <chrono>
#include <map>
#include <utility>

namespace stateyard::link {

using Clock = std::chrono::steady_clock;

class Session {
public:
    Session(Channel channel, Clock::time_point now) : channel_(std::move(channel)), lastReceived_(now) {}
    virtual ~Session() = default;

    // Does what the editor has asked, and tells it what is new. False if this frame is to be left out.
    bool poll(Clock::time_point now);
    bool isOpen() const { return channel_.isOpen(); }
    // An editor that has hung must neither pause the game nor keep other editors out.
    bool isAlive(Clock::time_point now) const { return isOpen() && now - lastReceived_ < std::chrono::seconds(3); }

protected:
    virtual void handle(const Watch& watch) = 0;
    virtual void handle(const Send& send) = 0;
    virtual void handle(const Set& set) = 0;
    virtual void reload(const Reload& reload, const UsedFileTexts& used) = 0;
    // Those that are new, changed or gone.
    virtual void describeMachines() = 0;
    virtual void sendInstanceTables() = 0;
    // Whether the watched instance has had an event, or is in other states.
    virtual bool hasChanges() const = 0;
    virtual void sendTrace() = 0;

    void sendMessage(ToEditor message) { channel_.send(encode(std::move(message))); }
    void sendDescription(MachineInfo machine, UsedFileTexts used);
    // Nothing, if the rows are those that were sent last.
    void sendInstanceTable(MachineNumber machine, std::uint32_t lanes, const std::vector<std::uint32_t>& rows,
                           const std::map<InstanceNumber, std::string>& names);

private:
    struct SentTable {
        InstanceNumber newest = 0;
        std::optional<std::vector<std::uint32_t>> rows;
    };

    void handle(const Greeting&) { channel_.close(); }
    void handle(const Pause& pause);
    void handle(const PlayFrame&);
    void handle(const Reload& request) { reload(request, std::exchange(usedFiles_, {})); }
    void handle(const UsedFileTexts& used) { usedFiles_ = used; }
    void sendUpdates(Clock::time_point now);

    Channel channel_;
    std::map<MachineNumber, SentTable> sentTables_;
    Clock::time_point lastReceived_;
    Clock::time_point nextInstanceTable_;
    Clock::time_point nextHeartbeat_;
    Clock::time_point lastTrace_;
    UsedFileTexts usedFiles_; // for the next reload
    bool isPaused_ = false;
    std::uint32_t framesOwed_ = 0;
};

} // namespace stateyard::link
