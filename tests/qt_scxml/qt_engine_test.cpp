// Exported machines on Qt's own SCXML engine, beside Stateyard's runtime.
#include "core/compile/compiler.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/format/machine_file.h"
#include "core/simulate/scenario.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/containers.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "tests/core/exchange/scxml_support/engines.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/qt_scxml/virtual_time.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <QBuffer>
#include <QLoggingCategory>
#include <QRegularExpression>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

namespace stateyard::test {
namespace {

using simulate::Command;

VirtualTime& virtualTime() {
    return dynamic_cast<VirtualTime&>(*QCoreApplication::eventDispatcher());
}

QVariant variantOf(const Literal& value) {
    return std::visit(Overloaded{[](const std::string& text) { return QVariant(QString::fromStdString(text)); },
                                 [](auto scalar) { return QVariant(scalar); }},
                      value);
}

// Puts the game's functions in, as a user of the file would.
std::string withHost(const Machine& machine, std::string file) {
    std::string host = fmt::format("record = ''; Math.random = function () {{ return {}; }};", fixedFraction);
    std::string data = R"(<data id="record"/>)";
    for (const Function& function : machine.declarations.functions) {
        if (function.body)
            continue;
        host += fmt::format("{0} = function () {{ record += '{0}|'; return result_{0}; }};", function.name);
        data += fmt::format(R"(<data id="result_{}"/>)", function.name);
    }
    return file.insert(std::min(file.find("<state "), file.find("<parallel ")),
                       fmt::format("<datamodel>{}</datamodel><script>{}</script>", data, host));
}

class QtEngine final : public Engine {
public:
    QtEngine(const Machine& machine, const std::string& file)
        : hasUpdates_(file.find(fmt::format(R"(event="{}")", exchange::scxml::updateEvent)) != std::string::npos) {
        // Qt hands over log lines late, out of order with calls.
        static const QRegularExpression log(R"x(<log expr="'(block \d+)'" />)x");
        QByteArray bytes = QString::fromStdString(withHost(machine, file))
                               .replace(log, R"(<script>record += '\1|'</script>)")
                               .toUtf8();
        QBuffer buffer(&bytes);
        std::ignore = buffer.open(QIODevice::ReadOnly);
        engine_.reset(QScxmlStateMachine::fromData(&buffer));
        for (const QScxmlError& error : engine_->parseErrors())
            throw std::runtime_error(error.toString().toStdString());
        engine_->init();
        engine_->connectToEvent("error.*",
                                [](const QScxmlEvent& error) { ADD_FAILURE() << error.errorMessage().toStdString(); });
    }

    void start() override {
        engine_->start();
        virtualTime().settle();
    }

    void send(const std::string& event, const Fields& fields) override {
        QVariantMap data;
        for (const auto& [name, value] : fields)
            data[QString::fromStdString(name)] = variantOf(value);
        engine_->submitEvent(QString::fromStdString(event), data);
        virtualTime().settle();
    }

    void wait(std::chrono::milliseconds time) override {
        virtualTime().advance(time);
        if (hasUpdates_)
            send(exchange::scxml::updateEvent, {{"dt", std::chrono::duration<double>(time).count()}});
    }

    void set(const std::string& variable, const Literal& value) override {
        engine_->dataModel()->setScxmlProperty(QString::fromStdString(variable), variantOf(value), {});
    }

    void answer(const std::string& function, const Literal& result) override { set("result_" + function, result); }

    std::set<std::string> activeIds() const override {
        std::set<std::string> ids;
        for (const QString& id : engine_->activeStateNames())
            ids.insert(id.toStdString());
        return ids;
    }

    std::vector<Literal> get(const std::string& variable) const override {
        const QVariant whole = engine_->dataModel()->scxmlProperty(QString::fromStdString(variable));
        QVariantList items{whole};
        if (whole.typeId() == QMetaType::QVariantMap || whole.typeId() == QMetaType::QVariantList)
            items = whole.typeId() == QMetaType::QVariantMap ? whole.toMap().values() : whole.toList();
        return mapTo<Literal>(items, [](const QVariant& value) -> Literal {
            if (value.typeId() == QMetaType::QString)
                return value.toString().toStdString();
            return value.typeId() == QMetaType::Bool ? Literal(value.toBool()) : Literal(value.toDouble());
        });
    }

