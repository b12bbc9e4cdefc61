#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <map>
#include <sstream>

namespace stateyard::test {
namespace {

std::string unindented(const std::string& text) {
    std::istringstream lines(text);
    std::string result = "\n";
    for (std::string line; std::getline(lines >> std::ws, line);)
        result += line + "\n";
    return result;
}

void expectSnippetsFrom(const std::map<std::string, std::string>& samples, std::string_view page) {
    std::istringstream guide(sourceFile(page));
    std::map<std::string, int> counts;
    for (std::string fence; std::getline(guide, fence);) {
        if (!fence.starts_with("```"))
            continue;
        std::string snippet;
        for (std::string line; std::getline(guide, line) && line != "```";)
            snippet += line + "\n";
        if (const std::string language = fence.substr(3); !language.empty()) {
            EXPECT_THAT(unindented(sourceFile("samples/embed/" + samples.at(language))),
                        testing::HasSubstr(unindented(snippet)));
            ++counts[language];
        }
    }
    EXPECT_EQ(counts.size(), samples.size());
}

} // namespace

TEST(EmbeddingGuide, EachSnippetIsFromTheSample) {
    expectSnippetsFrom({{"cpp", "npc.cpp"}, {"c", "npc.c"}, {"csharp", "Npc.cs"}, {"cmake", "CMakeLists.txt"}},
                       "docs/embedding.md");
    expectSnippetsFrom({{"cpp", "npc_live.cpp"}}, "docs/live-link.md");
    expectSnippetsFrom({{"cpp", "talk.cpp"}}, "docs/levels-in-a-game.md");
    expectSnippetsFrom({{"cpp", "npc_crowd.cpp"}, {"csharp", "NpcCrowd.cs"}}, "docs/crowds.md");
}

} // namespace stateyard::test
