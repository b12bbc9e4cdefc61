// The machines exported as SCXML, on Qt's engine with its ECMAScript data model.
#include "tests/bench/editor/surroundings.h"
#include "tests/bench/events/comparison.h"
#include "tests/core/exchange/scxml_support/files.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>

namespace stateyard::bench {
namespace {

struct QtScxmlDriver {
    using Npc = std::unique_ptr<QScxmlStateMachine>;
    static constexpr bool hasTime = false;

    explicit QtScxmlDriver(const test::Workload& workload) : machine(test::machineAt(test::machinePath(workload))) {
        test::scratchFolder();
    }

    static QString lookUp(const char* name) { return name; }

    Npc make() {
        QBuffer buffer(&file);
        std::ignore = buffer.open(QIODevice::ReadOnly);
        Npc npc(QScxmlStateMachine::fromData(&buffer));
        npc->start();
        QCoreApplication::sendPostedEvents();
        return npc;
    }

    static void send(Npc& npc, const QString& event) {
        npc->submitEvent(event);
        QCoreApplication::sendPostedEvents();
    }

    Ending ending(const Npc& npc) const {
        Ending ending{npc->activeStateNames().join(' ').toStdString(), {}};
        for (const Variable& variable : machine.declarations.variables)
            ending.counts[variable.name] = npc->dataModel()->scxmlProperty(variable.name.c_str()).toInt();
        return ending;
    }

    Machine machine;
    QByteArray file = QByteArray::fromStdString(test::exportedScxml(machine).bytes);
};

const bool qtScxmlIsAdded =
    addBenchmarks("qt-scxml",
                  {{Pattern::Flat, makeRunner<QtScxmlDriver>}, {Pattern::Nested, makeRunner<QtScxmlDriver>}}, 16) &&
    addBenchmarks("qt-scxml", {{Pattern::Crowd, makeRunner<QtScxmlDriver>}}, 500);

} // namespace
} // namespace stateyard::bench
