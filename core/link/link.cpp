#include "stateyard/link.h"

#include "core/link/door.h"
#include "core/link/session.h"

namespace stateyard {

struct Link::Inside {
    explicit Inside(std::string_view game) : door(game) {}

    link::Door door;
    link::Roster roster;
    std::optional<link::Session> session;
    link::Clock::time_point nextLookAtDoor;
    bool isPolling = false;
};

Link::Link(std::string_view game) : inside_(std::make_unique<Inside>(game)) {}

Link::~Link() = default;

const std::string& Link::problem() const {
    return inside_->door.problem();
}

bool Link::add(std::string_view name, Instance& instance) {
    return inside_->roster.add(name, instance);
}

void Link::remove(const Instance& instance) {
    inside_->roster.remove(instance);
}

bool Link::poll() {
    Inside& inside = *inside_;
    // An event from the editor can lead to any code of the game.
    if (std::exchange(inside.isPolling, true))
        return true;
    const link::Clock::time_point now = link::Clock::now();
    if (now >= inside.nextLookAtDoor) {
        inside.nextLookAtDoor = now + std::chrono::milliseconds(100);
        if (auto editor = inside.door.admit(inside.session && inside.session->isAlive(now)))
            inside.session.emplace(std::move(*editor), inside.roster, now);
    }
    const bool plays = !inside.session || inside.session->poll(now);
    if (inside.session && !inside.session->isOpen())
        inside.session.reset();
    inside.isPolling = false;
    return plays;
}

} // namespace stateyard
