// An SCXML file as a tree in which SCXML's elements have no prefix, Qt Creator's have `qt` and ours `stateyard`.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

#include <pugixml.hpp>

#include <map>

namespace stateyard::exchange::scxml {

// Tabs and line ends in attributes are kept, since people write whole functions there.
constexpr unsigned parseOptions =
    pugi::parse_cdata | pugi::parse_escapes | pugi::parse_eol | pugi::parse_comments | pugi::parse_doctype;

class Document {
public:
    std::optional<json::ReadError> load(std::string_view bytes);

    pugi::xml_node root() const { return tree_.document_element(); }
    std::uint32_t lineOf(pugi::xml_node node) const { return lineAt(node.offset_debug()); }
    const std::vector<format::ImportNote>& remarks() const { return remarks_; }
    // The other namespaces, by prefix, wherever they were declared.
    const std::map<std::string, std::string>& namespaces() const { return namespaces_; }
    bool declaresOwnNamespace() const { return declaresOwnNamespace_; }

private:
    using Scope = std::map<std::string, std::string, std::less<>>;

    std::uint32_t lineAt(std::ptrdiff_t offset) const;
    std::optional<json::ReadError> checkRoot();
    std::optional<json::ReadError> normalise(pugi::xml_node element, const Scope& outer, int depth);
    void takeDeclarations(pugi::xml_node element, Scope& scope);
    void dropRepeatedAttributes(pugi::xml_node element);
    void rename(pugi::xml_node element, const Scope& scope) const;
    bool isScxml(std::string_view uri) const { return uri.empty() || uri == rootNamespace_ || uri == standard; }

    static const std::string_view standard;
    pugi::xml_document tree_;
    std::vector<std::uint32_t> lineEnds_;
    std::size_t states_ = 0;
    bool hasLines_ = false;
    std::string rootNamespace_;
    std::map<std::string, std::string> namespaces_;
    bool declaresOwnNamespace_ = false;
    std::vector<format::ImportNote> remarks_;
};

// Empty for what is no element, and for an element that has a default namespace of its own.
std::string_view tagOf(pugi::xml_node node);
bool isState(pugi::xml_node node);
std::vector<pugi::xml_node> childrenOf(pugi::xml_node node);
// In document order, without `top`.
std::vector<pugi::xml_node> descendantsOf(pugi::xml_node top);

// Without blanks at its ends.
std::string attributeOf(pugi::xml_node element, const char* name);
void setAttribute(pugi::xml_node element, const char* name, std::string_view value);
std::string textOf(pugi::xml_node element);
std::string markupOf(pugi::xml_node node);
std::vector<std::string> wordsOf(std::string_view list);

} // namespace stateyard::exchange::scxml
