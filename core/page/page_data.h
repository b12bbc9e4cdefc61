// What the player of a web page must know of its machine. player/data.d.ts describes it.
#pragma once

#include "core/compile/compiler.h"
#include "core/lower/lower.h"
#include "core/page/web_page.h"

namespace stateyard::page {

struct PageData {
    std::string json;
    std::vector<lower::CodeTree> formulas{}; // the stage's expressions, which the JSON gives by position
    std::vector<std::string> losses{};
};

// The compilation has a program.
PageData describeForPage(const Machine& machine, const compile::Compilation& compiled, const DiagramPicture& diagram,
                         const PictureReader& readPicture);

} // namespace stateyard::page
