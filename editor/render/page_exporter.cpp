#include "editor/render/page_exporter.h"

#include "core/page/web_page.h"
#include "editor/document/picture_paths.h"
#include "editor/render/picture_exporter.h"

#include <QFileInfo>
#include <QSvgRenderer>

namespace stateyard::render {
namespace {

// Only what reads as a picture is taken, since a page is handed to other people.
std::optional<page::StagePicture> readStagePicture(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray bytes = file.readAll();
    const bool isSvg = path.endsWith(".svg", Qt::CaseInsensitive);
    const QSize size = isSvg ? QSvgRenderer(bytes).defaultSize() : QImage::fromData(bytes).size();
    if (size.isEmpty())
        return std::nullopt;
    return page::StagePicture{std::string(isSvg ? "data:image/svg+xml;base64," : "data:image/png;base64,") +
                                  bytes.toBase64().toStdString(),
                              {size.width(), size.height()}};
}

} // namespace

Expected<format::Exported, std::string> exportWebPage(const document::Document& document, const Machine& machine) {
    const PictureExporter light(document, {});
    page::DiagramPicture diagram{light.size(), light.svg().toStdString(),
                                 PictureExporter(document, {.dark = true}).svg().toStdString()};
    for (const StateHandle state : machine.subtree()) {
        if (const auto box = state == rootState ? std::nullopt : light.boxOf(state))
            diagram.boxes[state] = *box;
    }
    return page::writeWebPage(machine, diagram, [&document](const std::string& picture) {
        return readStagePicture(pathOfPicture(document, picture));
    });
}

} // namespace stateyard::render
