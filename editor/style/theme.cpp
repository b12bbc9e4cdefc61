#include "editor/style/theme.h"

#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPalette>

namespace stateyard::style {

const Theme& Theme::of(bool dark) {
    static const std::array themes{Theme{false}, Theme{true}};
    return themes[dark ? 1 : 0];
}

const Theme& Theme::current() {
    return of(isDark());
}

bool Theme::isDark() {
    return QGuiApplication::palette().window().color().lightness() < 128;
}

QColor blend(const QColor& base, const QColor& tint, float share) {
    const auto mix = [share](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

QColor withOpacity(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

void loadBundledFonts() {
    for (const QFileInfo& font : QDir(":/fonts").entryInfoList())
        QFontDatabase::addApplicationFont(font.filePath());
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font(QStringList{"Inter", "Segoe UI"});
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Hinted text changes width with the zoom, and would not fit the boxes measured for it.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QFont codeFont(int pixels) {
    QFont font = textFont(pixels);
    font.setFamilies({"DejaVu Sans Mono", "Consolas", "Menlo"});
    font.setStyleHint(QFont::Monospace);
    return font;
}

} // namespace stateyard::style
