#include "stateyard/stateyard_c_link.h"
#include "tests/embed/c_game.h"
#include "tests/support/scratch_folder.h"

#include <cstdlib>

namespace stateyard::test {

using CLink = CGame;

TEST_F(CLink, AnInstanceIsInOneLinkAtATimeAndWrongHandlesAreRefused) {
    const ScratchFolder home;
#ifdef _WIN32
    _putenv_s("STATEYARD_LINK_HOME", home.path("games").c_str());
#else
    setenv("STATEYARD_LINK_HOME", home.path("games").c_str(), 1);
#endif
    start();
    stateyard_link* first = nullptr;
    stateyard_link* second = nullptr;
    ASSERT_EQ(stateyard_link_create("First", &first), STATEYARD_OK);
    ASSERT_EQ(stateyard_link_create("Second", &second), STATEYARD_OK);
    EXPECT_STREQ(stateyard_link_problem(first), "");
    EXPECT_EQ(stateyard_link_problem(nullptr), nullptr);

    EXPECT_EQ(stateyard_link_add(first, "Keeper", instance), STATEYARD_OK);
    EXPECT_EQ(stateyard_link_add(second, "Keeper", instance), STATEYARD_ERROR_IN_USE);
    EXPECT_EQ(stateyard_link_remove(first, nullptr), STATEYARD_ERROR_HANDLE);
    EXPECT_EQ(stateyard_link_remove(first, instance), STATEYARD_OK);
    EXPECT_EQ(stateyard_link_destroy(first), STATEYARD_OK);

    EXPECT_EQ(stateyard_link_add(second, "Keeper", instance), STATEYARD_OK);
    EXPECT_EQ(stateyard_link_poll(second), 1);
    EXPECT_EQ(stateyard_link_destroy(second), STATEYARD_OK);
    EXPECT_EQ(send("go"), STATEYARD_TAKEN);
}

} // namespace stateyard::test
