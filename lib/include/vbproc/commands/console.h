#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "vbproc/error.h"
#include "vbproc/standard_streams.h"

namespace vbproc {

/// A command returns one of these. It throws Error, which stands for `failed`, if it cannot start or report at all.
enum class ExitStatus : std::uint8_t {
    fine,      ///< Warnings included.
    findings,  ///< There is a finding of severity error.
    failed,    ///< The job, or a part of it, could not be done.
};

enum class Verbosity : std::uint8_t { quiet, normal, verbose };

/// A command's only way to the user. It may be called from any thread.
class Console {
public:
    virtual ~Console() = default;

    /// Takes all of `bytes`, or throws Error.
    virtual void write(Channel channel, std::span<const std::byte> bytes) = 0;
    void write_text(Channel channel, std::string_view text) { write(channel, std::as_bytes(std::span{text})); }

    [[nodiscard]] virtual bool is_terminal(Channel) const { return false; }
    [[nodiscard]] virtual bool has_color(Channel) const { return false; }
    [[nodiscard]] virtual Verbosity verbosity() const { return Verbosity::normal; }

    /// One line on what is being done, for a verbose console.
    virtual void log(std::string_view) {}
    /// `done` of `total` are done; the third argument says of what: "files", "vertices", "bytes".
    virtual void progress(std::uint64_t /*done*/, std::uint64_t /*total*/, std::string_view) {}
};

/// The error as a report shows it, with its excerpt and help, in whole lines.
[[nodiscard]] std::string format_error(const Error& error, bool color);

/// `text` on one line and safe for a terminal: control characters and bytes that are not UTF-8 become \xNN.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace vbproc
