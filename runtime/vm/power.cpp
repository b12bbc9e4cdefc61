// pow from operations that IEEE 754 defines exactly, since C libraries differ in its last digit. It works with about
// 90 bits, and rounds once.
#include "runtime/vm/arithmetic.h"

#include <algorithm>
#include <numbers>

namespace stateyard::vm {
namespace {

// The sum of two doubles, of which the second is below the last bit of the first.
struct DoubleDouble {
    double high = 0;
    double low = 0;
};

constexpr DoubleDouble logOfTwo{std::numbers::ln2, 2.3190468138462996e-17};

DoubleDouble exactSum(double a, double b) {
    const double sum = a + b;
    const double partOfB = sum - a;
    return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

// Its first 26 bits, so that the product of two such halves is exact.
double upperHalf(double number) {
    const double spread = number * 134217729.0;
    return spread - (spread - number);
}

DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double product = a.high * b.high;
    const double a1 = upperHalf(a.high);
    const double a2 = a.high - a1;
    const double b1 = upperHalf(b.high);
    const double b2 = b.high - b1;
    const double lost = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
    return exactSum(product, lost + (a.high * b.low + a.low * b.high));
}

DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double first = a.high / b.high;
    return exactSum(first, (a + b * DoubleDouble{-first}).high / b.high);
}

// Of a number from 0.7 to 1.42, by the series of atanh. Its small terms need only doubles.
DoubleDouble logNearOne(double number) {
    const DoubleDouble ratio = DoubleDouble{number - 1} / exactSum(number, 1);
    const DoubleDouble square = ratio * ratio;
    DoubleDouble sum;
    for (int odd = 41; odd > 15; odd -= 2)
        sum.high = sum.high * square.high + 1.0 / odd;
    for (int odd = 15; odd > 0; odd -= 2)
        sum = sum * square + DoubleDouble{1} / DoubleDouble{static_cast<double>(odd)};
    return DoubleDouble{2} * ratio * sum;
}

// Of a number from -0.35 to 0.35, by Taylor's series.
double expNearZero(DoubleDouble number) {
    DoubleDouble sum{1};
    for (int term = 22; term > 10; --term)
        sum.high = sum.high * number.high / term + 1;
    for (int term = 10; term > 0; --term)
        sum = sum * (number / DoubleDouble{static_cast<double>(term)}) + DoubleDouble{1};
    return sum.high;
}

// In two steps, since the power of two itself may be beyond a double.
double timesPowerOfTwo(double number, double twos) {
    const int whole = static_cast<int>(std::clamp(twos, -2000.0, 2000.0));
    return number * std::ldexp(1.0, whole / 2) * std::ldexp(1.0, whole - whole / 2);
}

double wholePower(double base, int exponent) {
    DoubleDouble result{1};
    DoubleDouble square{base};
    for (int left = std::abs(exponent); left > 0; left /= 2) {
        if (left % 2 == 1)
            result = result * square;
        square = square * square;
    }
    return exponent < 0 ? (DoubleDouble{1} / result).high : result.high;
}

double powerOfPositive(double base, double exponent) {
    int twos = 0;
    double nearOne = std::frexp(base, &twos);
    if (nearOne < 0.71) {
        nearOne *= 2;
        --twos;
    }
    if (exponent == std::floor(exponent) && std::abs(exponent) <= 64)
        return timesPowerOfTwo(wholePower(nearOne, static_cast<int>(exponent)), twos * exponent);
    const DoubleDouble logOfBase = DoubleDouble{static_cast<double>(twos)} * logOfTwo + logNearOne(nearOne);
    const double twosInResult = std::floor(logOfBase.high * exponent / logOfTwo.high + 0.5);
    if (base == 1 || std::abs(twosInResult) > 1100)
        return timesPowerOfTwo(1, twosInResult);
    return timesPowerOfTwo(expNearZero(logOfBase * DoubleDouble{exponent} + DoubleDouble{-twosInResult} * logOfTwo),
                           twosInResult);
}

} // namespace

double power(double base, double exponent) {
    if (exponent == 2)
        return base * base;
    if (base == 0)
        return exponent == 0 ? 1 : (std::fmod(exponent, 2) == 1 ? base : 0);
    if (exponent == 0.5)
        return std::sqrt(base);
    const double size = powerOfPositive(std::abs(base), exponent);
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

} // namespace stateyard::vm
