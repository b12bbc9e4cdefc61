#include "editor/style/theme.h"
#include "editor/widgets/app_style.h"
#include "editor/widgets/dialogs.h"
#include "editor/window/main_window.h"
#include "samples/tower-defense/arena/arena_plugin.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>
#include <QSettings>

#include <iostream>
#include <span>

namespace {

constexpr int badInput = 2;

int refuse(const QString& message) {
    std::cerr << message.toStdString() << '\n';
    return badInput;
}

// So that these two need no display.
bool onlyPrints(std::span<char*> arguments) {
    return std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument == "-h" || argument == "--help" || argument == "--version";
    });
}

} // namespace

int main(int count, char** arguments) {
    using namespace stateyard;
    const std::unique_ptr<QCoreApplication> application = onlyPrints({arguments, static_cast<std::size_t>(count)})
                                                              ? std::make_unique<QCoreApplication>(count, arguments)
                                                              : std::make_unique<QApplication>(count, arguments);
    QApplication::setOrganizationName("Stateyard");
    QApplication::setApplicationName("Stateyard");
    QApplication::setApplicationVersion(STATEYARD_VERSION);
    QApplication::setDesktopFileName("stateyard-editor");

    QCommandLineParser parser;
    parser.setApplicationDescription("Draws and plays hierarchical state machines.");
    parser.addPositionalArgument("FILE", "Machine, SCXML or XState files to open, each in a tab.", "[FILE...]");
    parser.addOption({{"h", "help"}, "Print this help and quit."});
    parser.addOption({"version", "Print the version and quit."});
    parser.addOption({"screenshot", "Save a picture of the window and quit.", "OUT.png"});
    parser.addOption({"theme", "Use this theme: light or dark.", "NAME"});
    if (!parser.parse(QApplication::arguments()))
        return refuse(parser.errorText());
    if (parser.isSet("version")) {
        std::cout << "stateyard-editor " STATEYARD_VERSION "\n";
        return 0;
    }
    if (qobject_cast<QApplication*>(application.get()) == nullptr || parser.isSet("help"))
        parser.showHelp();
    const QString theme = parser.value("theme");
    if (parser.isSet("theme") && theme != "light" && theme != "dark")
        return refuse("The theme can be 'light' or 'dark', not '" + theme + "'.");
    QApplication::setWindowIcon(QIcon(":/stateyard.svg"));
    style::loadBundledFonts();
    widgets::applyTheme(theme.isEmpty() ? QSettings().value("darkTheme", style::Theme::isDark()).toBool()
                                        : theme == "dark");

    window::MainWindow window({towers::makeArenaPlugin()});
    window.show();
    if (!parser.isSet("screenshot"))
        window.recoverUnsavedWork();
    for (const QString& path : parser.positionalArguments()) {
        const auto failure = window.openFile(path);
        if (failure && parser.isSet("screenshot"))
            return refuse(*failure);
        if (failure)
            widgets::showError(window, "The machine could not be opened.", *failure);
    }
    if (!parser.isSet("screenshot"))
        return QApplication::exec();
    QApplication::processEvents();
    const QString picture = parser.value("screenshot");
    return window.grab().save(picture) ? 0 : refuse("The picture could not be written to " + picture + ".");
}
