// pow from operations that IEEE 754 defines exactly, since C libraries differ in its last digit. It works with about
// 90 bits, and rounds once.
#include "core/language/power.h"

#include "core/language/wide_numbers.h"

#include <functional>
#include <numbers>

namespace stateyard::language::power {
namespace {

using namespace ir;

class PowBuilder : private WideBuilder {
public:
    PowBuilder(Module& module, std::string_view name,
               const std::vector<std::string_view>& parameters = {"number", "exponent"})
        : WideBuilder(module, name, parameters), base_(parameters_[0]), exponent_(parameters_[1]) {}

    // The number times two to a whole power. In two steps, since that power itself may be beyond a float.
    std::uint32_t timesPowerOfTwo() {
        const Node twos = keep(convert(intType, arithmetic(Op::Min, arithmetic(Op::Max, exponent_, -2000), 2000)));
        const Node half = keep(convert(intType, unary(Op::Floor, unary(Op::Abs, convert(floatType, twos)) / 2)));
        const Node step = keep(select(twos < 0, real(0.5), 2));
        const Node factor = variable(real(1));
        const Node square = variable(step);
        forEachBit(
            half, [&] { builder_.add(set(factor, factor * square)); },
            [&] { builder_.add(set(square, square * square)); });
        builder_.add(giveBack(base_ * factor * select(equal(twos % 2, 0), factor, factor * step)));
        return builder_.finish();
    }

    std::uint32_t ofPositive(std::uint32_t scale) {
        const auto scaled = [&](Node number, Node twos) {
            return giveBack(call(builder_.module, scale, std::move(number), std::move(twos)));
        };
        // The base is nearOne times two to the power of twos.
        const Node nearOne = variable(base_);
        const Node twos = variable(real(0));
        for (const int bits : {64, 8, 1}) {
            const double factor = std::ldexp(1.0, bits);
            builder_.add(block(
                repeatWhile(nearOne >= 0.71 * factor, block(set(nearOne, nearOne / factor), set(twos, twos + bits))),
                repeatWhile(nearOne < 1.42 / factor, block(set(nearOne, nearOne * factor), set(twos, twos - bits)))));
        }
        builder_.add(when(equal(exponent_, unary(Op::Floor, exponent_)) && unary(Op::Abs, exponent_) <= 64,
                          builder_.apart([&] { builder_.add(scaled(wholePower(nearOne), twos * exponent_)); })));
        const Wide logOfTwo{real(std::numbers::ln2), real(2.3190468138462996e-17)};
        const Wide logOfPowerOfTwo = product({twos}, logOfTwo);
        const Wide logOfBase = sum(logOfPowerOfTwo, logNearOne(nearOne));
        const Node twosInResult = keep(unary(Op::Floor, logOfBase.high * exponent_ / logOfTwo.high + 0.5));
        builder_.add(when(equal(base_, 1) || unary(Op::Abs, twosInResult) > 1100, scaled(real(1), twosInResult)));
        const Wide logOfResult = product(logOfBase, {exponent_});
        builder_.add(scaled(expNearZero(sum(logOfResult, product({-twosInResult}, logOfTwo))), twosInResult));
        return builder_.finish();
    }

    // The base is not zero under a negative exponent, nor negative under a fraction.
    std::uint32_t ofAny(std::uint32_t positive) {
        builder_.function.resultsFor = [](std::span<const Bounds> given) {
            const Bounds sizes{std::max(given[0].low, 0.0), given[0].size()};
            const double size =
                1.000001 * atCorners(sizes, given[1], [](double a, double b) { return std::pow(a, b); }).high;
            return Bounds{given[0].low < 0 ? -size : 0, size};
        };
        builder_.add(block(when(equal(exponent_, 2), giveBack(base_ * base_)),
                           when(equal(base_, 0), giveBack(select(equal(exponent_, 0), real(1),
                                                                 select(equal(exponent_ % 2, 1), base_, 0)))),
                           when(equal(exponent_, 0.5), giveBack(unary(Op::Sqrt, base_)))));
        const Node size = keep(call(builder_.module, positive, unary(Op::Abs, base_), exponent_));
        builder_.add(giveBack(select(base_ < 0 && differs(exponent_ % 2, 0), -size, size)));
        return builder_.finish();
    }

private:
    // From `first` down to above `end`.
    void countDown(int first, int end, int step, const std::function<void(const Node&)>& write) {
        const Node counter = variable(real(first));
        builder_.add(repeatWhile(counter > end, builder_.apart([&] {
            write(counter);
            builder_.add(set(counter, counter - step));
        })));
    }

