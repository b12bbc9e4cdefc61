#include "core/explore/domains.h"

#include "core/explore/value_bounds.h"
#include "core/ir/services.h"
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

Domains::Domains(const compile::Context& context, const ir::Module& module, const Options& options)
    : context_(context), module_(module), options_(options), firstFunction_(context.tables.variables.size()),
      firstField_(firstFunction_ + context.tables.functions.size() + 2),
      comparedConstants_(firstField_ + context.tables.fieldNames.size()), neighbours_(comparedConstants_.size()) {
    for (Node variable = 0; variable < firstFunction_; ++variable) {
        if (const auto& initial = context.machine.declarations.variables[variable].initial)
            comparedConstants_[variable].insert(*initial);
        for (const InitialItem& item : context.machine.declarations.variables[variable].initialItems)
            comparedConstants_[variable].insert(item.value);
    }
    for (const ir::Function& code : module.functions) {
        if (!code.isDesigners())
            continue;
        firstLocal_ = comparedConstants_.size();
        comparedConstants_.resize(firstLocal_ + code.locals.size());
        neighbours_.resize(comparedConstants_.size());
        forEachNode(code.body, [this](const ir::Node& one) { noteComparisonsIn(one); });
    }
}

void Domains::gather(const ir::Node& value, ComparisonGroup& group) const {
    if (value.op == ir::Op::Constant && value.type == ir::textType) {
        group.constants.insert(module_.texts[value.symbol]);
    } else if (value.op == ir::Op::Constant && (value.type == ir::intType || value.type == ir::floatType)) {
        group.constants.insert(value.number);
    } else if (value.op == ir::Op::NameOf) {
        const auto& names = context_.tables.enumerations[valueTypeOf(value[0].type).enumeration].values;
        group.constants.insert(names.begin(), names.end());
    } else if (value.reads(ir::Storage::Variable)) {
        group.nodes.push_back(value.symbol);
    } else if (value.reads(ir::Storage::Field)) {
        group.nodes.push_back(firstField_ + value.symbol);
    } else if (value.reads(ir::Storage::Local)) {
        group.nodes.push_back(firstLocal_ + value.symbol);
    } else if (value.op == ir::Op::Block) {
        gather(value.operands.back(), group);
    } else if (value.op == ir::Op::HostCall) {
        group.nodes.push_back(firstFunction_ + value.symbol);
    } else if (isService(value, ir::Service::RandomFraction)) {
        group.nodes.push_back(firstField_ - 2);
    } else if (isService(value, ir::Service::CurrentEventName)) {
        group.nodes.push_back(firstField_ - 1);
    } else if (value.op != ir::Op::Load) {
        for (const ir::Node& operand : value.operands)
            gather(operand, group);
    }
}

