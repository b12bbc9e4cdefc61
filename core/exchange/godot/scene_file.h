// The sections and values of Godot's text format for scenes and resources.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace stateyard::exchange::godot {

struct SceneValue {
    // The text of a string, a number or a word, or the name of a constructor such as Vector2.
    std::string text{};
    // Of a list or a constructor. A dictionary has each key before its value.
    std::vector<SceneValue> items{};
    bool isString = false;

    double number(double usual = 0) const;
    // The text of the first argument, as in NodePath("A").
    std::string argument() const { return items.empty() ? "" : items.front().text; }
};

struct SceneSection {
    std::string tag; // "node" or "sub_resource"
    std::uint32_t line = 0;
    std::map<std::string, SceneValue> attributes{};
    std::vector<std::pair<std::string, SceneValue>> properties{};
    std::map<std::string, std::size_t> positions{}; // in `properties`

    // These give an empty value for what it does not have.
    const SceneValue& attribute(const std::string& name) const;
    const SceneValue& operator[](const std::string& property) const;
};

class SceneFile {
public:
    // It throws an ImportFailure for text that is no such file.
    explicit SceneFile(std::string_view text);

    const std::vector<SceneSection>& sections() const { return sections_; }
    // For SubResource("id") or ExtResource("id"). Else, or if there is none, an empty section.
    const SceneSection& resolve(const SceneValue& reference) const;
    // Of the main resource too, which has its type in the first line.
    std::string typeOf(const SceneSection& section) const;

private:
    std::vector<SceneSection> sections_;
    std::map<std::pair<std::string, std::string>, std::size_t> resources_; // by tag and id
};

} // namespace stateyard::exchange::godot
