// With one active leaf, a transition is taken as soon as it is found. With regions it is only picked, and the library
// settles conflicts and takes all that were picked together.
#include "core/generate/sections.h"
#include "core/generate/statements.h"

namespace stateyard::codegen {
namespace {

// A transition, and the condition on which it is enabled; that is empty if it always is.
using Candidate = std::pair<std::uint32_t, std::string>;

class TransitionWriter {
public:
    explicit TransitionWriter(Subject& subject)
        : subject_(subject), tables_(subject.tables), picks_(subject.has("regions")),
          found_(picks_ ? "TransitionId" : "bool"), nothing_(picks_ ? "TransitionId::Nothing" : "false") {}

    Lines write() {
        addSearch("react", true);
        addSearch("tryGuards", false);
        for (std::uint32_t transition = 0; transition < tables_.transitions.size(); ++transition)
            addTransition(transition);
        addTimers();
        lines_.member("PickedArrow pickOf(TransitionId transition)",
                      domains_.on("transition",
                                  lineOf("return new PickedArrow{{transition, State::Root, State::Root, false}};")));
        lines_.member("void runAction(TransitionId transition)", actions_.on("transition"));
        lines_.member("void reachTargets(TransitionId transition, State domain)", arrivals_.on("transition"));
        return lines_;
    }

private:
    std::string guardOf(std::uint32_t transition) {
        return subject_.code(CodePart::Guard, transition) == nullptr
                   ? ""
                   : methodOf(subject_, CodePart::Guard, transition) + "()";
    }

    // Nothing if the transition hears no event at all.
    std::optional<std::string> conditionOnEvent(std::uint32_t transition) {
        std::vector<std::string> tests;
        const auto at = [this](std::uint32_t position) { return subject_.event(subject_.eventOrder[position]); };
        std::string guard = guardOf(transition);
        for (const vm::Range events : subject_.eventsHeardBy(transition)) {
            if (events.count == tables_.events.size())
                return guard;
            if (events.count == 1)
                tests.push_back("heard == " + subject_.event(events.first));
            else if (events.count > 1)
                tests.push_back(
                    fmt::format("(heard >= {} && heard <= {})", at(events.first), at(events.first + events.count - 1)));
        }
        if (tests.empty())
            return std::nullopt;
        const std::string any = joined(tests, " || ");
        return guard.empty() ? any : (tests.size() > 1 ? '(' + any + ')' : any) + " && " + guard;
    }

    std::vector<Candidate> candidatesOf(std::uint32_t state, bool isForEvent) {
        const vm::State& row = tables_.states[state];
        std::vector<Candidate> candidates;
        if (!isForEvent) {
            for (const std::uint32_t transition : subject_.list(row.eventless))
                candidates.emplace_back(transition, guardOf(transition));
            return candidates;
        }
        for (const vm::Listener& listener : row.listeners.of(tables_.listeners)) {
            if (!candidates.empty() && candidates.back().first == listener.transition)
                continue;
            if (const auto condition = conditionOnEvent(listener.transition))
                candidates.emplace_back(listener.transition, *condition);
        }
        return candidates;
    }

    Lines choosing(std::uint32_t transition) {
        return lineOf("return {};",
                      picks_ ? subject_.transition(transition) : subject_.ofTransition("take", transition) + "()");
    }

    // The first that is enabled.
    Lines choosingAmong(const std::vector<Candidate>& candidates, const Lines& otherwise) {
        Lines lines;
        for (const auto& [transition, condition] : candidates) {
            if (condition.empty()) {
                lines.add(choosing(transition));
                return lines;
            }
            lines.when(condition, choosing(transition));
        }
        lines.add(otherwise);
        return lines;
    }

    // A method for each state, which tries its own transitions and then hands over to its parent's.
    void addSearch(const std::string& verb, bool isForEvent) {
        const Lines none = lineOf("return {};", nothing_);
        const std::string_view parameter = isForEvent ? "Event heard" : "";
        std::vector<Lines> searches;
        Switch byLeaf;
        Lines methods;
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            Lines search = state == 0 ? none : searches[row.parent];
            if (const auto candidates = candidatesOf(state, isForEvent); !candidates.empty()) {
                const std::string& method = subject_.ofState(verb + "In", state);
                methods.member(fmt::format("{} {}({})", found_, method, parameter), choosingAmong(candidates, search));
                search = lineOf("return {}({});", method, isForEvent ? "heard" : "");
            }
            if (!subject_.hasChildren(state) && !row.isHistory() && search != none)
                byLeaf.add(subject_.state(state), search);
            searches.push_back(search);
        }
        lines_.member(fmt::format("{} {}(State leaf{}{})", found_, verb, isForEvent ? ", " : "", parameter),
                      byLeaf.on("leaf", none));
        lines_.add(methods);
    }

