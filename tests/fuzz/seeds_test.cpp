#include "tests/fuzz/targets/targets.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Fuzzing, EverySeedKeepsThePromises) {
    for (const fuzz::Target& target : fuzz::targets()) {
        EXPECT_FALSE(target.seeds().empty()) << target.name;
        for (const std::string& seed : target.seeds())
            EXPECT_NO_THROW(target.feed(seed)) << target.name << '\n' << seed;
    }
}

} // namespace stateyard::test
