#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/bytes.h"
#include "io/x/scanner.h"

namespace vbproc::x {
namespace {

/// The WORD that starts each token. The others up to `last_keyword` only occur in templates.
enum class Tag : std::uint16_t {
    padding = 0,  ///< The upper half of a string's terminator, which the documentation makes a DWORD.
    name = 1,
    string = 2,
    integer = 3,
    guid = 5,
    integer_list = 6,
    float_list = 7,
    open = 10,
    close = 11,
    comma = 19,
    semicolon = 20,
    template_keyword = 31,
    last_keyword = 52,
};

class BinaryScanner final : public Scanner {
public:
    BinaryScanner(Buffer<char> contents, bool doubles, Location file)
        : contents_(std::move(contents)), float_size_(doubles ? 8 : 4), file_(std::move(file)) {}

    Token peek() override {
        skip_separators();
        if (list_left_ > 0) return {TokenKind::number, next_};
        const std::size_t start = next_;
        const Token token = take();
        next_ = start;
        return token;
    }

    Token take() override {
        skip_separators();
        const std::size_t start = next_;
        if (list_left_ > 0) {
            next_ += std::exchange(list_left_, 0) * item_size();
            return {TokenKind::number, start};
        }
        if (start == contents_.size()) return {TokenKind::end, start};
        switch (const auto tag = take_value<Tag>()) {
            case Tag::name:
                return {TokenKind::name, start, take_counted_text()};
            case Tag::string:
                return {TokenKind::string, start, take_counted_text()};
            case Tag::guid:
                return {TokenKind::guid, start, take_bytes(16)};
            case Tag::open:
                return {TokenKind::open, start};
            case Tag::close:
                return {TokenKind::close, start};
            case Tag::template_keyword:
                return {TokenKind::name, start, "template"};
            default:
                if (tag > Tag::close && tag <= Tag::last_keyword) return {TokenKind::name, start};
                throw error_at(start, fmt::format("{} is not a token of a binary .x file", static_cast<int>(tag)));
        }
    }

    std::string_view take_name() override { return peek().kind == TokenKind::name ? take().text : std::string_view{}; }

    void read_floats(std::span<float> into) override {
        while (!into.empty()) {
            const std::string_view bytes = take_from_list(true, into.size());
            const std::size_t count = bytes.size() / float_size_;
            if (float_size_ == sizeof(float)) {
                std::memcpy(into.data(), bytes.data(), bytes.size());
            } else {
                for (std::size_t i = 0; i < count; ++i) into[i] = narrow_double(&bytes[8 * i]);
            }
            into = into.subspan(count);
        }
    }

    void read_dwords(std::span<std::uint32_t> into, const Numbering& numbering) override {
        while (!into.empty()) {
            const std::string_view bytes = take_from_list(false, into.size());
            for (std::size_t i = 0; i < bytes.size() / 4; ++i) {
                into[i] = load_as<std::uint32_t>(&bytes[4 * i]);
                if (into[i] >= numbering.count) throw out_of_range(next_ - bytes.size() + 4 * i, into[i], numbering);
            }
            into = into.subspan(bytes.size() / 4);
        }
    }

    std::size_t numbers_left() const override { return bytes_left() / 4; }
    std::size_t position() const override { return next_; }
    Location locate(std::size_t) override { return file_; }

    Error error_at(std::size_t position, std::string message) override {
        const bool inflated = std::string_view{&contents_[9], 3} == "zip";
        return Error{fmt::format("at byte {}{}: {}", position, inflated ? " after inflating" : "", message), file_};
    }

private:
    std::size_t bytes_left() const { return contents_.size() - next_; }
    std::size_t item_size() const { return list_of_floats_ ? float_size_ : 4; }

    float narrow_double(const char* place) {
        const auto wide = load_as<double>(place);
        const auto value = static_cast<float>(wide);
        if (std::isinf(value) && !std::isinf(wide)) {
            throw error_at(place - contents_.data(), fmt::format("{} is too large for a 32-bit float", wide));
        }
        return value;
    }

    std::string_view take_bytes(std::size_t count) {
        if (count > bytes_left()) throw error_at(next_, "the file is cut off in the middle of a token");
        return {contents_.data() + std::exchange(next_, next_ + count), count};
    }

    template <class T>
    T take_value() {
        return load_as<T>(take_bytes(sizeof(T)).data());
    }

    std::string_view take_counted_text() {
        const std::string_view text = take_bytes(take_value<std::uint32_t>());
        return text.substr(0, text.find('\0'));
    }

    /// Stops at a token, or at the first number of a list. Writers cut a run of numbers into lists anywhere.
    void skip_separators() {
        while (list_left_ == 0 && bytes_left() >= sizeof(Tag)) {
            const std::size_t start = next_;
            const auto tag = take_value<Tag>();
            if (tag == Tag::padding || tag == Tag::comma || tag == Tag::semicolon) continue;
            if (tag != Tag::integer && tag != Tag::integer_list && tag != Tag::float_list) {
                next_ = start;
                return;
            }
            list_of_floats_ = tag == Tag::float_list;
            list_left_ = tag == Tag::integer ? 1 : take_value<std::uint32_t>();
            if (list_left_ > bytes_left() / item_size()) {
                throw error_at(start, fmt::format("the file is cut off in a list of {} numbers", list_left_));
            }
        }
    }

    /// At least one number, and at most `wanted`.
    std::string_view take_from_list(bool floats, std::size_t wanted) {
        skip_separators();
        if (list_left_ == 0 || list_of_floats_ != floats) throw unexpected(floats ? "a float" : "an integer");
        const std::size_t count = std::min(wanted, list_left_);
        list_left_ -= count;
        return take_bytes(count * item_size());
    }

    Buffer<char> contents_;
    std::size_t float_size_;
    Location file_;
    std::size_t next_ = header_size;
    std::size_t list_left_ = 0;
    bool list_of_floats_ = false;
};

}  // namespace

std::unique_ptr<Scanner> scan_binary(Buffer<char> contents, bool doubles, Location file) {
    return std::make_unique<BinaryScanner>(std::move(contents), doubles, std::move(file));
}

}  // namespace vbproc::x
