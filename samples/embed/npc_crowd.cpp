// Ten thousand sentries, updated in one call.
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
    host.bind("say", [](std::string_view) {});

    stateyard::Crowd sentries(host);
    for (int count = 0; count < 10'000; ++count)
        sentries.add().start();
    sentries[7].send("see");
    for (int frame = 0; frame < 60; ++frame)
        sentries.update(1.0 / 60);
    std::cout << "Awake: " << sentries.awakeCount() << '\n';

    std::vector<int> healths(sentries.size(), 100);
    healths[3] = 0;
    sentries.setEach(*loaded.program->findVariable("health"), healths);
    sentries.update(1.0 / 60);
    std::cout << "Fallen: " << sentries[3].isFinished() << '\n';

    stateyard::Crowd army(host, 4);
    for (int count = 0; count < 10'000; ++count)
        army.add().start();
    std::vector<std::thread> workers(army.parts());
    for (std::size_t part = 0; part < army.parts(); ++part)
        workers[part] = std::thread([&army, part] { army.updatePart(part, 1.0 / 60); });
    for (std::thread& worker : workers)
        worker.join();
    std::cout << "Awake: " << army.awakeCount() << '\n';
}
