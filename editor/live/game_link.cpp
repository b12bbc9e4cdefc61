#include "editor/live/game_link.h"

#include "core/compile/compiler.h"
#include "core/edit/equivalence.h"
#include "core/format/machine_file.h"
#include "editor/style/qt_text.h"
#include "runtime/save/bytes.h"
#include "runtime/vm/access.h"

#include <QDeadlineTimer>

namespace stateyard {

GameLink::GameLink() {
    ticker_.setInterval(std::chrono::milliseconds(8));
    connect(&ticker_, &QTimer::timeout, this, &GameLink::tick);
}

void GameLink::attach(const link::GameEndpoint& endpoint) {
    detach();
    game_ = toQt(endpoint.game);
    drop(Status::Waiting);
    client_.emplace(endpoint);
    noteBystanders();
    sinceSignOfLife_.start();
    ticker_.start();
}

void GameLink::detach() {
    ticker_.stop();
    trouble_.clear();
    drop(Status::Detached);
}

void GameLink::drop(Status status) {
    client_.reset();
    isPaused_ = false;
    status_ = status;
    while (!machines_.empty())
        take(link::MachineRemoved{machines_.begin()->first});
    emit statusChanged();
}

void GameLink::sendRequest(link::ToGame message) {
    if (client_)
        client_->sendRequest(std::move(message));
}

void GameLink::setPaused(bool isPaused) {
    if (status_ != Status::Attached || std::exchange(isPaused_, isPaused) == isPaused)
        return;
    sendRequest(link::Pause{isPaused});
    emit statusChanged();
}

void GameLink::lookForGame() {
    const std::vector<link::GameEndpoint> games = link::findGames();
    const auto newest = std::ranges::find_if(games.rbegin(), games.rend(), [this](const link::GameEndpoint& endpoint) {
        return toQt(endpoint.game) == game_ && std::ranges::count(bystanders_, endpoint) == 0;
    });
    if (newest != games.rend())
        client_.emplace(*newest);
}

// False if more is waiting.
bool GameLink::hearAll() {
    for (const QDeadlineTimer deadline(20); client_ && !deadline.hasExpired();) {
        const std::optional<link::ToEditor> message = client_->nextMessage();
        if (client_->isAttached() && std::exchange(status_, Status::Attached) != Status::Attached) {
            trouble_.clear();
            sinceHeard_.start();
            emit statusChanged();
        }
        if (!message)
            return true;
        sinceHeard_.start();
        std::visit([this](const auto& one) { this->take(one); }, *message);
    }
    return false;
}

void GameLink::tick() {
    const bool isUpToDate = hearAll();
    if (client_ && !client_->isOpen()) {
        trouble_ = client_->refusal().empty() ? QString() : "The game refuses: " + toQt(client_->refusal()) + ".";
        drop(Status::Waiting);
    }
    const bool isSilent = status_ == Status::Attached && sinceHeard_.hasExpired(2500);
    if (std::exchange(isSilent_, isSilent) != isSilent)
        emit statusChanged();
    if (!sinceSignOfLife_.hasExpired(400))
        return;
    sinceSignOfLife_.restart();
    if (!client_)
        lookForGame();
    else if (isUpToDate)
        noteBystanders();
    sendRequest(link::Pause{isPaused_});
}

void GameLink::noteBystanders() {
    bystanders_ = link::findGames();
    std::erase(bystanders_, client_->endpoint());
}

void GameLink::take(const link::Description& description) {
    auto machine = readMachine(description.text);
    auto program = machine ? compile(*machine).program : nullptr;
    if (!program) {
        trouble_ = "This editor cannot read the game's machine '" + toQt(description.name) + "'.";
        take(link::MachineRemoved{description.machine});
        emit statusChanged();
        return;
    }
    GameMachine& known = machines_[description.machine];
    known = {toQt(description.path), *machine, behaviourOf(*machine), std::move(program), std::move(known.instances)};
    for (auto& [number, instance] : known.instances)
        instance.leaves.clear();
    emit machineChanged(description.machine);
}

void GameLink::take(const link::InstanceTable& instanceTable) {
    const auto found = machines_.find(instanceTable.machine);
    if (found == machines_.end() || instanceTable.lanes != vm::tablesOf(*found->second.program).states[0].lanes)
        return;
    GameMachine& machine = found->second;
    auto before = std::exchange(machine.instances, {});
    for (const link::NewInstance& newcomer : instanceTable.newInstances)
        before[newcomer.instance].name = toQt(newcomer.name);
    save::Reader rows(instanceTable.rows);
    for (std::size_t left = instanceTable.rows.size() / sizeof(vm::Word) / (1 + instanceTable.lanes); left > 0;
         --left) {
        vm::Word word = 0;
        rows.number(word);
        GameMachine::Resident& instance = machine.instances[word] = std::move(before[word]);
        instance.leaves.clear();
        for (std::uint32_t lane = 0; lane < instanceTable.lanes; ++lane) {
            rows.number(word);
            if (word != 0 && word < vm::tablesOf(*machine.program).states.size())
                instance.leaves.emplace_back(word);
        }
    }
    emit counted();
}

void GameLink::take(const link::MachineRemoved& farewell) {
    machines_.erase(farewell.machine);
    emit machineChanged(farewell.machine);
    emit counted();
}

} // namespace stateyard
