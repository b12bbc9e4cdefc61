#include "core/exchange/scxml/name_mapping.h"

#include "core/edit/symbols.h"
#include "core/exchange/common/script_helpers.h"
#include "core/exchange/scxml/constants.h"
#include "core/language/built_ins.h"
#include "core/support/containers.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::exchange::scxml {
namespace {

// Letters in every edition of XML, and in JavaScript.
bool isLetter(char32_t character) {
    constexpr auto ranges = std::to_array<std::pair<char32_t, char32_t>>({
        {'A', 'Z'},       {'a', 'z'},       {'_', '_'},       {0xC0, 0xD6},     {0xD8, 0xF6},   {0xF8, 0x131},
        {0x141, 0x148},   {0x14A, 0x17E},   {0x391, 0x3A1},   {0x3A3, 0x3CE},   {0x401, 0x40C}, {0x40E, 0x44F},
        {0x451, 0x45C},   {0x5D0, 0x5EA},   {0x621, 0x63A},   {0x641, 0x64A},   {0x905, 0x939}, {0xE01, 0xE2E},
        {0x3041, 0x3094}, {0x30A1, 0x30FA}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3},
    });
    return std::ranges::any_of(ranges,
                               [=](auto range) { return range.first <= character && character <= range.second; });
}

// Letters, digits and the `marks` stay.
std::string legalWord(std::string_view name, std::string_view marks) {
    std::string word;
    while (!name.empty()) {
        const auto [character, bytes, isValid] = takeUtf8(name);
        if (isLetter(character) || (character >= '0' && character <= '9') || marks.find(bytes) != marks.npos)
            word += bytes;
        else if (isValid)
            word += character < 0x80 ? "_" : fmt::format("u{:04X}", static_cast<unsigned>(character));
    }
    return word.empty() ? "_" : word;
}

std::string startingWithLetter(const std::string& word) {
    return (word[0] >= '0' && word[0] <= '9') || word[0] == '-' ? "_" + word : word;
}

template <typename Change>
std::string segmentBySegment(std::string_view name, Change change) {
    const std::size_t dot = name.find('.');
    std::string changed = change(std::string(name.substr(0, dot)));
    for (std::size_t start = dot; start != std::string_view::npos;) {
        const std::size_t end = name.find('.', start + 1);
        changed += "." + change(std::string(name.substr(start + 1, end - start - 1)));
        start = end;
    }
    return changed;
}

// What JavaScript has too, in the same sense or for the parser to explain, is no name to it either.
bool isOnlyOurWord(std::string_view word, Section section) {
    constexpr auto shared =
        std::to_array<std::string_view>({"In", "true", "false", "if", "else", "for", "while", "let", "var", "const"});
    return language::isReservedFor(section, word) && std::ranges::count(shared, word) == 0;
}

std::string legalField(const std::string& name) {
    return name == "__proto__" ? "proto_" : startingWithLetter(legalWord(name, ""));
}

std::string legalValue(const std::string& name, Section section) {
    if (name.ends_with('_') && isOnlyOurWord(name.substr(0, name.size() - 1), section))
        return name.substr(0, name.size() - 1);
    const std::string word = legalField(name);
    return isTakenInScripts(word) ? word + "_" : word;
}

// A name that is legal as it stands is served first, so that no other takes it.
template <typename Legal>
Renaming renamed(const std::set<std::string>& names, NamePool& pool, Legal legal) {
    Renaming renaming;
    for (const std::string& name : names) {
        if (legal(name) == name && pool.take(name))
            renaming.add(name, name);
    }
    for (const std::string& name : names) {
        if (!renaming.all().contains(name))
            renaming.add(name, pool.takeLike(legal(name)));
    }
    return renaming;
}

Renaming spellSegments(const Machine& machine) {
    std::set<std::string> all;
    const auto gather = [&all](const std::string& segment) { return *all.insert(segment).first; };
    for (const Event& event : machine.declarations.events)
        segmentBySegment(event.name, gather);
    for (const edit::Symbol& symbol : edit::symbolsUsed(machine)) {
        if (symbol.section == Section::Events)
            segmentBySegment(symbol.name, gather);
    }
    NamePool pool;
    pool.take("stateyard");
    return renamed(all, pool, [](const std::string& segment) { return legalWord(segment, "-:"); });
}

std::set<std::string> namesAwaitedAsDone(const Machine& machine) {
    std::set<std::string> names;
    for (const TransitionHandle handle : machine.allTransitions()) {
        for (const EventPattern& pattern : machine[handle].patterns()) {
            const auto* done = std::get_if<DoneEvent>(&pattern);
            if (const auto* state = done == nullptr ? nullptr : std::get_if<StateHandle>(&done->state))
                names.insert(legalId(machine[*state].name));
        }
    }
    return names;
}

} // namespace

