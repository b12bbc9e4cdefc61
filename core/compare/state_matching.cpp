#include "core/compare/state_matching.h"

#include "core/edit/code_tokens.h"
#include "core/edit/identity.h"
#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"

#include <fmt/format.h>
#include <set>
#include <unordered_map>

namespace stateyard::compare {
namespace {

// A round can match the neighbours of what the round before it matched.
constexpr int mostRounds = 4;
// A trait that more states have says too little to be worth comparing them all.
constexpr std::size_t mostHolders = 30;

using Traits = std::set<std::string>;

// Without its variables, functions and states, since those may have been renamed too.
std::string shapeOf(const std::string& code) {
    return edit::rewritten(code, [](const std::vector<language::Token>& tokens, std::size_t position) {
        const bool isName = edit::symbolAt(tokens, position) || (position > 1 && tokens[position - 2].isWord("In"));
        return isName ? std::optional<std::string>("_") : std::nullopt;
    });
}

struct MatchedMachine {
    explicit MatchedMachine(const Machine& own) : machine(own), names(own), unmatched(own.states.extent(), true) {}

    const Machine& machine;
    StateNames names;
    std::vector<bool> unmatched;
    std::map<StateHandle, StateHandle> sharedHandles; // of those that are matched

    bool isUnmatched(StateHandle state) const { return unmatched[indexOf(state)]; }

    std::string nameOf(const StateRef& reference, StateHandle from) const {
        const auto* state = std::get_if<StateHandle>(&reference);
        if (state == nullptr || *state == from)
            return "";
        return isUnmatched(*state) ? machine[*state].name : fmt::format("/{}", indexOf(sharedHandles.at(*state)));
    }

    Traits ownTraitsOf(StateHandle handle) const {
        const State& state = machine[handle];
        Traits traits;
        for (const std::string& text : {shapeOf(state.entry), shapeOf(state.update), shapeOf(state.exit), state.note,
                                        state.caption, state.use ? state.use->file : std::string()}) {
            if (!text.empty())
                traits.insert("text " + text);
        }
        if (state.view)
            traits.insert(fmt::format("at {} {}", state.view->x, state.view->y));
        for (const StateHandle child : state.children)
            traits.insert("holds " + nameOf(child, handle));
        return traits;
    }

    // Of the states that are not matched.
    std::map<StateHandle, Traits> traits() const {
        std::map<StateHandle, Traits> all;
        for (const StateHandle state : machine.subtree()) {
            if (isUnmatched(state))
                all[state] = ownTraitsOf(state);
        }
        for (const TransitionHandle handle : machine.allTransitions()) {
            const Transition& transition = machine[handle];
            const StateHandle source = transition.source;
            if (isUnmatched(source))
                all[source].insert(fmt::format("on {} [{}] {}", edit::triggerText(names, transition),
                                               shapeOf(transition.guard), shapeOf(transition.action)));
            for (const StateHandle target : resolvedStates(transition.targets)) {
                if (isUnmatched(source))
                    all[source].insert("to " + nameOf(target, source));
                if (isUnmatched(target))
                    all[target].insert(
                        fmt::format("from {} on {}", nameOf(source, target), edit::triggerText(names, transition)));
            }
        }
        return all;
    }
};

class StateMatcher {
public:
    StateMatcher(const Machine& machine, const Machine& other) : own_(machine), other_(other) {}

    std::map<StateHandle, StateHandle> run() {
        match(rootState, rootState);
        matchByIdentity();
        for (const StateHandle state : other_.machine.subtree())
            matchChildrenByName(state);
        for (int round = 0; round < mostRounds && matchByContent();)
            ++round;
        return std::move(other_.sharedHandles);
    }

private:
    struct Candidate {
        double score = 0;
        StateHandle own{};
        StateHandle other{};
    };

    bool match(StateHandle own, StateHandle other) {
        if (!own_.isUnmatched(own) || !other_.isUnmatched(other))
            return false;
        own_.unmatched[indexOf(own)] = other_.unmatched[indexOf(other)] = false;
        own_.sharedHandles[own] = other_.sharedHandles[other] = own;
        return true;
    }

