// Numbers of about 106 bits, for the built-in functions that need more than a float holds.
#pragma once

#include "core/ir/builder.h"

namespace stateyard::language {

inline ir::Node real(double number) {
    return constant(ir::floatType, number);
}

// The sum of two floats, of which the second is below the last bit of the first.
struct Wide {
    ir::Node high;
    ir::Node low = real(0);
};

// Builds one function of floats.
class WideBuilder {
protected:
    WideBuilder(ir::Module& module, std::string_view name, const std::vector<std::string_view>& parameters)
        : builder_(module, {name}, ir::floatType) {
        builder_.function.isRare = true;
        for (const std::string_view parameter : parameters)
            parameters_.push_back(builder_.parameter(parameter, ir::floatType));
    }

    ir::Node keep(ir::Node value) {
        return value.reads(ir::Storage::Local) ? value : builder_.keep("value", std::move(value));
    }
    ir::Node variable(ir::Node first) { return builder_.declare("value", std::move(first)); }
    void assign(const Wide& place, const Wide& value) {
        builder_.add(block(set(place.high, value.high), set(place.low, value.low)));
    }

    Wide exactSum(ir::Node first, ir::Node second) {
        const ir::Node a = keep(std::move(first));
        const ir::Node b = keep(std::move(second));
        const ir::Node total = keep(a + b);
        const ir::Node partOfB = keep(total - a);
        return {total, keep((a - (total - partOfB)) + (b - partOfB))};
    }

    // Two halves of 26 bits, so that the product of two such is exact.
    Wide split(const ir::Node& number) {
        const ir::Node spread = keep(number * 134217729.0);
        const ir::Node upper = keep(spread - (spread - number));
        return {upper, keep(number - upper)};
    }

    Wide writeSum(const Wide& a, const Wide& b) {
        const Wide upper = exactSum(a.high, b.high);
        return exactSum(upper.high, upper.low + (a.low + b.low));
    }

    Wide writeProduct(const Wide& a, const Wide& b) {
        const ir::Node upper = keep(a.high * b.high);
        const Wide x = split(a.high);
        const Wide y = split(b.high);
        return exactSum(upper, x.high * y.high - upper + x.high * y.low + x.low * y.high + x.low * y.low +
                                   (a.high * b.low + a.low * b.high));
    }

    ir::Builder builder_;
    std::vector<ir::Node> parameters_;
};

} // namespace stateyard::language
