#include "tests/generated/script_description.h"

#include <nlohmann/json.hpp>

namespace stateyard::test {

std::string describeForScripts(const vm::Tables& tables, const generate::CodeNames& names) {
    using Data = nlohmann::json;
    const auto method = [](const std::string& name) {
        return Data{{"js", generate::uncapitalised(name)}, {"gd", generate::snakeCase(name)}};
    };
    const auto cellOf = [&](const vm::Cell& cell) {
        const bool hasKeys = cell.collection == Collection::Set || cell.collection == Collection::Table;
        return Data{{"name", cell.name},
                    {"key", cell.key},
                    {"kind", std::array{"bool", "int", "float", "string", "enum"}[indexOf(cell.type.kind)]},
                    {"choices", cell.type.kind == TypeKind::Enum
                                    ? Data(tables.enumerations[cell.type.enumeration].values)
                                    : Data::array()},
                    {"collection", std::array{"", "set", "table", "list"}[indexOf(cell.collection)]},
                    {"keys", hasKeys ? Data(tables.enumerations[cell.keyEnum].values) : Data::array()}};
    };
    const auto cellsOf = [&](const std::vector<vm::Cell>& cells) {
        Data all = Data::array();
        std::ranges::transform(cells, std::back_inserter(all), cellOf);
        return all;
    };
    Data whole{{"variables", cellsOf(tables.variables)}, {"events", Data::array()}, {"functions", Data::array()}};
    for (std::size_t at = 0; at < tables.variables.size(); ++at)
        whole["variables"][at].update({{"get", method(names.getters[at])},
                                       {"set", method(names.setters[at])},
                                       {"length", method(names.lengthGetters[at])},
                                       {"clear", method(names.clearers[at])}});
    for (std::size_t at = 0; at < tables.events.size(); ++at)
        whole["events"].push_back({{"name", tables.events[at].name},
                                   {"fields", cellsOf(tables.events[at].fields)},
                                   {"send", method(names.senders[at])}});
    for (const vm::Function& function : tables.functions)
        whole["functions"].push_back({{"name", function.name},
                                      {"parameters", cellsOf(function.parameters)},
                                      {"result", function.result ? cellOf(*function.result) : Data()}});
    return whole.dump();
}

} // namespace stateyard::test
