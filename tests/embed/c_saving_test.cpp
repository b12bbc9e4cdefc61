#include "tests/embed/c_game.h"

namespace stateyard::test {

class CSaving : public CGame {
protected:
    CSaving() {
        start();
        set("hp", intValue(5));
        send("go");
        stateyard_instance_update(instance, 1.5);
    }

    std::string taken(decltype(stateyard_instance_save) take) {
        std::string bytes(take(instance, nullptr, 0), '?');
        EXPECT_EQ(take(instance, bytes.data(), std::ssize(bytes) - 1), STATEYARD_ERROR_SMALL_BUFFER);
        EXPECT_EQ(take(instance, bytes.data(), -1), STATEYARD_ERROR_SMALL_BUFFER);
        EXPECT_THAT(bytes, testing::Each('?'));
        EXPECT_EQ(take(instance, bytes.data(), std::ssize(bytes)), std::ssize(bytes));
        return bytes;
    }

    void expectHalfASecondOfBusy() {
        EXPECT_EQ(stateyard_instance_update(instance, 0.25), STATEYARD_IGNORED);
        EXPECT_EQ(isIn("Busy"), 1);
        EXPECT_EQ(stateyard_instance_update(instance, 0.25), STATEYARD_TAKEN);
    }
};

TEST_F(CSaving, ASnapshotRollsBack) {
    const std::string bytes = taken(stateyard_instance_snapshot);
    set("hp", intValue(1));
    send("die");
    EXPECT_EQ(stateyard_instance_roll_back(instance, bytes.data(), std::ssize(bytes)), STATEYARD_OK);
    EXPECT_EQ(get("hp"), "2 5 0 -");
    expectHalfASecondOfBusy();
}

TEST_F(CSaving, ASaveFitsAnEditedMachineAndListsWhatIsLost) {
    const std::string bytes = taken(stateyard_instance_save);
    open(replaced(std::string(keeperMachine), "awake", "asleep"));
    create();
    EXPECT_EQ(stateyard_instance_restore(instance, bytes.data(), std::ssize(bytes)), 1);
    EXPECT_THAT(stateyard_instance_message(instance), testing::HasSubstr("awake"));
    EXPECT_EQ(get("hp"), "2 5 0 -");
    expectHalfASecondOfBusy();
}

TEST_F(CSaving, DamagedBytesAreRefusedWithAReason) {
    for (const auto& [take, putBack] : {std::pair(&stateyard_instance_save, &stateyard_instance_restore),
                                        std::pair(&stateyard_instance_snapshot, &stateyard_instance_roll_back)}) {
        std::string bytes = taken(take);
        ++bytes[bytes.size() / 2];
        EXPECT_EQ(putBack(instance, bytes.data(), std::ssize(bytes)), STATEYARD_ERROR_REFUSED);
        EXPECT_THAT(stateyard_instance_message(instance), testing::HasSubstr("damaged"));
        EXPECT_EQ(putBack(instance, nullptr, 0), STATEYARD_ERROR_REFUSED);
        EXPECT_EQ(putBack(instance, nullptr, 4), STATEYARD_ERROR_ARGUMENT);
        EXPECT_EQ(putBack(instance, bytes.data(), -4), STATEYARD_ERROR_ARGUMENT);
    }
    expectHalfASecondOfBusy();
}

} // namespace stateyard::test
