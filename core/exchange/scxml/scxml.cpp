#include "core/exchange/scxml/scxml.h"

#include "core/exchange/common/round_trip.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/export_context.h"
#include "core/exchange/scxml/import_context.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

#include <sstream>

namespace stateyard::exchange::scxml {
namespace {

std::optional<json::ReadError> runPasses(ImportContext& context, const std::string& name) {
    const Document& document = context.document;
    context.remarks = document.remarks();
    const std::string ownName = attributeOf(document.root(), "name");
    context.machine.states[rootState].name = ownName.empty() ? name : context.nameMapping.nameOfMachine(ownName);
    const std::string model = lowerCased(attributeOf(document.root(), "datamodel"));
    context.isEcmaScript = model.empty() || model == "ecmascript" || model == "null";
    if (auto error = readStates(context))
        return error;
    readData(context);
    readBehaviour(context);
    readGeometry(context);
    markChoices(context);
    keepStatementMeaning(context);
    inferTypes(context);
    keepExpressionMeaning(context);
    finalizeCode(context);
    return std::nullopt;
}

Expected<format::Imported, json::ReadError> read(const Document& document, const NameMapping& nameMapping,
                                                 const std::string& name) {
    // Each round can only find the direct callers of what the one before it found.
    constexpr int mostRounds = 8;
    readExtensions(document);
    std::map<pugi::xml_node, std::string> untranslatable;
    for (int round = 1;; ++round) {
        ImportContext context(document, nameMapping);
        context.untranslatable = untranslatable;
        if (auto error = runPasses(context, name))
            return *error;
        if (context.untranslatable.size() == untranslatable.size()) {
            std::ranges::stable_sort(context.remarks, {}, &format::ImportNote::line);
            return format::Imported{std::move(context.machine), std::move(context.remarks)};
        }
        untranslatable = std::move(context.untranslatable);
        for (const auto& [function, element] : context.definitions) {
            if (round == mostRounds)
                untranslatable.try_emplace(element, "too many of the functions around it are foreign");
        }
    }
}

// XML cannot hold these characters even as references, and a JavaScript string cannot hold the line separators.
// Wherever our own code or JSON has one, it is inside a string.
std::string escaped(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [character, bytes, isValid] = takeUtf8(text);
        const bool isControl = character < ' ' && character != '\t' && character != '\n' && character != '\r';
        if (isControl || character == 0x2028 || character == 0x2029 || character == 0xFFFE || character == 0xFFFF)
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
        else if (isValid)
            result += bytes;
    }
    return result;
}

// Escapes every value, and declares the prefixes that foreign parts use without a declaration.
void makeWellFormed(pugi::xml_node root) {
    std::set<std::string> undeclared;
    const auto notePrefix = [&](pugi::xml_node node, std::string_view name) {
        const std::size_t colon = name.find(':');
        if (colon == std::string_view::npos || name.starts_with("xml"))
            return;
        const std::string declaration = "xmlns:" + std::string(name.substr(0, colon));
        while (!node.empty() && node.attribute(declaration.c_str()).empty())
            node = node.parent();
        if (node.empty())
            undeclared.insert(declaration);
    };
    for (pugi::xml_node node : descendantsOf(root.parent())) {
        node.set_value(escaped(node.value()).c_str());
        notePrefix(node, node.name());
        for (pugi::xml_attribute attribute : node.attributes()) {
            attribute.set_value(escaped(attribute.value()).c_str());
            notePrefix(node, attribute.name());
        }
    }
    for (const std::string& declaration : undeclared)
        setAttribute(root, declaration.c_str(),
                     "urn:stateyard:undeclared:" + declaration.substr(declaration.find(':') + 1));
}

struct Written {
    format::Exported exported;
    NameMapping nameMapping;
};

enum class EmbeddedMachine : std::uint8_t { None, Machine };

Expected<Written, std::string> write(const Machine& machine, EmbeddedMachine embedded) {
    compile::Context compiler(machine);
    compile::parseCode(compiler);
    for (const Problem& problem : compiler.problems) {
        if (problem.place.part != CodePart::Invariant)
            return describe(machine, compiler.names, problem.place) + ": " + problem.message;
    }
    ExportContext context(compiler);
    pugi::xml_document file;
    const pugi::xml_node declaration = file.append_child(pugi::node_declaration);
    setAttribute(declaration, "version", "1.0");
    setAttribute(declaration, "encoding", "UTF-8");
    pugi::xml_node root = file.append_child("scxml");
    setAttribute(root, "xmlns", scxmlNamespace);
    setAttribute(root, "xmlns:qt", creatorNamespace);
    setAttribute(root, "xmlns:stateyard", ownNamespace);
    setAttribute(root, "version", "1.0");
    setAttribute(root, "datamodel", context.dataModel.empty() ? "ecmascript" : context.dataModel);
    setAttribute(root, "name", legalId(machine.name()));
    writeData(context, root);
    writeForeignParts(context, root, machine[rootState].foreign);
    writeStates(context, root);
    assignSendIds(context);
    writeHelpers(root);
    noteDifferences(context);
    if (embedded == EmbeddedMachine::Machine)
        root.append_child(embeddedMachineElement)
            .append_child(pugi::node_cdata)
            .set_value(("\n" + format::writeMachine(machine)).c_str());
    makeWellFormed(root);
    std::ostringstream bytes;
    file.save(bytes, "  ");
    return Written{{std::move(bytes).str(), std::move(context.losses)}, std::move(context.nameMapping)};
}

std::optional<format::Imported> reread(const Machine& machine) {
    const auto written = write(machine, EmbeddedMachine::None);
    Document document;
    if (!written || document.load(written->exported.bytes))
        return std::nullopt;
    auto imported = read(document, written->nameMapping, machine.name());
    return imported ? std::optional(std::move(*imported)) : std::nullopt;
}

} // namespace

Expected<format::Imported, json::ReadError> importScxml(std::string_view bytes, const std::string& name) {
    Document document;
    if (auto error = document.load(bytes))
        return *error;
    const pugi::xml_node embedded = document.root().child(embeddedMachineElement);
    if (embedded.empty())
        return read(document, {}, name);
    const std::uint32_t line = document.lineOf(embedded);
    const auto carried = format::readMachine(textOf(embedded));
    const auto again = carried ? write(*carried, EmbeddedMachine::None) : carried.error().message;
    auto imported = read(document, again ? again->nameMapping : NameMapping(), name);
    if (!imported)
        return imported;
    if (again)
        return reconcile(*carried, std::move(*imported), reread);
    imported->remarks.push_back(
        {line, "the types, notes and stage stored in the file are damaged, and are left out: " + again.error()});
    return imported;
}

Expected<format::Exported, std::string> exportScxml(const Machine& machine) {
    auto written = write(machine, EmbeddedMachine::Machine);
    if (!written)
        return written.error();
    return std::move(written->exported);
}

} // namespace stateyard::exchange::scxml
