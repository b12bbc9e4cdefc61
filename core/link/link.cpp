#include "stateyard/link.h"

#include "core/link/server.h"
#include "core/link/session.h"

namespace stateyard {

struct Link::Inside {
    explicit Inside(std::string_view game) : server(game) {}

    link::Server server;
    link::InstanceRegistry registry;
    std::optional<link::Session> session;
    link::Clock::time_point nextLookAtDoor;
    bool isPolling = false;
};

Link::Link(std::string_view game) : inside_(std::make_unique<Inside>(game)) {}

Link::~Link() = default;

const std::string& Link::problem() const {
    return inside_->server.problem();
}

bool Link::add(std::string_view name, Instance& instance) {
    return inside_->registry.add(name, instance);
}

void Link::remove(const Instance& instance) {
    inside_->registry.remove(instance);
}

bool Link::poll() {
    Inside& inside = *inside_;
    // An event from the editor can lead to any code of the game.
    if (std::exchange(inside.isPolling, true))
        return true;
    const link::Clock::time_point now = link::Clock::now();
    if (now >= inside.nextLookAtDoor) {
        inside.nextLookAtDoor = now + std::chrono::milliseconds(100);
        if (auto editor = inside.server.acceptClient(inside.session && inside.session->isAlive(now)))
            inside.session.emplace(std::move(*editor), inside.registry, now);
    }
    const bool plays = !inside.session || inside.session->poll(now);
    if (inside.session && !inside.session->isOpen())
        inside.session.reset();
    inside.isPolling = false;
    return plays;
}

} // namespace stateyard
