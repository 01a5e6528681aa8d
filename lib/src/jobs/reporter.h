#pragma once

#include <memory>
#include <string>

#include "jobs/output.h"
#include "report/renderer.h"
#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

/// Brings a report to the user, part by part, and works out the exit status. Failures always show on stderr, and so
/// do the findings of a report that goes to a file, so that a build log says what went wrong.
class Reporter {
public:
    /// The report goes to `file`, or with none to `channel`.
    Reporter(const std::string& command, ReportFormat format, JsonLayout layout, Console& console, Channel channel,
             std::unique_ptr<Output> file);

    void add(const Report& part);
    /// Returns the worst status of the whole and its parts.
    ExitStatus finish(const Report& whole);

private:
    /// Gathers text, so that a batch does not cost a system call for each line; a terminal gets it at once.
    class ChannelSink final : public Sink {
    public:
        ChannelSink(Console& console, Channel channel);
        void write(std::span<const std::byte> bytes) override;
        void flush();
        /// A reader that has gone away must not stop the work half way, so a failed write is thrown only here.
        void close();

    private:
        Console& console_;
        Channel channel_;
        std::size_t most_pending_;
        StringSink pending_;
        std::optional<Error> failure_;
    };

    void note(const Report& report);

    Console& console_;
    std::unique_ptr<Output> file_;
    ChannelSink channel_;
    ChannelSink errors_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Renderer> echo_;  ///< Of the findings in a file.
    bool logs_failures_ = true;
    std::string last_failure_;
    ExitStatus status_ = ExitStatus::fine;
};

}  // namespace vbproc
