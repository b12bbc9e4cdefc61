#include "core/link/instance_registry.h"
#include "core/support/containers.h"
#include "runtime/vm/private_access.h"

#include <algorithm>

namespace stateyard::link {

InstanceRegistry::~InstanceRegistry() {
    for (const auto& [number, group] : machines_)
        group.versions->observer = nullptr;
}

bool InstanceRegistry::add(std::string_view name, Instance& instance) {
    vm::ProgramVersions& versions = vm::Access::programVersionOf(instance)->siblings;
    if (versions.observer != nullptr && versions.observer != this)
        return false;
    remove(instance);
    const std::scoped_lock lock(mutex_);
    auto group = std::ranges::find(machines_, &versions, [](const auto& entry) { return entry.second.versions; });
    if (group == machines_.end()) {
        group = machines_.emplace(++lastMachine_, MachineInstances{&versions}).first;
        versions.observer = this;
    }
    places_[&instance] = {&group->second, group->second.members.size()};
    byNumber_[++lastInstance_] = &instance;
    group->second.members.push_back({&instance, lastInstance_});
    group->second.names.emplace(lastInstance_, name);
    return true;
}

Instance* InstanceRegistry::find(InstanceNumber number) const {
    return valueAt(byNumber_, number).value_or(nullptr);
}

bool InstanceRegistry::follows(const Instance& instance) {
    const std::scoped_lock lock(mutex_);
    return places_.contains(&instance);
}

void InstanceRegistry::moved(const Instance& from, Instance& to) {
    const std::scoped_lock lock(mutex_);
    auto entry = places_.extract(&from);
    if (entry.empty())
        return;
    Member& member = entry.mapped().group->members[entry.mapped().position];
    entry.key() = byNumber_[member.number] = member.instance = &to;
    places_.insert(std::move(entry));
}

void InstanceRegistry::ended(const Instance& instance) {
    const std::scoped_lock lock(mutex_);
    const auto entry = places_.extract(&instance);
    if (entry.empty())
        return;
    const auto [group, position] = entry.mapped();
    const Member leaver = std::exchange(group->members[position], group->members.back());
    group->members.pop_back();
    if (position < group->members.size())
        places_.at(group->members[position].instance).position = position;
    group->names.erase(leaver.number);
    byNumber_.erase(leaver.number);
    vm::Access::programVersionOf(*leaver.instance) = vm::Access::programVersionOf(*leaver.instance)->plain;
}

void InstanceRegistry::ended(const vm::ProgramVersions& versions) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(machines_, [&](const auto& entry) { return entry.second.versions == &versions; });
}

} // namespace stateyard::link