    // Of a whole number, the lowest first.
    void forEachBit(const Node& number, const std::function<void()>& ifSet, const std::function<void()>& always) {
        const Node left = variable(unary(Op::Abs, convert(floatType, number)));
        builder_.add(repeatWhile(left > 0, builder_.apart([&] {
            const Node half = keep(unary(Op::Floor, left / 2));
            builder_.add(when(differs(half * 2, left), builder_.apart(std::cref(ifSet))));
            always();
            builder_.add(set(left, half));
        })));
    }

    // Each operation is a function that gives the high half, and leaves the low half in a slot.
    Node apply(std::string_view name, Wide (PowBuilder::*work)(const Wide&, const Wide&), const Wide& a,
               const Wide& b) {
        const std::uint32_t function = builtInFunction(builder_.module, name, [&] {
            PowBuilder writer(builder_.module, name, {"leftHigh", "leftLow", "rightHigh", "rightLow"});
            const std::vector<Node>& given = writer.parameters_;
            const Wide result = (writer.*work)({given[0], given[1]}, {given[2], given[3]});
            writer.builder_.add(block(set(lowHalf(), result.low), giveBack(result.high)));
            return writer.builder_.finish();
        });
        return call(builder_.module, function, a.high, a.low, b.high, b.low);
    }

    Node lowHalf() { return callSlot(builder_.module, "lowHalf", floatType); }
    Wide whole(Node high) { return {keep(std::move(high)), keep(lowHalf())}; }
    Node highOfSum(const Wide& a, const Wide& b) { return apply("wideSum", &PowBuilder::writeSum, a, b); }
    Wide sum(const Wide& a, const Wide& b) { return whole(highOfSum(a, b)); }
    Wide product(const Wide& a, const Wide& b) { return whole(apply("wideProduct", &PowBuilder::writeProduct, a, b)); }
    Wide quotient(const Wide& a, const Wide& b) {
        return whole(apply("wideQuotient", &PowBuilder::writeQuotient, a, b));
    }

    Wide writeQuotient(const Wide& a, const Wide& b) {
        const Node first = keep(a.high / b.high);
        return exactSum(first, highOfSum(a, product(b, {-first})) / b.high);
    }

    Node wholePower(const Node& number) {
        const Wide result{variable(real(1)), variable(real(0))};
        const Wide square{variable(number), variable(real(0))};
        forEachBit(
            exponent_, [&] { assign(result, product(result, square)); },
            [&] { assign(square, product(square, square)); });
        builder_.add(when(exponent_ < 0, builder_.apart([&] { assign(result, quotient({real(1)}, result)); })));
        return result.high;
    }

    // Of a number from 0.7 to 1.42, by the series of atanh. Its small terms need only floats.
    Wide logNearOne(const Node& number) {
        const Wide ratio = quotient({number - 1}, exactSum(number, real(1)));
        const Wide square = product(ratio, ratio);
        const Wide total{variable(real(0)), variable(real(0))};
        countDown(41, 15, 2,
                  [&](const Node& odd) { builder_.add(set(total.high, total.high * square.high + real(1) / odd)); });
        countDown(15, 0, 2, [&](const Node& odd) {
            const Wide rest = product(total, square);
            assign(total, sum(rest, quotient({real(1)}, {odd})));
        });
        return product(product({real(2)}, ratio), total);
    }

    // Of a number from -0.35 to 0.35, by Taylor's series.
    Node expNearZero(const Wide& number) {
        const Wide total{variable(real(1)), variable(real(0))};
        countDown(22, 10, 1,
                  [&](const Node& term) { builder_.add(set(total.high, total.high * number.high / term + 1)); });
        countDown(10, 0, 1,
                  [&](const Node& term) { assign(total, sum(product(total, quotient(number, {term})), {real(1)})); });
        return total.high;
    }

    Node base_;
    Node exponent_;
};

} // namespace

Node define(Builder& builder, std::span<Node> arguments) {
    Module& module = builder.module;
    const Node base = builder.keep("number", std::move(arguments[0]));
    const Node exponent = builder.keep("exponent", std::move(arguments[1]));
    builder.add(
        block(builder.require(differs(base, 0) || exponent >= 0, FaultKind::DivisionByZero),
              builder.require(base >= 0 || equal(exponent, unary(Op::Floor, exponent)), FaultKind::NoRealPower)));
    const std::uint32_t power = builtInFunction(module, "power", [&] {
        const std::uint32_t scale = PowBuilder(module, "timesPowerOfTwo").timesPowerOfTwo();
        const std::uint32_t positive = PowBuilder(module, "powerOfPositive").ofPositive(scale);
        return PowBuilder(module, "power").ofAny(positive);
    });
    return builder.fit(floatType, call(module, power, base, exponent));
}

} // namespace stateyard::language::power
