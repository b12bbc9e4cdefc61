// Writes a command's result without losing what the user has in that file. Each function gives why it did not.
#pragma once

#include "core/exchange/overwrite_check.h"

namespace stateyard::cli {

std::optional<std::string> whyNotToReplace(const std::string& output, std::string_view bytes,
                                           const exchange::ExportSource& source);
std::optional<std::string> writeOutputFile(const std::string& output, std::string_view bytes,
                                           const exchange::ExportSource& source, bool force);

} // namespace stateyard::cli
