// Keeps the connection to one running game and what it has reported. It reconnects when the game restarts.
#pragma once

#include "core/link/client.h"
#include "core/model/machine.h"
#include "stateyard/program.h"

#include <QElapsedTimer>
#include <QTimer>

#include <map>

namespace stateyard::live {

struct GameMachine {
    struct GameInstance {
        QString name;
        std::vector<StateId> leaves; // none until it has started
    };

    QString path; // empty if the game did not load it from a file
    Machine machine;
    std::string behaviour;
    std::shared_ptr<const Program> program;
    std::string text{};
    std::map<link::InstanceNumber, GameInstance> instances{};
};

class GameLink final : public QObject {
    Q_OBJECT

public:
    enum class Status : std::uint8_t { Detached, Waiting, Attached };

    GameLink();

    void attach(const link::GameEndpoint& endpoint);
    void detach();

    Status status() const { return status_; }
    const QString& game() const { return game_; }
    // Why the game would not have the editor, or why one of its machines cannot be shown.
    const QString& error() const { return error_; }
    const std::map<link::MachineNumber, GameMachine>& machines() const { return machines_; }

    void sendRequest(link::ToGame message);
    // `replaced` has texts for some of the files that the machine uses, by their paths.
    void sendReload(link::MachineNumber number, const std::string& text, const Machine& machine,
                    const std::map<std::string, std::string>& replaced = {});
    bool isPaused() const { return isPaused_; }
    void setPaused(bool isPaused);
    // It has stopped polling: it is loading, has hung, or is in a debugger.
    bool isSilent() const { return isSilent_; }

signals:
    void statusChanged();
    // It is new, reloaded or gone.
    void machineChanged(stateyard::link::MachineNumber machine);
    void counted();
    void traced(const stateyard::link::Trace& trace);
    void reloaded(const stateyard::link::Reloaded& reloaded);

private:
    void tick();
    bool receiveAll();
    void noteOtherGames();
    void lookForGame();
    void drop(Status status);
    void handle(const link::Greeting&) {}
    void handle(const link::Refusal&) {}
    void handle(const link::Heartbeat&) {}
    void handle(const link::UsedFileTexts& texts) { usedFiles_ = texts; }
    void handle(const link::MachineInfo& description);
    void handle(const link::InstanceTable& instanceTable);
    void handle(const link::MachineRemoved& farewell);
    void handle(const link::Trace& trace) { emit traced(trace); }
    void handle(const link::Reloaded& news) { emit reloaded(news); }

    std::optional<link::Client> client_;
    Status status_ = Status::Detached;
    QString game_;
    QString error_;
    std::map<link::MachineNumber, GameMachine> machines_;
    link::UsedFileTexts usedFiles_;              // of the machine that comes next
    std::vector<link::GameEndpoint> otherGames_; // games that ran beside it, and so are not its restart
    bool isPaused_ = false;
    bool isSilent_ = false;
    QTimer ticker_;
    QElapsedTimer sinceKeepAlive_;
    QElapsedTimer sinceMessage_;
};

} // namespace stateyard::live
