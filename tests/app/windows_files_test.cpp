// What only Windows does, with files and threads.
#ifdef _WIN32
#include "core/files/atomic_write.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

namespace stateyard::test {

TEST(WindowsFiles, AFileThatAnotherProgramKeepsOpenStaysWholeAndTheErrorSaysWhy) {
    constexpr int sharingViolation = 32;
    const ScratchFolder folder;
    const std::string path = folder.write("file", "old");
    const std::ifstream reader(path);
    EXPECT_EQ(files::replaceFileAtomically(path, "new"), std::error_code(sharingViolation, std::system_category()));
    EXPECT_EQ(folder.read("file"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(WindowsFiles, AFileThatIsOpenForAMomentIsReplaced) {
    const ScratchFolder folder;
    const std::string path = folder.write("file", "old");
    std::ifstream reader(path);
    const std::jthread scanner([&reader] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        reader.close();
    });
    EXPECT_FALSE(files::replaceFileAtomically(path, "new"));
    EXPECT_EQ(folder.read("file"), "new");
}

TEST(WindowsFiles, AnExportCanGoToTheNullDevice) {
    const ScratchFolder folder;
    const std::string input = folder.write("door.machine.json", machineText(R"("states": [{"name": "Shut"}])"));
    EXPECT_EQ(invoke({"export", input.c_str(), "-o", "NUL", "--format", "dot"}).errors, "");
}

TEST(WindowsFiles, AUseWithOtherCapitalsIsAnErrorAsOnOtherSystems) {
    const ScratchFolder folder;
    folder.write("parts/tür.machine.json", machineText(R"("states": [{"name": "Shut"}])"));
    const auto errorsOf = [&](const std::string& written) {
        const std::string text = machineText(R"("states": [{"name": "A", "use": ")" + written + R"("}])");
        return invoke({"run", folder.write("Levels/one.machine.json", text).c_str()}).errors;
    };
    EXPECT_EQ(errorsOf("../parts/tür.machine.json"), "");
    EXPECT_THAT(errorsOf("../Parts/tür.machine.json"), testing::HasSubstr("the name is 'parts', not 'Parts'"));
    EXPECT_THAT(errorsOf("../parts/tÜr.machine.json"), testing::HasSubstr("the name is 'tür.machine.json'"));
}

TEST(WindowsFiles, AnExportDoesNotDestroyItsInputUnderOtherCapitals) {
    const ScratchFolder folder;
    const std::string text = machineText(R"("states": [{"name": "Shut"}])");
    const std::string input = folder.write("door.machine.json", text);
    const std::string output = folder.path("DOOR.machine.json");
    EXPECT_EQ(invoke({"export", input.c_str(), "-o", output.c_str(), "--format", "dot", "--force"}).status, 2);
    EXPECT_EQ(folder.read("door.machine.json"), text);
}

TEST(WindowsThreads, ADestructorStillFindsTheMemoryOfItsThread) {
    static thread_local int mark = 0;
    static int seen = 0;
    struct Reader {
        ~Reader() { seen = mark; }
    };
    std::thread([] {
        mark = 7;
        [[maybe_unused]] thread_local const Reader reader;
    }).join();
    EXPECT_EQ(seen, 7);
}

} // namespace stateyard::test
#endif
