// Cleans up the output of Qt's SVG generator for other programs.
#pragma once

#include <QSize>
#include <QString>

namespace stateyard::render {

// The result is valid XML whatever the text, names fonts to fall back on, and has no empty groups.
QByteArray cleanUpSvg(const QByteArray& generated, const QString& title, QSize size);

} // namespace stateyard::render
