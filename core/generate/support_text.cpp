#include "core/generate/support_text.h"

namespace stateyard::generate {

std::string supportText(std::string_view name, const vm::Tables& tables, bool hasAdapter) {
    const bool hasCollections = std::ranges::any_of(
        tables.variables, [](const vm::Cell& cell) { return cell.isCollection() || cell.isConstant; });
    constexpr std::string_view include = "#include \"";
    std::string text;
    enum class Section : std::uint8_t { Kept, LeftOut, ForCompiler };
    std::vector<Section> open;
    for (std::string_view rest = supportFile(name); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::string_view directive = line.substr(line.starts_with("// #") ? 3 : 0);
        if (directive == "#if STATEYARD_COLLECTIONS" || directive == "#if STATEYARD_ADAPTER") {
            open.push_back((directive.ends_with("ADAPTER") ? hasAdapter : hasCollections) ? Section::Kept
                                                                                          : Section::LeftOut);
            continue;
        }
        const bool isLeftOut = std::ranges::count(open, Section::LeftOut) > 0;
        const bool endsOwnSection = directive == "#endif" && open.back() != Section::ForCompiler;
        if (directive.starts_with("#if"))
            open.push_back(Section::ForCompiler);
        else if (directive == "#endif")
            open.pop_back();
        if (isLeftOut || endsOwnSection || (line.empty() && text.ends_with("\n\n") && !name.ends_with(".gd")))
            continue;
        if (line.starts_with(include))
            text += supportText(line.substr(include.size(), line.size() - include.size() - 1), tables, hasAdapter);
        else
            text.append(line).push_back('\n');
    }
    return text;
}

} // namespace stateyard::generate
