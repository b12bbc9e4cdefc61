#include "editor/run/debug_settings.h"

namespace stateyard::run {

std::string nameOf(const Program& program, simulate::Series series) {
    const auto* variable = std::get_if<VariableId>(&series);
    return variable != nullptr ? program.name(*variable) : program.name(std::get<FunctionId>(series)) + "()";
}

void DebugSettings::toggle(const std::vector<Element>& elements, const std::vector<StateHandle>& uses) {
    const bool allSet = std::ranges::all_of(elements, [&](const Element& element) {
        return breakpoints_.contains({uses, element});
    });
    for (const Element& element : elements) {
        if (allSet)
            breakpoints_.erase({uses, element});
        else
            breakpoints_.insert({uses, element});
    }
    emit changed();
}

void DebugSettings::addCondition(const std::string& code) {
    conditions_.push_back(code);
    emit changed();
}

void DebugSettings::removeCondition(std::size_t position) {
    conditions_.erase(conditions_.begin() + static_cast<std::ptrdiff_t>(position));
    emit changed();
}

void DebugSettings::addWatch(const std::string& code) {
    watches_.push_back(code);
    emit changed();
}

void DebugSettings::removeWatch(std::size_t position) {
    watches_.erase(watches_.begin() + static_cast<std::ptrdiff_t>(position));
    emit changed();
}

void DebugSettings::clearBreakpoints() {
    breakpoints_.clear();
    conditions_.clear();
    emit changed();
}

std::vector<simulate::Series> DebugSettings::plotted(const simulate::Recording& recording) const {
    constexpr std::size_t plottedUnasked = 2;
    std::vector<simulate::Series> wanted;
    const std::vector<simulate::Series>& all = recording.timeline().series();
    for (std::size_t position = 0; position < all.size(); ++position) {
        const auto choice = plotChoices_.find(nameOf(recording.program(), all[position]));
        if (choice != plotChoices_.end()
                ? choice->second
                : position < plottedUnasked && std::holds_alternative<VariableId>(all[position]))
            wanted.push_back(all[position]);
    }
    return wanted;
}

void DebugSettings::setPlotted(const std::string& name, bool wanted) {
    plotChoices_[name] = wanted;
    emit changed();
}

void DebugSettings::follow(const simulate::Renames& renames) {
    for (std::string& code : conditions_)
        code = renames.inCode(code);
    for (std::string& code : watches_)
        code = renames.inCode(code);
    for (const auto& [name, wanted] : std::exchange(plotChoices_, {}))
        plotChoices_[renames.variable(name)] = wanted;
    emit changed();
}

} // namespace stateyard::run
