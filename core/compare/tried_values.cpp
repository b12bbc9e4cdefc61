#include "core/compare/tried_values.h"

#include "core/explore/value_bounds.h"
#include "core/language/lexer.h"
#include "core/model/problem.h"
#include "core/simulate/literals.h"

#include <cmath>

namespace stateyard::compare {

TriedValues::TriedValues(const Machine& one, const Machine& other) {
    std::vector<const Machine*> machines{&one, &other};
    for (const Machine* outermost : {&one, &other}) {
        for (const UsedFile* file : outermost->allUsedFiles())
            machines.push_back(file->machine.get());
    }
    for (const Machine* machine : machines) {
        for (const Place& place : allCode(*machine)) {
            for (const language::Token& token : language::tokenize(codeAt(*machine, place))) {
                if (token.kind == language::TokenKind::String)
                    texts_.insert(token.text);
                else if (const auto number = simulate::parseNumber(token.text))
                    numbers_.insert({*number, -*number});
            }
        }
        for (const Variable& variable : machine->declarations.variables) {
            if (const double* number = variable.initial ? std::get_if<double>(&*variable.initial) : nullptr)
                numbers_.insert(*number);
        }
    }
}

TriedValues::Values TriedValues::of(const vm::Tables& tables, const vm::Cell& cell) const {
    constexpr double widestRange = 128;
    Values values;
    for (const std::string& text : simulate::valuesOf(tables, cell))
        values.all.push_back(*simulate::parseLiteral(tables, cell, text));
    if (!values.all.empty())
        return values;
    if (cell.type.kind == TypeKind::String)
        return {{texts_.begin(), texts_.end()}, false};
    const bool isWhole = cell.type.kind == TypeKind::Int;
    const double least = explore::leastOf(cell);
    const double most = explore::mostOf(cell);
    values.isEveryValue = isWhole && most - least <= widestRange;
    std::set<double> numbers;
    for (int step = 0; values.isEveryValue && step <= most - least; ++step)
        numbers.insert(least + step);
    for (const double number : values.isEveryValue ? std::set<double>() : numbers_) {
        for (const double offset : {-1, 0, 1})
            numbers.insert(std::clamp(isWhole ? std::floor(number) + offset : number + offset / 2, least, most));
    }
    values.all.assign(numbers.begin(), numbers.end());
    std::ranges::stable_sort(values.all, {}, [](const Literal& one) {
        return std::pair(std::get<double>(one) < 0, std::abs(std::get<double>(one)));
    });
    return values;
}

std::vector<double> TriedValues::fractions() const {
    constexpr int steps = 20;
    std::set<double> all{0};
    for (int step = 0; step < steps; ++step)
        all.insert((2.0 * step + 1) / (2 * steps));
    all.insert(numbers_.upper_bound(0), numbers_.lower_bound(1));
    return {all.begin(), all.end()};
}

} // namespace stateyard::compare
