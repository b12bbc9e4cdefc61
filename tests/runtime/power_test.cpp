#include "tests/support/rig.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace stateyard::test {

class Power : public testing::Test {
protected:
    // Infinite after a run-time error.
    double of(double base, double exponent) {
        if (!rig.send("go", {base, exponent}).empty())
            return HUGE_VAL;
        return rig.instance.get(VariableId{0}).asFloat();
    }

    Rig rig{R"~("variables": [{"name": "x", "type": "float"}],
        "events": [{"name": "go", "fields": [{"name": "a", "type": "float"}, {"name": "b", "type": "float"}]}],
        "states": [{"name": "A", "transitions": [{"on": "go", "do": "x = pow(event.a, event.b)"}]}])~"};
};

TEST_F(Power, ExactResultsAreExact) {
    EXPECT_EQ(of(27, 1.0 / 3), 3);
    EXPECT_EQ(of(10, 22), 1e22);
    EXPECT_EQ(of(10, 308), 1e308);
    EXPECT_EQ(of(10, -3), 0.001);
    EXPECT_EQ(of(16, 0.75), 8);
    EXPECT_EQ(of(-2, 63), -0x1p63);
    EXPECT_EQ(of(2, -1074), 0x1p-1074);
    EXPECT_EQ(of(0x1p-1074, -0.5), 0x1p537);
    EXPECT_EQ(of(0, 0), 1);
    EXPECT_EQ(of(-1, 1e308), 1);
    EXPECT_EQ(of(0.5, 1e308), 0);
    EXPECT_EQ(of(2, 1024), HUGE_VAL);
    EXPECT_EQ(of(1.5, 1e308), HUGE_VAL);
}

// The C library of MinGW is far less exact than what is tested.
#ifdef __GLIBC__
TEST_F(Power, ItIsTheNearestDoubleToTheTruePower) {
    static_assert(std::numeric_limits<long double>::digits >= 64);
    std::mt19937_64 bits(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(bits); };
    for (int round = 0; round < 100'000; ++round) {
        const std::array bases{between(0, 100), 1 + between(-1e-9, 1e-9), std::exp(between(-700, 700))};
        const double base = bases[round % 3];
        double exponent = between(-700, 700) / std::log(base) / (round % 2 == 0 ? 1 : 100);
        exponent = round % 5 == 0 ? std::trunc(exponent) : exponent;
        const long double truth = std::pow(static_cast<long double>(base), static_cast<long double>(exponent));
        const double result = of(base, exponent);
        // The margin is for the error of the long double.
        ASSERT_LE(std::abs(result - truth), 0.502L * (std::nextafter(result, HUGE_VAL) - result))
            << std::hexfloat << base << ' ' << exponent;
    }
}
#endif

} // namespace stateyard::test
