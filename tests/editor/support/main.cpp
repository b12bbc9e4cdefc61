#include "editor/style/theme.h"
#include "editor/widgets/app_style.h"

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <gtest/gtest.h>

#ifdef Q_OS_WIN
#include <fcntl.h>
#endif

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        // The offscreen platform remarks on everything that a window manager would do.
        if (!message.startsWith("This plugin does not support"))
            ADD_FAILURE() << "Qt warns: " << message.toStdString();
    });
    QApplication::setOrganizationName("Stateyard");
    const QTemporaryDir runtimeFolder;
    qputenv("XDG_RUNTIME_DIR", runtimeFolder.path().toUtf8());
#ifdef Q_OS_WIN
    _fmode = _O_BINARY; // the tests mean the very bytes that they write
    qputenv("QT_QPA_FONTDIR", runtimeFolder.path().toUtf8());
    // No variable moves the folder for a program's data there, so each process takes a name of its own.
    QApplication::setApplicationName(QDir(runtimeFolder.path()).dirName());
    const auto cleanUp = qScopeGuard([folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)] {
        QDir(folder).removeRecursively();
    });
#endif
    const QApplication application(count, arguments);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    stateyard::style::loadBundledFonts();
    stateyard::widgets::applyTheme(false);
    return RUN_ALL_TESTS();
}
