// A game's own mistakes are reported, change nothing, and do not end the process.
#include "stateyard/load.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class Mistakes : public testing::Test {
protected:
    static std::shared_ptr<const Program> named(const std::string& name, const std::string& members) {
        return load(R"({"stateyard": 1, "name": ")" + name + R"(", )" + members + "}").program;
    }

    void listenTo(Host& host) {
        host.onFault(
            [this](Instance& instance, const Fault& fault) { faults.push_back(describe(instance.program(), fault)); });
    }

    // Why a started door's save is refused, or nothing.
    std::string refusalBy(const std::shared_ptr<const Program>& program) const {
        const Host doorHost(named("Door", door));
        Instance saved(doorHost);
        saved.start();
        const Host host(program);
        Instance instance(host);
        const Restored restored = instance.restore(saved.save());
        EXPECT_EQ(instance.isStarted(), static_cast<bool>(restored));
        return restored.error;
    }

    const std::string door = R"("variables": [{"name": "tries", "type": "int"}, {"name": "hp", "type": "int"}],
        "states": [{"name": "Idle", "transitions": [{"on": "push", "to": "Open"}]}, {"name": "Open"}])";
    const std::string orc = R"("variables": [{"name": "rage", "type": "int"}], "functions": [{"name": "roar"}],
        "states": [{"name": "Calm", "transitions": [{"on": "hit", "to": "Mad"}]}, {"name": "Mad"}])";
    std::vector<std::string> faults;
};

TEST_F(Mistakes, AHostWithoutAProgramStartsNothing) {
    Host host(load("{").program);
    listenTo(host);
    host.bind("say", [] {});
    host.onEnter("Idle", [](Instance&) {});
    Instance instance(host);
    EXPECT_EQ(instance.start(), Outcome::Faulted);
    EXPECT_EQ(instance.send("go"), Outcome::Faulted);
    EXPECT_EQ(instance.send(EventId{}), Outcome::Faulted);
    EXPECT_EQ(instance.update(1.0), Outcome::Faulted);
    EXPECT_FALSE(instance.restore(instance.save()));
    EXPECT_TRUE(instance.activeLeaves().empty());
    EXPECT_THAT(faults.at(0), HasSubstr("the machine did not load"));
    EXPECT_FALSE(reload(host, machineText(door)));
}

TEST_F(Mistakes, IdsOfAnotherProgramAreRefused) {
    const auto other = named("Orc", orc);
    Host host(named("Door", door));
    listenTo(host);
    std::vector<Instance> crowd(1, Instance(host));
    Instance& instance = crowd[0];
    instance.start();
    const std::array hit{*other->findEvent("hit")};
    EXPECT_EQ(instance.send(hit[0]), Outcome::Faulted);
    Instance::sendEach(crowd, hit);
    EXPECT_FALSE(instance.set(*other->findVariable("rage"), 5));
    instance.get(*other->findVariable("rage"));
    EXPECT_FALSE(instance.isActive(*other->findState("Calm")));
    EXPECT_THAT(faults, ElementsAre(HasSubstr("event is from another"), HasSubstr("event is from another"),
                                    HasSubstr("variable is from another"), HasSubstr("variable is from another"),
                                    HasSubstr("state is from another")));
    EXPECT_EQ(activePaths(instance), "Idle");
    EXPECT_EQ(instance.get(*host.program().findVariable("tries")), Value(0));
    EXPECT_EQ(host.program().name(hit[0]), "");
    host.bind(*other->findFunction("roar"), [](HostCall&) {});
    EXPECT_THAT(host.problems(), ElementsAre(HasSubstr("another machine")));
}

TEST_F(Mistakes, IdsServeEveryLoadOfTheSameMachine) {
    const Host host(named("Door", door));
    Instance instance(host);
    instance.start();
    const auto again = named("Door", door);
    EXPECT_EQ(instance.send(*again->findEvent("push")), Outcome::Taken);
    EXPECT_EQ(instance.activeLeaves().front(), *again->findState("Open"));
}

TEST_F(Mistakes, TheSaveOfAnUnrelatedMachineIsRefused) {
    const std::string quiet = replaced(orc, R"("functions": [{"name": "roar"}],)", "");
    for (const std::string& members : {quiet, replaced(quiet, "Calm", "Idle"), replaced(quiet, "rage", "hp"),
                                       replaced(replaced(quiet, "rage", "hp"), "Calm", "Idle")})
        EXPECT_EQ(refusalBy(named("Orc", members)), "the save is of another machine, called 'Door'");
}

TEST_F(Mistakes, ARenamedOrEditedMachineTakesItsOwnSaves) {
    const std::string rewritten = R"("states": [{"name": "New"}])";
    EXPECT_EQ(refusalBy(named("Gate", door)), "");
    EXPECT_EQ(refusalBy(named("Gate", replaced(door, "Idle", "Shut"))), "");
    EXPECT_EQ(refusalBy(named("Gate", replaced(door, R"(, {"name": "hp", "type": "int"})", ""))), "");
    EXPECT_EQ(refusalBy(named("Door", rewritten)), "");
    EXPECT_EQ(refusalBy(named("Gate", R"("id": "Door", )" + rewritten)), "");
}

TEST_F(Mistakes, SavingInACallbackIsAFault) {
    Host host(
        named("Orc", R"~("functions": [{"name": "checkpoint"}], "states": [{"name": "A", "entry": "checkpoint()"}])~"));
    listenTo(host);
    host.bind("checkpoint", [](Instance& instance) { EXPECT_TRUE(instance.save().empty()); });
    Instance(host).start();
    EXPECT_THAT(faults, ElementsAre("an instance cannot be saved or assigned to from one of its own callbacks"));
}

TEST_F(Mistakes, AFaultCallbackThatSavesIsNotCalledWithoutEnd) {
    Host host(named(
        "Orc", R"("variables": [{"name": "n", "type": "int", "max": 0}], "states": [{"name": "A", "entry": "n++"}])"));
    std::vector<FaultKind> kinds;
    host.onFault([&](Instance& instance, const Fault& fault) {
        kinds.push_back(fault.kind);
        EXPECT_TRUE(instance.save().empty());
    });
    Instance(host).start();
    EXPECT_THAT(kinds, ElementsAre(FaultKind::OutOfRange, FaultKind::InCallback));
}

} // namespace stateyard::test
