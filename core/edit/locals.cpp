#include "core/edit/locals.h"

#include "core/edit/code_tokens.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/support/text.h"

namespace stateyard::edit {

std::vector<Field> parametersAt(const Machine& machine, const Place& place) {
    if (place.part != CodePart::Function)
        return {};
    return machine.declarations.functions[std::get<DeclarationRef>(place.element).position].parameters;
}

bool isLocalAt(const Machine& machine, const Place& place, const std::string& name) {
    std::vector<std::string> names = localsDeclaredIn(language::tokenize(codeAt(machine, place)));
    std::ranges::transform(parametersAt(machine, place), std::back_inserter(names), &Field::name);
    return vm::findByName(names, name) != names.end();
}

std::optional<std::string> whyNotRenameLocal(const Machine& machine, const Place& place, const std::string& old,
                                             const std::string& name) {
    if (auto refusal = whyNotName(machine, {Section::Variables, old}, name); refusal || name == old)
        return refusal;
    const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
    bool isUsed = isLocalAt(machine, place, name);
    for (std::size_t position = 0; position < tokens.size(); ++position)
        isUsed = isUsed || symbolAt(tokens, position) == Symbol{Section::Variables, name};
    return isUsed ? std::optional("This code already uses " + quote(name) + ".") : std::nullopt;
}

void renameLocal(Draft& draft, const Place& place, const std::string& old, const std::string& name) {
    if (place.part == CodePart::Function) {
        auto& parameters = draft.declarations().functions[std::get<DeclarationRef>(place.element).position].parameters;
        if (const auto parameter = std::ranges::find(parameters, old, &Field::name); parameter != parameters.end())
            parameter->name = name;
    }
    rewriteCode(draft, place,
                [&](const std::vector<language::Token>& tokens, std::size_t position) -> std::optional<std::string> {
                    if (name == old || symbolAt(tokens, position) != Symbol{Section::Variables, old})
                        return std::nullopt;
                    return recordKeyAt(tokens, position) ? tokens[position].text + ": " + name : name;
                });
}

} // namespace stateyard::edit
