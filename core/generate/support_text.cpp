#include "core/generate/support_text.h"

namespace stateyard::generate {

std::string supportText(std::string_view name, const vm::Tables& tables) {
    const bool hasCollections = std::ranges::any_of(
        tables.variables, [](const vm::Cell& cell) { return cell.isCollection() || cell.isConstant; });
    constexpr std::string_view include = "#include \"";
    std::string text;
    bool isInSection = false;
    for (std::string_view rest = supportFile(name); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line == (isInSection ? "#endif" : "#if STATEYARD_COLLECTIONS"))
            isInSection = !isInSection;
        else if (line.starts_with(include))
            text += supportText(line.substr(include.size(), line.size() - include.size() - 1), tables);
        else if ((hasCollections || !isInSection) && !(line.empty() && text.ends_with("\n\n")))
            text.append(line).push_back('\n');
    }
    return text;
}

} // namespace stateyard::generate
