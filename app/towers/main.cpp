#include "app/towers/command_line.h"

#include <iostream>

int main(int count, char** arguments) {
    return stateyard::towers::runCommandLine({arguments, static_cast<std::size_t>(count)},
                                             {std::cin, std::cout, std::cerr});
}
