#include "app/cli/command_line.h"

#include <iostream>

int main(int count, char** arguments) {
    return stateyard::cli::runCommandLine({arguments, static_cast<std::size_t>(count)},
                                          {std::cin, std::cout, std::cerr});
}
