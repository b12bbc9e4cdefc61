// Turns a selected expression into a function of the machine, and puts a call in its place.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"
#include "core/support/expected.h"

namespace stateyard::edit {

// The selection is the place's span. This looks only at the syntax, so it is quick.
bool isWholeExpression(std::string_view code, const Place& selection);

struct Extraction {
    Function function;
    std::string call;
};

// The locals and the event's fields that the expression reads become parameters. Or why it cannot be done.
Expected<Extraction, std::string> planExtraction(const Machine& machine, const Place& selection,
                                                 const std::string& name);
// Other guards, weights, times and invariants that are just this expression call the function too.
void extractFunction(Draft& draft, const Place& selection, const Extraction& extraction);

} // namespace stateyard::edit