void Renaming::add(const std::string& name, const std::string& written) {
    written_[name] = written;
    originals_[written] = name;
}

std::string Renaming::written(const std::string& name) const {
    return valueAt(written_, name).value_or(name);
}

std::string Renaming::original(const std::string& written) const {
    return valueAt(originals_, written).value_or(written);
}

std::string NamePool::takeLike(const std::string& wanted) {
    std::string name = wanted;
    while (!take(name))
        name = wanted + '_' + std::to_string(++tried_.try_emplace(wanted, 1).first->second);
    return name;
}

bool isTakenInScripts(const std::string& name) {
    constexpr std::string_view taken =
        " arguments await break case catch class continue debugger default delete do enum eval export extends finally"
        " function implements import in instanceof interface new null package private protected public return static"
        " super switch this throw try typeof undefined void with yield Infinity Math NaN _event _ioprocessors _name"
        " _sessionid _x ";
    return taken.find(" " + name + " ") != std::string_view::npos || isHelperName(name);
}

bool isHelperName(std::string_view name) {
    return std::ranges::count(scriptHelpers, name, &ScriptHelper::name) > 0 ||
           std::ranges::count(std::array{takesFunction, drawnVariable, callsVariable, callVariable}, name) > 0;
}

std::string legalId(std::string_view name) {
    return startingWithLetter(segmentBySegment(name, [](const std::string& part) { return legalWord(part, "-"); }));
}

NameMapping::NameMapping(const Machine& machine, bool hasForeignCode)
    : segments(spellSegments(machine)), machineName_(machine.name()) {
    std::set<std::string> names;
    for (const Variable& variable : machine.declarations.variables)
        names.insert(variable.name);
    for (const Function& function : machine.declarations.functions)
        names.insert(function.name);
    // Foreign code names states and data as its file did, even if that gave one id to both.
    NamePool apart;
    values = renamed(names, hasForeignCode ? apart : ids, [&](const std::string& name) {
        return legalValue(name, edit::isDeclared(machine, {Section::Functions, name}) ? Section::Functions
                                                                                      : Section::Variables);
    });

    names.clear();
    for (const Event& event : machine.declarations.events) {
        for (const Field& field : event.fields)
            names.insert(field.name);
    }
    NamePool fieldPool;
    fields = renamed(names, fieldPool, legalField);
    spellStates(machine);
}

void NameMapping::spellStates(const Machine& machine) {
    for (const char* id : {wrapperId, regionsId, finishId})
        ids.take(id);
    ids_.resize(machine.states.extent());
    const std::set<std::string> awaited = namesAwaitedAsDone(machine);
    const auto wantedId = [&](StateHandle state) {
        std::string id = legalId(machine[state].name);
        // Whatever listens for done.state.A would also match done.state.A.B.
        for (std::size_t dot = id.find('.'); dot != std::string::npos; dot = id.find('.', dot + 1)) {
            if (awaited.contains(id.substr(0, dot)))
                id[dot] = '_';
        }
        return id;
    };
    std::vector<StateHandle> states = machine.subtree();
    states.erase(states.begin());
    for (const StateHandle state : states) {
        if (const std::string id = wantedId(state); id == machine[state].name && ids.take(id))
            ids_[indexOf(state)] = id;
    }
    for (const StateHandle state : states) {
        std::string& id = ids_[indexOf(state)];
        if (id.empty())
            id = ids.takeLike(wantedId(state));
        stateNames_[id] = machine[state].name;
    }
}

std::string NameMapping::nameOfState(const std::string& id) const {
    return valueAt(stateNames_, id).value_or(id);
}

std::string NameMapping::nameOfMachine(const std::string& written) const {
    return !ids_.empty() && written == legalId(machineName_) ? machineName_ : written;
}

std::string NameMapping::writtenEvent(std::string_view name) const {
    if (name.size() > 1 && name.ends_with('.'))
        name.remove_suffix(1);
    return segmentBySegment(name, [this](const std::string& segment) { return segments.written(segment); });
}

std::string NameMapping::originalEvent(std::string_view written) const {
    return segmentBySegment(written, [this](const std::string& segment) { return segments.original(segment); });
}

std::string NameMapping::originalValue(const std::string& written, Section section) const {
    return !values.knows(written) && isOnlyOurWord(written, section) ? written + "_" : values.original(written);
}

} // namespace stateyard::exchange::scxml
