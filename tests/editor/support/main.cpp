#include "editor/style/theme.h"
#include "editor/widgets/app_style.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <gtest/gtest.h>

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        // The offscreen platform remarks on everything that a window manager would do.
        if (!message.startsWith("This plugin does not support"))
            ADD_FAILURE() << "Qt warns: " << message.toStdString();
    });
    const QTemporaryDir runtimeFolder;
    qputenv("XDG_RUNTIME_DIR", runtimeFolder.path().toUtf8());
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("Stateyard");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    stateyard::style::loadBundledFonts();
    stateyard::widgets::applyTheme(false);
    return RUN_ALL_TESTS();
}
