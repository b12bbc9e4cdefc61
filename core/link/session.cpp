#include "core/link/session.h"

#include "runtime/vm/insides.h"
#include "stateyard/load.h"

#include <algorithm>

namespace stateyard::link {
namespace {

using namespace std::chrono_literals;

constexpr int mostMessagesAFrame = 64;
constexpr auto censusPeriod = 250ms;
// Sending is the dearest part of a frame, so a stream of news goes in batches, and the mere passing of time in larger
// ones.
constexpr auto newsPeriod = 40ms;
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
            lastHeard_ = now;
            if (const auto message = decode<ToGame>(*bytes))
                std::visit([this](const auto& one) { this->obey(one); }, *message);
            else
                channel_.close();
        }
        tellWhatIsDue(now);
        channel_.flush();
    }
    if (!isPaused_ || !isAlive(now))
        return true;
    const bool isOwed = framesOwed_ > 0;
    framesOwed_ -= isOwed ? 1 : 0;
    return isOwed;
}

void Session::tellWhatIsDue(Clock::time_point now) {
    if (now >= nextCensus_) {
        nextCensus_ = now + censusPeriod;
        for (const auto& [machine, troop] : roster_.troops())
            takeCensus(machine, troop);
    }
    if (tap_ && (isPaused_ || now - lastTrace_ >= (tap_->hasNews() ? newsPeriod : quietPeriod))) {
        lastTrace_ = now;
        sendTrace();
    }
    if (now >= nextHeartbeat_) {
        nextHeartbeat_ = now + 1s;
        tell(Heartbeat{});
    }
}

void Session::obey(const Pause& pause) {
    isPaused_ = pause.isWanted;
    framesOwed_ = isPaused_ ? framesOwed_ : 0;
}

void Session::obey(const PlayFrame&) {
    framesOwed_ += isPaused_ ? 1 : 0;
}

void Session::obey(const Watch& watch) {
    tap_.emplace(roster_, watch.instance);
    sendTrace();
}

void Session::obey(const Send& send) {
    std::vector<Value> fields(send.event.fields.size());
    std::ranges::transform(send.event.fields, fields.begin(), &save::NamedValue::value);
    if (Instance* instance = roster_.find(send.instance))
        instance->send(send.event.name, fields);
}

void Session::obey(const Set& set) {
    Instance* instance = roster_.find(set.instance);
    if (const auto variable = instance != nullptr ? instance->program().findVariable(set.variable.name) : std::nullopt)
        instance->set(*variable, set.variable.value());
}

void Session::obey(const Reload& reload) {
    const auto found = roster_.troops().find(reload.machine);
    if (found == roster_.troops().end()) {
        tell(Reloaded{reload.machine, false, {"the game no longer has this machine"}, 0, {}});
        return;
    }
    sendTrace();
    const Roster::Troop& troop = found->second;
    Host& host = troop.editions->host;
    const Loaded loaded = stateyard::reload(host, reload.text, host.program().name());
    Reloaded reloaded{reload.machine, static_cast<bool>(loaded), loaded.messages, 0, {}};
    // By position, since a new timer may ask the game for its time, and the game may then make or destroy instances.
    for (; loaded && reloaded.instances < troop.members.size(); ++reloaded.instances) {
        for (std::string& text : troop.members[reloaded.instances].instance->catchUp().changes) {
            if (const auto same = std::ranges::find(reloaded.changes, text, &Reloaded::Change::text);
                same != reloaded.changes.end())
                ++same->instances;
            else if (reloaded.changes.size() < mostKindsOfChange)
                reloaded.changes.push_back({std::move(text), 1});
        }
    }
    describeMachines();
    tell(std::move(reloaded));
    sendTrace();
}

void Session::describeMachines() {
    std::erase_if(told_, [this](const auto& entry) {
        const bool isGone = !roster_.troops().contains(entry.first);
        if (isGone)
            tell(Farewell{entry.first});
        return isGone;
    });
    for (const auto& [machine, troop] : roster_.troops()) {
        const Program& program = *troop.editions->latest().program;
        Told& told = told_[machine];
        if (std::exchange(told.program, &program) == &program)
            continue;
        tell(
            Description{machine, program.name(), vm::tablesOf(program).source.path, vm::tablesOf(program).source.text});
        told.rows.reset();
        nextCensus_ = {};
    }
}

void Session::takeCensus(MachineNumber machine, const Roster::Troop& troop) {
    const vm::Edition& latest = troop.editions->latest();
    const std::uint32_t lanes = latest.tables.states[0].lanes;
    rows_.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): by position, as in a reload
    for (std::size_t position = 0; position < troop.members.size(); ++position) {
        const auto [instance, number] = troop.members[position];
        if (vm::Insides::editionOf(*instance) != &latest) [[unlikely]]
            instance->catchUp();
        rows_.push_back(number);
        for (const vm::Word leaf : std::span(vm::Insides::firstWordOf(*instance) + vm::Layout::firstLane, lanes))
            rows_.push_back(leaf);
    }
    Told& told = told_[machine];
    if (told.rows == rows_)
        return;
    told.rows = rows_;
    Census census{machine, {}, lanes, std::string(rows_.size() * sizeof(vm::Word), '\0')};
    char* next = census.rows.data();
    for (const vm::Word word : rows_) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            *next++ = static_cast<char>(word >> shift);
    }
    for (auto name = troop.names.upper_bound(told.newest); name != troop.names.end(); ++name)
        census.newcomers.push_back({told.newest = name->first, name->second});
    tell(std::move(census));
}

void Session::sendTrace() {
    if (auto trace = tap_ ? tap_->take() : std::nullopt)
        tell(std::move(*trace));
}

} // namespace stateyard::link
