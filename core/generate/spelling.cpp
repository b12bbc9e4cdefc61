#include "core/generate/spelling.h"

namespace stateyard::codegen {

std::string quotedWith(std::string_view text, std::string (*escape)(char32_t character, std::string_view bytes)) {
    static const Respellings common{{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", "\\n"}, {"\t", "\\t"}, {"\r", "\\r"}};
    std::string literal = "\"";
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = vm::takeCharacter(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        if (const auto found = common.find(bytes); found != common.end())
            literal += found->second;
        else if (isUnfitToShow(character) || (character == '?' && literal.ends_with('?'))) // no trigraphs
            literal += escape(character, bytes);
        else
            literal += bytes;
    }
    return literal + '"';
}

void addMember(Lines& lines, const Member& member, const std::vector<std::string>& spelt, bool& lastWasShort) {
    const bool isShort = spelt.size() == 1;
    if (!lines.empty() && !(isShort && lastWasShort && member.comment.empty()))
        lines.endMember();
    for (const auto& part : {member.comment, spelt}) {
        for (const std::string& line : part)
            lines.add("{}", line);
    }
    lastWasShort = isShort;
}

} // namespace stateyard::codegen
