#include "core/link/runtime_session.h"

#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/load.h"

#include <algorithm>

namespace stateyard::link {

void RuntimeSession::handle(const Watch& watch) {
    recorder_.emplace(registry_, watch.instance);
    sendTrace();
}

void RuntimeSession::handle(const Send& send) {
    std::vector<Value> fields(send.event.fields.size());
    std::ranges::transform(send.event.fields, fields.begin(), &save::NamedValue::value);
    if (Instance* instance = registry_.find(send.instance))
        instance->send(send.event.name, fields);
}

void RuntimeSession::handle(const Set& set) {
    Instance* instance = registry_.find(set.instance);
    const auto variable = instance != nullptr ? instance->program().findVariable(set.variable.name) : std::nullopt;
    if (variable && set.variable.collection == Collection::None)
        instance->set(*variable, set.variable.value());
    else if (variable)
        instance->setItems(*variable, mapTo<Value>(set.variable.items, &save::NamedValue::value));
}

void RuntimeSession::reload(const Reload& reload, const UsedFileTexts& used) {
    constexpr std::size_t mostKindsOfChange = 100;
    const auto found = registry_.machines().find(reload.machine);
    if (found == registry_.machines().end()) {
        sendMessage(Reloaded{reload.machine, false, {"the game no longer has this machine"}, 0, {}});
        return;
    }
    sendTrace();
    const InstanceRegistry::MachineInstances& group = found->second;
    Host& host = group.versions->host;
    // It must not look like a path, or the used files would be looked for in its folder.
    const std::string name = replaceAll(replaceAll(host.program().name(), "/", " "), "\\", " ");
    const Loaded loaded =
        stateyard::reload(host, reload.text, name, [&used](const std::string& path) { return used.textOf(path); });
    Reloaded reloaded{reload.machine, static_cast<bool>(loaded), loaded.messages, 0, {}};
    // By position, since a new timer may ask the game for its time, and the game may then make or destroy instances.
    for (; loaded && reloaded.instances < group.members.size(); ++reloaded.instances) {
        for (std::string& text : group.members[reloaded.instances].instance->catchUp().changes) {
            if (const auto same = std::ranges::find(reloaded.changes, text, &Reloaded::Change::text);
                same != reloaded.changes.end())
                ++same->instances;
            else if (reloaded.changes.size() < mostKindsOfChange)
                reloaded.changes.push_back({std::move(text), 1});
        }
    }
    describeMachines();
    sendMessage(std::move(reloaded));
    sendTrace();
}

void RuntimeSession::describeMachines() {
    std::erase_if(described_, [this](const auto& entry) {
        const bool isGone = !registry_.machines().contains(entry.first);
        if (isGone)
            sendMessage(MachineRemoved{entry.first});
        return isGone;
    });
    for (const auto& [machine, group] : registry_.machines()) {
        const Program& program = *group.versions->latest().program;
        if (std::exchange(described_[machine], &program) == &program)
            continue;
        const vm::Source& source = vm::tablesOf(program).source;
        UsedFileTexts used;
        for (const auto& [path, text] : source.usedFiles)
            used.files.push_back({path, text});
        sendDescription({machine, program.name(), source.path, source.text}, std::move(used));
    }
}

void RuntimeSession::sendInstanceTables() {
    for (const auto& [machine, group] : registry_.machines()) {
        const vm::ProgramVersion& latest = group.versions->latest();
        const std::uint32_t lanes = latest.tables.states[0].lanes;
        rows_.clear();
        // NOLINTNEXTLINE(modernize-loop-convert): by position, as in a reload
        for (std::size_t position = 0; position < group.members.size(); ++position) {
            const auto [instance, number] = group.members[position];
            if (vm::Access::programVersionOf(*instance) != &latest) [[unlikely]]
                instance->catchUp();
            rows_.push_back(number);
            for (const vm::Word leaf : std::span(vm::Access::firstWordOf(*instance) + vm::Layout::firstLane, lanes))
                rows_.push_back(leaf);
        }
        sendInstanceTable(machine, lanes, rows_, group.names);
    }
}

void RuntimeSession::sendTrace() {
    if (auto trace = recorder_ ? recorder_->take() : std::nullopt)
        sendMessage(std::move(*trace));
}

} // namespace stateyard::link
