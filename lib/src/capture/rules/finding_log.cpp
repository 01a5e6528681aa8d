#include "capture/rules/finding_log.h"

#include <algorithm>
#include <utility>

#include "core/words.h"

namespace vbproc::capture {
namespace {

/// Resources that were created alike count as one, since a program may make them anew in each frame.
std::uint64_t identity_of(const Object* subject) {
    return subject && Resource::is(subject->kind) ? shape_of(static_cast<const Resource&>(*subject)) : 0;
}

void sort_by_call(Findings& findings) {
    std::ranges::sort(findings, {}, [](const Finding& finding) { return std::pair{finding.call, finding.rule->id}; });
}

}  // namespace

Wording& Wording::names(Kind kind, const Lifetime& lifetime) {
    constexpr std::size_t max_notes = 64;
    if (!finding_ || finding_->notes.size() >= max_notes) return *this;
    std::string note = fmt::format("the {} comes from call {}: {}", to_string(kind), lifetime.origin.number,
                                   to_string(lifetime.origin));
    if (!std::ranges::contains(finding_->notes, note)) finding_->notes.push_back(std::move(note));
    return *this;
}

Wording FindingLog::add(const Rule& rule, const CallRecord& call, const Object* subject, std::uint64_t variant) {
    const auto naming_subject = [&](Wording wording) {
        return subject ? wording.names(subject->whole().kind, *subject->lifetime) : wording;
    };
    RuleLog& log = rules_[&rule];
    if (log.total > 0 && call.number <= log.last_call) {
        const auto same = std::ranges::find(log.listed, call.number, &Finding::call);
        if (same != log.listed.end()) return naming_subject({**same, false});
        if (call.number == log.last_call) return {};
    }
    ++log.total;
    log.last_call = std::max(log.last_call, call.number);

    const std::tuple key{call.signature->index, identity_of(subject), variant};
    Fault* fault = log.faults.contains(key) || log.faults.size() < most_for_each_rule ? &log.faults[key] : nullptr;
    if (fault) fault->count_in(call);
    const bool starts_fault = fault != nullptr && fault->first == nullptr;
    const bool is_listed = log.listed.size() < most_for_each_rule;
    if (!starts_fault && !is_listed) return {};

    Finding& finding = kept_.emplace_back(Finding{.rule = &rule,
                                                  .message = std::string{rule.summary},
                                                  .notes = {"the call is " + to_string(call)},
                                                  .help = std::string{rule.fix},
                                                  .call = call.number,
                                                  .frame = call.frame});
    if (starts_fault) fault->first = &finding;
    if (is_listed) log.listed.push_back(&finding);
    return naming_subject({finding, true});
}

CappedFindings FindingLog::each() const {
    CappedFindings result;
    for (const auto& [rule, log] : rules_) {
        for (const Finding* finding : log.listed) result.findings.push_back(*finding);
        if (log.total > log.listed.size()) result.omitted[rule] = log.total - log.listed.size();
    }
    sort_by_call(result.findings);
    return result;
}

CappedFindings FindingLog::folded() const {
    CappedFindings result;
    for (const auto& [rule, log] : rules_) {
        std::uint64_t left = log.total;
        for (const auto& [key, fault] : log.faults) {
            Finding& finding = result.findings.emplace_back(*fault.first);
            if (fault.count > 1) finding.notes.push_back(fault.repeats());
            left -= fault.count;
        }
        if (left > 0) result.omitted[rule] = left;
    }
    sort_by_call(result.findings);
    return result;
}

void FindingLog::Fault::count_in(const CallRecord& call) {
    constexpr std::size_t repeats_shown = 4;
    if (count == 0 || call.frame != last_frame) ++frame_count;
    if (count > 0 && first_repeats.size() < repeats_shown) first_repeats.push_back(call.number);
    ++count;
    last_call = call.number;
    last_frame = call.frame;
}

std::string FindingLog::Fault::repeats() const {
    std::vector<std::string> calls;
    calls.reserve(first_repeats.size() + 1);
    for (const std::uint64_t call : first_repeats) calls.push_back(std::to_string(call));
    if (count - 1 > calls.size()) calls.push_back(fmt::format("so on to {} in frame {}", last_call, last_frame));
    return fmt::format("this happens {} times in {}: also at {} {}", count, counted(frame_count, "frame"),
                       count == 2 ? "call" : "calls", listed(calls));
}

std::uint64_t shape_of(const Description& resource) {
    std::uint64_t hash = 1;
    for (const std::uint32_t field : {resource.usage, std::to_underlying(resource.pool), resource.format,
                                      resource.fvf.code(), resource.length, resource.width, resource.height}) {
        hash = (hash ^ field) * 0x100000001b3;
    }
    return hash;
}

}  // namespace vbproc::capture
