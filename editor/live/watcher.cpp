#include "editor/live/watcher.h"

#include "editor/window/workspace.h"

namespace stateyard {

Watcher::Watcher(GameLink& link) : link_(link) {
    connect(&link, &GameLink::traced, this, &Watcher::take);
    connect(&link, &GameLink::counted, this, &Watcher::lookAround);
    connect(&link, &GameLink::statusChanged, this, [this] {
        if (link_.status() == GameLink::Status::Detached && follower() != nullptr)
            follower()->stop();
    });
}

Playback* Watcher::follower() const {
    return tab_ != nullptr && tab_->workspace().playback.isLive() ? &tab_->workspace().playback : nullptr;
}

void Watcher::watch(LiveTab& tab, link::MachineNumber machine, link::InstanceNumber instance) {
    if (tab_ != &tab) {
        const bool wasPaused = link_.isPaused();
        if (follower() != nullptr)
            follower()->stop();
        link_.setPaused(wasPaused);
        connect(&tab, &QObject::destroyed, this, [this] {
            if (tab_ == nullptr && instance_ != 0)
                leave();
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

void Watcher::take(const link::Trace& trace) {
    if (tab_ == nullptr || trace.instance != instance_)
        return;
    Playback& playback = tab_->workspace().playback;
    const std::shared_ptr<const Version> version = tab_->versionOf(machine_);
    if (!version) {
        leave();
        if (playback.isLive())
            playback.stop();
    } else if (std::exchange(version_, version) != version) {
        mirror_.emplace(version->program);
        playback.follow(*this, *version, {trace.save}, link_.isPaused());
    } else {
        mirror_->add(trace);
    }
}

void Watcher::lookAround() {
    if (tab_ == nullptr)
        return;
    const auto own = link_.machines().find(machine_);
    if (own != link_.machines().end() && own->second.instances.contains(instance_))
        return;
    if (std::exchange(instance_, 0) != 0) {
        emit tab_->workspace().playback.advanced();
        emit changed();
    }
    // A run that is being looked into is not replaced.
    if (follower() != nullptr && follower()->mode() != Playback::Mode::Running)
        return;
    for (const auto& [number, machine] : link_.machines()) {
        const auto namesake =
            std::ranges::find(machine.instances, name_, [](const auto& one) { return one.second.name; });
        if (namesake != machine.instances.end() && tab_->versionOf(number))
            return watch(*tab_, number, namesake->first);
    }
}

std::optional<Command> Watcher::next(const Simulation& simulation) {
    return mirror_->next(simulation);
}

void Watcher::give(const Command& command) {
    if (isCut() || !version_)
        emit tab_->workspace().document.remarked("The game no longer has this instance.");
    else if (auto request = requestFor(command, *version_->program, instance_))
        link_.sendRequest(std::move(*request));
}

void Watcher::setPaused(bool isPaused) {
    link_.setPaused(isPaused && !isCut());
    if (isCut())
        QTimer::singleShot(0, this, &Watcher::lookAround);
}

void Watcher::leave() {
    tab_.clear();
    instance_ = 0;
    link_.sendRequest(link::Watch{});
    link_.setPaused(false);
    emit changed();
}

void Watcher::pauseOrResume() {
    if (follower() == nullptr || isCut())
        link_.setPaused(!link_.isPaused());
    else if (link_.isPaused())
        follower()->run();
    else
        follower()->pause();
}

void Watcher::playFrame() {
    if (follower() != nullptr)
        follower()->goTo(follower()->recording()->end());
    link_.setPaused(true);
    link_.sendRequest(link::PlayFrame{});
}

} // namespace stateyard
