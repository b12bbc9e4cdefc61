// The instances that a game has named, and their machines. It follows an instance as it is moved, until it is
// destroyed.
#pragma once

#include "core/link/messages.h"
#include "runtime/vm/program_version.h"

#include <map>
#include <mutex>

namespace stateyard::link {

// Only `add`, `remove` and the calls to an InstanceObserver may happen on several threads at once.
class InstanceRegistry final : private vm::InstanceObserver {
public:
    struct Member {
        Instance* instance;
        InstanceNumber number;
    };

    struct MachineInstances {
        vm::ProgramVersions* versions;
        std::vector<Member> members{};
        std::map<InstanceNumber, std::string> names{};
    };

    InstanceRegistry() = default;
    InstanceRegistry(const InstanceRegistry&) = delete;
    InstanceRegistry& operator=(const InstanceRegistry&) = delete;
    ~InstanceRegistry() override;

    // False if another registry follows its host.
    bool add(std::string_view name, Instance& instance);
    void remove(const Instance& instance) { ended(instance); }

    const std::map<MachineNumber, MachineInstances>& machines() const { return machines_; }
    // Null if it is gone.
    Instance* find(InstanceNumber number) const;

private:
    struct MemberLocation {
        MachineInstances* group;
        std::size_t position;
    };

    bool follows(const Instance& instance) override;
    void moved(const Instance& from, Instance& to) override;
    void ended(const Instance& instance) override;
    void ended(const vm::ProgramVersions& versions) override;

    std::mutex mutex_;
    std::map<MachineNumber, MachineInstances> machines_;
    std::unordered_map<const Instance*, MemberLocation> places_;
    std::unordered_map<InstanceNumber, Instance*> byNumber_;
    MachineNumber lastMachine_ = 0;
    InstanceNumber lastInstance_ = 0;
};

} // namespace stateyard::link
