#include "core/stage/placed_stage.h"

#include "core/edit/used_stage.h"
#include "core/support/text.h"

#include <numeric>

namespace stateyard::stage {

PlacedStage::PlacedStage(const Machine& machine) : stage(machine.stage), owners(stage.items.size()) {
    std::iota(owners.begin(), owners.end(), 0);
    const bool placesAny = std::ranges::count(stage.items, ItemKind::Machine, &StageItem::kind) > 0;
    const auto expansion = placesAny ? compose::expand(machine) : nullptr;
    // A private name has a slash in it, so code cannot write it.
    const edit::Speller spell = [this](const std::string& name) {
        if (name.find('/') == std::string::npos)
            return name;
        return aliases.emplace("used__" + std::to_string(aliases.size()), name).first->first;
    };
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item) {
        backToFront.push_back(item);
        auto used = expansion && stage.items[item].kind == ItemKind::Machine
                        ? edit::itemsOfUsedStage(*expansion, item, spell)
                        : std::nullopt;
        if (!used || used->empty())
            continue;
        usedSizes[item] = edit::sizeOfUsedStage(*expansion, item);
        for (StageItem& one : *used) {
            backToFront.push_back(stage.items.size());
            owners.push_back(item);
            stage.items.push_back(std::move(one));
        }
    }
}

Problem PlacedStage::inOwnTerms(Problem problem) const {
    const std::size_t item = *std::get<StageRef>(problem.place.element).item;
    if (owners[item] != item) {
        problem.message = "in " + quote(stage.items[item].name) + ": " + problem.message;
        problem.place = {StageRef{owners[item]}};
    }
    return problem;
}

} // namespace stateyard::stage
