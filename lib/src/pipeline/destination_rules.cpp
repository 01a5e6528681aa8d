// Judges a destination FVF against the plan.
#include <fmt/core.h>

#include <algorithm>

#include "core/rules/destination.h"
#include "core/words.h"
#include "pipeline/causes.h"
#include "vbproc/plan.h"

namespace vbproc {
namespace {

class DestinationJudge {
public:
    DestinationJudge(Fvf given, const OutputPlan& plan, const VertexLayout& source, const RenderState& state)
        : given_(given), plan_(plan), source_(source), state_(state) {}

    Findings judge() && {
        check_position();
        check_reserved_bits();
        check_form();
        if (given_.has(Fvf::normal)) {
            add(rules::fvf_normal, "the destination has a NORMAL", in_code("a transformed vertex has no normal"));
        }
        check_colors();
        check_set_count();
        check_set_sizes();
        if (findings_.empty()) check_unused_elements();
        return std::move(findings_);
    }

private:
    Finding& add(const Rule& rule, std::string message, Cause cause) {
        findings_.push_back({.rule = &rule,
                             .message = std::move(message),
                             .location = std::move(cause.location),
                             .label = std::move(cause.reason)});
        return findings_.back();
    }

    /// For a fault of the code itself, which no state could mend.
    Cause in_code(std::string reason) const { return {state_.origin("process.dest_fvf"), std::move(reason)}; }

    void check_position() {
        if (given_.position() == Fvf::xyzrhw) return;
        add(rules::fvf_position,
            given_.position() == 0
                ? "the destination has no position"
                : fmt::format("the destination's position is {}, not XYZRHW", to_string(Fvf{given_.position()})),
            in_code("ProcessVertices always writes screen x, y, z and rhw"));
    }

    void check_reserved_bits() {
        const std::uint32_t bits = given_.code() & Fvf::reserved;
        if (bits == 0) return;
        const bool from_xyzw = given_.position() == Fvf::xyzw && bits == (Fvf::xyzw & Fvf::reserved);
        add(rules::fvf_reserved, fmt::format("the destination's FVF has reserved bits set ({:#x})", bits),
            in_code(from_xyzw ? "this bit is a part of XYZW, and goes with it" : "no bit of 0x6001 may be set"));
    }

    void check_form() {
        std::vector<std::string> faults;
        std::vector<std::string> reasons;
        if (given_.has(Fvf::lastbeta_ubyte4 | Fvf::lastbeta_d3dcolor)) {
            faults.emplace_back("a LASTBETA flag");
            reasons.emplace_back("a transformed vertex has no blend indices");
        }
        if (given_.texcoord_count() > max_texcoord_sets) {
            faults.push_back(counted(given_.texcoord_count(), "texcoord set"));
            reasons.emplace_back("an FVF holds at most 8 sets");
        }
        if (!faults.empty()) {
            add(rules::fvf_malformed, "the destination's FVF has " + listed(faults), in_code(listed(reasons)));
        }
    }

    void check_colors() {
        if (plan_.required.has(Fvf::diffuse) && !given_.has(Fvf::diffuse)) {
            Finding& finding =
                add(rules::fvf_missing_diffuse, "the destination has no DIFFUSE", diffuse_cause(plan_, state_));
            if (plan_.diffuse == ColorOrigin::copied) {
                finding.notes.emplace_back(
                    "the documentation forbids this, but Windows was seen to accept unlit XYZ|DIFFUSE into bare "
                    "XYZRHW");
            }
        }
        if (plan_.required.has(Fvf::specular) && !given_.has(Fvf::specular)) {
            Finding& finding =
                add(rules::fvf_missing_specular, "the destination has no SPECULAR", specular_cause(plan_, state_));
            if (plan_.specular == ColorOrigin::copied && !plan_.fog) {
                finding.notes.emplace_back(
                    "the documentation forbids this; Windows was seen to let a copied DIFFUSE go, but SPECULAR is "
                    "unmeasured");
            }
        }
    }

