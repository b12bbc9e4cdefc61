#include "core/explore/domains.h"

#include "core/explore/limits.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"

#include <cmath>

namespace stateyard::explore {
namespace {

// Constants that are met only through other variables are taken until there are this many.
constexpr std::size_t enoughConstants = 6;

std::set<double> numbersNear(const vm::Cell& cell, const std::set<Literal>& constants) {
    std::set<double> marks{0};
    for (const Literal& constant : constants) {
        if (const auto* number = std::get_if<double>(&constant))
            marks.insert(*number);
    }
    std::set<double> near{*marks.begin() - 1, *marks.rbegin() + 1};
    double previous = *marks.begin();
    for (const double mark : marks) {
        if (cell.type.kind == TypeKind::Int)
            near.insert({std::ceil(mark) - 1, std::round(mark), std::floor(mark) + 1});
        else
            near.insert({mark, std::exchange(previous, mark) / 2 + mark / 2});
    }
    std::set<double> allowed;
    for (const double number : near)
        allowed.insert(
            std::clamp(cell.type.kind == TypeKind::Int ? std::round(number) : number, leastOf(cell), mostOf(cell)));
    if (hasMin(cell))
        allowed.insert(cell.min);
    if (hasMax(cell))
        allowed.insert(cell.max);
    return allowed;
}

std::vector<Literal> textsNear(const std::set<Literal>& constants, std::size_t longest) {
    std::vector<Literal> texts;
    std::ranges::copy_if(constants, std::back_inserter(texts), [&](const Literal& constant) {
        return std::holds_alternative<std::string>(constant) && std::get<std::string>(constant).size() <= longest;
    });
    for (char letter = 'a'; letter <= 'z' && longest > 0; ++letter) {
        if (!constants.contains(std::string(1, letter))) {
            texts.emplace_back(std::string(1, letter));
            break;
        }
    }
    return texts;
}

} // namespace

Domains::Domains(const Build& build, bool withExtremes)
    : build_(build), withExtremes_(withExtremes), firstFunction_(build.tables.variables.size()),
      firstField_(firstFunction_ + build.tables.functions.size() + 2),
      comparedConstants_(firstField_ + build.tables.fieldNames.size()), neighbours_(comparedConstants_.size()) {
    for (Node variable = 0; variable < firstFunction_; ++variable) {
        if (const auto& initial = build.machine.declarations.variables[variable].initial)
            comparedConstants_[variable].insert(*initial);
    }
    for (const ParsedCode& code : build.code)
        forEachExpr(code, [this](const Expr& expression) { noteComparisonsIn(expression); });
    for (const Statement* assignment : assignmentsOf(build)) {
        ComparisonGroup group{{assignment->target.symbol}, {}};
        gather(assignment->value, group);
        note(group);
    }
}

void Domains::gather(const Expr& expression, ComparisonGroup& group) const {
    if (const auto constant = constantOf(expression)) {
        group.constants.insert(*constant);
        return;
    }
    switch (expression.kind) {
    case ExprKind::StringLiteral: group.constants.insert(expression.text); break;
    case ExprKind::Variable: group.nodes.push_back(expression.symbol); break;
    case ExprKind::HostCall: group.nodes.push_back(firstFunction_ + expression.symbol); break;
    case ExprKind::Random: group.nodes.push_back(firstField_ - 2); break;
    case ExprKind::EventName: group.nodes.push_back(firstField_ - 1); break;
    case ExprKind::Field: group.nodes.push_back(firstField_ + expression.symbol); break;
    case ExprKind::EnumToString: {
        const auto& names = build_.tables.enumerations[expression.operands[0].type.enumeration].values;
        group.constants.insert(names.begin(), names.end());
        break;
    }
    default:
        for (const Expr& operand : expression.operands)
            gather(operand, group);
    }
}

void Domains::noteComparisonsIn(const Expr& expression) {
    if (expression.kind >= ExprKind::Less && expression.kind <= ExprKind::NotEqual) {
        ComparisonGroup group;
        gather(expression, group);
        note(group);
    } else if (expression.kind == ExprKind::Raise || expression.kind == ExprKind::Send) {
        for (const Expr& given : expression.operands[0].operands) {
            ComparisonGroup group{{firstField_ + build_.tables.events[expression.symbol].fields[given.symbol].key}, {}};
            gather(given, group);
            note(group);
        }
    }
}

void Domains::note(const ComparisonGroup& group) {
    for (const Node node : group.nodes) {
        comparedConstants_[node].insert(group.constants.begin(), group.constants.end());
        neighbours_[node].insert(group.nodes.begin(), group.nodes.end());
    }
}

std::set<Literal> Domains::constantsOf(Node node) const {
    std::set<Literal> constants = comparedConstants_[node];
    std::vector<Node> nearest{node};
    std::set<Node> seen{node};
    for (std::size_t next = 0; next < nearest.size() && (next == 0 || constants.size() < enoughConstants); ++next) {
        for (const Node neighbour : neighbours_[nearest[next]]) {
            if (!seen.insert(neighbour).second)
                continue;
            nearest.push_back(neighbour);
            constants.insert(comparedConstants_[neighbour].begin(), comparedConstants_[neighbour].end());
        }
    }
    return constants;
}

Domain Domains::domainOf(const vm::Cell& cell, Node node, const std::optional<Literal>& usual,
                         const std::string& what) const {
    const vm::Tables& tables = build_.tables;
    const auto sampled = [&](std::string_view type, std::string_view advice) {
        return what + " is " + std::string(type) + ", so only values round the constants that it meets were tried. " +
               std::string(advice);
    };
    std::vector<Literal> all;
    std::string limitation;
    if (cell.type.kind == TypeKind::Bool) {
        all = {false, true};
    } else if (cell.type.kind == TypeKind::Enum) {
        const auto& names = tables.enumerations[cell.type.enumeration].values;
        all.assign(names.begin(), names.end());
    } else if (cell.type.kind == TypeKind::String) {
        all = textsNear(constantsOf(node), build_.machine.declarations.capacities.stringBytes);
        all.emplace_back(std::string());
        limitation = sampled("a string", "An enum would bound it.");
    } else if (cell.type.kind == TypeKind::Int && mostOf(cell) - leastOf(cell) < mostValues) {
        for (int above = 0; leastOf(cell) + above <= mostOf(cell); ++above)
            all.emplace_back(leastOf(cell) + above);
    } else {
        const std::set<double> numbers = numbersNear(cell, constantsOf(node));
        all.assign(numbers.begin(), numbers.end());
        for (const double extreme : {mostOf(cell), leastOf(cell)}) {
            if (withExtremes_ && !numbers.contains(extreme))
                all.emplace_back(extreme);
        }
        if (node >= firstFunction_ && node < firstField_)
            limitation = sampled("a number", "A bool or an enum would bound it.");
        else if (cell.type.kind == TypeKind::Float)
            limitation = sampled("a float", "An int with a min and a max would bound it.");
        else
            limitation = sampled("an int of wide range", "A min and a max less than 100,000 apart would bound it.");
    }
    const Literal first = usual.value_or(defaultValueOf(tables, cell));
    std::erase(all, first);
    all.insert(all.begin(), first);
    return {std::move(all), std::move(limitation)};
}

Domain Domains::ofInput(VariableId variable) const {
    const vm::Cell& cell = build_.tables.variables[indexOf(variable)];
    return domainOf(cell, indexOf(variable), build_.machine.declarations.variables[indexOf(variable)].initial,
                    "The input " + quote(cell.name));
}

Domain Domains::ofField(const vm::Event& event, const vm::Cell& field) const {
    return domainOf(field, firstField_ + field.key, {}, "The field " + quote(field.name) + " of " + quote(event.name));
}

Domain Domains::ofResult(FunctionId function) const {
    const vm::Function& declared = build_.tables.functions[indexOf(function)];
    return domainOf(*declared.result, firstFunction_ + indexOf(function), {}, "The result of " + declared.name + "()");
}

Domain Domains::ofRandom() const {
    const vm::Cell fraction{.name = {}, .type = {TypeKind::Float}, .min = 0, .max = 0.999999};
    return {domainOf(fraction, firstField_ - 2, {}, {}).values,
            "Only some results of random() were tried. Those of randomInt() are tried in full."};
}

} // namespace stateyard::explore
