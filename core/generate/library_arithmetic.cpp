// The language's arithmetic and chance, from operations that give the same bits on every platform.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view arithmeticLibrary = R"dialect(
constant int intMin = -2147483647 - 1;

constant int intMax = 2147483647;

constant long longMax = 9223372036854775807;

constant double floatMax = 1.7976931348623157e308;

constant ulong randomMultiplier = 6364136223846793005;

constant ulong randomIncrement = 109;

static bool isInt(long number) { return number >= intMin && number <= intMax; }

static bool isInt(double whole) { return whole >= intMin && whole <= intMax; }

static bool isBelow(int position, int count) { return position >= 0 && position < count; }

static bool isLong(double whole) { return magnitudeOf(whole) < 9223372036854775808.0; }

static bool isFinite(double number) { return magnitudeOf(number) <= floatMax; }

static int smaller(int left, int right) { return right < left ? right : left; }

static double smaller(double left, double right) { return right < left ? right : left; }

static int larger(int left, int right) { return left < right ? right : left; }

static double larger(double left, double right) { return left < right ? right : left; }

static long wideMagnitudeOf(long number) { return number < 0 ? -number : number; }

static int remainderOf(long left, long right) { return cast<int>(left % right); }

static double roundHalfUp(double number) {
    double below = floorOf(number);
    return number - below >= 0.5 ? below + 1 : below;
}

// The sum of two doubles, of which the second is below the last bit of the first.
record Double_double {
    double high;
    double low;
}

static Double_double as_wide(double number) { return new Double_double{number, 0.0}; }

static Double_double exact_sum(double a, double b) {
    double sum = a + b;
    double partOfB = sum - a;
    return new Double_double{sum, (a - (sum - partOfB)) + (b - partOfB)};
}

static double upper_half(double number) {
    double spread = un_fused(number * 134217729.0);
    return spread - (spread - number);
}

static Double_double wide_sum(Double_double a, Double_double b) {
    Double_double sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Double_double wide_product(Double_double a, Double_double b) {
    double product = un_fused(a.high * b.high);
    double a1 = upper_half(a.high);
    double a2 = a.high - a1;
    double b1 = upper_half(b.high);
    double b2 = b.high - b1;
    double lost = un_fused(a1 * b1) - product + un_fused(a1 * b2) + un_fused(a2 * b1) + un_fused(a2 * b2);
    return exact_sum(product, lost + (un_fused(a.high * b.low) + un_fused(a.low * b.high)));
}

static Double_double wide_quotient(Double_double a, Double_double b) {
    double first = un_fused(a.high / b.high);
    return exact_sum(first, un_fused(wide_sum(a, wide_product(b, as_wide(-first))).high / b.high));
}

static Double_double log_near_one(double number) {
    Double_double ratio = wide_quotient(as_wide(number - 1), exact_sum(number, 1));
    Double_double square = wide_product(ratio, ratio);
    double tail = 0;
    for (int odd = 41; odd > 15; odd -= 2)
        tail = un_fused(tail * square.high) + 1.0 / odd;
    Double_double sum = as_wide(tail);
    for (int odd = 15; odd > 0; odd -= 2)
        sum = wide_sum(wide_product(sum, square), wide_quotient(as_wide(1), as_wide(odd)));
    return wide_product(wide_product(as_wide(2), ratio), sum);
}

static double exp_near_zero(Double_double number) {
    double tail = 1;
    for (int term = 22; term > 10; --term)
        tail = un_fused(tail * number.high / term) + 1;
    Double_double sum = as_wide(tail);
    for (int term = 10; term > 0; --term)
        sum = wide_sum(wide_product(sum, wide_quotient(number, as_wide(term))), as_wide(1));
    return sum.high;
}

static double power_of_two(int twos) { return numberOf(cast<ulong>(twos + 1023) << 52); }

static double times_power_of_two(double number, double twos) {
    int whole = cast<int>(smaller(larger(twos, -2000.0), 2000.0));
    return un_fused(number * power_of_two(whole / 2) * power_of_two(whole - whole / 2));
}

static double whole_power(double number, int exponent) {
    Double_double result = as_wide(1);
    Double_double square = as_wide(number);
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left /= 2) {
        if (left % 2 == 1)
            result = wide_product(result, square);
        square = wide_product(square, square);
    }
    return exponent < 0 ? wide_quotient(as_wide(1), result).high : result.high;
}

static double power_of_positive(double number, double exponent) {
    int lift = number < 1e-300 ? 64 : 0;
    double normal = number * power_of_two(lift);
    int twos = cast<int>(bitsOf(normal) >> 52) - 1022;
    double nearOne = times_power_of_two(normal, -twos);
    twos -= lift;
    if (nearOne < 0.71) {
        nearOne *= 2;
        --twos;
    }
    if (exponent == floorOf(exponent) && magnitudeOf(exponent) <= 64)
        return times_power_of_two(whole_power(nearOne, cast<int>(exponent)), twos * exponent);
    Double_double logOfTwo = new Double_double{0.6931471805599453, 2.3190468138462996e-17};
    Double_double logOfBase = wide_sum(wide_product(as_wide(twos), logOfTwo), log_near_one(nearOne));
    double twosInResult = floorOf(logOfBase.high * exponent / logOfTwo.high + 0.5);
    if (number == 1 || magnitudeOf(twosInResult) > 1100)
        return times_power_of_two(1, twosInResult);
    Double_double rest = wide_sum(wide_product(logOfBase, as_wide(exponent)), wide_product(as_wide(-twosInResult), logOfTwo));
    return times_power_of_two(exp_near_zero(rest), twosInResult);
}

// Libraries differ in the last digit of their pow. This works with about 90 bits, and rounds once.
static double powerOf(double number, double exponent) {
    if (exponent == 2)
        return un_fused(number * number);
    if (number == 0)
        return exponent == 0 ? 1 : (floatRemainderOf(exponent, 2) == 1 ? number : 0);
    if (exponent == 0.5)
        return rootOf(number);
    double size = power_of_positive(magnitudeOf(number), exponent);
    return number < 0 && floatRemainderOf(exponent, 2) != 0 ? -size : size;
}

// PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54.
uint drawBits() {
    ulong old = random_;
    random_ = wrapping(old * randomMultiplier + randomIncrement);
    uint mixed = wrapping(cast<uint>(((old >> 18) ^ old) >> 27));
    int turn = cast<int>(old >> 59);
    return (mixed >> turn) | (mixed << ((32 - turn) & 31));
}

double drawFraction() { return drawBits() / 4294967296.0; }

int drawBetween(long low, long high) {
    long choices = high - low + 1;
    // Without these lowest draws, every choice is equally likely.
    long surplus = 4294967296 % choices;
    long drawn = drawBits();
    while (drawn < surplus)
        drawn = drawBits();
    return cast<int>(low + drawn % choices);
}
)dialect";

} // namespace stateyard::codegen
