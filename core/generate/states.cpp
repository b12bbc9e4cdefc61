#include "core/generate/sections.h"
#include "core/generate/statements.h"

namespace stateyard::codegen {
namespace {

Lines callFor(Subject& subject, std::string_view verb, std::uint32_t state) {
    return lineOf("{}();", subject.ofState(verb, state));
}

// Enters a state, and then all that is to be active inside it.
Lines entryOf(Subject& subject, std::uint32_t state, std::span<const std::uint32_t> goals) {
    Lines lines = callFor(subject, "enter", state);
    std::vector<std::uint32_t> inside;
    std::ranges::copy_if(goals, std::back_inserter(inside),
                         [&](std::uint32_t goal) { return subject.tables.contains(state, goal); });
    if (subject.hasChildren(state))
        lines.add(inside.empty() ? callFor(subject, "startIn", state) : entryInside(subject, state, inside));
    return lines;
}

class StateWriter {
public:
    explicit StateWriter(Subject& subject) : subject_(subject), tables_(subject.tables) {}

    Lines write() {
        findUpdateCode();
        lines_.member("void enterMachine()", entryOf(subject_, 0, {}));
        lines_.member("void updateMachine()", updateOf(0));
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            if (tables_.states[state].isHistory())
                addHistory(state);
            else
                addState(state);
            addStarts(state);
        }
        lines_.member("void activate(State state)", activations_.on("state"));
        lines_.member("void leaveInside(State domain)", departures_.on("domain"));
        lines_.add("// The code on the way to a state's initial states, or to a history state's default.");
        lines_.member("void runInitial(State state)", initialCode_.on("state"));
        lines_.add("// Those states, one by one, and State::Root after the last.");
        lines_.member("static State startOf(State state, int position)",
                      starts_.on("state", lineOf("return State::Root;")));
        return lines_;
    }

private:
    void addMethod(std::string_view verb, std::uint32_t state, const Lines& body) {
        lines_.member(fmt::format("void {}()", subject_.ofState(verb, state)), body);
    }

    void addState(std::uint32_t state) {
        if (state != 0)
            lines_.note(subject_.stateAt(state).note);
        addEntry(state);
        addCodeMethod(lines_, subject_, CodePart::Entry, state);
        if (subject_.hasChildren(state))
            addInside(state);
        addCodeMethod(lines_, subject_, CodePart::Update, state);
        addExit(state);
        addCodeMethod(lines_, subject_, CodePart::Exit, state);
        activations_.addStatements(subject_.state(state), callFor(subject_, "enter", state));
    }

    void addEntry(std::uint32_t state) {
        Lines body = lineOf("active_[{}] = {};", subject_.lane(state), subject_.state(state));
        body.add(callOf(subject_, CodePart::Entry, state));
        for (const std::uint32_t timer : subject_.list(tables_.states[state].timers))
            body.add("{}(longMax);", subject_.ofTransition("arm", timer));
        if (tables_.states[state].shape == vm::Shape::Final)
            body.add(signalOfDone(state));
        addMethod("enter", state, body);
    }

    Lines signalOfDone(std::uint32_t finalState) const {
        Lines finishing = lineOf("status_ = RunStatus::Finished;");
        const std::uint32_t parent = tables_.states[finalState].parent;
        if (parent == 0)
            return finishing;
        const auto raising = [&](std::uint32_t state) {
            return lineOf("pushRaised(messageFor({}), {});", subject_.event(tables_.states[state].doneEvent),
                          subject_.placeOfEntry(finalState));
        };
        Lines signals = raising(parent);
        for (auto outer = tables_.parallelAround(parent); outer != vm::none; outer = tables_.parallelAround(outer))
            signals.when("isDone(" + subject_.state(outer) + ')', raising(outer));
        if (tables_.states[0].shape != vm::Shape::Parallel)
            return signals;
        Lines either;
        either.branch("isDone(State::Root)", finishing, signals);
        return either;
    }

    void addExit(std::uint32_t state) {
        const vm::State& row = tables_.states[state];
        Lines body;
        for (const std::uint32_t timer : subject_.list(row.timers))
            body.add("stopTimer({});", subject_.timer(timer));
        body.add(callOf(subject_, CodePart::Exit, state));
        body.add("active_[{}] = {};", subject_.lane(state),
                 subject_.state(tables_.states[row.parent].lane == row.lane ? row.parent : 0));
        addMethod("exit", state, body);
    }

    void addInside(std::uint32_t state) {
        Lines starting = callOf(subject_, CodePart::Initial, state);
        initialCode_.addStatements(subject_.state(state), starting);
        starting.add(entryInside(subject_, state, subject_.list(tables_.states[state].initial)));
        addMethod("startIn", state, starting);
        addCodeMethod(lines_, subject_, CodePart::Initial, state);

        addMethod("updateInside", state,
                  forActiveChildren(state, false, [this](auto child) { return updateOf(child); }));
        addMethod("exitInside", state,
                  forActiveChildren(state, true, [&](auto child) { return exitUpTo(subject_, state, child); }));
        if (state == 0 || tables_.states[state].shape == vm::Shape::Compound)
            departures_.addStatements(subject_.state(state), callFor(subject_, "exitInside", state));
    }

    template <typename LinesFor>
    Lines forActiveChildren(std::uint32_t state, bool isLastFirst, LinesFor linesFor) {
        std::vector<std::uint32_t> children = subject_.childrenOf(state);
        if (tables_.states[state].shape == vm::Shape::Parallel || children.size() == 1) {
            if (isLastFirst)
                std::ranges::reverse(children);
            Lines all;
            for (const std::uint32_t child : children)
                all.add(linesFor(child));
            return all;
        }
        Switch byLeaf;
        for (const std::uint32_t child : children) {
            const Lines body = linesFor(child);
            for (std::uint32_t leaf = child; leaf < tables_.states[child].end; ++leaf) {
                const vm::State& row = tables_.states[leaf];
                if (!subject_.hasChildren(leaf) && !row.isHistory() && row.lane == tables_.states[state].lane)
                    byLeaf.addStatements(subject_.state(leaf), body);
            }
        }
        return byLeaf.on("active_[" + subject_.lane(state) + ']');
    }

