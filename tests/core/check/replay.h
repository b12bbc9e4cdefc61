// Plays a way in the simulator, as `stateyard run` would.
#pragma once

#include "core/explore/search_control.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard::test {

class Replay final : Tracer {
public:
    Replay(const std::shared_ptr<const Program>& program, const explore::ScenarioLines& way)
        : simulation(
              program, [this](const simulate::Report& report) { reports.push_back(report); }, this) {
        std::string text;
        for (const std::string& line : way)
            text.append(line).append("\n");
        const auto script = simulate::readScript(*program, text);
        if (!script)
            throw std::runtime_error(script.error().message + " in\n" + text);
        for (const simulate::Command& command : script->setup)
            simulation.apply(command);
        simulation.start();
        for (const simulate::Command& command : script->steps) {
            eventful_ = false;
            simulation.apply(command);
            steps += eventful_ ? 1 : 0;
        }
    }

    bool says(std::string_view text) const {
        return std::ranges::any_of(reports, [&](const simulate::Report& report) { return report.text == text; });
    }

    std::vector<simulate::Report> reports;
    int steps = 0;
    simulate::Simulation simulation;

private:
    void eventTaken(const Instance&, EventId) override { eventful_ = true; }
    void timerFired(const Instance&, TransitionId) override { eventful_ = true; }
    void microstepBegan(const Instance&) override { eventful_ = true; }

    bool eventful_ = false;
};

} // namespace stateyard::test
