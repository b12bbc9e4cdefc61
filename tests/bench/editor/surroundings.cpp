#include "tests/bench/editor/surroundings.h"

#include "editor/widgets/app_style.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QSettings>

namespace stateyard::test {
namespace {

struct OffscreenApplication {
    explicit OffscreenApplication(const QTemporaryDir& folder) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("XDG_DATA_HOME", folder.path().toUtf8());
        QLoggingCategory::setFilterRules("default.warning=false\nscxml.statemachine=false");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
        application.emplace(count, arguments.data());
        widgets::applyTheme(false);
    }

    std::string name = "stateyard-bench";
    std::array<char*, 1> arguments{name.data()};
    int count = 1;
    std::optional<QApplication> application;
};

} // namespace

const QTemporaryDir& scratchFolder() {
    static const QTemporaryDir folder;
    // Never destroyed: Qt's own statics may be gone by the time that it would be.
    [[maybe_unused]] static const auto* application = new OffscreenApplication(folder);
    return folder;
}

} // namespace stateyard::test
