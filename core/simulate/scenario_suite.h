// Finds the scenarios that belong to a machine, and runs one as a test.
#pragma once

#include "stateyard/program.h"
#include "stateyard/tracer.h"

#include <filesystem>
#include <memory>
#include <stop_token>

namespace stateyard::simulate {

constexpr std::string_view machineEnding = ".machine.json";
constexpr std::string_view scenarioEnding = ".scenario";

// These take the ending in any letter case, and pass over hidden files.
bool isMachineName(std::string_view fileName);
bool isImportName(std::string_view fileName);
// The name without its ending, if it is a scenario's.
std::optional<std::string_view> scenarioStemOf(std::string_view fileName);

// Those in its folder, by name, less any that are named for another machine there: `door.jammed.scenario` is for
// `door.machine.json` alone.
std::vector<std::filesystem::path> scenariosOf(const std::filesystem::path& machine);
// The same, given the names of the files in the folder.
std::vector<std::string> scenariosAmong(std::vector<std::string> names, const std::string& machine);
// "door." for door.machine.json
std::string scenarioPrefixOf(const std::string& machine);

struct ScenarioResult {
    enum class Verdict : std::uint8_t { Passed, Failed, Unreadable };

    // About what is allowed but suspect, such as an event that nothing listens for.
    struct Note {
        std::size_t line = 0;
        std::string message;

        bool operator==(const Note&) const = default;
    };

    Verdict verdict = Verdict::Passed;
    std::size_t line = 0; // 0 for the start of the machine, or the file as a whole
    std::string message{};
    std::vector<Note> notes{};

    bool operator==(const ScenarioResult&) const = default;
};

// Stops at the first failed expectation, broken invariant or run-time error.
ScenarioResult runScenario(const std::shared_ptr<const Program>& program, const std::string& scenario, Tracer* tracer,
                           const std::stop_token& cancelled = {});

} // namespace stateyard::simulate
