#include "app/cli/command_line.h"

int main(int count, char** arguments) {
    return stateyard::cli::runCommandLine({arguments, static_cast<std::size_t>(count)},
                                          stateyard::Console::ofThisProcess());
}
