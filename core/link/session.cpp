#include "core/link/session.h"

#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/load.h"

#include <algorithm>

namespace stateyard::link {
namespace {

using namespace std::chrono_literals;

constexpr int mostMessagesAFrame = 64;
constexpr auto censusPeriod = 250ms;
// Sending is the costliest part of a frame, so a stream of changes goes in batches, and the mere passing of time in
// larger ones.
constexpr auto changePeriod = 40ms;
constexpr auto quietPeriod = 100ms;
constexpr std::size_t mostKindsOfChange = 100;

} // namespace

bool Session::poll(Clock::time_point now) {
    channel_.flush();
    // Nothing is added to what a slow editor has yet to take, not even a reply.
    if (!channel_.isBehind()) {
        describeMachines();
        for (int count = 0; count < mostMessagesAFrame; ++count) {
            const auto bytes = channel_.receive(mostBytes);
            if (!bytes)
                break;
            lastReceived_ = now;
            if (const auto message = decode<ToGame>(*bytes))
                std::visit([this](const auto& one) { this->handle(one); }, *message);
            else
                channel_.close();
        }
        sendUpdates(now);
        channel_.flush();
    }
    if (!isPaused_ || !isAlive(now))
        return true;
    const bool isOwed = framesOwed_ > 0;
    framesOwed_ -= isOwed ? 1 : 0;
    return isOwed;
}

void Session::sendUpdates(Clock::time_point now) {
    if (now >= nextInstanceTable_) {
        nextInstanceTable_ = now + censusPeriod;
        for (const auto& [machine, group] : registry_.machines())
            sendInstanceTable(machine, group);
    }
    if (recorder_ && (isPaused_ || now - lastTrace_ >= (recorder_->hasChanges() ? changePeriod : quietPeriod))) {
        lastTrace_ = now;
        sendTrace();
    }
    if (now >= nextHeartbeat_) {
        nextHeartbeat_ = now + 1s;
        sendMessage(Heartbeat{});
    }
}

void Session::handle(const Pause& pause) {
    isPaused_ = pause.isWanted;
    framesOwed_ = isPaused_ ? framesOwed_ : 0;
}

void Session::handle(const PlayFrame&) {
    framesOwed_ += isPaused_ ? 1 : 0;
}

void Session::handle(const Watch& watch) {
    recorder_.emplace(registry_, watch.instance);
    sendTrace();
}

void Session::handle(const Send& send) {
    std::vector<Value> fields(send.event.fields.size());
    std::ranges::transform(send.event.fields, fields.begin(), &save::NamedValue::value);
    if (Instance* instance = registry_.find(send.instance))
        instance->send(send.event.name, fields);
}

void Session::handle(const Set& set) {
    Instance* instance = registry_.find(set.instance);
    const auto variable = instance != nullptr ? instance->program().findVariable(set.variable.name) : std::nullopt;
    if (variable && set.variable.collection == Collection::None)
        instance->set(*variable, set.variable.value());
    else if (variable)
        instance->setItems(*variable, mapTo<Value>(set.variable.items, &save::NamedValue::value));
}

void Session::handle(const Reload& reload) {
    const UsedFileTexts used = std::exchange(usedFiles_, {});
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

void Session::describeMachines() {
    std::erase_if(sentState_, [this](const auto& entry) {
        const bool isGone = !registry_.machines().contains(entry.first);
        if (isGone)
            sendMessage(MachineRemoved{entry.first});
        return isGone;
    });
    for (const auto& [machine, group] : registry_.machines()) {
        const Program& program = *group.versions->latest().program;
        SentState& sentState = sentState_[machine];
        if (std::exchange(sentState.program, &program) == &program)
            continue;
        const vm::Source& source = vm::tablesOf(program).source;
        UsedFileTexts used;
        for (const auto& [path, text] : source.usedFiles)
            used.files.push_back({path, text});
        if (!used.files.empty())
            sendMessage(std::move(used));
        sendMessage(MachineInfo{machine, program.name(), source.path, source.text});
        sentState.rows.reset();
        nextInstanceTable_ = {};
    }
}

void Session::sendInstanceTable(MachineNumber machine, const InstanceRegistry::MachineInstances& group) {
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
    SentState& sentState = sentState_[machine];
    if (sentState.rows == rows_)
        return;
    sentState.rows = rows_;
    InstanceTable instanceTable{machine, {}, lanes, std::string(rows_.size() * sizeof(vm::Word), '\0')};
    char* next = instanceTable.rows.data();
    for (const vm::Word word : rows_) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            *next++ = static_cast<char>(word >> shift);
    }
    for (auto name = group.names.upper_bound(sentState.newest); name != group.names.end(); ++name)
        instanceTable.newInstances.push_back({sentState.newest = name->first, name->second});
    sendMessage(std::move(instanceTable));
}

void Session::sendTrace() {
    if (auto trace = recorder_ ? recorder_->take() : std::nullopt)
        sendMessage(std::move(*trace));
}

} // namespace stateyard::link
