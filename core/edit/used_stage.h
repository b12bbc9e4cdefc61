// Places the stages of used machines on their holder's.
#pragma once

#include "core/compose/expansion.h"

#include <functional>

namespace stateyard::edit {

// Gives what code is to call a variable or a function of the whole.
using Speller = std::function<std::string(const std::string& name)>;

// What an item of kind Machine in the outermost stage stands for, from the back to the front. Nothing if its state uses
// no machine.
std::optional<std::vector<StageItem>> itemsOfUsedStage(const compose::Expansion& expansion, std::size_t item,
                                                       const Speller& spell);

// For an item that stands for some.
Size sizeOfUsedStage(const compose::Expansion& expansion, std::size_t item);

// The item, with the names of the whole in its expressions.
StageItem withWholeNames(const compose::Expansion& expansion, std::size_t item, const Speller& spell);

} // namespace stateyard::edit
