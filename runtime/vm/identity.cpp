#include "runtime/vm/identity.h"

#include <algorithm>

namespace stateyard::vm {
namespace {

std::string identityBelow(const Tables& tables, std::uint32_t parent, const std::string& own) {
    return parent == 0 ? own : identityOfState(tables, parent) + "/" + own;
}

} // namespace

std::string identityOfState(const Tables& tables, std::uint32_t state) {
    const std::string& id = tables.identities.stateIds[state];
    return id.empty() ? identityBelow(tables, tables.states[state].parent, tables.stateNames[state]) : id;
}

std::string identityOfTimer(const Tables& tables, std::uint32_t transition) {
    const TimerName& name = tables.identities.timerNames.at(transition);
    return name.id.empty() ? identityBelow(tables, tables.transitions[transition].source, name.numbered) : name.id;
}

std::string identityOfVariable(const Tables& tables, std::uint32_t variable) {
    return tables.identities.variableIds[variable];
}

std::uint32_t findIdentity(const IdentityIndex& index, std::string_view identity) {
    const auto found = index.find(hashOf(identity));
    return found == index.end() ? none : found->second;
}

} // namespace stateyard::vm