    void addTransition(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        if (!tables_.states[row.source].isHistory()) {
            addCodeMethod(lines_, subject_, CodePart::Guard, transition);
            if (picks_)
                addCases(transition);
            else
                addTaking(transition);
            if (row.domainFollowsHistory)
                addDomainFinder(transition);
        }
        addCodeMethod(lines_, subject_, CodePart::Action, transition);
    }

    std::string domainOf(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        if (row.domainFollowsHistory)
            return subject_.ofTransition("domainOf", transition) + "()";
        return subject_.state(row.domain == vm::none ? 0 : row.domain);
    }

    void addDomainFinder(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        Lines body = lineOf("clearGoals(State::Root);");
        // With the target as its own domain, every history state is resolved.
        for (const std::uint32_t target : subject_.list(row.targets))
            body.add("aimAt({0}, {0});", subject_.state(target));
        body.add("return domainOfGoals({});",
                 subject_.state(row.internal ? row.source : tables_.states[row.source].parent));
        lines_.member("State " + domainOf(transition), body);
    }

    Lines reaching(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        const auto targets = subject_.list(row.targets);
        const auto isResolvedEarly = [&](std::uint32_t target) {
            return tables_.states[target].isHistory() && !tables_.contains(row.domain, tables_.states[target].parent);
        };
        if (!row.domainFollowsHistory && std::ranges::none_of(targets, isResolvedEarly))
            return targets.empty() ? Lines() : entryInside(subject_, row.domain, targets);
        subject_.features.insert("goals");
        const std::string domain = row.domainFollowsHistory ? "domain" : subject_.state(row.domain);
        Lines lines = lineOf("clearGoals({});", domain);
        for (const std::uint32_t target : targets)
            lines.add("aimAt({}, {});", subject_.state(target), domain);
        lines.add("reachGoalsInside({});", domain);
        return lines;
    }

    void addTaking(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        Lines body;
        body.when("!beginMicrostep()", lineOf("return true;"));
        if (row.domainFollowsHistory) {
            body.add("State domain = {};", domainOf(transition));
            body.add("leaveInside(domain);");
        } else if (row.domain != vm::none) {
            body.add(exitUpTo(subject_, row.domain, row.source));
        }
        body.add(callOf(subject_, CodePart::Action, transition));
        body.add(reaching(transition));
        body.add("return true;");
        lines_.note(subject_.transitionAt(transition).note);
        lines_.member(fmt::format("bool {}()", subject_.ofTransition("take", transition)), body);
    }

    void addCases(std::uint32_t transition) {
        const vm::Transition& row = tables_.transitions[transition];
        const std::string label = subject_.transition(transition);
        domains_.add(label, lineOf("return new PickedArrow{{transition, {}, {}, {}}};", subject_.state(row.source),
                                   domainOf(transition), row.domain != vm::none));
        actions_.addStatements(label, callOf(subject_, CodePart::Action, transition));
        arrivals_.addStatements(label, reaching(transition));
    }

    void addTimers() {
        const Lines none = lineOf("return {};", nothing_);
        Switch firing;
        Switch restarting;
        for (const std::uint32_t timer : subject_.timers) {
            const std::string& arm = subject_.ofTransition("arm", timer);
            lines_.member(fmt::format("bool {}(long mostLeft)", arm), bodyOfTimer(subject_, timer));
            firing.add(subject_.timer(timer), choosingAmong({{timer, guardOf(timer)}}, none));
            restarting.addStatements(subject_.timer(timer), lineOf("{}(mostLeft);", arm));
        }
        lines_.member(found_ + " offerTimer(TimerId timer)", firing.on("timer", none));
        lines_.member("void restartTimer(TimerId timer, long mostLeft)", restarting.on("timer"));
    }

    Subject& subject_;
    const vm::Tables& tables_;
    bool picks_;
    std::string found_; // the type that a search gives
    std::string nothing_;
    Switch domains_;
    Switch actions_;
    Switch arrivals_;
    Lines lines_;
};

} // namespace

Lines transitionsOf(Subject& subject) {
    return TransitionWriter(subject).write();
}

} // namespace stateyard::codegen
