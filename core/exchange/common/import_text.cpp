#include "core/exchange/common/import_text.h"

#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

namespace stateyard::exchange::inline common {

Expected<format::Imported, json::ReadError> importText(std::string_view bytes,
                                                       const std::function<format::Imported(std::string_view)>& read) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    constexpr std::ptrdiff_t mostLines = 2'000'000;
    if (bytes.size() > format::maxFileBytes)
        return json::ReadError{0, "the file is larger than 64 MB"};
    const std::string text =
        replaceAll(replaceAll(std::string(bytes.substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0)),
                              "\r\n", "\n"),
                   "\r", "\n");
    if (std::ranges::count(text, '\n') > mostLines)
        return json::ReadError{0, "the file has more than 2,000,000 lines"};
    for (const TextLine& line : linesIn(text)) {
        if (!isUtf8(line.text) || line.text.find('\0') != std::string_view::npos)
            return json::ReadError{line.number, "this is not UTF-8 text; save the file as text in UTF-8"};
    }
    try {
        return read(text);
    } catch (const ImportFailure& failure) {
        return json::ReadError{failure.line(), failure.what()};
    }
}

std::vector<TextLine> linesIn(std::string_view text) {
    std::vector<TextLine> lines;
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        lines.push_back({number, text.substr(0, text.find('\n'))});
        text.remove_prefix(std::min(lines.back().text.size() + 1, text.size()));
    }
    return lines;
}

} // namespace stateyard::exchange::inline common
