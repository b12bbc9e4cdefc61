// What the readers of text formats have in common.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

#include <functional>
#include <stdexcept>

namespace stateyard::exchange::inline common {

// Ends an import from deep inside a reader.
class ImportFailure final : public std::runtime_error {
public:
    ImportFailure(std::uint32_t line, const std::string& message) : std::runtime_error(message), line_(line) {}

    std::uint32_t line() const { return line_; }

private:
    std::uint32_t line_;
};

// Gives `read` the bytes as UTF-8 text, with no byte-order mark and with \n at the end of each line.
Expected<format::Imported, json::ReadError> importText(std::string_view bytes,
                                                       const std::function<format::Imported(std::string_view)>& read);

struct TextLine {
    std::uint32_t number = 0;
    std::string_view text;
};

std::vector<TextLine> linesIn(std::string_view text);

} // namespace stateyard::exchange::inline common
