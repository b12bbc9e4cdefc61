// Plays a way in the simulator, as `stateyard run` would.
#pragma once

#include "core/explore/search_control.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard::test {

class Replay final : Tracer {
public:
    Replay(const std::shared_ptr<const Program>& program, const ScenarioLines& way)
        : simulation(
              program, [this](const Report& report) { reports.push_back(report); }, this) {
        std::string text;
        for (const std::string& line : way)
            text.append(line).append("\n");
        const auto script = readScript(*program, text);
        if (!script)
            throw std::runtime_error(script.error().message + " in\n" + text);
        for (const Command& command : script->setup)
            simulation.apply(command);
        simulation.start();
        for (const Command& command : script->steps) {
            eventful_ = false;
            simulation.apply(command);
            steps += eventful_ ? 1 : 0;
        }
    }

    bool says(std::string_view text) const {
        return std::ranges::any_of(reports, [&](const Report& report) { return report.text == text; });
    }

    std::vector<Report> reports;
    int steps = 0;
    Simulation simulation;

private:
    void eventTaken(const Instance&, EventId) override { eventful_ = true; }
    void timerFired(const Instance&, TransitionId) override { eventful_ = true; }
    void microstepBegan(const Instance&) override { eventful_ = true; }

    bool eventful_ = false;
};

} // namespace stateyard::test
