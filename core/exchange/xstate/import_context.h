// The state of an XState import: the config's states, and the lookup of targets and ids among them.
#pragma once

#include "core/exchange/xstate/json_tree.h"
#include "core/format/conversion.h"

#include <map>

namespace stateyard::exchange::xstate {

// Unstated: the file uses nothing that only one of them has.
enum class Version : std::uint8_t { Four, Five, Unstated };

class ImportContext {
public:
    // Makes the states, with their names and kinds. Fails only at the limits on their number and depth.
    std::optional<json::ReadError> build(const Json& config, const std::string& name);

    const Json& configOf(StateHandle state) const { return *nodes_[indexOf(state)].config; }
    const std::string& idOf(StateHandle state) const { return nodes_[indexOf(state)].id; }
    std::optional<StateHandle> withId(const std::string& id) const;
    std::optional<StateHandle> childOf(StateHandle parent, const std::string& key) const;
    // "a.b" inside `scope`, "#id" or "#id.a.b".
    std::optional<StateHandle> follow(StateHandle scope, std::string_view path) const;
    // The same from the source's parent, or ".a.b" inside the source.
    std::optional<StateHandle> findTarget(StateHandle source, std::string_view target) const;
    // The transition of the passage that `key` names inside `parent`, if it names one.
    const Json* passageIn(StateHandle parent, const Json& key) const;

    void remark(const Json& where, std::string text) { remarks.push_back({where.line, std::move(text)}); }
    // Keeps a member that has no counterpart here.
    void keep(const Json& member, std::vector<Foreign>& parts);
    // Once all is read: each kind of annotation gets one remark, however often it is used.
    std::vector<format::ImportNote> takeRemarks();

    Machine machine;
    Version version = Version::Unstated;
    bool isOwnExport = false;
    std::vector<format::ImportNote> remarks;

private:
    struct Node {
        const Json* config;
        std::string id;
        std::string path; // the id that it has by default
        std::map<std::string, StateHandle> children{};
        std::map<std::string, const Json*> passages{};
    };
    struct Annotation {
        std::uint32_t firstLine = 0;
        int uses = 0;
    };

    std::optional<json::ReadError> addChildren(StateHandle parent, int depth);
    StateHandle addChild(StateHandle parent, const Json& config);
    StateKind kindOf(const Json& config);

    std::vector<Node> nodes_;
    std::map<std::string, StateHandle> ids_;
    std::map<std::string, Annotation> annotations_;
};

} // namespace stateyard::exchange::xstate
