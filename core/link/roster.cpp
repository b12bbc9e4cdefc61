#include "core/link/roster.h"
#include "runtime/vm/insides.h"

#include <algorithm>

namespace stateyard::link {

Roster::~Roster() {
    for (const auto& [number, troop] : troops_)
        troop.editions->follower = nullptr;
}

bool Roster::add(std::string_view name, Instance& instance) {
    vm::Editions& editions = vm::Insides::editionOf(instance)->siblings;
    if (editions.follower != nullptr && editions.follower != this)
        return false;
    remove(instance);
    const std::scoped_lock lock(mutex_);
    auto troop = std::ranges::find(troops_, &editions, [](const auto& entry) { return entry.second.editions; });
    if (troop == troops_.end()) {
        troop = troops_.emplace(++lastMachine_, Troop{&editions}).first;
        editions.follower = this;
    }
    places_[&instance] = {&troop->second, troop->second.members.size()};
    byNumber_[++lastInstance_] = &instance;
    troop->second.members.push_back({&instance, lastInstance_});
    troop->second.names.emplace(lastInstance_, name);
    return true;
}

Instance* Roster::find(InstanceNumber number) const {
    const auto found = byNumber_.find(number);
    return found == byNumber_.end() ? nullptr : found->second;
}

bool Roster::follows(const Instance& instance) {
    const std::scoped_lock lock(mutex_);
    return places_.contains(&instance);
}

void Roster::moved(const Instance& from, Instance& to) {
    const std::scoped_lock lock(mutex_);
    auto entry = places_.extract(&from);
    if (entry.empty())
        return;
    Member& member = entry.mapped().troop->members[entry.mapped().position];
    entry.key() = byNumber_[member.number] = member.instance = &to;
    places_.insert(std::move(entry));
}

void Roster::ended(const Instance& instance) {
    const std::scoped_lock lock(mutex_);
    const auto entry = places_.extract(&instance);
    if (entry.empty())
        return;
    const auto [troop, position] = entry.mapped();
    const Member leaver = std::exchange(troop->members[position], troop->members.back());
    troop->members.pop_back();
    if (position < troop->members.size())
        places_.at(troop->members[position].instance).position = position;
    troop->names.erase(leaver.number);
    byNumber_.erase(leaver.number);
    vm::Insides::editionOf(*leaver.instance) = vm::Insides::editionOf(*leaver.instance)->plain;
}

void Roster::ended(const vm::Editions& editions) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(troops_, [&](const auto& entry) { return entry.second.editions == &editions; });
}

} // namespace stateyard::link
