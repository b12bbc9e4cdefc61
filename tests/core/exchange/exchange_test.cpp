#include "core/exchange/exchange.h"

#include <gmock/gmock.h>

namespace stateyard {
namespace {

using exchange::Format;

TEST(Formats, AnEndingCountsInAnyLetterCase) {
    EXPECT_EQ(exchange::formatByEnding("a/Door.SCXML"), Format::Scxml);
    EXPECT_EQ(exchange::formatByEnding("door.xstate.json"), Format::XState);
    EXPECT_EQ(exchange::formatByEnding("door.json"), std::nullopt);
    EXPECT_EQ(exchange::baseNameOf("a/door.v2.Machine.json"), "door.v2");
    EXPECT_EQ(exchange::baseNameOf("door.json"), "door");
}

TEST(Formats, WhereTheEndingDoesNotTellTheContentDoes) {
    EXPECT_EQ(exchange::formatToRead("a.xml", "\xEF\xBB\xBF\n<scxml/>"), exchange::InputFormat::Scxml);
    EXPECT_EQ(exchange::formatToRead("a.json", R"({"id": "<a>", "states": {}})"), exchange::InputFormat::XState);
    EXPECT_EQ(exchange::formatToRead("a.json", R"({"stateyard": 1, "states": {}})"), exchange::InputFormat::Machine);
    EXPECT_EQ(exchange::formatToRead("a.machine.json", "<scxml/>"), exchange::InputFormat::Machine);
}

TEST(Importing, ARemarkThatRepeatsIsGivenOnce) {
    std::string file = "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'><onentry>";
    for (int line = 0; line < 169; ++line)
        file += "\n<script>a.b()</script>";
    const auto imported = exchange::importMachine("a.scxml", file + "</onentry></state></scxml>");
    ASSERT_EQ(imported->remarks.size(), 1U);
    EXPECT_EQ(imported->remarks[0].line, 2U);
    EXPECT_EQ(imported->remarks[0].count, 169U);
    EXPECT_THAT(imported->remarks[0].text, testing::EndsWith("(169 times; also on lines 3, 4, 5, 6, 7 and others)"));
}

TEST(Importing, ManyRemarksThatDifferOnlyInTheirNamesAreGivenOnce) {
    std::string file = R"({"states": {"first": {})";
    for (int number = 0; number < 169; ++number)
        file += ", \"s" + std::to_string(number) + R"(": {"on": {"go": "nowhere"}})";
    const auto imported = exchange::importMachine("a.xstate.json", file + R"(}, "initial": "first"})");
    ASSERT_EQ(imported->remarks.size(), 1U);
    EXPECT_THAT(imported->remarks[0].text, testing::EndsWith("from 's0' (169 times, with other names)"));
}

} // namespace
} // namespace stateyard
