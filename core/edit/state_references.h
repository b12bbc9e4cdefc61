// Keeps references pointing where they pointed while states are renamed, moved, added and removed.
// Targets are handles and need no care; what does is In('X') in code, and text that finds no state yet.
#pragma once

#include "core/edit/edit.h"
#include "core/language/lexer.h"

namespace stateyard::edit {

// The In('X') calls of one piece of code.
struct CodeReferences {
    struct Reference {
        Span literal;
        std::string text;
        StateHandle state;
        std::string path;
        std::string inside{}; // the rest of the way, if the state uses a machine
    };

    Place place;
    std::string code;
    std::vector<Reference> references;
};

// The text in each In(), whether or not it finds a state.
std::vector<language::Token> stateLiteralsIn(std::string_view code);
std::vector<CodeReferences> findCodeReferences(const Machine& machine);

// `before` was found ahead of the draft's changes. A reference to a removed state becomes its full path.
void keepCodeReferences(Draft& draft, const std::vector<CodeReferences>& before);

void rewriteReferences(Draft& draft, const CodeReferences& piece,
                       const std::function<std::string(const CodeReferences::Reference&)>& textFor);

// These keep `eventName == 'done.state.Boss'` true of the same state through a rename. `edit` has been made to the
// draft.
std::optional<std::string> whyDoneNameMustStay(const Machine& machine, StateHandle state, std::string_view name);
void followDoneNames(Draft& draft, const Edit& edit);

// Turns references that are only text into handles where they now find a state, as reopening the file would.
void bindLooseReferences(Draft& draft);

// Whether the element, and the piece of code if the place names one, is in the machine.
bool exists(const Machine& machine, const Place& place);

// The same text as `codeAt`, to write to.
std::string& editCode(Draft& draft, const Place& place);

} // namespace stateyard::edit
