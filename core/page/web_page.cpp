#include "core/page/web_page.h"

#include "core/generate/generate.h"
#include "core/generate/support_text.h"
#include "core/page/page_data.h"
#include "core/support/text.h"

namespace stateyard::page {
namespace {

// The modules in player/ as one script.
std::string playerScript() {
    std::string script;
    for (const char* file :
         {"elements.js", "play_session.js", "stage_view.js", "diagram_view.js", "panels.js", "page.js"}) {
        for (std::string_view rest = generate::supportFile(file); !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n') + 1);
            rest.remove_prefix(line.size());
            if (!line.starts_with("import "))
                script += line.substr(line.starts_with("export ") ? line.find(' ') + 1 : 0);
        }
    }
    return script;
}

// So that no text of the designer's can end its script element. In code, these pairs are only in strings and comments.
std::string asScript(const std::string& code) {
    return replaceAll(replaceAll(code, "</", "\\x3C/"), "<!", "\\x3C!");
}

} // namespace

Expected<format::Exported, std::string> writeWebPage(const Machine& machine, const DiagramPicture& diagram,
                                                     const PictureReader& readPicture) {
    const compile::Compilation compiled = compile::compile(machine);
    const PageData data = compiled.program ? describeForPage(machine, compiled, diagram, readPicture) : PageData();
    auto exported = generate::generateCode(machine, generate::Language::JavaScript, {.formulas = data.formulas});
    if (!exported)
        return exported;
    // The page calls no method by a name that the generator chose.
    std::erase_if(exported->losses, [](const std::string& loss) { return loss.ends_with("its plain name is taken"); });
    exported->losses.insert(exported->losses.end(), data.losses.begin(), data.losses.end());

    const std::string code =
        replaceAll(exported->bytes, "\nexport default class ", "\nglobalThis.PlayedMachine = class ");
    std::string_view rest = generate::supportFile("page.html");
    exported->bytes.clear();
    for (const auto& [mark, text] :
         {std::pair<std::string_view, std::string>("/* style */", generate::supportFile("page.css")),
          {"/* data */", replaceAll(replaceAll(data.json, "</", "<\\/"), "<!", "\\u003C!")},
          {"/* machine */", asScript(code)},
          {"/* player */", playerScript()}}) {
        exported->bytes.append(rest.substr(0, rest.find(mark))).append(text);
        rest.remove_prefix(rest.find(mark) + mark.size());
    }
    exported->bytes += rest;
    return exported;
}

} // namespace stateyard::page
