#include "core/exchange/diagrams/diagram_content.h"

#include "core/edit/label_syntax.h"
#include "core/exchange/diagrams/diagram_graph.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

// None of the tools wraps text well, and one long line makes a whole diagram wide.
constexpr std::size_t widestDiagramLine = 48;

// Some tools end a line at these too.
std::string withoutControls(std::string text) {
    for (const std::string_view odd : {"\u2028", "\u2029", "\uFFFE", "\uFFFF"}) {
        for (std::size_t at = text.find(odd); at != std::string::npos; at = text.find(odd, at))
            text.replace(at, odd.size(), " ");
    }
    // U+0080 to U+009F are controls too, and YAML refuses them.
    for (std::size_t at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at + 1)) {
        if (static_cast<unsigned char>(text[at + 1]) < 0xA0)
            text.replace(at, 2, " ");
    }
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
}

TextLines wrappedLines(std::string_view text) {
    TextLines lines;
    while (!text.empty()) {
        std::size_t end = std::min(text.find('\n'), text.size());
        if (end > widestDiagramLine) {
            const std::size_t space = text.rfind(' ', widestDiagramLine);
            end = std::min(end, space != std::string_view::npos ? space : text.find(' '));
        }
        if (const std::string line = withoutControls(std::string(text.substr(0, end))); !trimmed(line).empty())
            lines.emplace_back(trimmed(line));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

TextLines markedAsNote(TextLines lines) {
    if (!lines.empty())
        lines.front().insert(0, noteStart);
    return lines;
}

std::string diagramTitleOf(const State& state) {
    std::string name(trimmed(withoutControls(state.name)));
    if (state.isHistory())
        return (state.kind == StateKind::History ? "(H) " : "(H*) ") + name;
    return name.empty() ? "(no name)" : name;
}

} // namespace

DiagramContent::DiagramContent(const Machine& machine) : machine_(machine) {
    const StateNames names(machine);
    for (const StateHandle state : machine.subtree())
        addState(names, state);
    for (const StateHandle state : machine.subtree()) {
        const TransitionGroups groups(machine, state);
        for (const TransitionHandle transition : machine[state].transitions)
            addTransition(names, transition, groups);
    }
    for (auto& [state, drawn] : states_) {
        if (!drawn.code.empty())
            drawn.note = markedAsNote(std::move(drawn.note));
    }
    if (std::ranges::find(across_, rootState, &DiagramArrow::from) != across_.end())
        states_[rootState].code.emplace_back(anyStateLine);
}

std::string DiagramContent::shown(std::string_view code) {
    std::string text = edit::withForeignCodeShortened(code);
    hasForeignCode_ = hasForeignCode_ || text != code;
    return text;
}

void DiagramContent::addState(const StateNames& names, StateHandle handle) {
    const State& state = machine_[handle];
    DiagramState& drawn = states_[handle];
    drawn.title = diagramTitleOf(state);
    drawn.note = wrappedLines(state.caption) + wrappedLines(state.note);
    for (const Annotation& annotation : state.annotations) {
        if (!annotation.isFrame())
            drawn.note = std::move(drawn.note) + wrappedLines(annotation.text);
    }
    for (const auto& [keyword, code] : {std::pair("entry / ", state.entry),
                                        {"initial / ", state.initialAction},
                                        {"update / ", state.update},
                                        {"exit / ", state.exit},
                                        {"holds ", edit::foreignPartsText(state)}}) {
        if (!code.empty())
            drawn.code = drawn.code + wrappedLines(keyword + shown(code));
    }
    for (const StateRef& start : state.initial) {
        if (std::holds_alternative<std::string>(start))
            drawn.code = drawn.code + wrappedLines("initial → " + names.spell(start, handle) + "?");
    }
    if (state.kind != StateKind::Parallel)
        drawn.starts = machine_.startsOf(handle);
    std::erase_if(drawn.starts, [&](StateHandle start) { return !machine_.isInside(start, handle); });
}

void DiagramContent::addTransition(const StateNames& names, TransitionHandle handle, const TransitionGroups& groups) {
    const Transition& transition = machine_[handle];
    const State& source = machine_[transition.source];
    std::string text = shown(edit::labelText(names, transition, groups.alternativesOf(handle)));
    if (transition.isEventless() && transition.guard.empty() && !transition.isWeighted())
        text = fmt::format("{} {}", edit::wordForEventless(source), text);
    if (const auto priority = groups.priorityOf(handle))
        text = fmt::format("({}) {}", *priority, text);
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    if (transition.internal && !targets.empty())
        text += " (internal)";
    for (const StateRef& target : transition.targets) {
        if (std::holds_alternative<std::string>(target))
            text += " → " + names.spell(target, transition.source) + "?";
    }
    const std::string caption(trimmed(transition.caption));
    const TextLines label =
        wrappedLines(caption.empty() ? "" : fmt::format("{}{}{}", captionStart, caption, captionEnd)) +
        wrappedLines(text) + markedAsNote(wrappedLines(transition.note));
    if (targets.empty())
        states_[transition.source].code = std::move(states_[transition.source].code) + label;
    for (std::size_t position = 0; position < targets.size(); ++position) {
        const StateHandle target = targets[position];
        const bool isLocal = transition.source != rootState && target != rootState &&
                             machine_[target].parent == source.parent &&
                             machine_[source.parent].kind != StateKind::Parallel;
        DiagramArrow& arrow = (isLocal ? inside_[source.parent] : across_).emplace_back();
        arrow = {transition.source, target, label};
        if (targets.size() > 1)
            arrow.label.push_back(fmt::format("(target {} of {})", position + 1, targets.size()));
    }
}

bool DiagramContent::hasCard() const {
    const DiagramState& root = (*this)[rootState];
    return !isFramed() && !(root.code.empty() && root.note.empty() && isBlock(rootState));
}

const std::vector<DiagramArrow>& DiagramContent::arrowsInside(StateHandle parent) const {
    static const std::vector<DiagramArrow> none;
    const auto found = inside_.find(parent);
    return found == inside_.end() ? none : found->second;
}

std::vector<std::vector<StateHandle>> DiagramContent::areasOf(StateHandle parent) const {
    std::vector<std::vector<StateHandle>> areas(1);
    bool hasRegion = false;
    for (const StateHandle child : machine_[parent].children) {
        const bool isRegion = machine_[parent].kind == StateKind::Parallel && !machine_[child].isHistory();
        if (isRegion && std::exchange(hasRegion, true))
            areas.emplace_back();
        areas.back().push_back(child);
    }
    return areas;
}

std::vector<std::string> DiagramContent::losses() const {
    std::vector<std::string> losses = whatNoDiagramShows(machine_);
    if (std::ranges::any_of(machine_.subtree(), [this](StateHandle state) { return machine_[state].view.has_value(); }))
        losses.emplace_back("the positions of states and arrows are left out: the tool arranges the diagram itself");
    if (std::ranges::any_of(machine_.allTransitions(),
                            [this](TransitionHandle one) { return resolvedStates(machine_[one].targets).size() > 1; }))
        losses.emplace_back("a transition with several targets is drawn as an arrow to each");
    if (std::ranges::any_of(machine_.subtree(), [this](StateHandle state) {
            return std::ranges::any_of(machine_[state].annotations, &Annotation::isFrame);
        }))
        losses.emplace_back("the frames are left out");
    if (hasForeignCode_)
        losses.emplace_back("only the start of each piece of foreign code is shown");
    return losses;
}

std::vector<std::string> whatNoDiagramShows(const Machine& machine) {
    const Declarations& declared = machine.declarations;
    std::string kinds;
    for (const auto& [count, kind] : {std::pair(declared.variables.size(), "variable"),
                                      {declared.enums.size(), "enum"},
                                      {declared.events.size(), "event"},
                                      {declared.functions.size(), "function"},
                                      {declared.invariants.size(), "invariant"}}) {
        if (count > 0)
            kinds += (kinds.empty() ? "" : ", ") + counted(count, kind);
    }
    std::vector<std::string> losses;
    if (!kinds.empty())
        losses.push_back("the declarations are left out: " + kinds);
    if (!machine.stage.isBlank())
        losses.emplace_back("the stage is left out");
    return losses;
}

TextLines operator+(TextLines first, const TextLines& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string fillTextOf(Colour colour) {
    const auto pale = [colour](unsigned shift) { return 255 - (255 - ((indexOf(colour) >> shift) & 0xFFU)) / 5; };
    return fmt::format("#{:02x}{:02x}{:02x}", pale(16), pale(8), pale(0));
}

} // namespace stateyard::exchange::diagrams
