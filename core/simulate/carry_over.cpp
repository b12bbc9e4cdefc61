#include "core/simulate/carry_over.h"

#include "core/simulate/scenario.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard {

CarriedOver carryOver(const Script& script, const Program& from, const Renames& renames, const Program& to) {
    CarriedOver carried{script};
    for (std::vector<Command>* commands : {&carried.script.setup, &carried.script.steps}) {
        for (Command& command : *commands) {
            if (std::holds_alternative<command::Wait>(command))
                continue;
            const auto* shelved = std::get_if<command::Shelved>(&command);
            const std::string text =
                renames.inScenario(shelved != nullptr ? shelved->line : scenarioLine(from, command));
            const auto line = ScenarioReader(to).read(text);
            carried.shelved += line || shelved != nullptr ? 0 : 1;
            command = line ? *line->command : command::Shelved{text};
        }
    }
    return carried;
}

} // namespace stateyard
