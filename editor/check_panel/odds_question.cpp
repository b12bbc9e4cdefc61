#include "editor/check_panel/odds_question.h"

namespace stateyard::check_panel {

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
        if (question.sweep && odds::canBeSwept(variable) && variable.name == question.sweep->variable)
            answer.sweptValue = valueOf(startOf(variable, machine.declarations)).asFloat();
    }
    return answer;
}

} // namespace stateyard::check_panel
