#include "tests/embed/c_game.h"
#include "tests/support/level_parts.h"

namespace stateyard::test {

class CUses : public CGame {
public:
    using CGame::instance;
    using CGame::program;

    static const char* resolve(void* user, const char* path, std::int64_t* size) {
        auto& game = *static_cast<CUses*>(user);
        const std::string name(path);
        const auto part = game.parts.find(name.substr(name.find('/') + 1, name.find('.') - name.find('/') - 1));
        if (part == game.parts.end())
            return nullptr;
        game.text = machineText(part->second);
        *size = std::ssize(game.text);
        return game.text.data();
    }

    std::int32_t loadVault() {
        close();
        return stateyard_program_load_with(vault.data(), std::ssize(vault), "pack/vault.machine.json", resolve, this,
                                           &program);
    }

    const std::string vault = machineText(vaultMachine);
    Parts parts = levelParts;
    std::string text;
    std::string heard;
};

TEST_F(CUses, ALevelLoadsAndReloadsFromAPack) {
    ASSERT_EQ(loadVault(), STATEYARD_OK);
    EXPECT_STREQ(stateyard_program_used_files(program), "lever.machine.json\ngate.machine.json\n");
    ASSERT_EQ(stateyard_host_create(program, &host), STATEYARD_OK);
    start();
    parts["gate"] = replaced(parts["gate"], "height = event.force", "height = event.force + 1");
    ASSERT_EQ(
        stateyard_host_reload_with(host, vault.data(), std::ssize(vault), "pack/vault.machine.json", resolve, this),
        STATEYARD_OK);
    EXPECT_EQ(stateyard_instance_catch_up(instance), 0);
    send("North.pull");
    EXPECT_EQ(isIn("Gate/Open"), 1);
    EXPECT_EQ(get("Gate/height"), shown(intValue(5)));
}

TEST_F(CUses, AFileThatThePackLacksIsNamed) {
    parts.erase("gate");
    EXPECT_NE(loadVault(), STATEYARD_OK);
    EXPECT_THAT(stateyard_program_messages(program), testing::HasSubstr("'gate.machine.json' cannot be used"));
}

TEST_F(CUses, AnEmitAndARestoreReachTheGameWithTheInstance) {
    open(levelParts.at("lever"));
    stateyard_host_on_emit(
        host,
        [](void* user, stateyard_instance* from, const char* name, std::int32_t, const stateyard_value* fields,
           std::int32_t count) {
            auto& game = *static_cast<CUses*>(user);
            EXPECT_EQ(from, game.instance);
            game.heard += name + std::to_string(count) + std::to_string(fields[0].integer);
        },
        this);
    stateyard_host_on_restored(
        host,
        [](void* user, stateyard_instance*, std::int32_t state) {
            auto& game = *static_cast<CUses*>(user);
            game.heard.append(" ").append(stateyard_program_name(game.program, STATEYARD_KIND_STATE, state));
        },
        this);
    start();
    std::vector<std::byte> save(1024);
    const std::int64_t size = stateyard_instance_save(instance, save.data(), std::ssize(save));
    send("pull");
    EXPECT_GE(stateyard_instance_restore(instance, save.data(), size), 0);
    EXPECT_EQ(heard, "pulled11 Up");
}

} // namespace stateyard::test
