// Measures and positions the text of states and labels. Layout and painting both use it, so they agree.
#pragma once

#include "core/compose/event_interface.h"
#include "core/edit/edit.h"
#include "core/model/problem.h"
#include "core/model/state_names.h"
#include "core/model/text_metrics.h"
#include "core/model/transition_groups.h"

#include <QFont>
#include <QHash>
#include <QRectF>
#include <QString>
#include <QStringList>

namespace stateyard::document {

enum class TextRole : std::uint8_t {
    MachineName,
    StateName,
    Note,
    ImportNote,
    Keyword,
    Priority,
    Trigger,
    Weight,
    Guard,
    Action,
    Broken,
    Foreign,
    Caption,
    SmallName
};

struct TextRun {
    TextRole role;
    QString text;
    QRectF area;

    bool operator==(const TextRun&) const = default;
};

// One event of an object. An input is on its left edge, and an output on its right.
struct Port {
    std::string event; // as its holder writes it: Gate.open
    bool isOutput = false;
    Point at{};

    bool operator==(const Port&) const = default;
};

// Positions are from the top-left corner of the state or the label.
struct TextBlock {
    std::vector<TextRun> runs;
    Size size;
    int inkWidth = 0; // unlike `size.w`, with a wrapped note and without room for a button
    // Transitions that lead to no state are lines of their source's heading.
    std::vector<std::pair<TransitionHandle, Box>> rows;
    std::vector<Port> ports;
    std::optional<Box> usedDiagram; // of an expanded use

    bool operator==(const TextBlock&) const = default;
};

struct UsedDiagram;

constexpr int titleHeight = 36;
constexpr int textInset = 14;
constexpr int noteInset = 10;
constexpr int kindIconSide = 16;

// "pace = 2"
QStringList settingLines(const Use& use);

// The fonts of the canvas. A thread needs its own.
class CanvasFonts {
public:
    CanvasFonts();

    const QFont& font(TextRole role) const { return fonts_[static_cast<std::size_t>(role)]; }
    double widthOf(TextRole role, const QString& text) const;

private:
    std::vector<QFont> fonts_;
    mutable QHash<std::pair<int, QString>, double> widths_;
};

// Remembers what it has set, so tell it of each edit.
class TextLayout final : public Metrics {
public:
    // Labels say where an arrow goes when that is outside `top`.
    explicit TextLayout(const Machine& machine, StateHandle top = rootState);

    void invalidate(const edit::Edit& edit);
    const StateNames& names() const { return *names_; }
    const CanvasFonts& fonts() const { return fonts_; }
    // Each lasts until the next call for the same state or transition.
    const TextBlock& headingBlock(StateHandle handle, int width) const;
    const TextBlock& labelBlock(TransitionHandle handle) const;
    TextBlock collapsedBlock(StateHandle handle) const;
    // The code that the caption of a state or a transition stands for. Without a caption it has no runs.
    TextBlock hiddenCodeBlock(const Element& element) const;
    TextBlock captionWithCodeBlock(TransitionHandle handle) const;
    // Null unless the state uses a machine that could be read.
    const UsedDiagram* diagramUsedBy(StateHandle handle) const;
    // The two objects of a wire, if both of its ends are ports. Any other wire is a line of its holder's heading.
    std::optional<std::pair<StateHandle, StateHandle>> objectsOf(const Transition& wire) const;

    Size heading(StateHandle state, int width) const override { return headingBlock(state, width).size; }
    int widthTaken(StateHandle state, int width) const override { return headingBlock(state, width).inkWidth; }
    Size collapsed(StateHandle state) const override { return collapsedBlock(state).size; }
    Size label(TransitionHandle transition) const override { return labelBlock(transition).size; }

private:
    void indexPorts();
    const TransitionGroups& groupsAround(TransitionHandle transition) const;

    const Machine& machine_;
    StateHandle top_;
    mutable compose::EventInterfaces interfaces_;
    std::map<std::pair<std::string, bool>, StateHandle> ports_; // by the event, and whether it is an output
    mutable std::map<const Machine*, std::shared_ptr<const UsedDiagram>> usedDiagrams_;
    std::optional<StateNames> names_;
    CanvasFonts fonts_;
    mutable std::unordered_map<StateHandle, std::pair<int, TextBlock>> headings_; // with the width wrapped to
    mutable std::unordered_map<TransitionHandle, TextBlock> labels_;
    mutable std::unordered_map<StateHandle, TransitionGroups> groups_;
};

} // namespace stateyard::document
