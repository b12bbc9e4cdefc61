// The questions and messages that interrupt the user. All show their text as it is, never as HTML.
#pragma once

#include <QStringList>

class QWidget;

namespace stateyard::widgets {

enum class UnsavedChoice : std::uint8_t { Save, Discard, Cancel };

UnsavedChoice askAboutUnsaved(QWidget& parent, const QString& name);
bool confirm(QWidget& parent, const QString& question);
// These give nothing if the user cancels.
QStringList askWhatToOpen(QWidget& parent, const QString& folder);
QStringList askWhatToImport(QWidget& parent, const QString& folder);
QString askForFileToWrite(QWidget& parent, const QString& title, const QString& format, const QString& ending,
                          const QString& suggestion);
QString askForMachine(QWidget& parent, const QString& title, const QString& folder);
QString askForFolder(QWidget& parent, const QString& folder);
QString askForPicture(QWidget& parent, const QString& folder);
// Each file comes with the lines that it will have.
bool confirmChanges(QWidget& parent, const QString& question,
                    const std::vector<std::pair<QString, QStringList>>& files);
void showError(QWidget& parent, const QString& what, const QString& why);
void showControls(QWidget& parent);
void showAbout(QWidget& parent);

} // namespace stateyard::widgets
