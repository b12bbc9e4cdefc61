// Editing machines that have collections, locals, functions and weights.
#include "core/assist/completion.h"
#include "core/assist/declaration_guess.h"
#include "core/compile/compiler.h"
#include "core/edit/copy_paste.h"
#include "core/edit/enum_values.h"
#include "core/edit/extract_function.h"
#include "core/edit/label_syntax.h"
#include "core/edit/locals.h"
#include "core/edit/symbols.h"
#include "tests/support/machine_text.h"
#include "tests/support/shop.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class EditingShop : public testing::Test {
protected:
    Transition parsed(std::string_view line) const { return *edit::withLabel(names, {}, line); }

    std::vector<std::string> after(std::string_view code) const {
        std::vector<std::string> texts;
        for (const assist::Completion& choice : assist::CompletionIndex(machine, names, browsing).inCode(code).choices)
            texts.push_back(choice.text);
        return texts;
    }

    // The action afterwards and the function's body, or why it is refused.
    std::string extracted(const std::string& code, const std::string& selected) const {
        Machine copy = machine;
        copy.transitions[take].action = code;
        Place place{take, CodePart::Action};
        place.span.offset = static_cast<std::uint32_t>(code.find(selected));
        place.span.length = static_cast<std::uint32_t>(selected.size());
        const auto plan = edit::planExtraction(copy, place, "f");
        if (!plan)
            return plan.error();
        edit::makeEdit(copy, [&](edit::Draft& draft) { edit::extractFunction(draft, place, *plan); });
        return copy[take].action + " | " + plan->function.returns->text() + " | " + *plan->function.body;
    }

    Machine machine = machineOf(shopMachine);
    StateNames names{machine};
    StateHandle browsing = machine[rootState].children[0];
    TransitionHandle take = machine[browsing].transitions[0];
    Place body{DeclarationRef{Section::Functions, 0}, CodePart::Function};
};

TEST_F(EditingShop, APercentageInALabelIsAWeight) {
    EXPECT_EQ(parsed("30%"), Transition{.weight = "30"});
    EXPECT_EQ(parsed("hit 12.5 % [a[0] > 1] / b[0] = 1"),
              (Transition{.trigger = OnEvents{{"hit"}}, .guard = "a[0] > 1", .action = "b[0] = 1", .weight = "12.5"}));
    EXPECT_EQ(parsed("after waits[n % 2] weight(odds[k] / 2) [ok]"),
              (Transition{.trigger = Timer{"waits[n % 2]"}, .guard = "ok", .weight = "odds[k] / 2"}));
    EXPECT_EQ(parsed("after 2 * weight(1)"), Transition{.trigger = Timer{"2 * weight(1)"}});
    EXPECT_EQ(parsed("after 1s [ok] 30% / go()"), parsed("after 1s 30% [ok] / go()"));
    const Transition named{.trigger = OnEvents{{"50%", "at 30%", "weight(x)"}}};
    EXPECT_EQ(parsed(edit::labelText(names, named)), named);
}

TEST_F(EditingShop, AShareIsShownOnlyWhereItIsKnown) {
    const std::vector<TransitionHandle> draws = machine.alternativesOf(machine[browsing].transitions[2]);
    const auto shares = [&] {
        return edit::shareText(machine, draws[0], draws) + ", " + edit::shareText(machine, draws[2], draws) + ", " +
               edit::labelText(names, machine[draws[0]]);
    };
    EXPECT_EQ(shares(), "50 %, 20 % (rage), steal 50%");
    machine.transitions[draws[2]].weight = "0.01";
    EXPECT_EQ(shares(), "62.5 %, 0.012 %, steal weight(50)");
    machine.transitions[draws[2]].weight = "worth";
    EXPECT_EQ(shares(), "weight(50), weight(worth), steal weight(50)");
}

