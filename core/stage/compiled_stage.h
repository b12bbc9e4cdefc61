// A stage compiled against a program: how each item looks at any moment, and what it sends.
#pragma once

#include "core/simulate/command.h"

namespace stateyard::stage {

struct ItemAppearance {
    // The usual size of a picture is its own, which only whoever loads it can know.
    std::optional<double> w{};
    std::optional<double> h{};
    double x = 0;
    double y = 0;
    double rotation = 0;
    double opacity = 1;
    bool visible = true;
    std::optional<Colour> colour{};
    std::string text{};

    bool operator==(const ItemAppearance&) const = default;
};

// What is wrong is only ever a warning: the aspect has its usual value, and the machine runs.
class CompiledStage {
public:
    struct Binding {
        std::size_t item;
        ItemProperty aspect;
        compile::CompiledExpression formula;
    };

    CompiledStage(const Stage& stage, const Program& program, compile::CompiledExpression::Aliases aliases = {});

    const std::vector<Problem>& problems() const { return problems_; }
    // What each item looks like where no expression says otherwise, and those expressions.
    const std::vector<ItemAppearance>& fixedAppearances() const { return fixed_; }
    const std::vector<Binding>& bindings() const { return bindings_; }
    // Adds the expressions that fail at this moment to `problems`.
    std::vector<ItemAppearance> appearancesAt(const Instance& instance, std::vector<Problem>& problems) const;
    const std::optional<simulate::command::Send>& sendOf(std::size_t item) const { return sends_[item]; }

private:
    void compileAspect(const Program& program, const StageItem& item, std::size_t position, ItemProperty aspect);
    std::optional<simulate::command::Send> compileSend(const Program& program, const StageItem& item,
                                                       std::size_t position);

    compile::CompiledExpression::Aliases aliases_;
    std::vector<ItemAppearance> fixed_;
    std::vector<Binding> bindings_;
    std::vector<std::optional<simulate::command::Send>> sends_;
    std::vector<Problem> problems_;
};

// The expression moved along: "40" becomes "50", and "hp * 2" becomes "hp * 2 + 10". `usual` is the value of a blank
// one.
std::string shifted(const std::string& expression, int by, double usual = 0);

// Expressions keep their meaning, and gain an offset.
void moveItem(StageItem& item, Point by);

} // namespace stateyard::stage
