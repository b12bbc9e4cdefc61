#include "tests/core/exchange/scxml_support/schema_rules.h"

#include <pugixml.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace stateyard::test {
namespace {

// Lists with a blank at each end. A required attribute has a '!' after it.
struct Rule {
    std::string attributes;
    std::string children;
};

const std::map<std::string, Rule>& rules() {
    static const std::string content = " raise if foreach send script assign log cancel ";
    static const std::map<std::string, Rule> all{
        {"scxml", {" xmlns version! initial name datamodel binding ", " state parallel final datamodel script "}},
        {"state",
         {" id initial ", " onentry onexit transition initial state parallel final history datamodel invoke "}},
        {"parallel", {" id ", " onentry onexit transition state parallel history datamodel invoke "}},
        {"final", {" id ", " onentry onexit donedata "}},
        {"history", {" id type ", " transition "}},
        {"initial", {" ", " transition "}},
        {"transition", {" event cond target type ", content}},
        {"onentry", {" ", content}},
        {"onexit", {" ", content}},
        {"if", {" cond! ", content + "elseif else "}},
        {"elseif", {" cond! ", " "}},
        {"else", {" ", " "}},
        {"raise", {" event! ", " "}},
        {"send", {" event target id delay delayexpr ", " param "}},
        {"param", {" name! expr ", " "}},
        {"cancel", {" sendid! ", " "}},
        {"assign", {" location! expr ", " "}},
        {"log", {" label expr ", " "}},
        {"foreach", {" array! item! index ", content}},
        {"script", {" ", " "}},
        {"datamodel", {" ", " data "}},
        {"data", {" id! expr ", " "}},
    };
    return all;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text + separator);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

bool isToken(const std::string& text, std::string_view marks) {
    return !text.empty() && std::ranges::all_of(text, [marks](unsigned char c) {
        return std::isalnum(c) != 0 || c >= 0x80 || c == '_' || c == '-' ||
               marks.find(static_cast<char>(c)) != std::string_view::npos;
    });
}

bool isEvent(const std::string& name) {
    return std::ranges::all_of(split(name, '.'), [](const std::string& part) { return isToken(part, ":"); });
}

bool isDescriptorList(const std::string& list) {
    return list == "*" || std::ranges::all_of(split(list, ' '), [](const std::string& one) {
               return isEvent(one.ends_with(".*") ? one.substr(0, one.size() - 2) : one);
           });
}

class SchemaCheck {
public:
    std::vector<std::string> run(pugi::xml_node root) {
        check(root);
        for (const std::string& reference : references_)
            need(ids_.contains(reference), root, "names no id: " + reference);
        return breaches_;
    }

private:
    void need(bool holds, pugi::xml_node element, const std::string& otherwise) {
        if (!holds)
            breaches_.push_back(element.path() + " " + otherwise);
    }

    void check(pugi::xml_node element) {
        const std::string tag = element.name();
        const Rule& rule = rules().at(tag);
        for (const std::string& name : split(rule.attributes, ' '))
            need(!name.ends_with('!') || !element.attribute(name.substr(0, name.size() - 1).c_str()).empty(), element,
                 "lacks " + name);
        for (const pugi::xml_attribute attribute : element.attributes())
            checkAttribute(element, rule, attribute.name(), attribute.value());
        const auto transitions = element.children("transition");
        need((tag != "history" && tag != "initial") || std::distance(transitions.begin(), transitions.end()) == 1,
             element, "needs one transition");
        need(element.child("elseif").next_sibling("elseif").empty(), element, "has more than one elseif");
        need(element.attribute("initial").empty() || element.child("initial").empty(), element, "has two starts");
        for (const pugi::xml_node child : element.children()) {
            const std::string name = child.name();
            if (child.type() != pugi::node_element || name.find(':') != std::string::npos)
                continue;
            if (rule.children.find(" " + name + " ") == std::string::npos)
                need(false, element, "cannot hold " + name);
            else
                check(child);
        }
    }

    void checkAttribute(pugi::xml_node element, const Rule& rule, const std::string& name, const std::string& value) {
        const std::string_view tag = element.name();
        const auto isListed = [&](const char* mark) {
            return rule.attributes.find(" " + name + mark) != std::string::npos;
        };
        need(name.find(':') != std::string::npos || isListed(" ") || isListed("! "), element, "cannot have " + name);
        if (name == "id")
            need(isToken(value, ".") && std::isdigit(value[0]) == 0 && value[0] != '-' && value[0] != '.' &&
                     ids_.insert(value).second,
                 element, "has the id " + value);
        else if (name == "name")
            need(isToken(value, ".:"), element, "has the name " + value);
        else if (name == "event")
            need(tag == "transition" ? isDescriptorList(value) : isEvent(value), element, "has the event " + value);
        else if (name == "delay")
            need(value.ends_with('s') && value.find_first_not_of("0123456789.ms") == std::string::npos, element,
                 "has the delay " + value);
        else if (name == "initial" || name == "sendid" || (name == "target" && tag == "transition"))
            std::ranges::copy(split(value, ' '), std::back_inserter(references_));
    }

    std::set<std::string> ids_;
    std::vector<std::string> references_;
    std::vector<std::string> breaches_;
};

} // namespace

std::vector<std::string> breachesOfSchema(const std::string& scxml) {
    pugi::xml_document document;
    if (const auto result = document.load_string(scxml.c_str()); !result)
        return {result.description()};
    return SchemaCheck().run(document.document_element());
}

} // namespace stateyard::test
