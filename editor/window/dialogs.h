// The questions and messages that interrupt the user. All show their text as it is, never as HTML.
#pragma once

#include <QString>

class QWidget;

namespace stateyard {

enum class UnsavedChoice : std::uint8_t { Save, Discard, Cancel };

UnsavedChoice askAboutUnsaved(QWidget& parent, const QString& name);
// Both give an empty path if the user cancels.
QString askWhatToOpen(QWidget& parent, const QString& folder);
QString askWhereToSave(QWidget& parent, const QString& suggestion);
void showFailure(QWidget& parent, const QString& what, const QString& why);
void showControls(QWidget& parent);

} // namespace stateyard
