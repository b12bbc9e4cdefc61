// The fields that the forms of variables, events and functions share.
#pragma once

#include "editor/inspector/form.h"

namespace stateyard::inspector {

void addName(Form& form);
std::optional<std::string> refuseUnlessNumber(const std::string& text);
Form::Options enumOptions(const Machine& machine);
Form::Options typeOptions(const Machine& machine);
// Of a variable or a field. For a collection it is the type of its items.
void addType(Form& form, const Property<Variable>& whole);
void addType(Form& form, const Property<Field>& whole);
void addLimits(Form& form, const Property<Variable>& whole);
void addLimits(Form& form, const Property<Field>& whole);

} // namespace stateyard::inspector
