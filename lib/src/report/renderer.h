#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "report/report.h"
#include "vbproc/sink.h"

namespace vbproc {

/// Writes a report in one format. It takes the parts one by one, so that a batch need not keep them.
class Renderer {
public:
    virtual ~Renderer() = default;

    virtual void add(const Report& part) = 0;
    /// What is left to say of the job as a whole; all of it, if there were no parts.
    virtual void finish(const Report& whole) = 0;
};

/// Where a JSON report has its findings.
enum class JsonLayout : std::uint8_t {
    flat,        ///< All in `findings`. Parts, if there are any, are in `results`.
    per_result,  ///< Each of `results` has its own.
};

/// A finding that an earlier part had too is only named. A failure is shown only if `with_failures`.
[[nodiscard]] std::unique_ptr<Renderer> text_renderer(Sink& out, bool color, bool with_failures);
[[nodiscard]] std::unique_ptr<Renderer> json_renderer(Sink& out, const std::string& command, JsonLayout layout);
[[nodiscard]] std::unique_ptr<Renderer> junit_renderer(Sink& out, const std::string& command);
[[nodiscard]] std::unique_ptr<Renderer> sarif_renderer(Sink& out);

/// Whether a file that starts with `head` is one of our JSON, JUnit or SARIF reports.
[[nodiscard]] bool starts_like_report(std::string_view head);

}  // namespace vbproc
