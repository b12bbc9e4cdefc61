#include "app/cli/layout_command.h"

#include "core/format/machine_file.h"
#include "core/layout/layout.h"
#include "editor/files/document_file.h"
#include "editor/style/qt_text.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <ostream>

namespace stateyard {

ExitStatus layoutCommand(const std::string& input, const std::string& output, const Console& console) {
    std::string name = "stateyard";
    std::array arguments{name.data()};
    int count = 1;
    std::optional<QGuiApplication> forFonts;
    if (QCoreApplication::instance() == nullptr) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false");
        forFonts.emplace(count, arguments.data());
    }
    auto opened = openMachineFile(toQt(input));
    if (!opened) {
        console.errors << opened.error().toStdString() << '\n';
        return BadInput;
    }
    Machine& machine = opened->machine;
    layOut(machine, Typesetter(machine), std::array{rootState});
    if (const auto failure = writeWhole(toQt(output), writeMachine(machine))) {
        console.errors << output << ": error: it could not be written: " << failure->toStdString() << '\n';
        return BadInput;
    }
    return Fine;
}

} // namespace stateyard
