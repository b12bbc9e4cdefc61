#include "core/exchange/scxml/document.h"

#include "core/exchange/scxml/constants.h"
#include "core/json/syntax_errors.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

#include <iterator>
#include <set>
#include <sstream>

namespace stateyard::exchange::scxml {
namespace {

using json::ReadError;

constexpr int deepestElement = 4 * maxStateDepth;
constexpr std::ptrdiff_t mostTags = 2'000'000;

std::pair<std::string, std::string> prefixAndLocal(std::string_view name) {
    const std::size_t colon = name.find(':');
    if (colon == std::string_view::npos)
        return {"", std::string(name)};
    return {std::string(name.substr(0, colon)), std::string(name.substr(colon + 1))};
}

bool holdsOnlyUtf8(pugi::xml_node node) {
    return isUtf8(node.name()) && isUtf8(node.value()) &&
           std::all_of(node.attributes_begin(), node.attributes_end(),
                       [](pugi::xml_attribute one) { return isUtf8(one.name()) && isUtf8(one.value()); });
}

} // namespace

const std::string_view Document::standard = scxmlNamespace;

std::optional<ReadError> Document::load(std::string_view bytes) {
    if (std::ranges::count(bytes, '<') > mostTags)
        return ReadError{0, "the file holds more than 2,000,000 tags"};
    const pugi::xml_parse_result result = tree_.load_buffer(bytes.data(), bytes.size(), parseOptions);
    // The parser counts places in UTF-8, so they fit no other file's bytes.
    hasLines_ = result.encoding == pugi::encoding_utf8;
    for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n', end + 1))
        lineEnds_.push_back(static_cast<std::uint32_t>(end));
    if (!result) {
        const auto mark = json::explainStrayMark(bytes.substr(std::min<std::size_t>(result.offset, bytes.size())));
        return ReadError{lineAt(result.offset), mark.value_or("this is not XML: " + lowerCased(result.description()))};
    }
    if (auto error = checkRoot())
        return error;
    return normalise(root(), {{"qt", creatorNamespace}}, 0);
}

std::uint32_t Document::lineAt(std::ptrdiff_t offset) const {
    if (!hasLines_ || offset < 0)
        return 0;
    const auto end = std::ranges::lower_bound(lineEnds_, static_cast<std::uint32_t>(offset));
    return static_cast<std::uint32_t>(end - lineEnds_.begin()) + 1;
}

std::optional<ReadError> Document::checkRoot() {
    const auto [prefix, local] = prefixAndLocal(root().name());
    if (local != "scxml")
        return ReadError{lineOf(root()), "this is not SCXML: its outermost element is " + quote(excerptOf(local))};
    rootNamespace_ = root().attribute((prefix.empty() ? "xmlns" : "xmlns:" + prefix).c_str()).value();
    if (rootNamespace_ != standard) {
        const std::string found = rootNamespace_.empty() ? "is missing" : "is " + quote(rootNamespace_);
        remarks_.push_back({lineOf(root()), fmt::format("the namespace {}; it is read as {}", found, standard)});
    }
    for (const pugi::xml_node node : childrenOf(tree_)) {
        if (node.type() == pugi::node_element && node != root())
            return ReadError{lineOf(node), "a second outermost element starts here; a file holds one <scxml>"};
        if (node.type() == pugi::node_doctype)
            remarks_.push_back({lineOf(node), "the DOCTYPE is left out: no entity is fetched or expanded"});
        // A licence often stands before the root.
        if (node.type() == pugi::node_comment)
            root().append_move(node);
    }
    return std::nullopt;
}

std::optional<ReadError> Document::normalise(pugi::xml_node element, const Scope& outer, int depth) {
    if (depth > deepestElement)
        return ReadError{lineOf(element), fmt::format("elements are nested more than {} deep", deepestElement)};
    if (!holdsOnlyUtf8(element))
        return ReadError{lineOf(element), "this text is not UTF-8; save the file as UTF-8"};
    if (element.type() != pugi::node_element)
        return std::nullopt;
    dropRepeatedAttributes(element);
    const bool declares =
        std::any_of(element.attributes_begin(), element.attributes_end(),
                    [](pugi::xml_attribute one) { return std::string_view(one.name()).starts_with("xmlns"); });
    Scope own;
    if (declares) {
        own = outer;
        takeDeclarations(element, own);
    }
    const Scope& scope = declares ? own : outer;
    rename(element, scope);
    // The exact count comes later, without the states that an export adds. This spares the work until then.
    if (isState(element) && ++states_ > 2 * maxStates)
        return ReadError{lineOf(element), "too many states: a machine can have 50,000"};
    for (const pugi::xml_node child : element.children()) {
        if (auto error = normalise(child, scope, depth + 1))
            return error;
    }
    return std::nullopt;
}

void Document::takeDeclarations(pugi::xml_node element, Scope& scope) {
    const std::vector<pugi::xml_attribute> attributes(element.attributes_begin(), element.attributes_end());
    for (const pugi::xml_attribute attribute : attributes) {
        const auto [first, second] = prefixAndLocal(attribute.name());
        const bool isDefault = first.empty() && second == "xmlns";
        if (!isDefault && first != "xmlns")
            continue;
        const std::string uri = attribute.value();
        std::string& bound = scope[isDefault ? "" : second];
        const bool isKnown = isScxml(uri) || uri == creatorNamespace || uri == ownNamespace;
        declaresOwnNamespace_ = declaresOwnNamespace_ || uri == ownNamespace;
        // What changes a meaning must stay where it stands.
        const bool stays =
            isDefault ? !isScxml(bound) : !isKnown && namespaces_.try_emplace(second, uri).first->second != uri;
        bound = uri;
        if (!stays)
            element.remove_attribute(attribute);
    }
}

void Document::dropRepeatedAttributes(pugi::xml_node element) {
    std::set<std::string_view> seen;
    const std::vector<pugi::xml_attribute> attributes(element.attributes_begin(), element.attributes_end());
    for (const pugi::xml_attribute attribute : attributes) {
        if (seen.insert(attribute.name()).second)
            continue;
        remarks_.push_back({lineOf(element), fmt::format("the attribute {} is given twice; the value {} is left out",
                                                         quote(attribute.name()), quote(attribute.value()))});
        element.remove_attribute(attribute);
    }
}

void Document::rename(pugi::xml_node element, const Scope& scope) const {
    const auto [prefix, local] = prefixAndLocal(element.name());
    const auto bound = scope.find(prefix);
    if (bound == scope.end() && element != root())
        return;
    const std::string uri = bound == scope.end() ? "" : bound->second;
    if (uri == creatorNamespace)
        element.set_name(("qt:" + local).c_str());
    else if (uri == ownNamespace)
        element.set_name(("stateyard:" + local).c_str());
    else if (isScxml(uri))
        element.set_name(local.c_str());
    else if (prefix.empty())
        setAttribute(element, "xmlns", uri);
}

std::string_view tagOf(pugi::xml_node node) {
    return node.type() == pugi::node_element && node.attribute("xmlns").empty() ? node.name() : "";
}

bool isState(pugi::xml_node node) {
    const std::string_view tag = tagOf(node);
    return tag == "state" || tag == "parallel" || tag == "final" || tag == "history";
}

std::vector<pugi::xml_node> childrenOf(pugi::xml_node node) {
    return {node.begin(), node.end()};
}

std::vector<pugi::xml_node> descendantsOf(pugi::xml_node top) {
    std::vector<pugi::xml_node> all;
    top.find_node([&all](pugi::xml_node node) {
        all.push_back(node);
        return false;
    });
    return all;
}

std::string attributeOf(pugi::xml_node element, const char* name) {
    return std::string(trimmed(element.attribute(name).value()));
}

void setAttribute(pugi::xml_node element, const char* name, std::string_view value) {
    pugi::xml_attribute present = element.attribute(name);
    (present.empty() ? element.append_attribute(name) : present).set_value(std::string(value).c_str());
}

std::string textOf(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata)
            text += child.value();
    }
    return text;
}

std::string markupOf(pugi::xml_node node) {
    std::ostringstream markup;
    node.print(markup, "  ");
    return std::string(trimmed(markup.view()));
}

std::vector<std::string> wordsOf(std::string_view list) {
    std::istringstream words{std::string(list)};
    return {std::istream_iterator<std::string>(words), {}};
}

} // namespace stateyard::exchange::scxml
