// With the editor's real fonts.
#include "core/format/machine_file.h"
#include "core/layout/layout.h"
#include "editor/document/document.h"
#include "editor/window/start_page.h"
#include "tests/support/generated.h"
#include "tests/support/picture_faults.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

PictureFaults faultsOnOpening(const Machine& machine) {
    const Document document(machine);
    return faultsIn(document.machine(), document.diagram());
}

PictureFaults faultsAfterLayout(Machine machine) {
    layOut(machine, Typesetter(machine), std::array{rootState});
    return faultsOnOpening(machine);
}

} // namespace

TEST(Pictures, TheSamplesHaveNoFaultsAsDrawnOrAsLaidOut) {
    const std::vector<OpenedFile> samples = readSamples();
    ASSERT_GE(samples.size(), 5U);
    for (const OpenedFile& opened : samples) {
        const Machine& sample = opened.machine;
        EXPECT_EQ(faultsOnOpening(sample), PictureFaults{}) << sample.name();
        EXPECT_EQ(faultsAfterLayout(sample), PictureFaults{}) << sample.name();
    }
}

TEST(Pictures, GeneratedMachinesOfUpToAThousandStatesHaveNoFaults) {
    for (const auto& [count, fan] : {std::pair(30, 5), {100, 3}, {100, 10}, {300, 20}, {400, 400}, {1000, 10}}) {
        EXPECT_EQ(faultsOnOpening(generatedMachine(count, fan)), PictureFaults{}) << count << " by " << fan;
        EXPECT_EQ(faultsAfterLayout(generatedMachine(count, fan)), PictureFaults{}) << count << " by " << fan;
    }
}

} // namespace stateyard::test
