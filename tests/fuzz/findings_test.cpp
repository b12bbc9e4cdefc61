#include "tests/fuzz/targets/targets.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Fuzzing, EverySeedKeepsThePromises) {
    for (const fuzz::Target& target : fuzz::targets()) {
        for (const std::string& seed : target.seeds())
            EXPECT_NO_THROW(target.feed(seed)) << target.name << '\n' << seed;
    }
}

// Each file is named for its target and its fault. Some show only under `./dev sanitize`.
TEST(Fuzzing, EarlierFindingsStayMended) {
    for (const auto& file : std::filesystem::directory_iterator(STATEYARD_SOURCE_DIR "/tests/fuzz/findings")) {
        const std::string name = file.path().filename().string();
        const auto target = std::ranges::find(fuzz::targets(), name.substr(0, name.find('-')), &fuzz::Target::name);
        ASSERT_NE(target, fuzz::targets().end()) << name;
        EXPECT_NO_THROW(target->feed(sourceFile("tests/fuzz/findings/" + name))) << name;
    }
}

} // namespace stateyard::test
