// From operations that IEEE 754 defines exactly, since C libraries differ in the last digit. Each function brings its
// argument near to zero, and then sums Taylor's series.
#include "core/language/trigonometry.h"

#include "core/language/wide_numbers.h"
#include "core/support/containers.h"

#include <numbers>

namespace stateyard::language::trigonometry {
namespace {

using namespace ir;

// The bits of 2 / pi after the point, 24 at a time. The largest float needs them all.
constexpr auto digitsOfTwoOverPi = std::to_array<double>(
    {0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB,
     0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5,
     0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8,
     0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D,
     0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B});
// The sum of these is pi / 2. The first three have 33 bits, so their products with a count of 20 bits are exact.
constexpr std::array partsOfQuarterTurn{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, 0x1.b839a252049c1p-104};

Wide quarterTurns(double count) {
    return {real(count * std::numbers::pi / 2), real(count * 0x1.1a62633145c07p-54)};
}

double inverseFactorial(int count) {
    double product = 1;
    for (int factor = 2; factor <= count; ++factor)
        product *= factor;
    return 1 / product;
}

double inverse(int count) {
    return 1.0 / count;
}

std::uint32_t addDigitsFunction(Module& module) {
    Builder table(module, {"digitsOfTwoOverPi"}, floatType);
    table.function.isRare = true;
    Node byPlace = switchOn(table.parameter("place", intType));
    for (std::uint32_t place = 0; place < digitsOfTwoOverPi.size(); ++place)
        addCase(byPlace, place, place, giveBack(real(digitsOfTwoOverPi[place])));
    table.add(block(std::move(byPlace), giveBack(real(0))));
    return table.finish();
}

class TrigonometryBuilder : private WideBuilder {
public:
    TrigonometryBuilder(Module& module, std::string_view name, const std::vector<std::string_view>& parameters)
        : WideBuilder(module, name, parameters) {}

    // Of an angle, plus a whole number of quarter turns.
    std::uint32_t sine(std::uint32_t digits) {
        builder_.function.resultsFor = [](std::span<const Bounds>) { return Bounds{-1, 1}; };
        const Node angle = parameters_[0];
        const Node quarters = variable(real(0));
        const Wide rest{variable(angle), variable(real(0))};
        Node small = builder_.apart([&] { reduceSmall(angle, quarters, rest); });
        Node large = builder_.apart([&] { reduceLarge(angle, quarters, rest, digits); });
        builder_.add(when(unary(Op::Abs, angle) >= 1e6, std::move(large),
                          when(unary(Op::Abs, angle) > 0.785, std::move(small))));
        const Node quadrant = keep(convert(intType, quarters + parameters_[1] + 0x1p21) % 4);
        const Node square = keep(rest.high * rest.high);
        const Node half = keep(square * 0.5);
        const Node nearOne = keep(real(1) - half);
        const Node result = variable(real(0));
        Node ofSine = builder_.apart([&] {
            const Node terms = series(square, 3, 17, inverseFactorial);
            builder_.add(set(result, rest.high - (rest.high * square * terms - rest.low * nearOne)));
        });
        Node ofCosine = builder_.apart([&] {
            const Node terms = series(square, 4, 18, inverseFactorial);
            builder_.add(
                set(result, nearOne + ((real(1) - nearOne - half) + (square * square * terms - rest.high * rest.low))));
        });
        builder_.add(block(when(equal(quadrant % 2, 0), std::move(ofSine), std::move(ofCosine)),
                           giveBack(select(quadrant < 2, result, -result))));
        return builder_.finish();
    }

    // A negative zero counts as zero.
    std::uint32_t angleOfPoint() {
        builder_.function.resultsFor = [](std::span<const Bounds>) {
            return Bounds{-std::numbers::pi, std::numbers::pi};
        };
        const Node y = parameters_[0];
        const Node x = parameters_[1];
        const Node rise = keep(unary(Op::Abs, y));
        const Node run = keep(unary(Op::Abs, x));
        builder_.add(when(equal(y, 0), giveBack(select(x < 0, real(std::numbers::pi), 0))));
        const Node slope = variable(arithmetic(Op::Min, rise, run) / arithmetic(Op::Max, rise, run));
        // The angles of the slopes 1/2, 3/4 and 1 are known, so only the difference from the nearest needs the series.
        const Wide angle{variable(real(0)), variable(real(0))};
        const auto measureFrom = [&](double known, const Wide& itsAngle) {
            return block(set(slope, (slope - known) / (slope * known + 1)), set(angle.high, itsAngle.high),
                         set(angle.low, itsAngle.low));
        };
        builder_.add(when(
            slope >= 0.875, measureFrom(1, quarterTurns(0.5)),
            when(slope >= 0.625, measureFrom(0.75, {real(0x1.4978fa3269ee1p-1), real(0x1.2419a87f2a458p-56)}),
                 when(slope >= 0.375, measureFrom(0.5, {real(0x1.dac670561bb4fp-2), real(0x1.a2b7f222f65e2p-56)})))));
        const Node square = keep(slope * slope);
        const Node terms = series(square, 3, 39, inverse);
        const Wide upper = exactSum(angle.high, slope);
        assign(angle, {upper.high, upper.low + (angle.low - slope * square * terms)});
        const auto takeFrom = [&](const Wide& whole) {
            return builder_.apart([&] { assign(angle, writeSum(whole, {-angle.high, -angle.low})); });
        };
        builder_.add(when(rise > run, takeFrom(quarterTurns(1))));
        builder_.add(when(x < 0, takeFrom(quarterTurns(2))));
        const Node size = keep(angle.high + angle.low);
        builder_.add(giveBack(select(y < 0, -size, size)));
        return builder_.finish();
    }

