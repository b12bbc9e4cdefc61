#include "editor/style/theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace stateyard {

const Theme& Theme::of(bool dark) {
    static const Theme light{.panel = 0xFBFBFC,
                             .field = 0xFFFFFF,
                             .rule = 0xD9DDE4,
                             .hover = 0xECEFF4,
                             .text = 0x1D2433,
                             .quietText = 0x626C7F,
                             .accent = 0x2F62E9,
                             .accentTint = 0xE2EAFE,
                             .canvas = 0xF2F4F7,
                             .gridDot = 0xCDD2DB,
                             .leaf = 0xFFFFFF,
                             .parent = 0xE6EDF9,
                             .innerParent = 0xF3F7FD,
                             .choice = 0xFFF4D6,
                             .history = 0xF0E9FD,
                             .outline = 0x8793A8,
                             .arrow = 0x566176,
                             .active = 0x0C8A4B,
                             .activeTint = 0xD5F5E2,
                             .covered = 0x1789A8,
                             .error = 0xCE2C31,
                             .warning = 0xA86500,
                             .guard = 0x9A5400,
                             .action = 0x0B6E8A};
    static const Theme night{.panel = 0x20242D,
                             .field = 0x181B22,
                             .rule = 0x373D4A,
                             .hover = 0x2D333F,
                             .text = 0xE6E9F0,
                             .quietText = 0x9BA4B5,
                             .accent = 0x7AA2FF,
                             .accentTint = 0x2A3859,
                             .canvas = 0x15171D,
                             .gridDot = 0x2F3440,
                             .leaf = 0x2C323F,
                             .parent = 0x1C2333,
                             .innerParent = 0x222B3F,
                             .choice = 0x3D3420,
                             .history = 0x342B4D,
                             .outline = 0x66728A,
                             .arrow = 0x9AA6BD,
                             .active = 0x4ADE8B,
                             .activeTint = 0x1B4532,
                             .covered = 0x4FC3E0,
                             .error = 0xFF7B7F,
                             .warning = 0xF2B84B,
                             .guard = 0xF2BE6B,
                             .action = 0x6FD0E8};
    return dark ? night : light;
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

} // namespace stateyard
