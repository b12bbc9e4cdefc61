#include "editor/live/instance_watcher.h"

#include "editor/workspace/document_tab.h"

namespace stateyard::live {

InstanceWatcher::InstanceWatcher(GameLink& link) : link_(link) {
    connect(&link, &GameLink::traced, this, &InstanceWatcher::handle);
    connect(&link, &GameLink::counted, this, &InstanceWatcher::findInstanceAgain);
    connect(&link, &GameLink::statusChanged, this, [this] {
        if (link_.status() == GameLink::Status::Detached && livePlayback() != nullptr)
            livePlayback()->stop();
    });
}

run::Playback* InstanceWatcher::livePlayback() const {
    return tab_ != nullptr && tab_->documentTab().playback.isLive() ? &tab_->documentTab().playback : nullptr;
}

void InstanceWatcher::watch(LiveTab& tab, link::MachineNumber machine, link::InstanceNumber instance) {
    if (tab_ != &tab) {
        const bool wasPaused = link_.isPaused();
        if (livePlayback() != nullptr)
            livePlayback()->stop();
        link_.setPaused(wasPaused);
        connect(&tab, &QObject::destroyed, this, [this] {
            if (tab_ == nullptr && instance_ != 0)
                detach();
        });
    }
    tab_ = &tab;
    machine_ = machine;
    instance_ = instance;
    name_ = link_.machines().at(machine).instances.at(instance).name;
    version_.reset();
    link_.sendRequest(link::Watch{instance});
    emit changed();
}

void InstanceWatcher::handle(const link::Trace& trace) {
    if (tab_ == nullptr || trace.instance != instance_)
        return;
    run::Playback& playback = tab_->documentTab().playback;
    const std::shared_ptr<const run::MachineVersion> version = tab_->versionOf(machine_);
    if (!version) {
        detach();
        if (playback.isLive())
            playback.stop();
    } else if (std::exchange(version_, version) != version) {
        mirror_.emplace(version->program);
        playback.follow(*this, *version, {trace.save}, link_.isPaused());
    } else {
        mirror_->add(trace);
    }
}

void InstanceWatcher::findInstanceAgain() {
    if (tab_ == nullptr)
        return;
    const auto own = link_.machines().find(machine_);
    if (own != link_.machines().end() && own->second.instances.contains(instance_))
        return;
    if (std::exchange(instance_, 0) != 0) {
        emit tab_->documentTab().playback.advanced();
        emit changed();
    }
    // A run that is being looked into is not replaced.
    if (livePlayback() != nullptr && livePlayback()->mode() != run::Playback::Mode::Running)
        return;
    for (const auto& [number, machine] : link_.machines()) {
        const auto sameName =
            std::ranges::find(machine.instances, name_, [](const auto& one) { return one.second.name; });
        if (sameName != machine.instances.end() && tab_->versionOf(number))
            return watch(*tab_, number, sameName->first);
    }
}

std::optional<simulate::Command> InstanceWatcher::next(const simulate::Simulation& simulation) {
    return mirror_->next(simulation);
}

void InstanceWatcher::send(const simulate::Command& command) {
    if (isDisconnected() || !version_)
        tab_->documentTab().document.showMessage("The game no longer has this instance.");
    else if (auto request = simulate::requestFor(command, *version_->program, instance_))
        link_.sendRequest(std::move(*request));
}

void InstanceWatcher::setPaused(bool isPaused) {
    link_.setPaused(isPaused && !isDisconnected());
    if (isDisconnected())
        QTimer::singleShot(0, this, &InstanceWatcher::findInstanceAgain);
}

void InstanceWatcher::detach() {
    tab_.clear();
    instance_ = 0;
    link_.sendRequest(link::Watch{});
    link_.setPaused(false);
    emit changed();
}

void InstanceWatcher::pauseOrResume() {
    if (livePlayback() == nullptr || isDisconnected())
        link_.setPaused(!link_.isPaused());
    else if (link_.isPaused())
        livePlayback()->run();
    else
        livePlayback()->pause();
}

void InstanceWatcher::playFrame() {
    if (livePlayback() != nullptr)
        livePlayback()->goTo(livePlayback()->recording()->end());
    link_.setPaused(true);
    link_.sendRequest(link::PlayFrame{});
}

} // namespace stateyard::live
