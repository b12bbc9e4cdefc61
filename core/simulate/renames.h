// What things in one version of a machine are called in a later one, for texts outside it that name them.
#pragma once

#include "core/model/state_names.h"
#include "stateyard/program.h"

namespace stateyard::simulate {

struct Mention;

// Each function gives back what it is given, where that needs no change or has no successor.
class Renames {
public:
    // `program` is that of `before`. All three must outlive it.
    Renames(const Machine& before, const Program& program, const Machine& after);

    std::string variable(const std::string& name) const { return lookUp(variables_, name); }
    std::string function(const std::string& name) const { return lookUp(functions_, name); }
    std::string inCode(std::string code) const;
    // Only the names change: comments, spacing and line ends stay.
    std::string inScenario(std::string_view scenario) const;

private:
    using Map = std::map<std::string, std::string>;

    static std::string lookUp(const Map& map, const std::string& name);
    void findRenamedEvents();
    std::string state(const std::string& reference) const;
    std::string event(const std::string& name) const;
    std::string successorOf(const Mention& mention) const;

    const Machine& before_;
    const Program& program_;
    const Machine& after_;
    StateNames namesBefore_;
    StateNames namesAfter_;
    Map variables_;
    Map events_;
    Map functions_;
    std::map<std::string, Map> fields_; // by the event's old name
    std::map<std::string, Map> values_; // by the enum's old name
};

} // namespace stateyard::simulate
