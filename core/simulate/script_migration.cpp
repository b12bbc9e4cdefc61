#include "core/simulate/script_migration.h"

#include "core/simulate/scenario.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard::simulate {

MigratedScript migrateScript(const RunInputs& script, const Program& from, const Renames& renames, const Program& to) {
    MigratedScript carried{script};
    for (std::vector<Command>* commands : {&carried.script.setup, &carried.script.steps}) {
        for (Command& command : *commands) {
            if (std::holds_alternative<command::Wait>(command))
                continue;
            const auto* shelved = std::get_if<command::Unresolved>(&command);
            const std::string text =
                renames.inScenario(shelved != nullptr ? shelved->line : scenarioLine(from, command));
            const auto line = ScenarioReader(to).read(text);
            carried.shelved += line || shelved != nullptr ? 0 : 1;
            command = line ? *line->command : command::Unresolved{text};
        }
    }
    return carried;
}

} // namespace stateyard::simulate
