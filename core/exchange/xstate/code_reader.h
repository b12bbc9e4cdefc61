// Turns a config's actions, guards and delays into code.
#pragma once

#include "core/exchange/xstate/declaration_builder.h"
#include "core/model/state_names.h"

namespace stateyard::exchange::xstate {

class CodeReader {
public:
    // The importer has all its states by now.
    explicit CodeReader(ImportContext& importer);

    // One action or a list; null gives no code.
    std::string actions(const Json* list);
    // From a transition's `guard`, `cond` and `in`.
    std::string guardOf(const Json& transition, StateHandle source);
    // Sets the weight and the guard of a transition that an export wrote with a weight.
    bool readWeight(const Json& config, Transition& transition) const;
    // From a key of `after`.
    Timer timer(const Json& delay);

    const StateNames& names() const { return names_; }

private:
    std::string action(const Json& reference);
    std::optional<std::string> builtInAction(const Json& reference, std::string_view type);
    std::optional<std::string> post(const Json& reference, bool isRaised);
    void noteEarlyAssignment(const Json& reference);
    std::optional<std::string> assignments(const Json& values);
    std::string guard(const Json& reference, StateHandle source);
    std::optional<std::string> condition(const Json& reference, StateHandle source, int depth);
    std::optional<std::string> stateTest(const Json& value, StateHandle scope, StateHandle source) const;
    bool isCode(ImplementationKind role, const std::string& name) const;
    std::string foreign(const Json& reference, std::string_view effect);

    ImportContext& importer_;
    StateNames names_;
    DeclarationBuilder declarer_;
    bool hasNotedEarlyAssignment_ = false;
};

// Both conditions; either may be empty.
std::string both(const std::string& first, const std::string& second);
// One after the other; either may be empty.
std::string inSequence(const std::string& first, const std::string& second);

} // namespace stateyard::exchange::xstate
