// The sentry as generated C++: no library, and no machine file at run time.
#include "npc.hpp"

#include <iostream>

using machines::Sentry;

struct Voice : Sentry::Host {
    void say(std::string_view line) override { std::cout << line << '\n'; }
};

int main() {
    Voice voice;
    Sentry sentry(voice);
    sentry.start();   // "All quiet."
    sentry.sendSee(); // "Halt!"
    sentry.sendHit(30);

    Sentry::Snapshot moment;
    sentry.takeSnapshot(moment);
    sentry.sendHit(100);
    sentry.rollBack(moment);

    const std::vector<std::byte> save = sentry.save();
    Sentry loaded(voice);
    if (const Sentry::Restored restored = loaded.restore(save); !restored)
        std::cerr << restored.error << '\n';

    while (loaded.isActive(Sentry::State::Chase))
        loaded.update(1.0 / 60); // "All quiet.", after five seconds
    std::cout << "Health: " << loaded.getHealth() << '\n';
}
