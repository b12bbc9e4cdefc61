// Admits an editor, and keeps its session for as long as that is open.
#pragma once

#include "core/link/server.h"
#include "core/link/session.h"

namespace stateyard::link {

template <typename OwnSession>
class SessionHost {
public:
    explicit SessionHost(std::string_view game) : server_(game) {}

    const std::string& problem() const { return server_.problem(); }

    // False if this frame is to be left out.
    template <typename Registry>
    bool poll(Registry& registry) {
        // An event from the editor can lead to any code of the game.
        if (std::exchange(isPolling_, true))
            return true;
        const Clock::time_point now = Clock::now();
        if (now >= nextAccept_) {
            nextAccept_ = now + std::chrono::milliseconds(100);
            if (auto editor = server_.acceptClient(session_ && session_->isAlive(now)))
                session_.emplace(std::move(*editor), now, registry);
        }
        const bool plays = !session_ || session_->poll(now);
        if (session_ && !session_->isOpen())
            session_.reset();
        isPolling_ = false;
        return plays;
    }

private:
    Server server_;
    std::optional<OwnSession> session_;
    Clock::time_point nextAccept_;
    bool isPolling_ = false;
};

} // namespace stateyard::link
