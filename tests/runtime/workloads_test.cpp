#include "core/json/json.h"
#include "stateyard/load.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/workloads.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Workloads, EachEndsAsRecorded) {
    const auto recorded = json::parseJson(sourceFile("tests/workloads/expected.json"));
    for (const Workload& workload : {flatWorkload, nestedWorkload}) {
        const Loaded loaded = loadFile(machinePath(workload));
        ASSERT_TRUE(loaded) << workload.name;
        const Program& program = *loaded.program;
        const Host host(loaded.program);
        Instance instance(host);
        instance.start();
        for (const EventId event : eventStream(workload, [&](const char* name) { return program.nearestEvent(name); }))
            instance.send(event);

        const json::Json& expected = *recorded->find(workload.name);
        EXPECT_EQ(program.name(instance.activeLeaves().at(0)), expected.find("active")->items.at(0).text);
        for (const json::Json& variable : expected.find("variables")->items)
            EXPECT_EQ(toText(instance.get(program.findVariable(variable.key).value())), variable.text) << variable.key;
    }
}

} // namespace stateyard::test
