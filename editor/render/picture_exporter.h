// Paints a machine, or a part of it, as an SVG, PNG or PDF file.
#pragma once

#include "core/compare/change_kind.h"
#include "core/exchange/exchange.h"
#include "editor/document/document.h"
#include "editor/style/theme.h"

#include <QImage>

namespace stateyard::render {

struct PictureOptions {
    static constexpr double defaultScale = 2;

    // States bring their insides and the arrows among them, and transitions their ends. Empty for the whole machine.
    document::Selection only{};
    bool dark = false;
    double scale = defaultScale;                   // of a PNG, unless that would make it too large
    std::optional<compare::ChangeMarks> changes{}; // with a legend
};

class PictureExporter {
public:
    // The document must last, unchanged, as long as the picture.
    PictureExporter(const document::Document& document, PictureOptions options);

    bool isWhole() const { return options_.only.empty(); }
    std::vector<std::string> losses(exchange::Format format) const;
    Expected<format::Exported, std::string> exportAs(exchange::Format format) const;

    // Of a state in the SVG, if that shows it.
    std::optional<Box> boxOf(StateHandle state) const;
    Size size() const { return {area_.w, area_.h}; }

    QSize sizeInPixels() const;
    // Null if there is no memory for it.
    QImage image() const;
    QByteArray svg() const;

private:
    const document::Document& document() const { return whole_ ? *whole_ : original_; }
    void chooseElements();
    void addTransitionsAmongStates();
    bool isCutShort(const Element& element) const;
    double pixelScale() const;
    void paint(QPaintDevice& device, double scale) const;
    void paintLegend(QPainter& painter, const style::Theme& theme) const;
    QByteArray pdf() const;

    const document::Document& original_;
    std::optional<document::Document> whole_; // where the original has drilled into a state
    PictureOptions options_;
    std::set<Element> shown_;
    std::size_t arrowsLeftOut_ = 0;
    Box area_;
};

} // namespace stateyard::render
