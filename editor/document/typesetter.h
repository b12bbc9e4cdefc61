// Sets the text of states and labels. Layout measures with it and the canvas draws what it gives, so they agree.
#pragma once

#include "core/layout/metrics.h"
#include "core/model/state_names.h"

#include <QFont>
#include <QRectF>
#include <QString>

namespace stateyard {

enum class TextRole : std::uint8_t { MachineName, StateName, Note, Keyword, Trigger, Guard, Action, Broken };

const QFont& fontFor(TextRole role);

struct TextRun {
    TextRole role;
    QString text;
    QRectF area;

    bool operator==(const TextRun&) const = default;
};

// Positions are from the top-left corner of the state or the label.
struct TextBlock {
    std::vector<TextRun> runs;
    Size size;
    // Transitions that lead to no state are lines of their source's heading.
    std::vector<std::pair<TransitionHandle, Box>> rows;

    bool operator==(const TextBlock&) const = default;
};

constexpr int titleHeight = 36;
constexpr int textInset = 14;
constexpr int kindIconSide = 16;

// For one version of a machine: make a new one after an edit.
class Typesetter final : public Metrics {
public:
    explicit Typesetter(const Machine& machine) : machine_(machine), names_(machine) {}

    const StateNames& names() const { return names_; }
    TextBlock setHeading(StateHandle handle, int width) const;
    TextBlock setLabel(TransitionHandle transition) const;

    Size heading(StateHandle state, int width) const override { return setHeading(state, width).size; }
    Size label(TransitionHandle transition) const override { return setLabel(transition).size; }

private:
    const Machine& machine_;
    StateNames names_;
};

} // namespace stateyard
