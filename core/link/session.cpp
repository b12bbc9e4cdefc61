#include "core/link/session.h"

#include "stateyard/load.h"

#include <algorithm>

namespace stateyard::link {
namespace {

using namespace std::chrono_literals;

constexpr int mostMessagesAFrame = 64;
constexpr auto censusPeriod = 250ms;
// Sending is the dearest part of a frame, so the mere passing of time waits for a few.
constexpr auto tracePeriod = 40ms;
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
        if (now >= nextCensus_) {
            nextCensus_ = now + censusPeriod;
            for (const auto& [machine, troop] : roster_.troops())
                takeCensus(machine, troop);
        }
        if (tap_ && (tap_->hasNews() || isPaused_ || now >= nextTrace_)) {
            nextTrace_ = now + tracePeriod;
            sendTrace();
        }
        channel_.flush();
    }
    if (!isPaused_ || !isAlive(now))
        return true;
    const bool isOwed = framesOwed_ > 0;
    framesOwed_ -= isOwed ? 1 : 0;
    return isOwed;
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
        tell(Description{machine, program.name(), program.tables().source.path, program.tables().source.text});
        told.rows = "?";
        nextCensus_ = {};
    }
}

void Session::takeCensus(MachineNumber machine, const Roster::Troop& troop) {
    const vm::Edition& latest = troop.editions->latest();
    for (std::size_t position = 0; position < troop.members.size();
         ++position) { // NOLINT(modernize-loop-convert): as in a reload
        if (Instance& instance = *troop.members[position].instance; vm::Edition::of(instance) != &latest)
            instance.catchUp();
    }
    Census census{machine, {}, latest.tables.states[0].lanes, {}};
    census.rows.resize(troop.members.size() * (1 + census.lanes) * sizeof(vm::Word));
    char* next = census.rows.data();
    const auto put = [&next](vm::Word word) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            *next++ = static_cast<char>(word >> shift);
    };
    for (const Roster::Member& member : troop.members) {
        put(member.number);
        std::ranges::for_each(member.instance->words().subspan(vm::Layout::firstLane, census.lanes), put);
    }
    Told& told = told_[machine];
    if (census.rows == told.rows)
        return;
    told.rows = census.rows;
    for (auto name = troop.names.upper_bound(told.newest); name != troop.names.end(); ++name)
        census.newcomers.push_back({told.newest = name->first, name->second});
    tell(std::move(census));
}

void Session::sendTrace() {
    if (auto trace = tap_ ? tap_->take() : std::nullopt)
        tell(std::move(*trace));
}

} // namespace stateyard::link
