// An editor that keeps the game paused until it is stopped or killed.
#include "core/link/client.h"

#include <thread>

int main() {
    stateyard::link::Client client(stateyard::link::findGames().at(0));
    while (client.isOpen()) {
        while (client.nextMessage()) {
        }
        client.sendRequest(stateyard::link::Pause{true});
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}
