#include "app/towers/command_line.h"

int main(int count, char** arguments) {
    return stateyard::towers::runCommandLine({arguments, static_cast<std::size_t>(count)},
                                             stateyard::Console::ofThisProcess());
}
