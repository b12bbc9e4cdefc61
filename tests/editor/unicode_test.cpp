// The runtime's comparison of names, against Qt's Unicode tables.
#include "runtime/vm/unicode.h"

#include <QString>
#include <gtest/gtest.h>

#include <random>

namespace stateyard::test {

TEST(UnicodeNames, TheyAreTheSameJustWhereQtNormalisesThemAlike) {
    const auto normal = [](const QString& text) { return text.normalized(QString::NormalizationForm_D); };
    std::vector<char32_t> marks;
    for (char32_t code = 0x80; code < 0x20000; ++code) {
        const QString text = QString::fromUcs4(&code, 1);
        if (QChar::isSurrogate(code) || QChar::script(code) == QChar::Script_Han ||
            QChar::unicodeVersion(code) > QChar::Unicode_14_0)
            continue;
        ASSERT_TRUE(vm::isSameName(text.toStdString(), normal(text).toStdString()))
            << std::hex << static_cast<int>(code);
        if (code < 0x400 && QChar::combiningClass(code) > 0)
            marks.push_back(code);
    }
    std::mt19937 dice(1);
    int same = 0;
    for (int round = 0; round < 5000; ++round) {
        std::array<char32_t, 4> codes{static_cast<char32_t>(0xC0 + dice() % 0xC0)};
        std::generate(codes.begin() + 1, codes.end(), [&] { return marks[dice() % marks.size()]; });
        const QString one = QString::fromUcs4(codes.data(), codes.size());
        std::shuffle(codes.begin() + 1, codes.end(), dice);
        const QString other = QString::fromUcs4(codes.data(), codes.size());
        same += normal(one) == normal(other) ? 1 : 0;
        ASSERT_EQ(vm::isSameName(one.toStdString(), other.toStdString()), normal(one) == normal(other));
    }
    EXPECT_GT(same, 500);
    EXPECT_LT(same, 4500);
}

} // namespace stateyard::test
