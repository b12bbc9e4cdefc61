// The editor's colours and fonts. The application's palette says which theme is on.
#pragma once

#include <QColor>
#include <QFont>

namespace stateyard {

struct Theme {
    static const Theme& current();
    static bool isDark();
    static void apply(bool dark);

    QColor panel;
    QColor field;
    QColor rule;
    QColor hover;
    QColor text;
    QColor quietText;
    QColor accent;
    QColor accentTint;

    QColor canvas;
    QColor gridDot;
    QColor leaf;
    QColor parent;
    QColor innerParent;
    QColor choice;
    QColor history;
    QColor outline;
    QColor arrow;

    QColor active;
    QColor activeTint;
    QColor error;
    QColor warning;
    QColor guard;
    QColor action;
};

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

} // namespace stateyard
