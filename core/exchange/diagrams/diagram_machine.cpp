// Gives the starts, arrows, forks and joins of a diagram their meaning.
#include "core/edit/label_syntax.h"
#include "core/exchange/diagrams/diagram_readers.h"
#include "core/exchange/diagrams/diagram_states.h"
#include "core/exchange/diagrams/label_reader.h"
#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

struct Arrow {
    std::vector<StateHandle> targets;
    Label label;
    std::string alsoNeeds{}; // a guard that the diagram only implies
};

// The name of a choice is the question that "yes" and "no" answer.
void readAnswer(const std::string& question, Label& label) {
    const std::string answer = lowerCased(label.guard);
    if (answer == "yes" || answer == "true") {
        label.guard = identifierFor(question);
    } else if (answer == "no" || answer == "false") {
        label.guard.clear();
        label.saysItIsAutomatic = true;
    }
}

class DiagramMeaning {
public:
    DiagramMeaning(DiagramGraph graph, MachineBuilder& builder)
        : graph_(std::move(graph)), builder_(builder), machine_(builder.machine()),
          states_(addStates(graph_, builder)) {}

    void build() {
        readEdges();
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node)
            readTextOf(graph_.nodes[node], states_.byNode[node].value_or(states_.byScope[graph_.nodes[node].scope]));
        for (const auto& [state, arrows] : starts_)
            addStart(state, arrows);
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
            if (graph_.nodes[node].kind >= NodeKind::Fork && graph_.nodes[node].kind <= NodeKind::ForkOrJoin)
                readBar(graph_.nodes[node], *states_.byNode[node]);
        }
        for (const StateHandle state : machine_.subtree())
            startInARealState(state);
        const StateNames names(machine_);
        for (auto& [source, arrows] : arrows_)
            addTransitions(names, source, arrows);
        for (const auto& [what, line] : graph_.leftOut)
            builder_.remark(line, "the " + what + " are left out");
        for (const auto& [line, text] : graph_.unread) {
            addToNote(builder_[rootState].note, text);
            builder_.remark(line, fmt::format("the line {} was not understood, and is kept in the machine's note",
                                              quote(excerptOf(text))));
        }
    }

