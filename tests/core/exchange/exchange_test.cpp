#include "core/exchange/exchange.h"

#include <gmock/gmock.h>

namespace stateyard {
namespace {

TEST(Formats, AnEndingCountsInAnyLetterCase) {
    EXPECT_EQ(formatByEnding("a/Door.SCXML"), Format::Scxml);
    EXPECT_EQ(formatByEnding("door.xstate.json"), Format::XState);
    EXPECT_EQ(formatByEnding("door.json"), std::nullopt);
    EXPECT_EQ(baseNameOf("a/door.v2.Machine.json"), "door.v2");
    EXPECT_EQ(baseNameOf("door.json"), "door");
}

TEST(Formats, WhereTheEndingDoesNotTellTheContentDoes) {
    EXPECT_EQ(formatToRead("a.xml", "\xEF\xBB\xBF\n<scxml/>"), Format::Scxml);
    EXPECT_EQ(formatToRead("a.json", R"({"id": "<a>", "states": {}})"), Format::XState);
    EXPECT_EQ(formatToRead("a.json", R"({"stateyard": 1, "states": {}})"), Format::Machine);
    EXPECT_EQ(formatToRead("a.machine.json", "<scxml/>"), Format::Machine);
}

} // namespace
} // namespace stateyard
