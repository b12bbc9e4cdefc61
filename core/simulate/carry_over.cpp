#include "core/simulate/carry_over.h"

#include "core/simulate/scenario.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard {

CarriedOver carryOver(const Script& script, Moment place, const Program& from, const Renames& renames,
                      const Program& to) {
    CarriedOver carried{{}, place};
    const auto carry = [&](const Command& command, std::vector<Command>& into) {
        const std::string text = renames.inScenario(scenarioLine(from, command));
        const auto line = ScenarioReader(to).read(text);
        if (line)
            into.push_back(*line->command);
        carried.dropped += line ? 0 : 1;
        return static_cast<bool>(line);
    };
    for (const Command& command : script.setup)
        carry(command, carried.script.setup);
    StepNumber step = 0;
    for (const Command& command : script.steps) {
        const auto* wait = std::get_if<command::Wait>(&command);
        step += wait != nullptr && wait->step ? (wait->total - std::chrono::nanoseconds(1)) / *wait->step + 1 : 1;
        if (wait != nullptr)
            carried.script.steps.push_back(command);
        else if (!carry(command, carried.script.steps) && step <= place.step)
            carried.place = {carried.place.step - 1};
    }
    return carried;
}

} // namespace stateyard
