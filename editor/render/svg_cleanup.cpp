#include "editor/render/svg_cleanup.h"

#include "core/exchange/common/generated_mark.h"

#include <QRegularExpression>

#include <pugixml.hpp>

#include <sstream>

namespace stateyard::render {
namespace {

// XML has no way to write these.
QByteArray asXmlCharacters(QString text) {
    static const QRegularExpression forbidden(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return text.replace(forbidden, QString(QChar::ReplacementCharacter)).toUtf8();
}

// The generator starts a group, with every attribute, at each change of pen, brush or font.
void cleanUpSvgGroup(pugi::xml_node group) {
    for (pugi::xml_node next = group.first_child(); !next.empty();) {
        pugi::xml_node node = std::exchange(next, next.next_sibling());
        if (std::string_view(node.name()) == "text")
            node.attribute("font-family").set_value("Inter, 'Segoe UI', Helvetica, Arial, sans-serif");
        if (std::string_view(node.name()) != "g")
            continue;
        cleanUpSvgGroup(node);
        for (const char* repeatedOnText : {"font-family", "font-size", "font-weight", "font-style"})
            node.remove_attribute(repeatedOnText);
        if (node.first_child().empty())
            group.remove_child(node);
    }
}

} // namespace

QByteArray cleanUpSvg(const QByteArray& generated, const QString& title, QSize size) {
    pugi::xml_document document;
    document.load_string(asXmlCharacters(QString::fromUtf8(generated)).constData());
    pugi::xml_node svg = document.document_element();
    svg.attribute("width").set_value(size.width());
    svg.attribute("height").set_value(size.height());
    for (const char* boilerplate : {"title", "desc", "defs"})
        svg.remove_child(boilerplate);
    svg.prepend_child("title").text().set(asXmlCharacters(title).constData());
    cleanUpSvgGroup(svg);
    document.prepend_child(pugi::node_comment).set_value(std::string(exchange::generatedMark).c_str());
    std::ostringstream text;
    document.save(text, "");
    return QByteArray::fromStdString(text.str());
}

} // namespace stateyard::render
