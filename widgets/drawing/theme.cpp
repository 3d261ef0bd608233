#include "widgets/drawing/theme.hpp"

#include "core/data/output.hpp"
#include "widgets/drawing/geometry.hpp"

namespace phasescape {

const Theme& Theme::light() {
    static const Theme theme{
        .paper = 0xffffff,
        .chrome = 0xf4f5f7,
        .border = 0xdcdfe4,
        .grid = 0xeceef1,
        .faint = 0xb4bac4,
        .muted = 0x666e7b,
        .ink = 0x1f242c,
        .alarm = 0xb3261e,
        .palette = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x6b4c9a, 0x8c7a1f}};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{
        .isDark = true,
        .paper = 0x15181d,
        .chrome = 0x1f232a,
        .border = 0x333943,
        .grid = 0x242932,
        .faint = 0x535c6a,
        .muted = 0x9aa3b1,
        .ink = 0xe6e9ee,
        .alarm = 0xff8a80,
        .palette = {0x56b4e9, 0xff8c42, 0x2fc79b, 0xe79cc6, 0xf0d442, 0x7f93ff, 0xb79be8, 0xbdb76b}};
    return theme;
}

QColor Theme::colour(int number) const {
    if (number >= 0)
        return palette[static_cast<std::size_t>(number) % palette.size()];
    return number == colour::ink ? ink : number == colour::muted ? muted : faint;
}

QColor Theme::faded(const QColor& colour, double opacity) const {
    return blend(paper, colour, opacity);
}

QColor blend(const QColor& from, const QColor& to, double fraction) {
    const auto mix = [share = withinUnit(fraction)](int a, int b) { return qRound(a + share * (b - a)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QFont textFont(int pixels, bool bold) {
    QFont font(QStringLiteral("Inter"));
    font.setPixelSize(pixels);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(
        QFont::PreferVerticalHinting); // Widths then scale exactly, so layouts hold at any size.
    return font;
}

} // namespace phasescape
