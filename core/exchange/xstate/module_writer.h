// The JavaScript module beside an exported config, which implements the code that the config can only name.
#pragma once

#include "core/exchange/common/script_writer.h"
#include "core/exchange/xstate/naming.h"
#include "core/exchange/xstate/state_paths.h"
#include "core/format/conversion.h"
#include "core/model/state_names.h"

#include <set>

namespace stateyard::exchange::xstate {

// Each In() in the code must mean the same from the top of the machine, since one name serves every state.
class ModuleWriter {
public:
    ModuleWriter(const Machine& machine, const StateNames& names, const StatePaths& paths);
    ModuleWriter(const ModuleWriter&) = delete;
    ModuleWriter& operator=(const ModuleWriter&) = delete;

    void addAction(const std::string& name, language::Block block);
    // Each of `tests` is `eventTest` or `noDrawTest`, and must hold too.
    void addGuard(const std::string& name, std::optional<language::Expr> condition,
                  const std::vector<std::string_view>& tests);
    void addWeight(const std::string& name, language::Expr weight);
    void addDelay(const std::string& name, language::Expr seconds, const Timer& timer);
    // Whether the state must work the delay out on entry and keep it, and whether it is waited out in parts.
    bool keepsPeriod(const std::string& delay) const { return periods_.contains(delay); }
    bool waitsInParts(const std::string& delay) const { return longDelays_.contains(delay); }
    // An imported name, which leads to its host function if there is a module at all.
    void addHostName(ImplementationKind role, const Json& form, const Function& function);

    // XState shows actions the states of before the transition, so these states mark themselves in the context.
    const std::set<StateHandle>& watchedStates() const { return watched_; }
    bool hasLongSends() const { return hasLongSends_; }
    // Nothing if no code was added.
    std::optional<format::SidecarFile> finish();

private:
    std::string guardScript(const language::Expr& condition);
    static std::string engineCallScript(const language::Expr& call, const ScriptDialect& words);
    std::string calleeScript(const std::string& name, std::string_view passed) const;
    ScriptDialect wordsFor(const language::Block& block, std::span<const Field> parameters) const;
    std::string functionsScript() const;
    std::string nameScript(const std::string& name) const;
    std::string fieldScript(const std::string& field) const;
    std::string markScript(const std::string& reference);
    void addBookkeeping();

    const Machine& machine_;
    const StateNames& names_;
    const StatePaths& paths_;
    ScriptDialect words_;
    std::map<ImplementationKind, std::map<std::string, std::string>> scripts_;
    std::map<std::string, std::string> periods_;
    std::map<std::string, std::string> weights_;
    std::set<std::string> longDelays_;
    std::set<StateHandle> watched_;
    bool hasLongSends_;
    bool hasCode_ = false;
};

} // namespace stateyard::exchange::xstate
