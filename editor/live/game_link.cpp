#include "editor/live/game_link.h"

#include "core/compile/compiler.h"
#include "core/edit/equivalence.h"
#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "core/simulate/instance_counts.h"
#include "editor/base/qt_conversions.h"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace stateyard::live {

GameLink::GameLink() {
    ticker_.setInterval(std::chrono::milliseconds(8));
    connect(&ticker_, &QTimer::timeout, this, &GameLink::tick);
}

void GameLink::attach(const link::GameEndpoint& endpoint) {
    detach();
    game_ = toQt(endpoint.game);
    drop(Status::Waiting);
    client_.emplace(endpoint);
    noteOtherGames();
    sinceKeepAlive_.start();
    ticker_.start();
}

void GameLink::detach() {
    ticker_.stop();
    error_.clear();
    drop(Status::Detached);
}

void GameLink::drop(Status status) {
    client_.reset();
    isPaused_ = false;
    status_ = status;
    while (!machines_.empty())
        handle(link::MachineRemoved{machines_.begin()->first});
    emit statusChanged();
}

void GameLink::sendRequest(link::ToGame message) {
    if (client_)
        client_->sendRequest(std::move(message));
}

void GameLink::sendReload(link::MachineNumber number, const std::string& text, const Machine& machine,
                          const std::map<std::string, std::string>& replaced) {
    std::map<std::string, std::string> texts = replaced;
    for (const UsedFile* file : machine.allUsedFiles()) {
        if (!file->text.empty())
            texts.try_emplace(file->path, file->text);
    }
    link::UsedFileTexts used;
    for (auto& [path, own] : texts)
        used.files.push_back({path, std::move(own)});
    if (!used.files.empty())
        sendRequest(std::move(used));
    sendRequest(link::Reload{number, text});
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
        return toQt(endpoint.game) == game_ && std::ranges::count(otherGames_, endpoint) == 0;
    });
    if (newest != games.rend())
        client_.emplace(*newest);
}

// False if more is waiting.
bool GameLink::receiveAll() {
    for (const QDeadlineTimer deadline(20); client_ && !deadline.hasExpired();) {
        const std::optional<link::ToEditor> message = client_->nextMessage();
        if (client_->isAttached() && std::exchange(status_, Status::Attached) != Status::Attached) {
            error_.clear();
            sinceMessage_.start();
            emit statusChanged();
        }
        if (!message)
            return true;
        sinceMessage_.start();
        std::visit([this](const auto& one) { this->handle(one); }, *message);
    }
    return false;
}

void GameLink::tick() {
    const bool isUpToDate = receiveAll();
    if (client_ && !client_->isOpen()) {
        error_ = client_->refusal().empty() ? QString()
                                            : "The game refused the connection: " + toQt(client_->refusal()) + ".";
        drop(Status::Waiting);
    }
    const bool isSilent = status_ == Status::Attached && sinceMessage_.hasExpired(2500);
    if (std::exchange(isSilent_, isSilent) != isSilent)
        emit statusChanged();
    if (!sinceKeepAlive_.hasExpired(400))
        return;
    sinceKeepAlive_.restart();
    if (!client_)
        lookForGame();
    else if (isUpToDate)
        noteOtherGames();
    sendRequest(link::Pause{isPaused_});
}

void GameLink::noteOtherGames() {
    otherGames_ = link::findGames();
    std::erase(otherGames_, client_->endpoint());
}

void GameLink::handle(const link::MachineInfo& description) {
    auto machine = format::readMachine(description.text);
    const link::UsedFileTexts used = std::exchange(usedFiles_, {});
    if (machine)
        format::readUsedFiles(*machine, QFileInfo(toQt(description.path)).fileName().toStdString(),
                              [&](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
                                  if (auto text = used.textOf(path))
                                      return format::FileContents{std::move(*text)};
                                  return json::ReadError{0, "the game did not send it"};
                              });
    auto program = machine ? compile::compile(*machine).program : nullptr;
    if (!program) {
        error_ = "This editor cannot read the game's machine '" + toQt(description.name) + "'.";
        handle(link::MachineRemoved{description.machine});
        emit statusChanged();
        return;
    }
    GameMachine& known = machines_[description.machine];
    known = {toQt(description.path), *machine,         edit::behaviourOf(*machine),
             std::move(program),     description.text, std::move(known.instances)};
    for (auto& [number, instance] : known.instances)
        instance.leaves.clear();
    emit machineChanged(description.machine);
}

void GameLink::handle(const link::InstanceTable& instanceTable) {
    const auto found = machines_.find(instanceTable.machine);
    const auto reported =
        found != machines_.end() ? simulate::readInstanceStates(*found->second.program, instanceTable) : std::nullopt;
    if (!reported)
        return;
    GameMachine& machine = found->second;
    auto before = std::exchange(machine.instances, {});
    for (const link::NewInstance& newcomer : instanceTable.newInstances)
        before[newcomer.instance].name = toQt(newcomer.name);
    for (const auto& [instance, leaves] : *reported)
        machine.instances[instance] = {std::move(before[instance].name), leaves};
    emit counted();
}

void GameLink::handle(const link::MachineRemoved& farewell) {
    machines_.erase(farewell.machine);
    emit machineChanged(farewell.machine);
    emit counted();
}

} // namespace stateyard::live
