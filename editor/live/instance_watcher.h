// Gives a tab's playback the inputs of one instance in the game. After a restart it finds that instance by name.
#pragma once

#include "core/simulate/trace_translator.h"
#include "editor/live/live_tab.h"
#include "editor/run/playback.h"

#include <QPointer>

namespace stateyard::live {

class InstanceWatcher final : public QObject, private run::LiveSource {
    Q_OBJECT

public:
    explicit InstanceWatcher(GameLink& link);

    // The tab must have the game's version of the machine.
    void watch(LiveTab& tab, link::MachineNumber machine, link::InstanceNumber instance);
    // 0 for none.
    link::InstanceNumber instance() const { return instance_; }

    // Through the playback, if one follows the game.
    void pauseOrResume();
    void playFrame();

signals:
    void changed();

private:
    std::optional<simulate::Command> next(const simulate::Simulation& simulation) override;
    void send(const simulate::Command& command) override;
    void setPaused(bool isPaused) override;
    QString name() const override { return name_; }
    bool isDisconnected() const override { return instance_ == 0; }
    void detach() override;

    run::Playback* livePlayback() const;
    void handle(const link::Trace& trace);
    void findInstanceAgain();

    GameLink& link_;
    QPointer<LiveTab> tab_;
    link::MachineNumber machine_ = 0;
    link::InstanceNumber instance_ = 0;
    QString name_;
    std::shared_ptr<const run::MachineVersion> version_; // null until the run has begun
    std::optional<simulate::TraceTranslator> mirror_;
};

} // namespace stateyard::live