void Domains::noteComparisonsIn(const ir::Node& code) {
    ComparisonGroup group;
    if (code.writes(ir::Storage::Variable))
        group.nodes.push_back(code.symbol);
    else if (code.writes(ir::Storage::NewField))
        group.nodes.push_back(firstField_ + code.symbol);
    else if (code.writes(ir::Storage::Local))
        group.nodes.push_back(firstLocal_ + code.symbol);
    else if (!code.isComparison())
        return;
    gather(code.isComparison() ? code : code[0], group);
    note(group);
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

std::optional<std::vector<Literal>> Domains::representativesOf(const vm::Cell& cell, Node node) const {
    constexpr double fewValues = 8;
    const bool isField = node >= firstField_;
    // Events with other fields are other moves, and the solver lists them all.
    const double mostKept = isField || options_.keepsEveryInt ? mostValues : fewValues;
    if (options_.uses == nullptr || (cell.type.kind == TypeKind::Int && mostOf(cell) - leastOf(cell) < mostKept))
        return std::nullopt;
    return options_.uses->representativesOf(isField ? options_.uses->field(node - firstField_) : node, cell);
}

Domain Domains::domainOf(const vm::Cell& cell, Node node, const std::optional<Literal>& usual,
                         const std::string& what) const {
    const vm::Tables& tables = context_.tables;
    const auto sampled = [&](std::string_view type, std::string_view advice) {
        return what + " is " + std::string(type) +
               ", so only values near the constants that it is compared with were tried. " + std::string(advice);
    };
    std::vector<Literal> all;
    std::string limitation;
    if (cell.type.kind == TypeKind::Bool) {
        all = {false, true};
    } else if (cell.type.kind == TypeKind::Enum) {
        const auto& names = tables.enumerations[cell.type.enumeration].values;
        all.assign(names.begin(), names.end());
    } else if (auto representatives = representativesOf(cell, node)) {
        all = std::move(*representatives);
    } else if (cell.type.kind == TypeKind::String) {
        all = textsNear(constantsOf(node), context_.machine.declarations.capacities.stringBytes);
        all.emplace_back(std::string());
        limitation = sampled("a string", "To check every value, use an enum.");
    } else if (cell.type.kind == TypeKind::Int && mostOf(cell) - leastOf(cell) < mostValues) {
        for (int above = 0; leastOf(cell) + above <= mostOf(cell); ++above)
            all.emplace_back(leastOf(cell) + above);
    } else {
        const std::set<double> numbers = numbersNear(cell, constantsOf(node));
        all.assign(numbers.begin(), numbers.end());
        for (const double extreme : {mostOf(cell), leastOf(cell)}) {
            if (options_.withExtremes && !numbers.contains(extreme))
                all.emplace_back(extreme);
        }
        if (node >= firstFunction_ && node < firstField_)
            limitation = sampled("a number", "To check every value, use a bool or an enum.");
        else if (cell.type.kind == TypeKind::Float)
            limitation = sampled("a float", "To check every value, use an int with a min and a max.");
        else
            limitation = sampled("an int with a wide range",
                                 "To check every value, give it a min and a max that are less than 100,000 apart.");
    }
    const Literal first = usual.value_or(simulate::defaultValueOf(tables, cell));
    std::erase(all, first);
    all.insert(all.begin(), first);
    return {std::move(all), std::move(limitation), cell.type.kind, {leastOf(cell), mostOf(cell)}};
}

Domain Domains::ofInput(VariableId variable) const {
    const vm::Cell& cell = context_.tables.variables[indexOf(variable)];
    return domainOf(cell, indexOf(variable), context_.machine.declarations.variables[indexOf(variable)].initial,
                    "The input " + quote(cell.name));
}

Domain Domains::ofField(const vm::Event& event, const vm::Cell& field) const {
    return domainOf(field, firstField_ + field.key, {}, "The field " + quote(field.name) + " of " + quote(event.name));
}

Domain Domains::ofResult(FunctionId function) const {
    const vm::Function& declared = context_.tables.functions[indexOf(function)];
    return domainOf(*declared.result, firstFunction_ + indexOf(function), {}, "The result of " + declared.name + "()");
}

Domain Domains::ofRandom() const {
    vm::Cell fraction{.name = {}, .type = {TypeKind::Float}, .min = 0, .max = std::nextafter(1.0, 0.0)};
    const bool isExact = representativesOf(fraction, firstField_ - 2).has_value();
    fraction.max = isExact ? fraction.max : 0.999999;
    Domain domain = domainOf(fraction, firstField_ - 2, {}, {});
    if (!isExact) {
        domain.limitation = "Only some results of random() were tried. Those of randomInt() are tried in full.";
        return domain;
    }
    const std::vector<double> marks = options_.uses->numbersComparedWith(options_.uses->random());
    for (const Literal& value : domain.values) {
        const auto above = std::ranges::lower_bound(marks, std::get<double>(value));
        domain.chances.push_back(*above == std::get<double>(value) ? 0 : *above - *std::prev(above));
    }
    return domain;
}

} // namespace stateyard::explore
