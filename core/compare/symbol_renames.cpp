#include "core/compare/symbol_renames.h"

#include "core/edit/symbols.h"
#include "core/model/event_names.h"

namespace stateyard::compare {
namespace {

using edit::Symbol;

// A piece of code, or a trigger, by the shared handle of its state.
using Site = std::pair<StateHandle, CodePart>;

struct Usage {
    std::multiset<Site> sites;
    // Without its name.
    std::variant<std::monostate, Enumeration, Variable, Event, Function> declaration;
};

std::map<Symbol, Usage> usageIn(const Version& version) {
    const Machine& machine = version.machine;
    std::map<Symbol, Usage> all;
    const auto declare = [&](Section section, auto declaration) {
        const Symbol symbol{section, std::exchange(declaration.name, "")};
        all[symbol].declaration = std::move(declaration);
    };
    for (const Enumeration& enumeration : machine.declarations.enums)
        declare(Section::Enums, enumeration);
    for (Variable variable : machine.declarations.variables) {
        variable.handle = {};
        variable.id.clear();
        declare(Section::Variables, variable);
    }
    for (const Event& event : machine.declarations.events)
        declare(Section::Events, event);
    for (const Function& function : machine.declarations.functions)
        declare(Section::Functions, function);
    for (const Place& place : allCode(machine)) {
        const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
        for (std::size_t position = 0; position < tokens.size(); ++position) {
            if (const auto symbol = edit::symbolAt(tokens, position))
                all[*symbol].sites.emplace(version.sharedHandles.at(scopeOf(machine, place.element)), place.part);
        }
    }
    for (const TransitionHandle transition : machine.allTransitions()) {
        for (std::string& event : edit::eventsOf(machine[transition]))
            all[{Section::Events, std::move(event)}].sites.emplace(version.sharedHandles.at(machine[transition].source),
                                                                   CodePart::None);
    }
    return all;
}

template <typename Sorted>
double likenessOf(const Sorted& one, const Sorted& other) {
    std::vector<typename Sorted::value_type> shared;
    std::ranges::set_intersection(one, other, std::back_inserter(shared));
    return shared.empty() ? 0
                          : 2.0 * static_cast<double>(shared.size()) / static_cast<double>(one.size() + other.size());
}

// Zero if it is no rename, as for two names that nothing uses. One trigger that changes its undeclared event is only a
// changed trigger.
double scoreOf(Section section, const Usage& gone, const Usage& come) {
    if (gone.declaration.index() != come.declaration.index())
        return 0;
    if (std::holds_alternative<std::monostate>(gone.declaration))
        return section == Section::Events && gone.sites.size() > 1 && gone.sites == come.sites ? 1 : 0;
    double likeness = likenessOf(gone.sites, come.sites);
    if (const auto* old = std::get_if<Enumeration>(&gone.declaration)) {
        const std::vector<std::string>& fresh = std::get<Enumeration>(come.declaration).values;
        likeness = likenessOf(std::set(old->values.begin(), old->values.end()), std::set(fresh.begin(), fresh.end()));
        return likeness >= 0.5 ? likeness : 0;
    }
    if (gone.declaration == come.declaration)
        return likeness > 0 ? 1 + likeness : 0;
    const auto* variable = std::get_if<Variable>(&gone.declaration);
    const bool keepsType = variable == nullptr || variable->type.kind == std::get<Variable>(come.declaration).type.kind;
    return keepsType && likeness > 0.5 ? likeness : 0;
}

Named namedOf(const Symbol& symbol) {
    return {.kind = Named::Kind::Symbol, .name = symbol.name, .section = symbol.section};
}

Renames renamesByIdentity(const Version& older, const Version& newer) {
    std::map<std::string, std::string> names;
    for (const Variable& variable : newer.machine.declarations.variables)
        names.emplace(newer.identities.of(variable.handle), variable.name);
    Renames renames;
    for (const Variable& variable : older.machine.declarations.variables) {
        if (const auto name = valueAt(names, older.identities.of(variable.handle)); name && *name != variable.name)
            renames[namedOf({Section::Variables, variable.name})] = *name;
    }
    return renames;
}

// To rename `hit` renames `hit.fire` too.
bool hasFamilyIn(const std::map<Symbol, Usage>& usage, const Symbol& symbol) {
    const auto next = usage.lower_bound({symbol.section, symbol.name + "."});
    return next != usage.end() && next->first.section == Section::Events && isInFamily(next->first.name, symbol.name);
}

// Old and new name, the likeliest first.
auto likelyRenames(const std::map<Symbol, Usage>& before, const std::map<Symbol, Usage>& after) {
    // With more new names than this in one place, none is a likely successor.
    constexpr std::size_t mostCandidates = 200;
    const auto placesOf = [](const Usage& usage) {
        return usage.sites.empty() ? std::set{Site()} : std::set(usage.sites.begin(), usage.sites.end());
    };
    std::map<Site, std::vector<Symbol>> fresh;
    for (const auto& [symbol, usage] : after) {
        for (const Site& site : before.contains(symbol) ? std::set<Site>() : placesOf(usage))
            fresh[site].push_back(symbol);
    }
    std::multimap<double, std::pair<Symbol, Symbol>, std::greater<>> best;
    for (const auto& [gone, usage] : before) {
        std::set<Symbol> near;
        for (const Site& site : after.contains(gone) || hasFamilyIn(after, gone) ? std::set<Site>() : placesOf(usage))
            std::copy_n(fresh[site].begin(), std::min(fresh[site].size(), mostCandidates),
                        std::inserter(near, near.end()));
        for (const Symbol& come : near) {
            if (const double score = come.section == gone.section ? scoreOf(gone.section, usage, after.at(come)) : 0;
                score > 0)
                best.emplace(score, std::pair(gone, come));
        }
    }
    return best;
}

} // namespace

Renames findSymbolRenames(const Version& older, const Version& newer) {
    Renames renames = renamesByIdentity(older, newer);
    std::set<Symbol> taken;
    for (const auto& [named, name] : renames)
        taken.insert({named.section, name});
    for (const auto& [score, pair] : likelyRenames(usageIn(older), usageIn(newer))) {
        if (!renames.contains(namedOf(pair.first)) && taken.insert(pair.second).second)
            renames[namedOf(pair.first)] = pair.second.name;
    }
    const Renames all = renames;
    std::erase_if(renames, [&](const auto& entry) {
        const std::size_t dot = entry.first.name.rfind('.');
        return dot != std::string::npos && all.contains(namedOf({Section::Events, entry.first.name.substr(0, dot)}));
    });
    return renames;
}

} // namespace stateyard::compare
