#include "stateyard/link.h"

#include "core/link/runtime_session.h"
#include "core/link/session_host.h"

namespace stateyard {

struct Link::Inside {
    explicit Inside(std::string_view game) : host(game) {}

    link::InstanceRegistry registry;
    link::SessionHost<link::RuntimeSession> host;
};

Link::Link(std::string_view game) : inside_(std::make_unique<Inside>(game)) {}

Link::~Link() = default;

const std::string& Link::problem() const {
    return inside_->host.problem();
}

bool Link::add(std::string_view name, Instance& instance) {
    return inside_->registry.add(name, instance);
}

void Link::remove(const Instance& instance) {
    inside_->registry.remove(instance);
}

bool Link::poll() {
    return inside_->host.poll(inside_->registry);
}

} // namespace stateyard
