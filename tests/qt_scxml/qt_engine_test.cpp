// Exported machines on Qt's own SCXML engine, beside Stateyard's runtime.
#include "core/compile/compiler.h"
#include "core/exchange/script_writer.h"
#include "core/exchange/scxml/vocabulary.h"
#include "core/simulate/scenario.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/overloaded.h"
#include "tests/core/exchange/scxml_support/engines.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/qt_scxml/virtual_time.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <QBuffer>
#include <QLoggingCategory>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

namespace stateyard::test {
namespace {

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
        host += fmt::format("{0} = function () {{ record += '{0}|'; return result_{0}; }};", function.name);
        data += fmt::format(R"(<data id="result_{}"/>)", function.name);
    }
    return file.insert(std::min(file.find("<state "), file.find("<parallel ")),
                       fmt::format("<datamodel>{}</datamodel><script>{}</script>", data, host));
}

class QtEngine final : public Engine {
public:
    QtEngine(const Machine& machine, const std::string& file) {
        QByteArray bytes = QByteArray::fromStdString(withHost(machine, file));
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        engine_.reset(QScxmlStateMachine::fromData(&buffer));
        for (const QScxmlError& error : engine_->parseErrors())
            throw std::runtime_error(error.toString().toStdString());
        QObject::connect(engine_.get(), &QScxmlStateMachine::log, [this](const QString&, const QString& line) {
            if (line.startsWith("block"))
                set("record", std::get<std::string>(get("record")) + line.toStdString() + "|");
        });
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
        send(scxml::updateEvent, {{"dt", std::chrono::duration<double>(time).count()}});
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

    Literal get(const std::string& variable) const override {
        const QVariant value = engine_->dataModel()->scxmlProperty(QString::fromStdString(variable));
        if (value.typeId() == QMetaType::QString)
            return value.toString().toStdString();
        return value.typeId() == QMetaType::Bool ? Literal(value.toBool()) : Literal(value.toDouble());
    }

    std::vector<std::string> takeRecord() override {
        std::vector<std::string> lines;
        for (const QString& line :
             QString::fromStdString(std::get<std::string>(get("record"))).split('|', Qt::SkipEmptyParts))
            lines.push_back(line.toStdString());
        set("record", std::string());
        return lines;
    }

private:
    std::unique_ptr<QScxmlStateMachine> engine_;
};

std::vector<Command> commandsIn(const std::filesystem::path& scenario, const Program& program) {
    std::ifstream file(scenario);
    ScenarioReader reader(program);
    std::vector<Command> commands;
    for (std::string line; nextScenarioLine(file, line);) {
        if (auto read = reader.read(line); read->command)
            commands.push_back(std::move(*read->command));
    }
    return commands;
}

int stepsAlikeOnQt(const Machine& machine, const std::vector<Command>& commands) {
    QtEngine qt(machine, exportedScxml(machine).bytes);
    const Comparison comparison = compare(machine, qt, commands);
    EXPECT_EQ(comparison.difference, "");
    return comparison.steps;
}

TEST(QtScxml, TheSamplesGiveTheSameTraces) {
    int total = 0;
    for (const auto& path : shippedMachines()) {
        SCOPED_TRACE(path);
        const Machine machine = machineAt(path);
        const auto program = compile(machine).program;
        int steps = 0;
        for (const auto& scenario : scenariosOf(path))
            steps += stepsAlikeOnQt(machine, commandsIn(scenario, *program));
        for (std::uint32_t seed = 0; seed < 10; ++seed)
            steps += stepsAlikeOnQt(machine, randomCommands(*program, seed, 100));
        EXPECT_GT(steps, 100);
        total += steps;
    }
    std::cout << total << " steps were alike\n";
}

TEST(QtScxml, RandomMachinesWithoutRegionsGiveTheSameTraces) {
    int steps = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        SCOPED_TRACE(seed);
        const Machine machine = reference::randomMachine(seed);
        // Where regions compete, Qt 6.4 departs from the standard.
        const bool hasRegions = std::ranges::any_of(
            machine.subtree(), [&](StateHandle state) { return machine[state].kind == StateKind::Parallel; });
        if (!hasRegions && !saysItRunsOtherwise(exportedScxml(machine).losses))
            steps += stepsAlikeOnQt(machine, randomCommands(*compile(machine).program, seed, 40));
    }
    EXPECT_GT(steps, 1000);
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
