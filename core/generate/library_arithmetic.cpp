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

// Libraries differ in their pow. This squares for the exponent's whole bits, and takes roots for the rest.
static double powerOf(double number, double exponent) {
    double whole = floorOf(magnitudeOf(exponent));
    double fraction = magnitudeOf(exponent) - whole;
    double result = 1;
    for (double square = number; whole > 0; whole = floorOf(whole / 2)) {
        if (floatRemainderOf(whole, 2) == 1)
            result *= square;
        square *= square;
    }
    for (double root = rootOf(number); fraction > 0; root = rootOf(root)) {
        fraction *= 2;
        if (fraction >= 1) {
            result *= root;
            fraction -= 1;
        }
    }
    return exponent < 0 ? 1 / result : result;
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
