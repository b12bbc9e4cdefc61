#include "app/cli/output_file.h"

#include "core/files/atomic_write.h"

namespace stateyard::cli {

std::optional<std::string> whyNotToReplace(const std::string& output, std::string_view bytes,
                                           const exchange::ExportSource& source) {
    if (const auto work = exchange::describeDataLoss(output, bytes, source))
        return "this file holds " + *work + "; choose another name, or give --force to replace it";
    return std::nullopt;
}

std::optional<std::string> writeOutputFile(const std::string& output, std::string_view bytes,
                                           const exchange::ExportSource& source, bool force) {
    if (auto why = force ? std::nullopt : whyNotToReplace(output, bytes, source))
        return why;
    if (const std::error_code error = files::replaceFileAtomically(output, bytes))
        return "it could not be written: " + error.message();
    return std::nullopt;
}

} // namespace stateyard::cli
