// Holds a tab's breakpoints, its watches and the choice of plotted values. They outlast a run.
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

    // Expressions whose values are shown.
    const std::vector<std::string>& watches() const { return watches_; }
    void addWatch(const std::string& code);
    void removeWatch(std::size_t position);

    // Until the user chooses, the first few numbers are plotted.
    std::vector<simulate::Series> plotted(const simulate::Recording& recording) const;
    const std::map<std::string, bool>& plotChoices() const { return plotChoices_; }
    // By the name that `nameOf` gives.
    void setPlotted(const std::string& name, bool wanted);

    void follow(const simulate::Renames& renames);

signals:
    void changed();

private:
    std::set<Breakpoint> breakpoints_;
    std::vector<std::string> conditions_;
    std::vector<std::string> watches_;
    std::map<std::string, bool> plotChoices_;
};

// "hp", "distance()"
std::string nameOf(const Program& program, simulate::Series series);

} // namespace stateyard::run
