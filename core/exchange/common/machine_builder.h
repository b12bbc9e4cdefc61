// Puts a machine together from what a reader finds in another tool's file.
#pragma once

#include "core/exchange/common/import_text.h"
#include "core/exchange/common/imported_code.h"

#include <set>

namespace stateyard::exchange::inline common {

class MachineBuilder {
public:
    explicit MachineBuilder(std::string name);

    Machine& machine() { return imported_.machine; }
    State& operator[](StateHandle state) { return machine().states[state]; }
    Transition& operator[](TransitionHandle transition) { return machine().transitions[transition]; }

    // Under the nearest name that is allowed there. It fails if the machine would pass a limit.
    StateHandle addState(StateHandle parent, std::string_view name, std::uint32_t line,
                         StateKind kind = StateKind::Plain);
    TransitionHandle addTransition(StateHandle source, StateHandle target, Trigger trigger = Eventless());
    // The other tool's code. Blank text adds nothing.
    void addCode(const Element& element, CodePart part, std::string text, std::uint32_t line);
    // Code that is true while the state is active.
    std::string isActive(StateHandle state) const;
    // Gives the name by which code reads it. It is declared once for each name of the other tool.
    std::string declare(const std::string& name, Variable variable, std::uint32_t line);
    // A constant for how long the animation of a state takes.
    std::string lengthOf(StateHandle state, double seconds);
    // The other tool's place for a state. Only the distances between siblings count.
    void place(StateHandle state, double x, double y);

    void remark(std::uint32_t line, std::string text) { imported_.remarks.push_back({line, std::move(text)}); }
    // For a rule that holds for the whole file.
    void remarkOnce(std::uint32_t line, const std::string& text);

    format::Imported finish();

private:
    void shiftPlacesIntoParents();
    void simplifyWhatCannotRun();

    format::Imported imported_;
    std::vector<CodePiece> code_;
    std::vector<std::uint32_t> lines_{0}; // by state
    std::map<std::pair<StateHandle, std::string>, int> nameCounts_;
    std::map<std::string, std::string> variables_;
    std::set<std::string> identifiers_;
    std::set<std::string> remarked_;
};

// As a new line of the note.
void addToNote(std::string& note, std::string_view text);
// The nearest name that an event can have.
std::string eventNameFor(std::string_view text);

} // namespace stateyard::exchange::inline common
