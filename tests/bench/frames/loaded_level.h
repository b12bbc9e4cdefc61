// Levels whose machine is loaded from its file: an instance for each unit, or one crowd.
//
// A `Binding` has the host and the ids. Each game has one float input and one bool input, which its `Input` holds as
// `number` and `flag`. `Events` is made of the binding and an Instance, and has a method for each event.
#pragma once

#include "stateyard/stateyard.h"
#include "tests/bench/frames/level.h"

#include <barrier>
#include <thread>

namespace stateyard::bench {

template <typename Game, typename Binding>
class LoadedLevel : public Level {
public:
    void spawn() override {
        machines_.reserve(unitCount);
        for (int unit = 0; unit < unitCount; ++unit)
            start(machines_.emplace_back(binding_.host, &actors_[unit]), unit);
    }

    void playFrame(int frame, double seconds) override {
        const typename Game::Input* next = &Game::script()[std::size_t{unitCount} * frame];
        for (Instance& machine : machines_) {
            const typename Game::Input input = *next++;
            machine.set(binding_.number, input.number);
            machine.set(binding_.flag, input.flag);
            sendEvent(machine, input);
            machine.update(seconds);
        }
    }

    std::uint64_t checksum() const override {
        Checksum sum;
        for (int unit = 0; unit < unitCount; ++unit) {
            sum.mix(actors_[unit].hash);
            const Instance& machine = machineOf(unit);
            for (const char* name : Binding::checkedVariables)
                sum.mixReal(machine.get(*machine.program().findVariable(name)).asFloat());
        }
        return sum.hash;
    }

protected:
    virtual const Instance& machineOf(int unit) const { return machines_[unit]; }
    const Binding& binding() const { return binding_; }
    void* actorOf(int unit) { return &actors_[unit]; }

    static void start(Instance& machine, int seed) {
        machine.seed(seed);
        machine.start();
    }

    void sendEvent(Instance& machine, Game::Input input) const {
        typename Binding::Events events{binding_, machine};
        Game::sendEvent(events, input);
    }

private:
    const Binding binding_;
    std::vector<typename Game::Actor> actors_{unitCount};
    std::vector<Instance> machines_;
};

// Each thread gives inputs and events to the members of its own part, and then updates that.
template <typename Game, typename Binding>
class CrowdLevel : public LoadedLevel<Game, Binding> {
public:
    explicit CrowdLevel(int threads) : threads_(threads), together_(threads) {
        for (int part = 1; part < threads; ++part) {
            helpers_.emplace_back([this, part] {
                for (int frame = 0; frame < frameCount; ++frame)
                    playPart(part, frame);
            });
        }
    }

    void spawn() override {
        crowd_.emplace(this->binding().host, threads_);
        for (int unit = 0; unit < unitCount; ++unit)
            this->start(crowd_->add(this->actorOf(unit)), unit);
    }

    void playFrame(int frame, double seconds) override {
        seconds_ = seconds;
        playPart(0, frame);
    }

private:
    const Instance& machineOf(int unit) const override { return (*crowd_)[unit]; }

    void playPart(std::size_t part, int frame) {
        together_.arrive_and_wait();
        for (std::size_t first = part * Crowd::blockSize; first < unitCount; first += threads_ * Crowd::blockSize)
            giveInputs(first, std::span(Game::script())
                                  .subspan(std::size_t{unitCount} * frame + first,
                                           std::min(Crowd::blockSize, unitCount - first)));
        crowd_->updatePart(part, seconds_);
        together_.arrive_and_wait();
    }

    void giveInputs(std::size_t first, std::span<const typename Game::Input> inputs) {
        std::array<float, Crowd::blockSize> numbers;
        std::array<bool, Crowd::blockSize> flags;
        std::ranges::transform(inputs, numbers.begin(), &Game::Input::number);
        std::ranges::transform(inputs, flags.begin(), &Game::Input::flag);
        crowd_->setEach(this->binding().number, std::span(numbers).first(inputs.size()), first);
        crowd_->setEach(this->binding().flag, std::span(flags).first(inputs.size()), first);
        for (const typename Game::Input input : inputs)
            this->sendEvent((*crowd_)[first++], input);
    }

    std::size_t threads_;
    std::optional<Crowd> crowd_;
    double seconds_ = 0;
    std::barrier<> together_;
    std::vector<std::jthread> helpers_;
};

template <typename Game, typename Binding>
bool addLoadedLevels() {
    return addLevel(Game::name, "runtime", [] { return std::make_unique<LoadedLevel<Game, Binding>>(); }) &&
           addLevel(Game::name, "batch", [] { return std::make_unique<CrowdLevel<Game, Binding>>(1); }) &&
           addLevel(Game::name, "2-threads", [] { return std::make_unique<CrowdLevel<Game, Binding>>(2); });
}

} // namespace stateyard::bench
