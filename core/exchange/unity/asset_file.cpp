#include "core/exchange/unity/asset_file.h"

#include "core/exchange/common/import_text.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <cmath>

namespace stateyard::exchange::unity {

AssetValue AssetValue::operator[](const char* key) const {
    if (!node_ || !node_->IsMap())
        return {};
    const YAML::Node member = (*node_)[key];
    return member.IsDefined() ? AssetValue(member) : AssetValue();
}

std::vector<AssetValue> AssetValue::items() const {
    std::vector<AssetValue> all;
    for (std::size_t position = 0; node_ && node_->IsSequence() && position < node_->size(); ++position)
        all.emplace_back((*node_)[position]);
    return all;
}

// An escape can give bytes that are no text.
std::string AssetValue::text() const {
    return node_ && node_->IsScalar() && isUtf8(node_->Scalar()) ? node_->Scalar() : "";
}

double AssetValue::number(double usual) const {
    const double number = node_ && node_->IsScalar() ? node_->as<double>(usual) : usual;
    return std::isfinite(number) ? number : usual;
}

// Each object is a YAML document, but its first line is not quite YAML: "--- !u!1102 &12 stripped".
AssetFile::AssetFile(std::string_view text) {
    // The library takes about a second and 60 MB for each megabyte.
    constexpr std::size_t mostBytes = std::size_t{16} << 20U;
    if (text.size() > mostBytes)
        throw ImportFailure(0, "the file is larger than 16 MB");
    const std::vector<TextLine> lines = linesIn(text);
    const auto isHeader = [](const TextLine& line) { return line.text.starts_with("--- !u!"); };
    for (auto header = std::ranges::find_if(lines, isHeader); header != lines.end();) {
        const auto next = std::find_if(header + 1, lines.end(), isHeader);
        const std::string_view anchor =
            header->text.substr(std::min(header->text.find('&'), header->text.size() - 1) + 1);
        try {
            const YAML::Node document = YAML::Load(join(std::span(header + 1, next), "\n", &TextLine::text));
            if (document.IsMap() && document.size() > 0)
                byFileId_.try_emplace(std::string(anchor.substr(0, anchor.find(' '))),
                                      AssetObject{AssetValue(document.begin()->first).text(),
                                                  AssetValue(document.begin()->second), header->number});
        } catch (const YAML::Exception& error) {
            throw ImportFailure(header->number + 1 + std::max(error.mark.line, 0),
                                "this is not valid YAML: " + (isUtf8(error.msg) ? error.msg : "unknown escape"));
        }
        header = next;
    }
}

const AssetObject* AssetFile::find(const AssetValue& reference) const {
    const auto found = byFileId_.find(reference["fileID"].text());
    return found == byFileId_.end() || !reference["guid"].text().empty() ? nullptr : &found->second;
}

std::vector<const AssetObject*> AssetFile::allOfType(std::string_view type) const {
    std::vector<const AssetObject*> all;
    for (const auto& [id, object] : byFileId_) {
        if (object.type == type)
            all.push_back(&object);
    }
    std::ranges::sort(all, {}, &AssetObject::line);
    return all;
}

} // namespace stateyard::exchange::unity
