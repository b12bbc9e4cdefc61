#include "tests/support/rig.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

namespace stateyard::test {

class Mathematics : public testing::Test {
protected:
    double of(const char* function, double a, double b = 0) {
        EXPECT_EQ(rig.send(function, {a, b}), "") << function << " " << a << " " << b;
        return rig.instance.get(VariableId{0}).asFloat();
    }

    void expectClose(const char* function, double a, double b, double expected) {
        const double found = of(function, a, b);
        const std::int64_t apart = found == expected ? 0
                                                     : std::abs(std::bit_cast<std::int64_t>(std::abs(found)) -
                                                                std::bit_cast<std::int64_t>(std::abs(expected)));
        ASSERT_TRUE(apart <= 1 && (found < 0) == (expected < 0))
            << std::hexfloat << function << " " << a << " " << b << " gives " << found << ", not " << expected;
        ++tried;
        differing += apart;
    }

    // Small, huge and tiny, of either sign.
    double anyNumber() {
        const double size =
            std::ldexp(std::uniform_real_distribution(1.0, 2.0)(bits),
                       bits() % 2 == 0 ? static_cast<int>(bits() % 12) - 4 : static_cast<int>(bits() % 2090) - 1070);
        return bits() % 2 == 0 ? size : -size;
    }

    std::mt19937_64 bits{1};
    long tried = 0;
    long differing = 0;
    Rig rig{R"~("variables": [{"name": "x", "type": "float"}], "events": [
        {"name": "sin", "fields": [{"name": "a", "type": "float"}, {"name": "b", "type": "float"}]},
        {"name": "cos", "fields": [{"name": "a", "type": "float"}, {"name": "b", "type": "float"}]},
        {"name": "atan2", "fields": [{"name": "a", "type": "float"}, {"name": "b", "type": "float"}]},
        {"name": "hypot", "fields": [{"name": "a", "type": "float"}, {"name": "b", "type": "float"}]}],
        "states": [{"name": "A", "transitions": [{"on": "sin", "do": "x = sin(event.a)"}, {"on": "cos", "do": "x = Math.cos(event.a)"},
            {"on": "atan2", "do": "x = atan2(event.a, event.b)"}, {"on": "hypot", "do": "x = hypot(event.a, event.b)"}]}])~"};
};

// The C library of MinGW is far less exact than what is tested.
#ifdef __GLIBC__
TEST_F(Mathematics, IsWithinOneUnitInTheLastPlaceOfTheCLibrary) {
    for (int round = 0; round < 50'000 && !HasFailure(); ++round) {
        const double a = anyNumber();
        const double b = anyNumber();
        expectClose("sin", a, 0, std::sin(a));
        expectClose("cos", a, 0, std::cos(a));
        expectClose("atan2", a, b, std::atan2(a, b));
        expectClose("hypot", a, b, std::hypot(a, b));
    }
    RecordProperty("differing", std::to_string(differing) + " of " + std::to_string(tried));
}

// Here most digits cancel. The last is the float that is nearest of all to a multiple of a quarter turn.
TEST_F(Mathematics, IsAsCloseBesideAMultipleOfAQuarterTurn) {
    for (int quarters = 1; quarters < 5000 && !HasFailure(); ++quarters) {
        const double angle = quarters < 4999 ? quarters * (std::numbers::pi / 2) : std::ldexp(6381956970095103.0, 797);
        expectClose("sin", angle, 0, static_cast<double>(std::sin(static_cast<long double>(angle))));
        expectClose("cos", angle, 0, static_cast<double>(std::cos(static_cast<long double>(angle))));
    }
}
#endif

TEST_F(Mathematics, ExactResultsAreExact) {
    EXPECT_EQ(of("hypot", 3, -4), 5);
    EXPECT_EQ(of("hypot", 0, 0), 0);
    EXPECT_EQ(of("sin", 0), 0);
    EXPECT_EQ(of("cos", std::numbers::pi), -1);
    EXPECT_EQ(of("atan2", 0, 0), 0);
    EXPECT_EQ(of("atan2", -0.0, -1), std::numbers::pi);
    EXPECT_EQ(of("atan2", -2, 0), -std::numbers::pi / 2);
}

} // namespace stateyard::test
