#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "capture/model/objects.h"
#include "vbproc/capture.h"

namespace vbproc::capture {

/// The words of a finding. For one that is only counted, all of this costs next to nothing.
class Wording {
public:
    Wording() = default;
    Wording(Finding& finding, bool is_new) : finding_(&finding), is_new_(is_new) {}

    template <class... Args>
    Wording& says(fmt::format_string<Args...> format, Args&&... args) {
        if (is_new_) finding_->message = fmt::format(format, std::forward<Args>(args)...);
        return *this;
    }
    template <class... Args>
    Wording& notes(fmt::format_string<Args...> format, Args&&... args) {
        if (is_new_) finding_->notes.push_back(fmt::format(format, std::forward<Args>(args)...));
        return *this;
    }
    /// Adds a note with the call that created the object.
    Wording& names(Kind kind, const Lifetime& lifetime);
    /// Null unless the finding is new and is kept.
    [[nodiscard]] Finding* finding() const { return is_new_ ? finding_ : nullptr; }

private:
    Finding* finding_ = nullptr;
    bool is_new_ = false;
};

/// Keeps the first findings of each rule and the first of each fault, and counts the rest, in bounded memory.
class FindingLog {
public:
    /// A call breaks a rule once: a second `add` only names its subject too. Findings are repeats of one fault if they
    /// agree in rule, method, subject and `variant`.
    Wording add(const Rule& rule, const CallRecord& call, const Object* subject = nullptr, std::uint64_t variant = 0);

    [[nodiscard]] CappedFindings each() const;
    [[nodiscard]] CappedFindings folded() const;

private:
    static constexpr std::size_t most_for_each_rule = 100;

    struct Fault {
        const Finding* first = nullptr;
        std::uint64_t count = 0;
        std::uint64_t frame_count = 0;
        std::uint64_t last_call = 0;
        std::uint64_t last_frame = 0;
        std::vector<std::uint64_t> first_repeats;

        void count_in(const CallRecord& call);
        [[nodiscard]] std::string repeats() const;
    };
    struct RuleLog {
        std::uint64_t total = 0;
        std::uint64_t last_call = 0;
        std::vector<Finding*> listed;
        std::map<std::tuple<std::size_t, std::uint64_t, std::uint64_t>, Fault> faults;
    };

    std::map<const Rule*, RuleLog> rules_;
    std::deque<Finding> kept_;
};

/// The same number for resources that were created alike.
[[nodiscard]] std::uint64_t shape_of(const Description& resource);

}  // namespace vbproc::capture
