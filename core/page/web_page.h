// One HTML file that plays a machine: its generated JavaScript, a description of it, and the files in player/.
#pragma once

#include "core/format/conversion.h"
#include "core/support/expected.h"

#include <functional>
#include <map>

namespace stateyard::page {

struct DiagramPicture {
    Size size;
    std::string lightSvg;
    std::string darkSvg;
    std::map<StateHandle, Box> boxes{};
};

struct StagePicture {
    std::string dataUrl;
    Size size;
};

// Given a path as the stage has it.
using PictureReader = std::function<std::optional<StagePicture>(const std::string& path)>;

Expected<format::Exported, std::string> writeWebPage(const Machine& machine, const DiagramPicture& diagram,
                                                     const PictureReader& readPicture);

} // namespace stateyard::page
