// Gives the tokens of one file's code the names that they have in the whole.
#pragma once

#include "core/compose/expansion.h"

#include <functional>

namespace stateyard::compose {

class CodeRenamer {
public:
    explicit CodeRenamer(const Expansion& expansion);

    // `place` is in the scope's own machine. No local is left with a name in `taken`, or with that of a variable.
    CodeSegment rename(ScopeId scope, const Place& place, const std::string& text, const NameSet& taken = {}) const;
    // What a local or a parameter of that code is called.
    std::string localName(ScopeId scope, const std::string& name, std::string_view code,
                          const NameSet& taken = {}) const;

private:
    class Pass;

    const Expansion& expansion_;
    NameSet functions_; // of the whole
};

// Joins `Gate.tries` into the name of that variable, wherever `find` knows one. It is given "Gate/tries". Code can
// only read such a variable, so a write becomes an error.
void joinDottedNames(std::vector<language::Token>& tokens,
                     const std::function<std::optional<std::string>(const std::string&)>& find);

// The segment's text with its tokens in place. `spell` gives the text of a name or a string, given its position.
std::string textOf(const CodeSegment& segment, const std::function<std::string(std::size_t)>& spell);

} // namespace stateyard::compose
