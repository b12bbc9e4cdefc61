#include "editor/style/theme.h"
#include "editor/window/dialogs.h"
#include "editor/window/main_window.h"
#include "samples/tower-defense/arena/arena_plugin.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

#include <iostream>

namespace {

constexpr int badInput = 2;

int refuse(const QString& message) {
    std::cerr << message.toStdString() << '\n';
    return badInput;
}

} // namespace

int main(int count, char** arguments) {
    using namespace stateyard;
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("Stateyard");
    QApplication::setApplicationName("Stateyard");
    QApplication::setApplicationVersion(STATEYARD_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Draws and plays hierarchical state machines.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "Machines to open, each in a tab.", "[FILE...]");
    parser.addOption({"screenshot", "Save a picture of the window and quit.", "OUT.png"});
    parser.addOption({"theme", "Use this theme: light or dark.", "NAME"});
    if (!parser.parse(QApplication::arguments()))
        return refuse(parser.errorText());
    parser.process(application);
    const QString theme = parser.value("theme");
    if (parser.isSet("theme") && theme != "light" && theme != "dark")
        return refuse("The theme can be 'light' or 'dark', not '" + theme + "'.");
    Theme::apply(theme.isEmpty() ? QSettings().value("darkTheme", Theme::isDark()).toBool() : theme == "dark");

    MainWindow window({towers::makeArenaPlugin()});
    window.show();
    if (!parser.isSet("screenshot"))
        window.recoverUnsavedWork();
    for (const QString& path : parser.positionalArguments()) {
        const auto failure = window.openFile(path);
        if (failure && parser.isSet("screenshot"))
            return refuse(*failure);
        if (failure)
            showFailure(window, "The machine could not be opened.", *failure);
    }
    if (!parser.isSet("screenshot"))
        return QApplication::exec();
    QApplication::processEvents();
    const QString picture = parser.value("screenshot");
    return window.grab().save(picture) ? 0 : refuse("The picture could not be written to " + picture + ".");
}
