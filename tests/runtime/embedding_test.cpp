// The example in docs/embedding.md.
#include "stateyard/load.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <sstream>

namespace {

void playTheDoor(const std::filesystem::path& folder, std::ostream& out) {
    const stateyard::Loaded loaded = stateyard::loadFile(folder / "door.machine.json");
    for (const std::string& message : loaded.messages)
        out << message << '\n';
    if (!loaded)
        return;

    stateyard::Host host(loaded.program);
    host.bind("playSound", [&](std::string_view clip) { out << clip << '\n'; });
    host.onExit("Open", [&](stateyard::Instance&) { out << "slam\n"; });
    for (const std::string& problem : host.problems())
        out << problem << '\n';

    stateyard::Instance door(host);
    door.start();
    door.send("unlock", {"brass"});
    door.send("push"); // prints "creak"
    door.update(3.0);  // prints "slam"
    if (door.isActive(*loaded.program->findState("Locked")))
        out << "locked again\n";
}

} // namespace

namespace stateyard::test {

TEST(Embedding, TheExampleOpensAndShutsTheDoor) {
    std::ostringstream out;
    playTheDoor(STATEYARD_SOURCE_DIR "/tests/app", out);
    EXPECT_EQ(out.str(), "creak\nslam\nlocked again\n");
}

TEST(Embedding, TheManualShowsThisVeryCode) {
    const std::string manual = sourceFile("docs/embedding.md");
    const std::size_t start = manual.find("const stateyard::Loaded");
    const std::string example = manual.substr(start, manual.find("```", start) - start);
    EXPECT_THAT(replaced(sourceFile("tests/runtime/embedding_test.cpp"), "\n    ", "\n"),
                testing::HasSubstr(example + "}"));
}

} // namespace stateyard::test