    // Scaled, so that the squares of very large and very small numbers still fit in a float.
    std::uint32_t length() {
        builder_.function.resultsFor = [](std::span<const Bounds> given) {
            return Bounds{0, 1.000001 * (given[0].size() + given[1].size() + given[2].size())};
        };
        auto sizes = mapTo<Node>(parameters_, [](const Node& side) { return unary(Op::Abs, side); });
        const Node largest = keep(combineAll(Op::Max, sizes));
        const Node scale =
            keep(select(largest > 0x1p400, real(0x1p-600), select(largest < 0x1p-400, real(0x1p600), 1)));
        std::vector<Node> squares;
        for (const Node& side : parameters_) {
            const Node scaled = keep(side * scale);
            squares.push_back(scaled * scaled);
        }
        builder_.add(giveBack(unary(Op::Sqrt, combineAll(Op::Add, squares)) / scale));
        return builder_.finish();
    }

private:
    // c(first) - square * c(first + 2) + square^2 * c(first + 4) - ..., up to c(last).
    Node series(const Node& square, int first, int last, double (*coefficient)(int)) {
        Node total = variable(real(coefficient(last)));
        for (int power = last - 2; power >= first; power -= 2)
            builder_.add(set(total, real(coefficient(power)) - square * total));
        return total;
    }

    // Cody and Waite's method.
    void reduceSmall(const Node& angle, const Node& quarters, const Wide& rest) {
        builder_.add(set(quarters, unary(Op::Floor, angle * (2 / std::numbers::pi) + 0.5)));
        const Wide second = exactSum(angle - quarters * partsOfQuarterTurn[0], quarters * -partsOfQuarterTurn[1]);
        const Wide third = exactSum(second.high, quarters * -partsOfQuarterTurn[2]);
        assign(rest, exactSum(third.high, second.low + third.low - quarters * partsOfQuarterTurn[3]));
    }

    // Payne and Hanek's method. Each half of the angle times 24 bits of 2 / pi is exact, and whole turns are dropped.
    void reduceLarge(const Node& angle, const Node& quarters, const Wide& rest, std::uint32_t digits) {
        const Wide split30BitsDown = split(keep(angle * 0x1p-30));
        const Wide halves{variable(split30BitsDown.high * 64), variable(split30BitsDown.low * 64)};
        const Wide fraction{variable(real(0)), variable(real(0))};
        builder_.countUp("place", constant(intType, 0), constant(intType, digitsOfTwoOverPi.size()),
                         [&](const Node& place) {
                             const Node factor = keep(call(builder_.module, digits, place));
                             for (const Node& half : {halves.high, halves.low}) {
                                 const Wide total = writeSum(fraction, {half * factor % 4});
                                 const Node whole = keep(unary(Op::Round, total.high));
                                 assign(fraction, exactSum(total.high - whole, total.low));
                                 builder_.add(block(set(quarters, quarters + whole), set(half, half * 0x1p-24)));
                             }
                             builder_.add(when(unary(Op::Abs, halves.high) < 0x1p-160, make(Op::Break, voidType)));
                         });
        assign(rest, writeProduct(fraction, quarterTurns(1)));
    }
};

Node sineAfter(Builder& builder, Node angle, double quarters) {
    Module& module = builder.module;
    const std::uint32_t sine = builtInFunction(module, "sine", [&] {
        const std::uint32_t digits = addDigitsFunction(module);
        return TrigonometryBuilder(module, "sine", {"angle", "quarterTurns"}).sine(digits);
    });
    return call(module, sine, std::move(angle), real(quarters));
}

} // namespace

Node defineSin(Builder& builder, std::span<Node> arguments) {
    return sineAfter(builder, std::move(arguments[0]), 0);
}

Node defineCos(Builder& builder, std::span<Node> arguments) {
    return sineAfter(builder, std::move(arguments[0]), 1);
}

Node defineAtan2(Builder& builder, std::span<Node> arguments) {
    Module& module = builder.module;
    const std::uint32_t angle = builtInFunction(module, "angleOfPoint", [&] {
        return TrigonometryBuilder(module, "angleOfPoint", {"y", "x"}).angleOfPoint();
    });
    return call(module, angle, std::move(arguments[0]), std::move(arguments[1]));
}

Node defineHypot(Builder& builder, std::span<Node> arguments) {
    Module& module = builder.module;
    const std::uint32_t length = builtInFunction(module, "lengthOfVector", [&] {
        return TrigonometryBuilder(module, "lengthOfVector", {"x", "y", "z"}).length();
    });
    return builder.fit(floatType, call(module, length, std::move(arguments[0]), std::move(arguments[1]),
                                       arguments.size() > 2 ? std::move(arguments[2]) : real(0)));
}

} // namespace stateyard::language::trigonometry
