// The objects of an asset that Unity saved as text.
#pragma once

#include <map>
#include <optional>
#include <yaml-cpp/yaml.h>

namespace stateyard::exchange::unity {

// A part of an object. One that is missing is empty, and so are its own parts.
class AssetValue {
public:
    AssetValue() = default;
    explicit AssetValue(const YAML::Node& node) : node_(node) {}

    AssetValue operator[](const char* key) const;
    std::vector<AssetValue> items() const;
    std::string text() const;
    double number(double usual = 0) const;
    bool flag() const { return number() != 0; }

private:
    std::optional<YAML::Node> node_;
};

struct AssetObject {
    std::string type; // "AnimatorState"
    AssetValue fields;
    std::uint32_t line = 0;

    AssetValue operator[](const char* key) const { return fields[key]; }
};

class AssetFile {
public:
    // It throws an ImportFailure for text that is no such file.
    explicit AssetFile(std::string_view text);

    // For a value such as {fileID: 12}. Null if it names nothing in this file.
    const AssetObject* find(const AssetValue& reference) const;
    // In the order of the file.
    std::vector<const AssetObject*> allOfType(std::string_view type) const;

private:
    std::map<std::string, AssetObject> byFileId_;
};

} // namespace stateyard::exchange::unity
