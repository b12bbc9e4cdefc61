#include "editor/check_panel/odds_question.h"

#include <cmath>

namespace stateyard::check_panel {

double firstValueOf(const Variable& variable) {
    const auto* number = variable.initial ? std::get_if<double>(&*variable.initial) : nullptr;
    return number != nullptr ? *number
                             : std::min(std::max(0.0, variable.min.value_or(0)), variable.max.value_or(HUGE_VAL));
}

OddsAnswer answerOf(const Machine& machine, const OddsQuestion& question, const std::optional<OddsAnswer>& known,
                    const explore::SearchControl& control) {
    const bool isSamePlayer = known && known->question.player == question.player;
    const bool hasOdds = isSamePlayer && known->question.state == question.state;
    const bool needsHeatMap = question.wantsHeatMap && !(isSamePlayer && known->question.wantsHeatMap);
    const bool needsSweep = question.sweep && !(hasOdds && known->question.sweep == question.sweep);
    auto nextPart = [&control, end = control.end(),
                     left = std::ranges::count(std::array{!hasOdds, needsHeatMap, needsSweep}, true)]() mutable {
        return control.part(end, 1 / static_cast<double>(left--));
    };
    OddsAnswer answer = known.value_or(OddsAnswer{question});
    answer.question = question;
    const odds::Query query{question.state, question.player};
    if (!hasOdds)
        answer.odds = *odds::oddsOf(machine, query, nextPart());
    if (needsHeatMap || !question.wantsHeatMap)
        answer.heatMap = needsHeatMap ? odds::heatMapOf(machine, question.player, nextPart()) : odds::HeatMap();
    if (needsSweep || !question.sweep) {
        const auto variants = needsSweep ? odds::variantsOf(machine, *question.sweep) : std::vector<Machine>();
        answer.swept =
            needsSweep && variants ? *odds::oddsOfEach(*variants, query, nextPart()) : std::vector<odds::Odds>();
        answer.sweepError = variants ? "" : variants.error();
    }
    for (const Variable& variable : machine.declarations.variables) {
        if (question.sweep && variable.name == question.sweep->variable)
            answer.sweptValue = firstValueOf(variable);
    }
    return answer;
}

} // namespace stateyard::check_panel
