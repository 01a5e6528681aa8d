#include "io/json/tokens.h"

#include <algorithm>

namespace vbproc {
namespace {

bool is_json_blank(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

bool is_json_punctuation(char byte) {
    return byte == ',' || byte == ':' || byte == '[' || byte == ']' || byte == '{' || byte == '}';
}

/// Up to the closing quote, or to the end of the line if there is none.
std::size_t quoted_length(std::string_view text) {
    for (std::size_t i = 1 + plain_blocks_length(text.substr(1)); i < text.size(); ++i) {
        if (text[i] == text[0]) return i + 1;
        if (text[i] == '\n' || text[i] == '\r') return i;
        if (text[i] == '\\') ++i;
    }
    return text.size();
}

std::size_t token_length(std::string_view text) {
    if (text.empty() || text.starts_with("/*")) return text.size();
    if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
    if (is_json_punctuation(text[0]) || text[0] == ';' || text[0] == '=') return 1;
    const auto ends_word = [](char byte) {
        return is_json_blank(byte) || is_json_punctuation(byte) || byte == '"' || byte == ';' || byte == '=';
    };
    std::size_t length = 1;
    for (; length < text.size() && !ends_word(text[length]); ++length) {
        if (text.substr(length).starts_with("//") || text.substr(length).starts_with("/*")) break;
    }
    return length;
}

}  // namespace

std::size_t plain_blocks_length(std::string_view text) {
    constexpr std::size_t block = 64;
    std::size_t length = 0;
    for (; length + block <= text.size(); length += block) {
        unsigned char special = 0;
        // With no early exit, this loop is vectorised.
        for (std::size_t i = 0; i < block; ++i) {
            const auto byte = static_cast<signed char>(text[length + i]);
            special |= static_cast<unsigned char>(byte <= '\'' || byte == '\\');
        }
        if (special != 0) break;
    }
    return length;
}

std::string_view JsonTokens::next() {
    skip_blanks_and_comments();
    const std::string_view token = rest_.substr(0, token_length(rest_));
    rest_.remove_prefix(token.size());
    return token;
}

void JsonTokens::skip_blanks_and_comments() {
    while (!rest_.empty()) {
        if (is_json_blank(rest_[0])) {
            rest_.remove_prefix(1);
        } else if (rest_.starts_with("//")) {
            rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        } else if (const std::size_t end = rest_.starts_with("/*") ? rest_.find("*/", 2) : std::string_view::npos;
                   end != std::string_view::npos) {
            rest_.remove_prefix(end + 2);
        } else {
            return;
        }
    }
}

}  // namespace vbproc
