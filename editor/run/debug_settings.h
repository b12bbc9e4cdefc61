// Holds a tab's breakpoints and the choice of plotted values. They outlast a run, but are not saved.
#pragma once

#include "core/simulate/recording.h"
#include "core/simulate/renames.h"

#include <QObject>

#include <set>

namespace stateyard::run {

// On a state or a transition, of the machine itself or of one use of another.
struct Breakpoint {
    std::vector<StateHandle> uses;
    Element element;

    auto operator<=>(const Breakpoint&) const = default;
};

class DebugSettings final : public QObject {
    Q_OBJECT

public:
    const std::set<Breakpoint>& breakpoints() const { return breakpoints_; }
    const std::vector<std::string>& conditions() const { return conditions_; }
    // Sets a breakpoint on each, or if each has one, removes them.
    void toggle(const std::vector<Element>& elements, const std::vector<StateHandle>& uses);
    void addCondition(const std::string& code);
    void removeCondition(std::size_t position);
    void clearBreakpoints();

    // Until the user chooses, the first few numbers are plotted.
    std::vector<simulate::Series> plotted(const simulate::Recording& recording) const;
    void setPlotted(const Program& program, simulate::Series series, bool wanted);

    void follow(const simulate::Renames& renames);

signals:
    void changed();

private:
    std::set<Breakpoint> breakpoints_;
    std::vector<std::string> conditions_;
    std::map<std::string, bool> plotChoices_;
};

// "hp", "distance()"
std::string nameOf(const Program& program, simulate::Series series);

} // namespace stateyard::run
