#include "tests/embed/c_game.h"
#include "tests/support/scratch_folder.h"

#include <set>

namespace stateyard::test {

using testing::HasSubstr;
using CProgram = CGame;

TEST_F(CProgram, LoadsOnlyTheGivenBytesAndKeepsWarnings) {
    close();
    const std::string text = machineText(R"("exit": "log(1);", "states": [{"name": "A"}])") + "not JSON";
    ASSERT_EQ(stateyard_program_load(text.data(), std::ssize(text) - 8, "door", &program), STATEYARD_OK);
    EXPECT_THAT(stateyard_program_messages(program),
                testing::AllOf(testing::StartsWith("door"), HasSubstr("warning"), testing::EndsWith("\n")));
}

TEST_F(CProgram, OneThatCannotRunHasItsMessagesAndNothingElse) {
    close();
    const std::string text = machineText(R"("states": [{"name": "A", "entry": "helth = 1"}])");
    EXPECT_EQ(stateyard_program_load(text.data(), std::ssize(text), nullptr, &program), STATEYARD_ERROR_NOT_LOADED);
    EXPECT_THAT(stateyard_program_messages(program), HasSubstr("unknown variable 'helth'"));
    EXPECT_EQ(find(STATEYARD_KIND_STATE, "A"), STATEYARD_ERROR_NOT_LOADED);
    EXPECT_EQ(stateyard_program_name(program, STATEYARD_KIND_STATE, 0), nullptr);
    EXPECT_EQ(stateyard_host_create(program, &host), STATEYARD_ERROR_NOT_LOADED);
    EXPECT_EQ(host, nullptr);
}

TEST_F(CProgram, PathsAreUtf8) {
    const ScratchFolder folder;
    const std::string path = folder.write("tür 門.machine.json", machineText(keeperMachine));
    close();
    EXPECT_EQ(stateyard_program_load_file(path.c_str(), &program), STATEYARD_OK);
    close();
    EXPECT_EQ(stateyard_program_load_file((path + "x").c_str(), &program), STATEYARD_ERROR_NOT_LOADED);
    EXPECT_THAT(stateyard_program_messages(program), HasSubstr("tür 門.machine.jsonx: error: cannot read"));
    close();
    EXPECT_EQ(stateyard_program_load_file("t\xFCr", &program), STATEYARD_ERROR_NOT_LOADED);
    EXPECT_THAT(stateyard_program_messages(program), HasSubstr("not UTF-8"));
}

TEST_F(CProgram, EachNameLeadsBackToItsId) {
    for (const std::int32_t kind :
         {STATEYARD_KIND_EVENT, STATEYARD_KIND_VARIABLE, STATEYARD_KIND_FUNCTION, STATEYARD_KIND_ENUM}) {
        const std::int32_t count = stateyard_program_count(program, kind);
        ASSERT_GT(count, 0);
        for (std::int32_t id = kind == STATEYARD_KIND_EVENT ? 1 : 0; id < count; ++id)
            EXPECT_EQ(find(kind, stateyard_program_name(program, kind, id)), id);
        EXPECT_EQ(stateyard_program_name(program, kind, count), nullptr);
        EXPECT_EQ(stateyard_program_name(program, kind, -1), nullptr);
        EXPECT_EQ(find(kind, "missing"), STATEYARD_ERROR_NAME);
    }
    EXPECT_EQ(stateyard_program_count(program, 0), STATEYARD_ERROR_ARGUMENT);
    EXPECT_EQ(find(6, "hp"), STATEYARD_ERROR_ARGUMENT);
}

TEST_F(CProgram, StatesFormATreeUnderTheMachine) {
    EXPECT_EQ(stateyard_program_count(program, STATEYARD_KIND_STATE), 8);
    EXPECT_EQ(find(STATEYARD_KIND_STATE, "On"), STATEYARD_ERROR_NAME);
    std::string path;
    for (std::int32_t id = find(STATEYARD_KIND_STATE, "Arms/On"); id >= 0; id = stateyard_program_parent(program, id))
        path += std::string(stateyard_program_name(program, STATEYARD_KIND_STATE, id)) + " ";
    EXPECT_EQ(path, "On Arms Busy Test ");
    EXPECT_EQ(stateyard_program_parent(program, 8), STATEYARD_ERROR_ID);
}

TEST_F(CProgram, ListsFieldsParametersAndEnumValuesWithTheirTypes) {
    const auto members = [&](std::int32_t kind, const char* name) {
        const std::int32_t id = find(kind, name);
        std::string text;
        std::int32_t position = 0;
        for (std::int32_t enumId = 7; position < stateyard_program_member_count(program, kind, id); ++position) {
            const std::int32_t type = stateyard_program_member_type(program, kind, id, position, &enumId);
            text += stateyard_program_member_name(program, kind, id, position);
            text += ":" + std::to_string(type) + "/" + std::to_string(enumId) + " ";
        }
        EXPECT_EQ(stateyard_program_member_name(program, kind, id, position), nullptr);
        EXPECT_EQ(stateyard_program_member_type(program, kind, id, -1, nullptr), STATEYARD_ERROR_ID);
        return text;
    };
    EXPECT_EQ(members(STATEYARD_KIND_EVENT, "tell"), "b:1/-1 i:2/-1 f:3/-1 s:4/-1 m:5/0 ");
    EXPECT_EQ(members(STATEYARD_KIND_FUNCTION, "hear"), "b:1/-1 i:2/-1 f:3/-1 s:4/-1 m:5/0 ");
    EXPECT_EQ(members(STATEYARD_KIND_ENUM, "Mood"), "calm:5/0 angry:5/0 ");
    EXPECT_EQ(stateyard_program_member_count(program, STATEYARD_KIND_VARIABLE, 0), STATEYARD_ERROR_ARGUMENT);
}

TEST_F(CProgram, VariablesAndResultsHaveTypes) {
    std::int32_t enumId = 7;
    const auto typeOf = [&](std::int32_t kind, const char* name) {
        return stateyard_program_type(program, kind, find(kind, name), &enumId);
    };
    EXPECT_EQ(typeOf(STATEYARD_KIND_VARIABLE, "mood"), STATEYARD_TYPE_ENUM);
    EXPECT_EQ(enumId, find(STATEYARD_KIND_ENUM, "Mood"));
    EXPECT_EQ(typeOf(STATEYARD_KIND_FUNCTION, "ask"), STATEYARD_TYPE_STRING);
    EXPECT_EQ(typeOf(STATEYARD_KIND_FUNCTION, "hear"), STATEYARD_TYPE_NONE);
    EXPECT_EQ(enumId, -1);
    EXPECT_EQ(typeOf(STATEYARD_KIND_EVENT, "go"), STATEYARD_ERROR_ARGUMENT);
    EXPECT_EQ(typeOf(STATEYARD_KIND_VARIABLE, "missing"), STATEYARD_ERROR_ID);
}

TEST(CLibrary, HasAVersionAndASentenceOfItsOwnForEachError) {
    EXPECT_THAT(sourceFile("CMakeLists.txt"), HasSubstr(std::string("Stateyard VERSION ") + stateyard_version() + " "));
    std::set<std::string> sentences;
    for (std::int32_t code = STATEYARD_ERROR_REFUSED - 1; code <= STATEYARD_OK; ++code)
        EXPECT_TRUE(sentences.insert(stateyard_error_text(code)).second) << code;
}

} // namespace stateyard::test
