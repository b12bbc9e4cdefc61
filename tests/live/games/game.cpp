// Three guards in generated C++. Each game in this folder prints what its guards say, and whether it plays.
#include "guard.hpp"

#include <stateyard/debug_link.h>

#include <chrono>
#include <iostream>
#include <thread>

namespace {

struct Voice : machines::Guard::Host {
    void say(std::string_view line) override { std::cout << line << '\n'; }
    int countUp() override { return ++count; }

    int count = 0;
};

} // namespace

int main() {
    Voice voice;
    std::vector<machines::Guard> guards(3, machines::Guard(voice));
    stateyard::DebugLink link("Test");
    std::vector<stateyard::LinkedInstance> linked;
    for (machines::Guard& guard : guards) {
        guard.start();
        linked.push_back(link.add("Guard " + std::to_string(linked.size() + 1), guard));
    }
    std::cout << std::unitbuf;
    for (bool played = false;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        const bool plays = link.poll();
        if (std::exchange(played, plays) != plays)
            std::cout << (plays ? "plays\n" : "paused\n");
        for (std::size_t guard = 0; plays && guard < guards.size(); ++guard) {
            guards[guard].setSeconds(guards[guard].getSeconds() + 0.01);
            guards[guard].update(0.01);
        }
    }
}
