// Writes a file without Qt, so that a failure leaves the old one as it was.
#pragma once

#include <filesystem>

namespace stateyard {

std::error_code replaceWhole(const std::filesystem::path& path, std::string_view bytes);

} // namespace stateyard
