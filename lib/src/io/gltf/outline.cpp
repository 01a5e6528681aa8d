#include "io/gltf/outline.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/json_value.h"
#include "core/words.h"
#include "io/gltf/requirements.h"
#include "io/gltf/schema.h"
#include "io/json/syntax.h"
#include "io/json/tokens.h"

namespace vbproc::gltf {
namespace {

/// Walks JSON whose syntax is sound. A tree of it would take a hundred times the memory of its text.
class JsonWalk {
public:
    explicit JsonWalk(std::string_view text) : tokens_(text) {}

    std::string_view next() { return tokens_.next(); }

    /// After a `{`: calls `visit(name, first token of the value)`, which must get to the value's end.
    template <class Visit>
    void members(Visit visit) {
        for (std::string_view name = next(); name != "}"; name = next()) {
            if (name == ",") continue;
            next();
            visit(name.substr(1, name.size() - 2), next());
        }
    }

    /// After a `[`: likewise with `visit(first token)`.
    template <class Visit>
    void items(Visit visit) {
        for (std::string_view first = next(); first != "]"; first = next()) {
            if (first != ",") visit(first);
        }
    }

    /// Gets to the end of the value that starts with `first`, and returns all of it.
    std::string_view skip(std::string_view first) {
        std::size_t depth = 0;
        for (std::string_view token = first;; token = next()) {
            if (token == "{" || token == "[") ++depth;
            if (token == "}" || token == "]") --depth;
            if (depth == 0) return {first.data(), token.data() + token.size()};
        }
    }

private:
    JsonTokens tokens_;
};

/// Done first, as it is the cause of whatever else would be wrong with such a file.
void require_readable(const std::shared_ptr<const JsonSource>& source) {
    constexpr JsonLimit small{100'000, "a glTF's asset and extensionsRequired are short"};
    JsonWalk walk{source->text()};
    bool has_asset = false;
    if (walk.next() == "{") {
        walk.members([&](std::string_view name, std::string_view first) {
            const std::string_view value = walk.skip(first);
            if (name == "asset") require_version(parse_json(source, value, small));
            if (name == "extensionsRequired") require_extensions(parse_json(source, value, small));
            has_asset |= name == "asset";
        });
    }
    if (!has_asset) throw Error{"this JSON is not glTF: it has no 'asset'", {.file = source->file()}};
}

class OutlineWriter {
public:
    OutlineWriter(Outline& outline, ExpansionLimit& limit)
        : outline_(outline), limit_(limit), walk_(outline.source->text()) {
        copy_value(document_schema(), document_schema().name, walk_.next());
        for (const auto& [list, index] : largest_indices_) {
            const std::size_t count = outline_.items[list].size();
            if (index.first < count) continue;
            throw error_at(index.second, fmt::format("{}[{}] does not exist: the list has {}", list, index.first,
                                                     counted(count, "item")));
        }
    }

private:
    Error error_at(std::string_view token, std::string message) const {
        return Error{std::move(message), outline_.source->locate(token)};
    }

    Error mismatch(std::string_view name, std::string_view token, std::string_view expected) const {
        std::string found = in_quotes(token);
        if (token == "{") found = "an object";
        if (token == "[") found = "a list";
        return error_at(token, fmt::format("expected {} for {}, but found {}", expected, in_quotes(name), found));
    }

    void copy_object(const Property& object, std::string_view name, std::string_view first) {
        std::uint32_t seen = 0;
        out_ += '{';
        walk_.members([&](std::string_view key, std::string_view value) {
            const auto member = std::ranges::find_if(
                object.members, [&](const Property& row) { return row.name == key || row.name == "*"; });
            if (member == object.members.end() || value == "null") {
                walk_.skip(value);
                return;
            }
            const std::uint32_t bit = 1U << (member - object.members.begin());
            if ((seen & bit) != 0 && member->name != "*") throw error_at(key, in_quotes(key) + " is given twice");
            const std::size_t start = out_.size();
            if (out_.back() != '{') out_ += ',';
            seen |= bit;
            out_ += json_string(member->passed_as.empty() ? key : member->passed_as) + ':';
            copy_property(*member, key, value, &object == &document_schema());
            if (name == "buffers") note_buffer(key, value);
            if (key == "buffers") out_.resize(start);
        });
        out_ += '}';
        for (std::size_t i = 0; i < object.members.size(); ++i) {
            if (!object.members[i].required || (seen >> i & 1) != 0) continue;
            throw error_at(first, fmt::format("'{}' is missing here in '{}'", object.members[i].name, name));
        }
    }

    void note_buffer(std::string_view key, std::string_view value) {
        outline_.buffers.resize(outline_.items["buffers"].size());
        if (key == "uri") outline_.buffers.back().uri = value;
        if (key == "byteLength") outline_.buffers.back().size = whole_number(key, value);
    }

    void copy_property(const Property& property, std::string_view name, std::string_view first, bool top_level) {
        if (property.length == Property::single) return copy_value(property, name, first);
        if (first != "[") throw mismatch(name, first, "a list");
        std::size_t count = 0;
        out_ += '[';
        walk_.items([&](std::string_view item) {
            if (count++ > 0) out_ += ',';
            if (top_level) outline_.items[property.name].push_back(item);
            if (property.kind == ValueKind::object)
                limit_.spend(ExpansionLimit::record_bytes, "the objects of the JSON");
            copy_value(property, name, item);
        });
        out_ += ']';
        if (property.length != Property::any_length && count != property.length) {
            throw error_at(first, fmt::format("'{}' must have {} numbers, but has {}", name, property.length, count));
        }
    }

    void copy_value(const Property& property, std::string_view name, std::string_view token) {
        switch (property.kind) {
            case ValueKind::object:
                if (token != "{") throw mismatch(name, token, "an object");
                return copy_object(property, name, token);
            case ValueKind::text:
                if (token[0] != '"') throw mismatch(name, token, "a string");
                if (name != "uri") out_ += json_string(parse_json(outline_.source, token).text);
                return;
            case ValueKind::flag:
                if (token != "true" && token != "false") throw mismatch(name, token, "true or false");
                out_ += token;
                return;
            case ValueKind::number:
                if (!(std::abs(number_in(token)) <= std::numeric_limits<float>::max())) {
                    throw mismatch(name, token, "a number that fits a float");
                }
                out_ += token;
                return;
            default:
                const std::uint32_t number = whole_number(name, token);
                if (property.kind == ValueKind::index) {
                    auto& largest = largest_indices_[property.list];
                    if (largest.second.empty() || number > largest.first) largest = {number, token};
                }
                out_ += std::to_string(number);
        }
    }

    /// NaN for what is no number.
    static double number_in(std::string_view token) {
        double value = std::numeric_limits<double>::quiet_NaN();
        fast_float::from_chars(token.data(), token.data() + token.size(), value);
        return value;
    }

    /// JSON may spell it 3.0, which tinygltf would pass over.
    std::uint32_t whole_number(std::string_view name, std::string_view token) const {
        const double value = number_in(token);
        if (value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() && value == std::floor(value)) {
            return static_cast<std::uint32_t>(value);
        }
        throw mismatch(name, token, "a whole number from 0 to 4294967295");
    }

    Outline& outline_;
    ExpansionLimit& limit_;
    JsonWalk walk_;
    std::string& out_ = outline_.json;
    /// For each list, with its token. A list may come after the indices into it.
    std::map<std::string_view, std::pair<std::uint32_t, std::string_view>> largest_indices_;
};

}  // namespace

Location Outline::locate(std::string_view list, std::size_t index) const {
    return source->locate(items.at(list).at(index));
}

Error Outline::error_in(std::string_view list, std::size_t index, std::string_view complaint, std::string help) const {
    return Error{fmt::format("{}[{}] {}", list, index, complaint), locate(list, index), std::move(help)};
}

Outline outline_of(const Location& file, std::string_view text, ExpansionLimit& limit) {
    require_json_syntax(file.file, text);
    Outline outline{.source = std::make_shared<const JsonSource>(file.file, text)};
    require_readable(outline.source);
    const OutlineWriter writer{outline, limit};
    return outline;
}

}  // namespace vbproc::gltf
