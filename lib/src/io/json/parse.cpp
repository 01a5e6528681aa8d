#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "io/foreign_formats.h"
#include "io/json/node.h"
#include "io/json/syntax.h"
#include "io/json/tokens.h"
#include "io/text/text_file.h"

namespace vbproc {
namespace {

/// Takes nlohmann's SAX events. Those carry no place, so it walks the same tokens in step with them.
class TreeBuilder {
public:
    TreeBuilder(std::shared_ptr<const JsonSource> source, std::string_view part, const JsonLimit& limit)
        : source_(std::move(source)), part_(part), tokens_(part), limit_(limit) {}

    JsonNode build() {
        const bool parsed = nlohmann::json::sax_parse(part_.data(), part_.data() + part_.size(), this,
                                                      nlohmann::json::input_format_t::json, true, true);
        // nlohmann takes a zero byte for the end of the text.
        const std::string_view rest = next_token();
        if (parsed && rest.empty()) return std::move(root_);
        require_json_syntax(source_->file(), source_->text(), part_, source_->first_line());
        // All that nlohmann refuses and the grammar allows:
        throw Error{rest.starts_with('"') ? "this string has half of a \\u surrogate pair" : "this number is too large",
                    source_->locate(rest)};
    }

    bool null() { return add(JsonNode::Kind::null); }
    bool boolean(bool) { return add(JsonNode::Kind::boolean); }
    bool number_integer(std::int64_t) { return add(JsonNode::Kind::number); }
    bool number_unsigned(std::uint64_t) { return add(JsonNode::Kind::number); }
    bool number_float(double, const std::string&) { return add(JsonNode::Kind::number); }
    bool string(std::string& text) { return add(JsonNode::Kind::string, text); }
    bool start_array(std::size_t) { return add(JsonNode::Kind::array); }
    bool start_object(std::size_t) { return add(JsonNode::Kind::object); }
    bool end_array() { return close(); }
    bool end_object() { return close(); }
    bool key(std::string& name) {
        key_ = name;
        key_spelling_ = next_token();
        return true;
    }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    static bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) { return false; }

private:
    std::string_view next_token() {
        std::string_view token = tokens_.next();
        while (token == "," || token == ":") token = tokens_.next();
        return token;
    }

    bool add(JsonNode::Kind kind, const std::string& text = {}) {
        JsonNode node{.kind = kind, .text = text, .spelling = next_token(), .source = source_};
        if (++values_ > limit_.values) {
            throw Error{fmt::format("the file holds more than the limit of {} values", limit_.values), node.location(),
                        std::string(limit_.help)};
        }
        if (!open_.empty()) {
            node.is_member = open_.back()->is_object();
            node.key = std::exchange(key_, {});
            node.key_spelling = node.is_member ? key_spelling_ : open_.back()->key_spelling;
        }
        JsonNode& added = open_.empty() ? root_ : open_.back()->children.emplace_back();
        added = std::move(node);
        if (added.is_array() || added.is_object()) open_.push_back(&added);
        return open_.size() <= max_json_depth;
    }

    bool close() {
        const std::string_view bracket = next_token();
        std::string_view& spelling = open_.back()->spelling;
        spelling = {spelling.data(), bracket.data() + bracket.size()};
        open_.pop_back();
        return true;
    }

    std::shared_ptr<const JsonSource> source_;
    std::string_view part_;
    JsonTokens tokens_;
    JsonLimit limit_;
    std::size_t values_ = 0;
    JsonNode root_;
    std::vector<JsonNode*> open_;  ///< Only the last one grows, so none of them moves.
    std::string key_;
    std::string_view key_spelling_;
};

}  // namespace

JsonNode read_json(const InputFile& file, const JsonLimit& limit) {
    refuse_lfs_pointer(file);
    const auto source = std::make_shared<const JsonSource>(file.location().file, std::string(TextFile{file}.text()));
    return parse_json(source, source->text(), limit);
}

JsonNode parse_json(std::string text, std::string file) {
    const auto source = std::make_shared<const JsonSource>(std::move(file), std::move(text));
    return parse_json(source, source->text());
}

JsonNode parse_json(const std::shared_ptr<const JsonSource>& source, std::string_view part, const JsonLimit& limit) {
    // nlohmann would skip a byte order mark, which would put the tokens out of step.
    while (part.starts_with("\ufeff")) part.remove_prefix(3);
    return TreeBuilder{source, part, limit}.build();
}

}  // namespace vbproc