    std::vector<std::string> takeRecord() override {
        std::vector<std::string> lines;
        for (const QString& line :
             QString::fromStdString(std::get<std::string>(get("record").front())).split('|', Qt::SkipEmptyParts))
            lines.push_back(line.toStdString());
        set("record", std::string());
        return lines;
    }

private:
    bool hasUpdates_;
    std::unique_ptr<QScxmlStateMachine> engine_;
};

std::vector<Command> commandsIn(const std::filesystem::path& scenario, const Program& program) {
    std::ifstream file(scenario);
    simulate::ScenarioReader reader(program);
    std::vector<Command> commands;
    for (std::string line; simulate::nextScenarioLine(file, line);) {
        if (auto read = reader.read(line); read->command)
            commands.push_back(std::move(*read->command));
    }
    return commands;
}

bool isFromOutside(const Command& command) {
    return std::holds_alternative<simulate::command::Set>(command) ||
           std::holds_alternative<simulate::command::Returns>(command);
}

// SCXML has no writes from outside. Qt notices one before the next event and Stateyard after it, so that event is idle.
std::vector<Command> withIdleEventAfterWrites(const std::vector<Command>& commands) {
    std::vector<Command> all;
    for (const Command& command : commands) {
        if (!all.empty() && isFromOutside(all.back()) && !isFromOutside(command))
            all.emplace_back(simulate::command::Send{"idle"});
        all.push_back(command);
    }
    return all;
}

int stepsAlikeOnQt(const Machine& machine, const std::vector<Command>& commands) {
    QtEngine qt(machine, exportedScxml(machine).bytes);
    const Comparison comparison = compare(machine, qt, withIdleEventAfterWrites(commands));
    EXPECT_EQ(comparison.difference, "");
    return comparison.steps;
}

// Qt tries such guards more often than the standard does.
bool callsTheGameWithoutATrigger(const Machine& machine) {
    return std::ranges::any_of(machine.allTransitions(), [&](TransitionHandle handle) {
        const Transition& transition = machine[handle];
        return std::holds_alternative<Eventless>(transition.trigger) &&
               std::ranges::any_of(machine.declarations.functions, [&](const Function& function) {
                   return (transition.guard + transition.weight).find(function.name + "(") != std::string::npos;
               });
    });
}

bool qtRunsItOtherwise(const Machine& machine) {
    // Where regions compete, Qt 6.4 departs from the standard.
    const auto isParallel = [&](StateHandle state) { return machine[state].kind == StateKind::Parallel; };
    const auto concernsOtherEngines = [](const std::string& loss) {
        return loss.find("starts a new timer") != std::string::npos || loss.ends_with("as the machine finishes");
    };
    const format::Exported exported = exportedScxml(machine);
    const auto has = [&exported](std::string_view text) { return exported.bytes.find(text) != std::string::npos; };
    return std::ranges::any_of(machine.subtree(), isParallel) || callsTheGameWithoutATrigger(machine) ||
           (has("#_internal") && has("<raise")) || saysItRunsOtherwise(exported.losses) ||
           std::ranges::any_of(exported.losses, concernsOtherEngines);
}

// The manual warns of this departure from the standard, which an export cannot avoid.
TEST(QtScxml, QtQueuesARaisedEventWithFieldsAsIfItWereSent) {
    const Machine machine = machineOf(R"x("events": [{"name": "a", "fields": [{"name": "n", "type": "int"}]}],
        "states": [{"name": "Start", "entry": "raise('a', {n: 1}); raise('b')",
                    "transitions": [{"on": "a", "to": "A"}, {"on": "b", "to": "B"}]}, {"name": "A"}, {"name": "B"}])x");
    QtEngine qt(machine, exportedScxml(machine).bytes);
    qt.start();
    EXPECT_EQ(qt.activeIds(), std::set<std::string>{"B"});
}

TEST(QtScxml, TheSamplesGiveTheSameTraces) {
    int total = 0;
    for (const auto& path : shippedMachines()) {
        SCOPED_TRACE(path);
        const Machine machine = machineAt(path);
        const auto program = compile::compile(machine).program;
        int steps = 0;
        // Pasting renames the variables that a scenario names, and the dungeon's write whole sets, which these engines
        // cannot.

        if (format::readMachineFile(path)->usedFiles.empty() && path.parent_path().filename() != "dungeon") {
            for (const auto& scenario : simulate::scenariosOf(path))
                steps += stepsAlikeOnQt(machine, commandsIn(scenario, *program));
        }
        for (std::uint32_t seed = 0; seed < 10; ++seed)
            steps += stepsAlikeOnQt(machine, randomCommands(*program, seed, 100));
        EXPECT_GT(steps, 100);
        total += steps;
    }
    std::cout << total << " steps were alike\n";
}

int randomStepsAlikeOnQt(const Machine& machine, std::uint32_t seed) {
    if (qtRunsItOtherwise(machine))
        return 0;
    // These listen for '*', so no event is idle.
    std::vector<Command> commands = randomCommands(*compile::compile(machine).program, seed, 40);
    std::erase_if(commands, isFromOutside);
    return stepsAlikeOnQt(machine, commands);
}

TEST(QtScxml, RandomMachinesWithoutRegionsGiveTheSameTraces) {
    int steps = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        SCOPED_TRACE(seed);
        const Machine machine = reference::randomMachine(seed);
        steps += randomStepsAlikeOnQt(machine, seed);
    }
    EXPECT_GT(steps, 1000);
}

TEST(QtScxml, CollectionsLoopsFunctionsAndWeightsGiveTheSameTraces) {
    int steps = 0;
    for (std::uint32_t seed = 0; seed < 1200; ++seed) {
        SCOPED_TRACE(seed);
        // A script logs after it has called the game, so these lines are kept out of the record.
        const std::string text =
            replaceAll(format::writeMachine(reference::randomFullMachine(seed)), "log('block", "log('part");
        // The export says that `eventName` differs after a timer.
        const Machine machine = *format::readMachine(replaceAll(text, "eventName", "label"));
        steps += randomStepsAlikeOnQt(machine, seed);
    }
    EXPECT_GT(steps, 1000);
    std::cout << steps << " steps were alike\n";
}

} // namespace
} // namespace stateyard::test

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    QLoggingCategory::setFilterRules("scxml.statemachine=false");
    QCoreApplication::setEventDispatcher(new stateyard::test::VirtualTime);
    const QCoreApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
