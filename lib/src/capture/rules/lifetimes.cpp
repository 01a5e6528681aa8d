#include <algorithm>
#include <string>
#include <vector>

#include "capture/rules/checks.h"
#include "core/rules/capture_lifetime.h"
#include "core/words.h"

namespace vbproc::capture {
namespace {

bool blocks_reset(const Object& object) {
    if (!object.described) return false;
    if (SwapChain::is(object.kind)) return static_cast<const SwapChain&>(object).additional;
    return Resource::is(object.kind) && static_cast<const Resource&>(object).pool == Pool::default_pool;
}

/// One finding that names each object which the program holds and which `matters`.
void report_held(FindingLog& log, const Rule& rule, const Step& step, std::string_view noun,
                 bool (*matters)(const Object&)) {
    constexpr std::size_t most_named = 25;
    std::vector<const Object*> held;
    for (const auto& [call, object] : step.device->held) {
        if (matters(*object)) held.push_back(object.get());
    }
    if (held.empty()) return;

    Wording wording = log.add(rule, step.call, nullptr, held.front()->lifetime->origin.number);
    wording.says("the program still holds {} at this {}", counted(held.size(), noun),
                 step.call.signature->method_name());
    for (const Object* object : std::span{held}.first(std::min(held.size(), most_named))) {
        const Lifetime& lifetime = *object->lifetime;
        wording.names(object->whole().kind, lifetime);
        if (lifetime.taken_at != lifetime.origin.number)
            wording.notes("call {} took a reference to it", lifetime.taken_at);
    }
    if (held.size() > most_named) wording.notes("and {} more", held.size() - most_named);
}

void check_reset(FindingLog& log, const Step& step) {
    const Device& device = *step.device;
    const CallRecord& creation = device.lifetime->origin;
    if (step.call.thread != creation.thread) {
        log.add(rules::reset_wrong_thread, step.call, &device)
            .says("this is thread {}, and thread {} created the device", step.call.thread, creation.thread);
    }
    if (const std::optional<std::uint64_t>& test = device.loss.lost_at) {
        log.add(rules::reset_while_lost, step.call)
            .says("the last TestCooperativeLevel, call {}, gave DEVICELOST and not DEVICENOTRESET", *test);
    }
    if (device.extended) return;
    report_held(log, rules::reset_live_resource, step, "DEFAULT resource", blocks_reset);
    report_held(log, rules::reset_live_state_block, step, "state block",
                [](const Object& object) { return StateBlock::is(object.kind); });
}

}  // namespace

void check_reset_and_release(FindingLog& log, const Step& step) {
    constexpr std::uint32_t tolerated_lost_presents = 2;
    if (step.method == Method::reset) check_reset(log, step);
    if (step.method == Method::present && step.call.status() == status::device_lost &&
        step.device->loss.lost_presents == tolerated_lost_presents) {
        log.add(rules::lost_device_ignored, step.call)
            .says("a third Present gives DEVICELOST, with no TestCooperativeLevel or Reset between");
    }
    // After its first last Release, a device is reached only through GetDevice, and its objects are known to leak.
    if (step.method == Method::release && step.self == step.device && step.self->lifetime->references == 1 &&
        step.self->lifetime->released_at == 0) {
        report_held(log, rules::resource_leak, step, "object", [](const Object&) { return true; });
    }
}

void check_use_after_failed_reset(FindingLog& log, const Step& step) {
    if (step.self != step.device || allowed_after_failed_reset(step.method)) return;
    if (const std::optional<std::uint64_t>& reset = step.device->loss.failed_reset) {
        log.add(rules::call_after_failed_reset, step.call)
            .says("the device is used although the Reset at call {} failed", *reset);
    }
}

void report_destroyed_object(FindingLog& log, const CallRecord& call, const ObjectTable::Entry& object) {
    log.add(rules::use_after_release, call, nullptr, object.lifetime->origin.number)
        .says("this {} is destroyed: call {} released the last reference to it", to_string(object.kind),
              object.lifetime->released_at)
        .names(object.kind, *object.lifetime);
}

}  // namespace vbproc::capture
