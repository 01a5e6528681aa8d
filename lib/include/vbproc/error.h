#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace vbproc {

/// A place in the user's input.
struct Location {
    std::string file;            ///< A path, or an option such as "--set". Empty for "nowhere", as for a default.
    std::uint64_t line = 0;      ///< From 1; 0 for the file as a whole.
    std::uint64_t column = 0;    ///< From 1, in characters; 0 for the line as a whole.
    std::string excerpt;         ///< The line, or the part of a long one around the mark.
    std::size_t mark_start = 0;  ///< The bytes of `excerpt` to underline.
    std::size_t mark_length = 0;

    bool operator==(const Location&) const = default;
};

/// "file:line:column", less the parts that are not known.
[[nodiscard]] std::string to_string(const Location& location);

/// The job cannot be done: bad input, a limit, or I/O. `what()` is "file:line:column: message".
class Error : public std::runtime_error {
public:
    explicit Error(std::string message, Location location = {}, std::string help = {});

    [[nodiscard]] const std::string& message() const { return message_; }
    [[nodiscard]] const Location& location() const { return location_; }
    /// What to do about it; may be empty.
    [[nodiscard]] const std::string& help() const { return help_; }

private:
    std::string message_;
    Location location_;
    std::string help_;
};

}  // namespace vbproc
