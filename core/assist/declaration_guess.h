// Guesses, from how code uses an unknown name, the declaration that it needs.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::assist {

struct FieldOfEvent {
    std::string event;
    Field field;
};
using GuessedDeclaration = std::variant<Variable, Function, FieldOfEvent>;

// For the first variable or function in the code that is not declared, or field that one of `events` lacks.
std::optional<GuessedDeclaration> guessDeclaration(const Machine& machine, std::string_view code, CodePart part,
                                                   const std::vector<std::string>& events = {},
                                                   const std::vector<Field>& parameters = {});

// "Declare hp as an int"
std::string describeGuess(const GuessedDeclaration& guess);
void declare(edit::Draft& draft, GuessedDeclaration guess);

} // namespace stateyard::assist
