// Three sentries stand watch until the program is ended, for the editor to attach to.
#include <stateyard/link.h>
#include <stateyard/stateyard.h>

#include <iostream>
#include <thread>

int main() {
    const stateyard::Loaded loaded = stateyard::loadFile("npc.machine.json");
    for (const std::string& message : loaded.messages)
        std::cerr << message << '\n';
    if (!loaded)
        return 1;
    stateyard::Host host(loaded.program);
    host.bind("say", [](std::string_view line) { std::cout << line << '\n' << std::flush; });
    std::vector sentries(3, stateyard::Instance(host));
    for (stateyard::Instance& sentry : sentries)
        sentry.start();

    stateyard::Link link("Sentries");
    link.add("At the gate", sentries[0]);
    link.add("On the wall", sentries[1]);
    link.add("In the tower", sentries[2]);
    if (!link.problem().empty())
        std::cerr << link.problem() << '\n';

    constexpr std::chrono::milliseconds frame(16);
    for (;; std::this_thread::sleep_for(frame)) {
        if (!link.poll())
            continue; // paused by the editor
        for (stateyard::Instance& sentry : sentries)
            sentry.update(frame);
    }
}
