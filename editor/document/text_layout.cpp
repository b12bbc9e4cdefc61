#include "editor/document/text_layout.h"

#include "core/edit/label_syntax.h"
#include "core/edit/state_geometry.h"
#include "core/model/transition_groups.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/text_block_builder.h"
#include "editor/document/used_diagram.h"
#include "editor/style/theme.h"

#include <QFontMetricsF>
#include <QRegularExpression>

namespace stateyard::document {
namespace {

constexpr int labelPadding = 8;
constexpr std::size_t maxSettingsShown = 6;

QString onOneLine(std::string_view code) {
    static const QRegularExpression breakThatEndsNothing(R"((?<=[{;])\s*\n|\n(?=\s*\}))");
    QString text = toQt(edit::withForeignCodeShortened(code)).trimmed();
    return text.replace(breakThatEndsNothing, " ").replace('\n', "; ").simplified();
}

QString shareOf(const Machine& machine, const TransitionGroups& groups, TransitionHandle handle) {
    return onOneLine(edit::shareText(machine, handle, groups.alternativesOf(handle)));
}

Line codeOf(const Machine& machine, const StateNames& names, const TransitionGroups& groups, TransitionHandle handle) {
    const Transition& transition = machine[handle];
    if (transition.isWire())
        return {{TextRole::Keyword, "wire"},
                {TextRole::Trigger, onOneLine(transition.wireFrom() + " → " + *transition.wireTo)}};
    Line line;
    if (const QString trigger = onOneLine(edit::triggerText(names, transition)); !trigger.isEmpty())
        line.push_back({TextRole::Trigger, trigger});
    if (transition.isWeighted())
        line.push_back({TextRole::Weight, shareOf(machine, groups, handle)});
    if (!transition.guard.empty())
        line.push_back({TextRole::Guard, "[" + onOneLine(transition.guard) + "]"});
    if (line.empty())
        line.push_back({TextRole::Keyword, toQt(edit::wordForEventless(machine[transition.source]))});
    if (!transition.action.empty())
        line.push_back({TextRole::Action, "/ " + onOneLine(transition.action)});
    return line;
}

// Beside a caption, its priority and its chance still show.
Line piecesOf(const Machine& machine, const StateNames& names, const TransitionGroups& groups,
              TransitionHandle handle) {
    const QString caption = toQt(machine[handle].caption).simplified();
    const QString share =
        caption.isEmpty() || !machine[handle].isWeighted() ? QString() : shareOf(machine, groups, handle);
    Line line =
        caption.isEmpty()
            ? codeOf(machine, names, groups, handle)
            : Line{{TextRole::Caption, share.contains(" %") ? share.section(" %", 0, 0) + "%: " + caption : caption}};
    if (const auto priority = groups.priorityOf(handle))
        line.insert(line.begin(), {TextRole::Priority, QString::number(*priority)});
    return line;
}

void addOwnCode(TextBlockBuilder& builder, const State& state) {
    builder.addCode("entry /", state.entry);
    builder.addCode("initial /", state.initialAction);
    builder.addCode("update /", state.update);
    builder.addCode("exit /", state.exit);
}

std::string settingText(const Setting& setting) {
    if (setting.value)
        return setting.name + " = " + toText(valueOf(*setting.value));
    return setting.name + " = [" +
           join(mapTo<std::string>(setting.items,
                                   [](const InitialItem& item) {
                                       return (item.key ? *item.key + ": " : "") + toText(valueOf(item.value));
                                   }),
                ", ") +
           "]";
}

void addSettings(TextBlockBuilder& builder, const Use& use) {
    std::vector<Line> lines = mapTo<Line>(settingLines(use), [](const QString& text) {
        return Line{{TextRole::Action, text}};
    });
    const std::vector<std::string> shared = mapTo<std::string>(use.shared, [](const SharedVariable& one) {
        return one.inner == one.outer ? one.outer : one.outer + " as " + one.inner;
    });
    if (lines.size() > maxSettingsShown) {
        lines.resize(maxSettingsShown);
        lines.back() = {{TextRole::Keyword, "and more settings"}};
    }
    for (const Line& line : lines)
        builder.addLine(line);
    if (!shared.empty())
        builder.addLine({{TextRole::Keyword, "shares"}, {TextRole::Action, toQt(join(shared, ", "))}});
}

void addUse(TextBlockBuilder& builder, const Machine& machine, StateHandle handle) {
    const Use& use = *machine[handle].use;
    const QString file = toQt(use.file).remove(QRegularExpression(R"(\.machine\.json$)"));
    builder.addLine(
        {{TextRole::Keyword, "uses"}, {machine.usedBy(handle) != nullptr ? TextRole::Note : TextRole::Broken, file}});
    if (!trimmed(machine[handle].caption).empty())
        return;
    addSettings(builder, use);
    if (const std::vector<std::string> outcomes = machine.outcomesOf(handle); !outcomes.empty())
        builder.addLine({{TextRole::Keyword, "ends in"}, {TextRole::Trigger, toQt(join(outcomes, ", "))}});
}

} // namespace

QStringList settingLines(const Use& use) {
    QStringList lines;
    for (const Setting& setting : use.settings)
        lines.push_back(onOneLine(settingText(setting)));
    return lines;
}

CanvasFonts::CanvasFonts() {
    QFont italic = style::textFont(12);
    italic.setItalic(true);
    fonts_ = {style::textFont(17, QFont::Bold),
              style::textFont(14, QFont::DemiBold),
              style::textFont(12),
              style::textFont(12),
              italic,
              style::textFont(11, QFont::Bold),
              style::textFont(12, QFont::DemiBold),
              style::textFont(12, QFont::DemiBold),
              style::textFont(12),
              style::textFont(12),
              style::textFont(12, QFont::DemiBold),
              italic,
              style::textFont(14),
              style::textFont(11)};
}

double CanvasFonts::widthOf(TextRole role, const QString& text) const {
    const std::pair key(static_cast<int>(role), text);
    const auto known = widths_.constFind(key);
    return known != widths_.constEnd() ? *known
                                       : *widths_.insert(key, QFontMetricsF(font(role)).horizontalAdvance(text));
}

TextLayout::TextLayout(const Machine& machine, StateHandle top) : machine_(machine), top_(top), names_(machine) {
    indexPorts();
}

void TextLayout::indexPorts() {
    ports_.clear();
    for (const StateHandle state : machine_.usedFiles.empty() ? std::vector<StateHandle>() : machine_.subtree()) {
        if (!machine_[state].isObject() || machine_.usedBy(state) == nullptr)
            continue;
        const compose::EventInterface& events = interfaces_.of(*machine_.usedBy(state));
        for (const bool isOutput : {false, true}) {
            for (const std::string& event : isOutput ? events.outputs : events.inputs)
                ports_.try_emplace({machine_[state].name + "." + event, isOutput}, state);
        }
    }
}

std::optional<std::pair<StateHandle, StateHandle>> TextLayout::objectsOf(const Transition& wire) const {
    if (!wire.isWire())
        return std::nullopt;
    const auto from = ports_.find({wire.wireFrom(), true});
    const auto to = ports_.find({*wire.wireTo, false});
    if (from == ports_.end() || to == ports_.end())
        return std::nullopt;
    return std::pair(from->second, to->second);
}

const UsedDiagram* TextLayout::diagramUsedBy(StateHandle handle) const {
    const Machine* used = machine_.usedBy(handle);
    if (used != nullptr && !usedDiagrams_.contains(used))
        usedDiagrams_[used] = std::make_shared<const UsedDiagram>(*used);
    return used != nullptr ? usedDiagrams_.at(used).get() : nullptr;
}

void TextLayout::invalidate(const edit::Edit& edit) {
    if (edit.changesLookups()) {
        names_.emplace(machine_);
        indexPorts();
        headings_.clear();
        labels_.clear();
        groups_.clear();
        return;
    }
    // A transition's text depends on its source, and on the others there.
    std::set<StateHandle> forgotten;
    const auto forgetState = [&](StateHandle state) {
        if (!forgotten.insert(state).second)
            return;
        groups_.erase(state);
        headings_.erase(state);
        for (const TransitionHandle transition : machine_[state].transitions)
            labels_.erase(transition);
    };
    for (const auto& [state, change] : edit.states)
        forgetState(state);
    // A share can depend on a constant.
    for (const TransitionHandle transition :
         edit.declarations ? machine_.allTransitions() : std::vector<TransitionHandle>()) {
        if (machine_[transition].isWeighted())
            forgetState(machine_[transition].source);
    }
    for (const auto& [transition, change] : edit.transitions) {
        if (machine_.transitions.has(transition))
            forgetState(machine_[transition].source);
    }
}

const TransitionGroups& TextLayout::groupsAround(TransitionHandle transition) const {
    const StateHandle source = machine_[transition].source;
    return groups_.try_emplace(source, machine_, source).first->second;
}

const TextBlock& TextLayout::headingBlock(StateHandle handle, int width) const {
    const State& state = machine_[handle];
    const auto isRow = [this](TransitionHandle own) {
        return resolvedStates(machine_[own].targets).empty() && !objectsOf(machine_[own]);
    };
    const auto isAsWide = [&](int other) {
        return other == width || (state.note.empty() && !state.isObject() && headings_.at(handle).second.rows.empty());
    };
    if (const auto known = headings_.find(handle); known != headings_.end() && isAsWide(known->second.first))
        return known->second.second;
    TextBlockBuilder builder(fonts_, textInset, 0);
    builder.addTitle(state, handle == rootState);
    const QString caption = toQt(state.caption).simplified();
    if (!caption.isEmpty())
        builder.addWrapped({{TextRole::Caption, caption}});
    if (state.use)
        addUse(builder, machine_, handle);
    if (state.isEnding)
        builder.addLine({{TextRole::Keyword, "an ending"}});
    builder.addNote(state.note, width);
    if (caption.isEmpty())
        addOwnCode(builder, state);
    builder.addCode("holds", edit::foreignPartsText(state));
    bool hasArrows = false;
    for (const TransitionHandle own : state.transitions) {
        const Transition& transition = machine_[own];
        if (!isRow(own)) {
            hasArrows = hasArrows || !transition.isWire();
            continue;
        }
        Line line = piecesOf(machine_, names(), groupsAround(own), own);
        // Else it would look like the state's own caption.
        if (line.front().role == TextRole::Caption)
            line.front().text.prepend("•  ");
        if (!transition.targets.empty())
            line.push_back({TextRole::Broken, "→ " + toQt(edit::targetsText(names(), transition)) + "?"});
        builder.addRow(own, line);
    }
    if (handle == rootState && hasArrows)
        builder.addLine({{TextRole::Keyword, "Arrows from here apply in any state."}});
    const UsedDiagram* inside = state.expanded ? diagramUsedBy(handle) : nullptr;
    if (state.isObject() && machine_.usedBy(handle) != nullptr)
        builder.addPorts(state.name, interfaces_.of(*machine_.usedBy(handle)), width);
    if (inside != nullptr)
        builder.addUsedDiagram(inside->size());
    TextBlock block = builder.finish(builder.hasOneRun() ? 3 : 8);
    for (auto& [transition, row] : block.rows)
        row.w = std::min(row.w, width - 2 * row.x);
    return (headings_[handle] = {width, std::move(block)}).second;
}

TextBlock TextLayout::collapsedBlock(StateHandle handle) const {
    TextBlockBuilder builder(fonts_, textInset, 0);
    builder.addTitle(machine_[handle], false);
    const std::size_t count = machine_[handle].children.size();
    builder.addLine({{TextRole::Keyword, toQt(counted(count, "state") + " inside")}});
    TextBlock block = builder.finish(0);
    block.size = {std::max(140, 2 * edit::snappedUp((block.size.w + 1) / 2)), 60};
    return block;
}

TextBlock TextLayout::hiddenCodeBlock(const Element& element) const {
    TextBlockBuilder builder(fonts_, labelPadding, 2);
    const auto* transition = std::get_if<TransitionHandle>(&element);
    const State& state = machine_[scopeOf(machine_, element)];
    if (transition != nullptr && !trimmed(machine_[*transition].caption).empty()) {
        builder.addWrapped(codeOf(machine_, names(), groupsAround(*transition), *transition));
    } else if (transition == nullptr && !trimmed(state.caption).empty()) {
        addSettings(builder, state.use.value_or(Use{}));
        addOwnCode(builder, state);
    }
    return builder.finish(3);
}

TextBlock TextLayout::captionWithCodeBlock(TransitionHandle handle) const {
    TextBlockBuilder builder(fonts_, labelPadding, 2);
    builder.addWrapped(piecesOf(machine_, names(), groupsAround(handle), handle));
    builder.addWrapped(codeOf(machine_, names(), groupsAround(handle), handle));
    return builder.finish(3);
}

const TextBlock& TextLayout::labelBlock(TransitionHandle handle) const {
    if (const auto known = labels_.find(handle); known != labels_.end())
        return known->second;
    const Transition& transition = machine_[handle];
    TextBlockBuilder builder(fonts_, labelPadding, 2);
    builder.addWrapped(piecesOf(machine_, names(), groupsAround(handle), handle));
    const auto isOutside = [this](StateHandle state) { return state != top_ && !machine_.isInside(state, top_); };
    if (isOutside(transition.source))
        builder.addLine(
            {{TextRole::Keyword,
              transition.source == rootState ? "from any state" : "from " + toQt(machine_[transition.source].name)}});
    else if (!transition.inside.empty() || std::ranges::any_of(resolvedStates(transition.targets), isOutside))
        builder.addLine({{TextRole::Keyword, "to " + toQt(edit::targetsText(names(), transition))}});
    if (!transition.note.empty())
        builder.addLine(
            {{TextRole::ImportNote, QFontMetricsF(fonts_.font(TextRole::ImportNote))
                                        .elidedText(toQt(transition.note).simplified(), Qt::ElideRight, 160)}});
    return labels_[handle] = builder.finish(3);
}

} // namespace stateyard::document
