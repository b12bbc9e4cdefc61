// The editor, with a lever, a gate and a combat beside the test's machine.
#pragma once

#include "tests/editor/support/editor_fixture.h"
#include "tests/support/level_parts.h"

#include <QCoreApplication>
#include <fstream>

namespace stateyard::test {

class LevelFixture : public EditorFixture {
protected:
    LevelFixture() {
        for (const auto& [name, members] : levelParts)
            writePart(name, members);
    }

    // The machine is named after its file.
    void writePart(const std::string& name, std::string_view members) const {
        const std::string title = static_cast<char>(std::toupper(name[0])) + name.substr(1);
        std::ofstream(file(QString::fromStdString(name + ".machine.json")).toStdString())
            << replaced(machineText(members), "Test", title);
    }

    void goInside(std::string_view use) {
        const workspace::DocumentTab* holder = window.tab();
        doubleClick(title(use));
        ASSERT_TRUE(eventually([&] { return window.tab() != holder; }));
        QCoreApplication::processEvents();
    }
};

} // namespace stateyard::test