private:
    // An arrow into a start leads to the state that has the start.
    StateHandle stateOf(NodeId node) {
        return states_.byNode[indexOf(node)].value_or(states_.byScope[graph_[node].scope]);
    }

    void readEdges() {
        for (const DiagramEdge& edge : graph_.edges) {
            const StateHandle source = stateOf(edge.from);
            if (graph_.isOwnExport && graph_[edge.to].kind == NodeKind::End && edge.label.text.empty()) {
                builder_[source].kind = StateKind::Final;
                continue;
            }
            const bool isStart = graph_[edge.from].kind == NodeKind::Start;
            Arrow arrow{
                {stateOf(edge.to)},
                readLabel(edge.label, graph_.isOwnExport, !isStart && machine_[source].kind == StateKind::Choice)};
            addToNote(arrow.label.note, edge.note);
            if (machine_[source].kind == StateKind::Choice && !graph_.isOwnExport)
                readAnswer(machine_[source].name, arrow.label);
            std::vector<Arrow>& siblings = (isStart ? starts_ : arrows_)[source];
            const std::size_t number = arrow.label.targetNumber;
            const auto isSame = [&](const Arrow& other) {
                return other.label.targetNumber > 0 && other.label.sharedWords == arrow.label.sharedWords;
            };
            if (const auto first = number == 0 ? siblings.end() : std::ranges::find_if(siblings, isSame);
                first != siblings.end())
                first->targets.insert(first->targets.begin() +
                                          static_cast<std::ptrdiff_t>(std::min(number - 1, first->targets.size())),
                                      arrow.targets.front());
            else
                siblings.push_back(std::move(arrow));
        }
    }

    // Where a box has no room for code, an export writes it in the note.
    void readTextOf(const DiagramNode& node, StateHandle state) {
        std::vector<NumberedText> lines = node.description;
        std::erase_if(
            lines, [&](const NumberedText& line) { return line.text == machine_[state].name && !graph_.isOwnExport; });
        if (graph_.isOwnExport)
            lines.insert(lines.end(), node.notes.begin(), node.notes.end());
        Description description = readDescription(lines, graph_.isOwnExport);
        addToNote(builder_[state].note,
                  graph_.isOwnExport ? replaceAll(description.note, "\n", " ") : description.note);
        for (const NumberedText& note : graph_.isOwnExport ? std::vector<NumberedText>() : node.notes)
            addToNote(builder_[state].note, note.text);
        for (auto& [part, code] : description.code) {
            codeByState_[state] += part == CodePart::Update ? "" : code.text + "\n";
            builder_.addCode(state, part, std::move(code.text), code.line);
        }
        for (Label& label : description.transitions) {
            // With no event and no target, it would run again and again.
            if (!label.hasTrigger() && !graph_.isOwnExport)
                builder_.addCode(state, CodePart::Update,
                                 label.guard.empty() ? label.action
                                                     : fmt::format("if ({}) {{ {} }}", label.guard, label.action),
                                 label.line);
            else
                arrows_[state].push_back({{}, std::move(label)});
        }
    }

    // A start that waits, chooses or leads outside becomes a state.
    void addStart(StateHandle state, const std::vector<Arrow>& arrows) {
        const auto isPlain = [&](const Arrow& arrow) {
            return !arrow.label.saysWhen() && machine_.isInside(arrow.targets.front(), state);
        };
        if (machine_[state].kind == StateKind::Parallel && !graph_.isOwnExport && std::ranges::all_of(arrows, isPlain))
            return;
        if (std::ranges::all_of(arrows, isPlain) && (arrows.size() == 1 || graph_.isOwnExport)) {
            builder_[state].initial = mapTo<StateRef>(arrows, [](const Arrow& arrow) { return arrow.targets.front(); });
            builder_.addCode(state, CodePart::Initial, arrows.front().label.action, arrows.front().label.line);
            addToNote(builder_[state].note, arrows.front().label.note);
            return;
        }
        for (const Arrow& arrow : arrows) {
            if (!machine_.isInside(arrow.targets.front(), state))
                builder_.remark(arrow.label.line,
                                fmt::format("this start leads out of its block, because {} is one state wherever it is "
                                            "named; to get two states, give them two ids",
                                            quote(machine_[arrow.targets.front()].name)));
        }
        const bool chooses = std::ranges::none_of(arrows, &Label::hasTrigger, &Arrow::label) &&
                             std::ranges::any_of(arrows, &Label::saysWhen, &Arrow::label);
        const StateHandle start = builder_.addState(state, "Start", arrows.front().label.line,
                                                    chooses ? StateKind::Choice : StateKind::Plain);
        if (machine_[state].kind != StateKind::Parallel)
            builder_[state].initial = {start};
        arrows_[start] = arrows;
    }

    void startInARealState(StateHandle state) {
        const std::vector<StateHandle>& children = machine_[state].children;
        const auto first = std::ranges::find_if(
            children, [this](StateHandle child) { return machine_[child].kind <= StateKind::Parallel; });
        if (machine_[state].initial.empty() && machine_[state].kind == StateKind::Plain && first != children.end())
            builder_[state].initial = {*first};
    }

    bool areInDifferentRegions(const std::vector<StateHandle>& states) const {
        constexpr std::size_t mostRegions = 100;
        const auto isBesideAllOthers = [&](const StateHandle& one) {
            return std::ranges::all_of(states, [&](const StateHandle& other) {
                const StateHandle common = machine_.commonAncestor(one, other);
                return &one == &other ||
                       (common != one && common != other && machine_[common].kind == StateKind::Parallel);
            });
        };
        return states.size() <= mostRegions && std::ranges::all_of(states, isBesideAllOthers);
    }

    // A fork enters several regions at once, and a join waits for them all.
    void readBar(const DiagramNode& node, StateHandle bar) {
        if (incoming_.empty()) {
            for (auto& [source, arrows] : arrows_) {
                for (std::size_t position = 0; position < arrows.size(); ++position)
                    incoming_[arrows[position].targets.empty() ? rootState : arrows[position].targets.front()]
                        .emplace_back(source, position);
            }
        }
        std::vector<Arrow>& outgoing = arrows_[bar];
        const auto targets = mapTo<StateHandle>(
            outgoing, [&](const Arrow& arrow) { return arrow.targets.empty() ? bar : arrow.targets.front(); });
        const auto sources = mapTo<StateHandle>(incoming_[bar], &std::pair<StateHandle, std::size_t>::first);
        const bool isPlainFork = outgoing.size() == 1 || std::ranges::all_of(outgoing, [](const Arrow& arrow) {
                                     return !arrow.label.saysWhen() && arrow.label.action.empty();
                                 });
        if (outgoing.empty() || !isPlainFork || !areInDifferentRegions(targets) ||
            (node.kind != NodeKind::Fork && !areInDifferentRegions(sources)))
            return builder_.remark(node.line, fmt::format("{} became a plain state, because a fork or a join needs "
                                                          "states in different regions of one parallel state",
                                                          quote(machine_[bar].name)));
        outgoing.resize(1);
        outgoing.front().targets = targets;
        builder_[bar].kind = outgoing.front().label.hasTrigger() ? StateKind::Plain : StateKind::Choice;
        for (const auto& [source, position] :
             node.kind == NodeKind::Fork ? decltype(incoming_)::mapped_type() : incoming_[bar]) {
            std::vector<StateHandle> others = sources;
            std::erase(others, source);
            if (position < arrows_[source].size())
                arrows_[source][position].alsoNeeds =
                    join(others, " && ", [this](StateHandle other) { return builder_.isActive(other); });
        }
    }

    const Arrow* onlyWayOut(StateHandle state) const {
        const auto found = arrows_.find(state);
        const bool isOne = found != arrows_.end() && found->second.size() == 1 && machine_[state].children.empty();
        return isOne && !found->second.front().label.saysWhen() && !found->second.front().targets.empty()
                   ? &found->second.front()
                   : nullptr;
    }

    // Along arrows that need no event. Where there are very many, it may.
    bool mayComeBackAtOnce(StateHandle source) const {
        constexpr std::size_t mostStates = 200;
        std::set<StateHandle> seen;
        std::vector<StateHandle> waiting = onlyWayOut(source)->targets;
        while (!waiting.empty() && seen.size() < mostStates) {
            const StateHandle state = waiting.back();
            waiting.pop_back();
            if (!seen.insert(state).second)
                continue;
            std::ranges::copy(machine_.startsOf(state), std::back_inserter(waiting));
            const auto found = arrows_.find(state);
            for (const Arrow& arrow : found == arrows_.end() ? std::span<const Arrow>() : found->second) {
                if (!arrow.label.hasTrigger() && (arrow.label.saysWhen() || onlyWayOut(state) != nullptr ||
                                                  machine_[state].kind == StateKind::Choice))
                    std::ranges::copy(arrow.targets, std::back_inserter(waiting));
            }
        }
        return seen.contains(source) || !waiting.empty();
    }

    // Nothing that it runs has a name that its guard reads, so once taken it would be taken for ever.
    bool onlyWaits(StateHandle source, const Arrow& arrow) const {
        const std::string code = arrow.label.action + valueAt(codeByState_, source).value_or("");
        return !graph_.isOwnExport && arrow.targets == std::vector{source} &&
               std::ranges::none_of(language::tokenize(arrow.label.guard), [&](const language::Token& token) {
                   return token.kind == language::TokenKind::Name && code.find(token.text) != std::string::npos;
               });
    }

    // UML takes an arrow with no label at once. Where the machine could then never rest or choose, people mean
    // "somehow".
    Trigger triggerOfBlankArrow(StateHandle source, const Arrow& arrow) {
        const State& state = machine_[source];
        if (state.kind > StateKind::Final || !arrow.alsoNeeds.empty() || arrow.targets.empty())
            return Eventless();
        const auto isFinal = [this](StateHandle one) { return machine_[one].kind == StateKind::Final; };
        const auto canFinish = [&](StateHandle one) { return std::ranges::any_of(machine_[one].children, isFinal); };
        if (source != rootState &&
            (state.kind == StateKind::Parallel
                 ? !state.children.empty() && std::ranges::all_of(state.children, canFinish)
                 : canFinish(source)) &&
            finishing_.insert(source).second)
            return Done();
        if (onlyWayOut(source) != nullptr && !mayComeBackAtOnce(source))
            return Eventless();
        builder_.remarkOnce(
            arrow.label.line,
            "an arrow with no label got an event that is named after its target, unless it is the only way on");
        return OnEvents{{identifierFor("to " + machine_[arrow.targets.front()].name)}};
    }

    Trigger triggerOf(const StateNames& names, StateHandle source, const Arrow& arrow) {
        const Label& label = arrow.label;
        if (label.timer)
            return *label.timer;
        if (label.trigger.empty() && label.saysWhen() && onlyWaits(source, arrow)) {
            builder_.remark(
                label.line,
                "an arrow with no event from a state to itself would loop for ever, so it got a timer of 0.1 s");
            return Timer{"0.1s", true};
        }
        if (label.trigger.empty())
            return label.saysWhen() ? Eventless() : triggerOfBlankArrow(source, arrow);
        if (const auto own = graph_.isOwnExport ? edit::withLabel(names, {source}, label.trigger) : std::string())
            return own->trigger;
        std::string text = replaceAll(label.trigger, "()", "");
        if (text.starts_with('(') && text.find(')') + 1 == text.size())
            text = text.substr(1, text.size() - 2);
        OnEvents on;
        for (const std::string& name :
             text.find_first_of("('\"") == std::string::npos ? edit::splitList(text) : std::vector{text})
            on.patterns.emplace_back(name == "*" ? name : eventNameFor(name));
        return on.patterns.empty() ? OnEvents{{eventNameFor(text)}} : on;
    }

    void addTransitions(const StateNames& names, StateHandle source, std::vector<Arrow>& arrows) {
        // What has no guard comes after its rivals, since a diagram has no order.
        std::ranges::stable_sort(arrows, {}, [this](const Arrow& arrow) {
            return std::pair(arrow.label.priority,
                             !graph_.isOwnExport && arrow.label.guard.empty() && arrow.label.weight.empty());
        });
        for (const Arrow& arrow : arrows) {
            const Label& label = arrow.label;
            const TransitionHandle transition =
                machine_.addTransition(source, {.trigger = triggerOf(names, source, arrow),
                                                .targets = {arrow.targets.begin(), arrow.targets.end()},
                                                .internal = label.isInternal,
                                                .caption = label.caption,
                                                .note = label.note});
            if (std::ranges::count(arrow.targets, rootState) > 0)
                builder_[transition].targets = mapTo<StateRef>(machine_.startsOf(rootState), std::identity());
            builder_.addCode(transition, CodePart::Delay, label.timer ? label.timer->seconds : "", label.line);
            builder_.addCode(transition, CodePart::Weight, label.weight, label.line);
            builder_.addCode(transition, CodePart::Guard, label.guard, label.line);
            builder_.addCode(transition, CodePart::Guard, arrow.alsoNeeds, label.line);
            builder_.addCode(transition, CodePart::Action, label.action, label.line);
        }
    }

    DiagramGraph graph_;
    MachineBuilder& builder_;
    Machine& machine_;
    DiagramStates states_;
    std::map<StateHandle, std::vector<Arrow>> arrows_; // by source
    std::map<StateHandle, std::vector<Arrow>> starts_; // by the state that they are in
    std::map<StateHandle, std::vector<std::pair<StateHandle, std::size_t>>> incoming_;
    std::map<StateHandle, std::string> codeByState_; // that runs when it is entered or left
    std::set<StateHandle> finishing_;                // they have an arrow for when they are done
};

} // namespace

void buildMachine(DiagramGraph graph, MachineBuilder& builder) {
    DiagramMeaning(std::move(graph), builder).build();
}

} // namespace stateyard::exchange::diagrams
