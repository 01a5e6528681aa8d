#include "io/json/syntax.h"

#include <fmt/core.h>

#include <optional>
#include <utility>
#include <vector>

#include "core/locator.h"
#include "core/words.h"
#include "io/json/slips.h"
#include "io/json/tokens.h"

namespace vbproc {
namespace {

/// Follows the grammar one token at a time, and stops at the first that does not fit.
class SlipFinder {
public:
    SlipFinder(Locator& locator, std::string_view text) : locator_(locator), tokens_(text) {}

    std::optional<JsonSlip> first_slip() {
        for (token_ = tokens_.next(); !token_.empty(); previous_ = std::exchange(token_, tokens_.next())) {
            if (auto slip = step()) return slip;
        }
        if (previous_.empty()) return JsonSlip{token_, "there is no JSON here", "write {} for an empty object"};
        if (open_.empty()) return std::nullopt;
        return JsonSlip{previous_.substr(previous_.size()), fmt::format("the text ends inside {}", innermost()),
                        fmt::format("add the missing {}, or get the whole file if it was cut off", closer())};
    }

private:
    enum class Next : std::uint8_t { value, name, colon, separator };

    std::optional<JsonSlip> step() {
        if (token_ == "]" || token_ == "}") return close();
        if (next_ == Next::separator) return separator();
        if (next_ == Next::colon) return colon();
        if (token_ == "," && previous_ != ":") return JsonSlip{token_, "nothing comes before this comma", "remove it"};
        return next_ == Next::name ? name() : value();
    }

    std::optional<JsonSlip> value() {
        if (token_ == "{" || token_ == "[") {
            open_.push_back(token_);
            next_ = first_of_item();
            if (open_.size() <= max_json_depth) return std::nullopt;
            return JsonSlip{token_, fmt::format("JSON nesting is limited to {} deep", max_json_depth), ""};
        }
        if (token_.find_first_of(",:;=") == 0) return missing_value();
        next_ = Next::separator;
        return slip_in_value(token_);
    }

    std::optional<JsonSlip> name() {
        // An array as C writes it: {1, 0, 0}.
        const bool starts_value = token_ == "{" || token_ == "[" || is_json_literal(token_);
        if (starts_value && previous_ == "{" && JsonTokens(tokens_).next() != ":") {
            return JsonSlip{previous_, "braces hold named members, and these have no names",
                            "write a list in square brackets: [1, 2, 3]"};
        }
        if (token_.find_first_of("0123456789") == 0 && previous_ == "," && previous_.data() + 1 == token_.data()) {
            return JsonSlip{token_, "a number stands where a name belongs",
                            "if the comma before it is a decimal one, write a point"};
        }
        if (token_.find_first_of("{[:") == 0) {
            return JsonSlip{token_, fmt::format("a name is missing here, inside {}", innermost()),
                            "write \"name\": before it, or close that object with }"};
        }
        next_ = Next::colon;
        return slip_in_name(token_);
    }

    std::optional<JsonSlip> colon() {
        next_ = Next::value;
        if (token_ == ":") return std::nullopt;
        if (token_ == "=") return JsonSlip{token_, "JSON has no =", "write : between a name and its value"};
        return JsonSlip{previous_, "a colon is missing after this name", "write : between a name and its value"};
    }

    std::optional<JsonSlip> separator() {
        if (token_ == "," && !open_.empty()) {
            next_ = first_of_item();
            return std::nullopt;
        }
        if (auto slip = stray_token(token_)) return slip;
        if (open_.empty()) return after_the_end();
        if (token_ == ";") return JsonSlip{token_, "JSON has no semicolons", "write a comma between items"};
        if (token_ == ":") {
            return JsonSlip{token_, fmt::format("this colon is out of place in {}", innermost()),
                            "write named members in braces: {\"name\": value}, with commas between them"};
        }
        if (token_.find_first_of("*/|+") == 0) {
            return JsonSlip{token_, "JSON has no expressions", "write the result, or flags in one string: \"A|B\""};
        }
        return JsonSlip{token_, "a comma is missing before this", "add a comma after " + in_quotes(previous_)};
    }

    std::optional<JsonSlip> close() {
        if (open_.empty()) return JsonSlip{token_, fmt::format("this {} closes nothing", token_), "remove it"};
        if (next_ == Next::colon) return colon();
        if (previous_ == ":") return missing_value();
        if (previous_ == ",") {
            return JsonSlip{previous_, fmt::format("a trailing comma comes before {}", token_), "remove the comma"};
        }
        if (token_ != closer()) {
            return JsonSlip{token_, fmt::format("{} cannot close {}", token_, innermost()),
                            fmt::format("write {} here", closer())};
        }
        open_.pop_back();
        next_ = Next::separator;
        return std::nullopt;
    }

    JsonSlip after_the_end() const {
        if (token_ == ":") return {previous_, "this name is not inside an object", "put { } around the whole text"};
        return {token_, "there is more after the end of the JSON value", "remove it, or a bracket that closes early"};
    }

    JsonSlip missing_value() const {
        return {token_, "a value is missing before " + in_quotes(token_), "write a value, or null"};
    }

    bool in_object() const { return open_.back() == "{"; }
    Next first_of_item() const { return in_object() ? Next::name : Next::value; }
    std::string_view closer() const { return in_object() ? "}" : "]"; }

    std::string innermost() const {
        const Location opened = locator_.of(open_.back());
        const std::string place = opened.line == 0 ? "" : fmt::format("line {}, ", opened.line);
        return fmt::format("the {} that starts at {}column {}", in_object() ? "object" : "list", place, opened.column);
    }

    Locator& locator_;
    JsonTokens tokens_;
    std::string_view token_;
    std::string_view previous_;
    std::vector<std::string_view> open_;  ///< The brackets that are not closed yet.
    Next next_ = Next::value;
};

}  // namespace

void require_json_syntax(const std::string& file, std::string_view text) {
    require_json_syntax(file, text, text);
}

void require_json_syntax(const std::string& file, std::string_view text, std::string_view part,
                         std::uint64_t first_line) {
    Locator locator{file, text, first_line};
    if (const auto slip = SlipFinder{locator, part}.first_slip()) {
        throw Error{slip->message, locator.of(slip->part), slip->help};
    }
}

}  // namespace vbproc
