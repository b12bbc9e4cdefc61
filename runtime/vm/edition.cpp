#include "runtime/vm/edition.h"

namespace stateyard::vm {

Editions::~Editions() {
    if (follower != nullptr)
        follower->ended(*this);
}

std::vector<std::string> Editions::adopt(std::shared_ptr<const Program> program) {
    std::vector<std::string> problems = host.prepareFor(tablesOf(*program));
    if (problems.empty())
        add(std::move(program));
    return problems;
}

void Editions::add(std::shared_ptr<const Program> program) {
    const Tables& tables = tablesOf(*program);
    Edition& added = all_.emplace_front(Edition{tables, obstacles_, host, *this, std::move(program)});
    added.plain = &added;
}

bool Editions::hasCallbacks(StateId state) const {
    if (indexOf(state) >= host.callbacks_.size())
        return false;
    const auto& [enter, update, exit] = host.callbacks_[indexOf(state)];
    return enter || update || exit;
}

void Editions::setObstacle(Obstacle obstacle, bool isThere) {
    obstacles_ = isThere ? obstacles_ | obstacle : obstacles_ & ~obstacle;
    for (Edition& edition : all_)
        edition.obstacles = obstacles_;
}

} // namespace stateyard::vm