    void matchByIdentity() {
        edit::Identities ownIdentities;
        edit::Identities otherIdentities;
        ownIdentities.remember(own_.machine);
        otherIdentities.remember(other_.machine);
        std::unordered_multimap<std::string, StateHandle> byIdentity;
        for (const StateHandle state : own_.machine.subtree())
            byIdentity.emplace(ownIdentities.of(state), state);
        for (const StateHandle state : other_.machine.subtree()) {
            // Twins are an error, but they are kept apart.
            std::set<StateHandle> twins;
            for (auto [found, end] = byIdentity.equal_range(otherIdentities.of(state)); found != end; ++found)
                twins.insert(found->second);
            for (const StateHandle twin : twins)
                match(twin, state);
        }
    }

    void matchChildrenByName(StateHandle other) {
        if (other_.isUnmatched(other))
            return;
        std::unordered_map<std::string_view, StateHandle> byName;
        for (const StateHandle child : own_.machine[other_.sharedHandles.at(other)].children) {
            if (own_.isUnmatched(child))
                byName.emplace(own_.machine[child].name, child);
        }
        for (const StateHandle child : other_.machine[other].children) {
            if (const auto found = byName.find(other_.machine[child].name); found != byName.end())
                match(found->second, child);
        }
    }

    // Zero unless they are more alike than not. A name is enough where a state has left or joined a known parent.
    double scoreOf(StateHandle own, const Traits& ownTraits, StateHandle other, const Traits& otherTraits) const {
        const State& one = own_.machine[own];
        const State& two = other_.machine[other];
        const auto shared =
            std::ranges::count_if(ownTraits, [&](const std::string& trait) { return otherTraits.contains(trait); });
        const double likeness = 2.0 * static_cast<double>(shared) /
                                static_cast<double>(std::max<std::size_t>(ownTraits.size() + otherTraits.size(), 1));
        const bool hasSameName = one.name == two.name;
        const bool hasSameParent = valueAt(other_.sharedHandles, two.parent) == one.parent;
        const bool hasKnownParent = !own_.isUnmatched(one.parent) || !other_.isUnmatched(two.parent);
        const bool hasOnlyGrown = shared > 1 && std::cmp_equal(shared, std::min(ownTraits.size(), otherTraits.size()));
        if (likeness <= 0.5 && !hasOnlyGrown && !(hasSameName && hasKnownParent))
            return 0;
        return likeness + (hasSameName ? 1 : 0) + (hasSameParent ? 0.25 : 0) + (one.kind == two.kind ? 0.125 : 0);
    }

    std::vector<Candidate> candidates() const {
        const std::map<StateHandle, Traits> ownTraits = own_.traits();
        std::unordered_map<std::string_view, std::vector<StateHandle>> holders;
        for (const auto& [state, traits] : ownTraits) {
            holders[own_.machine[state].name].push_back(state);
            for (const std::string& trait : traits)
                holders[trait].push_back(state);
        }
        std::vector<Candidate> all;
        for (const auto& [other, traits] : ownTraits.empty() ? ownTraits : other_.traits()) {
            std::set<StateHandle> near;
            const auto addHoldersOf = [&](const std::string& trait) {
                if (const auto found = holders.find(trait);
                    found != holders.end() && found->second.size() <= mostHolders)
                    near.insert(found->second.begin(), found->second.end());
            };
            addHoldersOf(other_.machine[other].name);
            std::ranges::for_each(traits, addHoldersOf);
            for (const StateHandle own : near) {
                if (const double score = scoreOf(own, ownTraits.at(own), other, traits); score > 0)
                    all.push_back({score, own, other});
            }
        }
        return all;
    }

    // Gives whether it matched any.
    bool matchByContent() {
        if (other_.sharedHandles.size() == std::min(own_.machine.subtree().size(), other_.machine.subtree().size()))
            return false;
        std::vector<Candidate> best = candidates();
        std::ranges::stable_sort(best, std::greater(), &Candidate::score);
        for (const auto& [score, own, other] : best) {
            for (const StateHandle state :
                 match(own, other) ? other_.machine.subtree(other) : std::vector<StateHandle>())
                matchChildrenByName(state);
        }
        return !best.empty();
    }

    MatchedMachine own_;
    MatchedMachine other_;
};

} // namespace

std::map<StateHandle, StateHandle> matchStates(const Machine& machine, const Machine& other) {
    return StateMatcher(machine, other).run();
}

} // namespace stateyard::compare
