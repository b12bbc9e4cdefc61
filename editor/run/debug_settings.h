// Holds a tab's breakpoints and the choice of plotted values. They outlast a run, but are not saved.
#pragma once

#include "core/simulate/recording.h"
#include "core/simulate/renames.h"

#include <QObject>

#include <set>

namespace stateyard::run {

class DebugSettings final : public QObject {
    Q_OBJECT

public:
    // The states and transitions that have a breakpoint.
    const std::set<Element>& breakpoints() const { return breakpoints_; }
    const std::vector<std::string>& conditions() const { return conditions_; }
    // Sets a breakpoint on each, or if each has one, removes them.
    void toggle(const std::vector<Element>& elements);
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
    std::set<Element> breakpoints_;
    std::vector<std::string> conditions_;
    std::map<std::string, bool> plotChoices_;
};

// "hp", "distance()"
std::string nameOf(const Program& program, simulate::Series series);

} // namespace stateyard::run