    void findUpdateCode() {
        hasUpdateCodeInside_.resize(tables_.states.size());
        for (std::size_t state = tables_.states.size() - 1; state > 0; --state) {
            if (hasUpdateCodeInside_[state] || tables_.states[state].update != vm::none)
                hasUpdateCodeInside_[tables_.states[state].parent] = true;
        }
    }

    Lines updateOf(std::uint32_t state) {
        Lines lines = callOf(subject_, CodePart::Update, state);
        if (hasUpdateCodeInside_[state])
            lines.add(callFor(subject_, "updateInside", state));
        return lines;
    }

    void addHistory(std::uint32_t history) {
        const vm::State& row = tables_.states[history];
        Lines byDefault = callOf(subject_, CodePart::Action, row.defaultTransition);
        initialCode_.addStatements(subject_.state(history), byDefault);
        if (row.shape == vm::Shape::DeepHistory || tables_.states[row.parent].shape == vm::Shape::Parallel) {
            subject_.features.insert("goals");
            addMethod("resume", history, lineOf("reachRemembered({});", subject_.state(history)));
            return;
        }
        Switch byChild;
        for (const std::uint32_t child : subject_.childrenOf(row.parent))
            byChild.addStatements(subject_.state(child), entryOf(subject_, child, {}));
        byDefault.add(entryInside(subject_, row.parent, subject_.list(row.initial)));
        byDefault.add("break;");
        addMethod("resume", history, byChild.on("remembered_[" + subject_.ofState("slotOf", history) + ']', byDefault));
    }

    void addStarts(std::uint32_t state) {
        const auto starts = subject_.list(tables_.states[state].initial);
        if (starts.empty())
            return;
        Lines body;
        for (std::size_t position = starts.size() - 1; position > 0; --position)
            body.when(fmt::format("position == {}", position), lineOf("return {};", subject_.state(starts[position])));
        body.add("return position == 0 ? {} : State::Root;", subject_.state(starts[0]));
        starts_.add(subject_.state(state), body);
    }

    Subject& subject_;
    const vm::Tables& tables_;
    std::vector<bool> hasUpdateCodeInside_;
    Switch activations_;
    Switch departures_;
    Switch initialCode_;
    Switch starts_;
    Lines lines_;
};

// It must come before anything inside the state is left.
Lines remembering(Subject& subject, std::uint32_t state) {
    Lines lines;
    for (const std::uint32_t history : subject.list(subject.tables.states[state].histories)) {
        const std::string& slot = subject.ofState("slotOf", history);
        const std::string leaf = "active_[" + subject.lane(state) + ']';
        if (subject.tables.states[history].shape == vm::Shape::DeepHistory)
            lines.add("rememberLeaves({}, {});", slot, subject.state(state));
        else if (std::ranges::none_of(subject.childrenOf(state),
                                      [&](auto child) { return subject.hasChildren(child); }))
            lines.add("remembered_[{}] = {};", slot, leaf);
        else
            lines.add("remembered_[{}] = childHolding({}, {});", slot, subject.state(state), leaf);
    }
    return lines;
}

} // namespace

Lines entryInside(Subject& subject, std::uint32_t state, std::span<const std::uint32_t> goals) {
    const std::vector<vm::State>& states = subject.tables.states;
    if (goals.size() == 1 && states[goals[0]].isHistory() && states[goals[0]].parent == state)
        return callFor(subject, "resume", goals[0]);
    if (states[state].shape == vm::Shape::Compound) {
        std::uint32_t child = goals[0];
        while (states[child].parent != state)
            child = states[child].parent;
        return entryOf(subject, child, goals);
    }
    Lines lines;
    for (const std::uint32_t region : subject.childrenOf(state))
        lines.add(entryOf(subject, region, goals));
    return lines;
}

Lines exitUpTo(Subject& subject, std::uint32_t domain, std::uint32_t from) {
    Lines lines;
    Lines leaving = subject.hasChildren(from) ? callFor(subject, "exitInside", from) : Lines();
    for (std::uint32_t state = from; state != domain; state = subject.tables.states[state].parent) {
        lines.add(remembering(subject, state));
        leaving.add(callFor(subject, "exit", state));
    }
    lines.add(leaving);
    return lines;
}

std::string methodOf(Subject& subject, CodePart part, std::uint32_t owner) {
    switch (part) {
    case CodePart::Entry: return subject.ofState("runEntryOf", owner);
    case CodePart::Initial: return subject.ofState("runInitialOf", owner);
    case CodePart::Update: return subject.ofState("runUpdateOf", owner);
    case CodePart::Exit: return subject.ofState("runExitOf", owner);
    default: return subject.ofTransition(part == CodePart::Guard ? "may" : "do", owner);
    }
}

Lines callOf(Subject& subject, CodePart part, std::uint32_t owner) {
    return subject.code(part, owner) == nullptr ? Lines() : lineOf("{}();", methodOf(subject, part, owner));
}

void addCodeMethod(Lines& lines, Subject& subject, CodePart part, std::uint32_t owner) {
    if (const ParsedCode* code = subject.code(part, owner))
        lines.member(fmt::format("bool {}()", methodOf(subject, part, owner)), bodyOf(subject, *code));
}

Lines statesOf(Subject& subject) {
    return StateWriter(subject).write();
}

} // namespace stateyard::codegen
