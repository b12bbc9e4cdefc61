// Reads a scenario line by line, against the program that it is for.
#pragma once

#include "core/simulate/command.h"

#include <iosfwd>

namespace stateyard::simulate {

// A place in a line that names a part of the machine.
struct Mention {
    enum class Kind : std::uint8_t { State, Variable, Event, Field, Function, EnumValue, Code };

    Kind kind = Kind::State;
    std::string_view spelling; // within the line that was read, with any quotes
    std::string name;
    std::string owner{}; // a field's event, or a value's enum
    bool isInBrackets = false;
};

struct ScenarioLine {
    std::optional<Command> command; // none for a blank line or a comment
    std::vector<std::string> notes; // about what is allowed but suspect
    std::vector<Mention> mentions;
    std::optional<std::string> mistake{}; // a note that fails a test, such as for a typo in an event's name
};

class ScenarioReader {
public:
    explicit ScenarioReader(const Program& program) : program_(program) {}

    // The line's command, or what is wrong with it.
    Expected<ScenarioLine, std::string> read(std::string_view line);

private:
    const Program& program_;
    bool started_ = false;
};

// Like std::getline, but a line may end in LF, CRLF or CR.
bool nextScenarioLine(std::istream& scenario, std::string& line);

// The machine does not name it, and no transition matches it.
bool isUnknownEvent(const Program& program, std::string_view name);

// Whether the machine must have started before this command can be carried out.
bool needsStart(const Command& command);

} // namespace stateyard::simulate
