#include "core/link/session.h"

namespace stateyard::link {
namespace {

using namespace std::chrono_literals;

constexpr int mostMessagesAFrame = 64;
constexpr auto censusPeriod = 250ms;
// Sending is the costliest part of a frame, so a stream of changes goes in batches, and the mere passing of time in
// larger ones.
constexpr auto changePeriod = 40ms;
constexpr auto quietPeriod = 100ms;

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
        sendInstanceTables();
    }
    if (isPaused_ || now - lastTrace_ >= (hasChanges() ? changePeriod : quietPeriod)) {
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

void Session::sendDescription(MachineInfo machine, UsedFileTexts used) {
    sentTables_[machine.machine].rows.reset();
    nextInstanceTable_ = {};
    if (!used.files.empty())
        sendMessage(std::move(used));
    sendMessage(std::move(machine));
}

void Session::sendInstanceTable(MachineNumber machine, std::uint32_t lanes, const std::vector<std::uint32_t>& rows,
                                const std::map<InstanceNumber, std::string>& names) {
    SentTable& sent = sentTables_[machine];
    if (sent.rows == rows)
        return;
    sent.rows = rows;
    InstanceTable table{machine, {}, lanes, std::string(rows.size() * sizeof(std::uint32_t), '\0')};
    char* next = table.rows.data();
    for (const std::uint32_t word : rows) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            *next++ = static_cast<char>(word >> shift);
    }
    for (auto name = names.upper_bound(sent.newest); name != names.end(); ++name)
        table.newInstances.push_back({sent.newest = name->first, name->second});
    sendMessage(std::move(table));
}

} // namespace stateyard::link
