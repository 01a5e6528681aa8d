#include "jobs/reporter.h"

#include <algorithm>
#include <utility>

namespace vbproc {

Reporter::ChannelSink::ChannelSink(Console& console, Channel channel)
    : console_(console), channel_(channel), most_pending_(console.is_terminal(channel) ? 0 : 16UZ << 10) {}

void Reporter::ChannelSink::write(std::span<const std::byte> bytes) {
    pending_.write(bytes);
    if (pending_.text.size() > most_pending_) flush();
}

void Reporter::ChannelSink::flush() {
    try {
        if (!failure_ && !pending_.text.empty()) console_.write_text(channel_, pending_.text);
    } catch (const Error& error) {
        failure_ = error;
    }
    pending_.text.clear();
}

void Reporter::ChannelSink::close() {
    flush();
    if (failure_) throw Error{*failure_};
}

Reporter::Reporter(const std::string& command, ReportFormat format, JsonLayout layout, Console& console,
                   Channel channel, std::unique_ptr<Output> file)
    : console_(console),
      file_(std::move(file)),
      channel_(console, file_ ? Channel::err : channel),
      errors_(console, Channel::err) {
    Sink& out = file_ ? static_cast<Sink&>(*file_) : channel_;
    switch (format) {
        case ReportFormat::text:
            renderer_ = text_renderer(out, !file_ && console.has_color(channel), file_ != nullptr);
            break;
        case ReportFormat::json:
            renderer_ = json_renderer(out, command, layout);
            break;
        case ReportFormat::junit:
            renderer_ = junit_renderer(out, command);
            break;
        case ReportFormat::sarif:
            renderer_ = sarif_renderer(out);
            break;
    }
    if (file_) echo_ = text_renderer(channel_, console.has_color(Channel::err), false);
    // A report for programs that is on stderr itself must stay whole.
    logs_failures_ = file_ || channel != Channel::err || format == ReportFormat::text;
}

void Reporter::add(const Report& part) {
    note(part);
    renderer_->add(part);
}

ExitStatus Reporter::finish(const Report& whole) {
    note(whole);
    renderer_->finish(whole);
    if (file_) file_->commit();
    channel_.close();
    return status_;
}

void Reporter::note(const Report& report) {
    const ExitStatus status = exit_status_of(report);
    status_ = std::max(status_, status);
    // One bad state fails every mesh of its job.
    if (report.failure && logs_failures_ && report.failure->what() != last_failure_) {
        last_failure_ = report.failure->what();
        channel_.flush();
        errors_.write_text(format_error(*report.failure, console_.has_color(Channel::err)));
        errors_.flush();
    }
    if (echo_ && status != ExitStatus::fine) {
        echo_->add(report);
    } else if (echo_ && !report.findings.empty() && console_.verbosity() != Verbosity::quiet) {
        echo_->add({.subject = report.subject, .findings = report.findings, .omitted = report.omitted});
    }
}

}  // namespace vbproc