    void check_set_count() {
        const std::uint32_t given = given_.texcoord_count();
        const std::uint32_t required = plan_.required.texcoord_count();
        const bool surplus_forbidden = !plan_.remapped && plan_.copying;
        if (given == required || (given > required && !surplus_forbidden)) return;

        const std::string has =
            "the destination has " + (given == 0 ? "no texcoord set" : counted(given, "texcoord set"));
        if (plan_.remapped) {
            Cause cause = set_cause(given, plan_, source_, state_);
            cause.reason = fmt::format("stage {} needs set {}: {}", *plan_.sets[given].stage, given, cause.reason);
            add(rules::fvf_texcoord_count, fmt::format("{}, but the stages need {}", has, required), std::move(cause))
                .notes.emplace_back(
                    "once a stage generates or transforms coordinates, the sets follow the stages and not the source");
            return;
        }
        Finding& finding =
            add(rules::fvf_texcoord_count,
                fmt::format("{}, but the source has {}", has, required == 0 ? "none" : std::to_string(required)),
                in_code("no stage generates or transforms coordinates, so the source's sets are copied one for one"));
        if (given > required) {
            finding.notes.emplace_back(
                "the documentation forbids extra sets; what Windows does with them is unmeasured");
        }
    }

    std::string describe_size_fault(std::uint32_t set) const {
        const PlannedSet& planned = plan_.sets[set];
        return fmt::format("texcoord set {} holds {}, but {} {}", set, counted(given_.texcoord_size(set), "float"),
                           planned.stage ? fmt::format("stage {} writes", *planned.stage) : "the source's set holds",
                           planned.size);
    }

    /// The rule is reported once, so sets after the first that breaks it become notes.
    void check_set_sizes() {
        Finding* finding = nullptr;
        bool too_wide = false;
        for (std::uint32_t set = 0; set < std::min(given_.texcoord_count(), plan_.required.texcoord_count()); ++set) {
            if (given_.texcoord_size(set) == plan_.sets[set].size) continue;
            too_wide = too_wide || given_.texcoord_size(set) > plan_.sets[set].size;
            Cause cause = set_cause(set, plan_, source_, state_);
            if (!finding) {
                if (!plan_.remapped) cause = in_code("a set is copied whole, and keeps its size");
                finding = &add(rules::fvf_texcoord_size, describe_size_fault(set), std::move(cause));
            } else {
                const std::string place = to_string(cause.location);
                finding->notes.push_back(describe_size_fault(set) + (place.empty() ? "" : " (" + place + ")"));
            }
        }
        if (too_wide) {
            finding->notes.emplace_back(
                "the documentation forbids a wider set, but also says that surplus components are left alone; what "
                "Windows does is unmeasured");
        }
    }

    void check_unused_elements() {
        std::vector<std::string> unused;
        for (const VertexElement& element : VertexLayout{given_}.elements) {
            // A required set cannot be removed; that its input is missing is another rule's to say.
            const bool required = element.usage == DeclUsage::texcoord && element.usage_index < plan_.sets.size();
            if (!required && filling_of(element, plan_, source_) == Filling::zeros) {
                unused.push_back(fvf_element_name(element));
            }
        }
        if (unused.empty()) return;
        const bool one = unused.size() == 1;
        add(rules::fvf_unused_element,
            fmt::format("the destination's {} {} filled with zeros", listed(unused), one ? "is" : "are"),
            in_code(fmt::format("nothing in this state computes or copies {}", one ? "it" : "them")))
            .help = fmt::format("this call needs only {}", to_string(plan_.required));
    }

    Fvf given_;
    const OutputPlan& plan_;
    const VertexLayout& source_;
    const RenderState& state_;
    Findings findings_;
};

}  // namespace

Findings check_destination(Fvf given, const OutputPlan& plan, const VertexLayout& source, const RenderState& state) {
    if (given == plan.required) return {};
    return DestinationJudge{given, plan, source, state}.judge();
}

}  // namespace vbproc
