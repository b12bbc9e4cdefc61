// What things in one version of a machine are called in a later one, for texts outside it that name them.
#pragma once

#include "core/language/lexer.h"
#include "core/model/state_names.h"
#include "core/support/containers.h"
#include "stateyard/program.h"

namespace stateyard::simulate {

struct Mention;

// Each function gives back what it is given, where that needs no change or has no successor.
class Renames {
public:
    using Map = std::map<std::string, std::string>;

    // The renames in a file that the machine uses, at any depth.
    struct OfUsed {
        const Machine* before = nullptr;
        const Renames* renames = nullptr;
    };

    // `program` is that of `before`, and is needed only for scenarios. All must outlive it.
    Renames(const Machine& before, const Program* program, const Machine& after, const OfUsed* used = nullptr);
    Renames(const Machine& before, const Program& program, const Machine& after) : Renames(before, &program, after) {}

    const Map& events() const { return events_; }
    std::string state(const std::string& reference) const;
    // Those of the machine that a state uses. Null if it has none.
    const Renames* inside(StateHandle use) const { return valueAt(inside_, use).value_or(nullptr); }
    // Whether an event, a state or a variable has a new name.
    bool concernsUsers() const;

    std::string variable(const std::string& name) const { return lookUp(variables_, name); }
    std::string function(const std::string& name) const { return lookUp(functions_, name); }
    std::string inCode(std::string code) const;
    // Only the names change: comments, spacing and line ends stay.
    std::string inScenario(std::string_view scenario) const;

private:
    static std::string lookUp(const Map& map, const std::string& name);
    void findRenamedEvents();
    void addUses(const OfUsed* used);
    std::optional<std::string> dottedName(const std::vector<language::Token>& tokens, std::size_t position) const;
    std::string event(const std::string& name) const;
    std::string successorOf(const Mention& mention) const;

    const Machine& before_;
    const Program* program_;
    const Machine& after_;
    StateNames namesBefore_;
    StateNames namesAfter_;
    Map variables_;
    Map events_;
    Map functions_;
    std::map<std::string, Map> fields_; // by the event's old name
    std::map<std::string, Map> values_; // by the enum's old name
    std::map<StateHandle, const Renames*> inside_;
    std::map<const Machine*, std::unique_ptr<Renames>> ofUsedMachines_;
};

} // namespace stateyard::simulate
