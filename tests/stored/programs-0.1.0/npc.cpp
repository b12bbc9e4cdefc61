// The sentry in a C++ game.
#include <stateyard/stateyard.h>

#include <iostream>

int main() {
    const stateyard::Loaded loaded = stateyard::loadFile("npc.machine.json");
    for (const std::string& message : loaded.messages)
        std::cerr << message << '\n';
    if (!loaded)
        return 1;
    stateyard::Host host(loaded.program);
    host.bind("say", [](std::string_view line) { std::cout << line << '\n'; });
    stateyard::Instance sentry(host);
    sentry.start();     // "All quiet."
    sentry.send("see"); // "Halt!"

    // Look names up once, and keep the ids.
    const stateyard::EventId hit = *loaded.program->findEvent("hit");
    const stateyard::StateId chase = *loaded.program->findState("Chase");
    const stateyard::VariableId health = *loaded.program->findVariable("health");
    sentry.send(hit, {30});
    while (sentry.isActive(chase))
        sentry.update(1.0 / 60); // "All quiet.", after five seconds
    std::cout << "Health: " << sentry.get(health).asInt() << '\n';
}