TEST_F(EditingShop, RenamingAValueReachesKeysMembersAndLocals) {
    machine.transitions[take].action = "prices = {gem: prices.gem, key: 1, skull: 2}; for (const it of Item) if (it == "
                                       "'gem') bag = ['gem']; log('gem')";
    edit::makeEdit(machine, [](edit::Draft& draft) {
        edit::setEnumValues(draft, 0, {"red gem", "pick", "skull"});
        edit::renameEverywhere(draft, {Section::Enums, "Item"}, "Loot");
    });
    EXPECT_EQ(machine[take].action, "prices = {'red gem': prices['red gem'], pick: 1, skull: 2}; for (const it of "
                                    "Loot) if (it == 'red gem') bag = ['red gem']; log('gem')");
    EXPECT_THAT(startItemsOf(machine.declarations.variables[0], machine.declarations), ElementsAre(Literal("pick")));
    EXPECT_THAT(startItemsOf(machine.declarations.variables[1], machine.declarations),
                ElementsAre(Literal(30.0), Literal(5.0), Literal(12.0)));
    EXPECT_NE(compile::compile(machine).program, nullptr);
}

TEST_F(EditingShop, ALocalAndAVariableCannotBeRenamedToEachOther) {
    EXPECT_THAT(edit::whyNotRename(machine, {Section::Variables, "worth"}, "sum").value_or(""), HasSubstr("local"));
    EXPECT_TRUE(edit::whyNotRenameLocal(machine, body, "sum", "worth"));
    EXPECT_TRUE(edit::whyNotRenameLocal(machine, body, "sum", "item"));
    EXPECT_FALSE(edit::whyNotRenameLocal(machine, body, "sum", "gem"));
}

TEST_F(EditingShop, CopiedCodeBringsWhatItsFunctionsNeed) {
    machine.transitions[take].action = "worth = appraise()";
    Machine other = machineOf(R"("functions": [{"name": "appraise", "returns": "int"}], "states": [{"name": "A"}])");
    edit::makeEdit(other, [&](edit::Draft& draft) {
        edit::paste(draft, edit::clip(machine, {take}), other[rootState].children[0], {});
    });
    EXPECT_THAT(edit::declaredNames(other.declarations, Section::Variables), ElementsAre("bag", "prices", "worth"));
    EXPECT_THAT(edit::declaredNames(other.declarations, Section::Functions), ElementsAre("appraise", "appraise2"));
    EXPECT_NE(compile::compile(other).program, nullptr);
}

TEST_F(EditingShop, AnExtractedFunctionTakesTheLocalsAndFieldsThatItReads) {
    EXPECT_EQ(extracted("const n = 2; log(1.5 + n * prices[event.item])", "n * prices[event.item]"),
              "const n = 2; log(1.5 + f(n, event.item)) | int | return n * prices[item]");
    EXPECT_EQ(extracted("worth = 1 + 2 * worth", "1 + 2"), "Select a whole expression.");
    EXPECT_THAT(extracted("worth = wroth * 2", "wroth * 2"), HasSubstr("First fix"));
    EXPECT_THAT(extracted("bag = ['gem']", "['gem']"), HasSubstr("cannot be a function"));
}

TEST_F(EditingShop, CompletionKnowsMembersKeysAndLocals) {
    EXPECT_THAT(after("bag."), ElementsAre("size", "has(", "add(", "delete(", "clear()", "join("));
    EXPECT_THAT(after("prices.s"), ElementsAre("skull"));
    EXPECT_THAT(after("sales.in"), ElementsAre("includes(", "indexOf("));
    EXPECT_THAT(after("bag.has('k"), ElementsAre("key'"));
    EXPECT_THAT(after("for (const x of "), ElementsAre("bag", "sales", "Item"));
    EXPECT_THAT(after("let total = 0; to"), ElementsAre("total"));
    EXPECT_THAT(after("Math.sq"), ElementsAre("sqrt("));
}

TEST_F(EditingShop, AnUnknownNameIsGuessedToBeACollectionButALocalIsNotUnknown) {
    const auto offer = [this](std::string_view code) {
        const auto guess = assist::guessDeclaration(machine, code, CodePart::Action);
        return guess ? assist::describeGuess(*guess) : "";
    };
    EXPECT_EQ(offer("seen.add('gem')"), "Declare seen as a Set<Item>");
    EXPECT_EQ(offer("times.push(1.5)"), "Declare times as a float[]");
    EXPECT_EQ(offer("for (let i = 0; i < 3; i++) { const x = sqrt(i); log(x, prices.gem) }"), "");
}

} // namespace stateyard::test
