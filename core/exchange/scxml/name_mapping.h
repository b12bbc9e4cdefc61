// How a machine's names are written in SCXML, whose ids and events allow few characters, and how they read back.
#pragma once

#include "core/model/problem.h"

#include <map>
#include <set>

namespace stateyard::exchange::scxml {

// One to one. What it was never given stands for itself.
class Renaming {
public:
    void add(const std::string& name, const std::string& written);
    std::string written(const std::string& name) const;
    std::string original(const std::string& written) const;
    bool knows(const std::string& written) const { return originals_.contains(written); }
    const std::map<std::string, std::string>& all() const { return written_; }

private:
    std::map<std::string, std::string> written_;
    std::map<std::string, std::string> originals_;
};

// Hands out names, none of them twice.
class NamePool {
public:
    bool take(const std::string& name) { return taken_.insert(name).second; }
    // `wanted`, or "wanted_2" and so on.
    std::string takeLike(const std::string& wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> tried_;
};

class NameMapping {
public:
    // For a file that came from elsewhere.
    NameMapping() = default;
    NameMapping(const Machine& machine, bool hasForeignCode);

    const std::string& idOf(StateHandle state) const { return ids_[indexOf(state)]; }
    std::string nameOfState(const std::string& id) const;
    std::string nameOfMachine(const std::string& written) const;
    std::string writtenEvent(std::string_view name) const;
    std::string originalEvent(std::string_view written) const;
    // Of a variable or a function. A word that Stateyard's language keeps from those gains a '_'.
    std::string originalValue(const std::string& written, Section section) const;

    Renaming values;
    Renaming fields;
    Renaming segments; // the parts of events' names, between the dots
    NamePool ids;      // XML has one set of them for states, data and sends

private:
    void spellStates(const Machine& machine);

    std::vector<std::string> ids_;
    std::map<std::string, std::string> stateNames_;
    std::string machineName_;
};

// By JavaScript, by SCXML or by an export's helpers.
bool isTakenInScripts(const std::string& name);
bool isHelperName(std::string_view name);
// An XML name that can also end the name of an event.
std::string legalId(std::string_view name);

} // namespace stateyard::exchange::scxml
