#include "capture/model/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "capture/model/api_names.h"
#include "capture/model/world.h"
#include "capture/reader/trace_reader.h"
#include "core/words.h"

namespace vbproc::capture {
namespace {

/// What to do with the calls of one signature.
struct Route {
    bool direct3d9 = false;
    Interface owner = Interface::none;
    Handler handler;
};

Route route_of(const Signature& signature) {
    // IUnknown's methods keep that name on an object that was asked for as one.
    const bool direct3d9 = is_direct3d9(signature);
    const bool unknown = signature.interface_name() == "IUnknown";
    if (!direct3d9 && !unknown && signature.name != "memcpy") return {};

    Route route{direct3d9, interface_of(signature)};
    std::string_view name = signature.method_name();
    if (name.ends_with("Ex")) name.remove_suffix(2);
    for (const auto table :
         {reference_handlers, creation_handlers, device_handlers, setting_handlers, lock_handlers, draw_handlers}) {
        for (const Handler& row : table()) {
            const bool inherited = row.owner == Interface::any && route.owner != Interface::none;
            if (row.name == name && (row.owner == route.owner || inherited)) route.handler = row;
        }
    }
    return route;
}

bool implements(Kind kind, Interface owner) {
    switch (owner) {
        case Interface::factory:
            return Factory::is(kind);
        case Interface::device:
            return Device::is(kind);
        case Interface::swap_chain:
            return SwapChain::is(kind);
        case Interface::buffer:
            return DataBuffer::is(kind);
        case Interface::image:
            return Image::is(kind);
        case Interface::state_block:
            return StateBlock::is(kind);
        case Interface::query:
            return Query::is(kind);
        default:
            return true;
    }
}

class Player {
public:
    Player(const InputFile& file, Observer& observer)
        : file_(file), world_(observer), reader_(file, [this](const Call& call, std::size_t argument) {
              const Handler& handler = route(*call.signature).handler;
              return handler.keep_blob ? handler.keep_blob(world_, call, argument) : 0;
          }) {}

    CaptureExtent play(const CaptureProgress& progress) {
        std::uint64_t reported_offset = 0;
        while (!seen_direct3d9_ || !world_.observer.satisfied()) {
            Call* call = reader_.next();
            if (!call) break;
            call->frame = world_.frame;
            ++extent_.calls;
            if (!call->returned && !extent_.unfinished_call) extent_.unfinished_call = to_string_with_number(*call);
            play(*call);
            world_.observer.after_call(*call);
            if (progress && reader_.file_offset() != reported_offset) {
                reported_offset = reader_.file_offset();
                progress(reported_offset, file_.size());
            }
        }
        const Ending ending = reader_.ending();
        if (!seen_direct3d9_) throw no_direct3d9(ending);
        extent_.frames = world_.frame;
        extent_.cut = ending.kind == Ending::Kind::cut;
        if (ending.kind == Ending::Kind::damaged) extent_.damage = ending.damage;
        return extent_;
    }

private:
    static std::string to_string_with_number(const Call& call) {
        return fmt::format("call {} ({})", call.number, ascii_name(call.signature->name));
    }

    const Route& route(const Signature& signature) {
        if (signature.index >= routes_.size()) routes_.resize(signature.index + 1);
        std::optional<Route>& known = routes_[signature.index];
        if (known) return *known;
        const Route& found = known.emplace(route_of(signature));
        seen_direct3d9_ = seen_direct3d9_ || found.direct3d9;
        const std::string api{other_api_of(signature)};
        if (!api.empty() && std::ranges::find(other_apis_, api) == other_apis_.end()) other_apis_.push_back(api);
        return found;
    }

    void play(const Call& call) {
        const Route& way = route(*call.signature);
        const Handler& handler = way.handler;
        // A call that is not modelled may put a new object where a destroyed one was.
        if (!handler.act && call.output() != 0) world_.objects.forget_if_destroyed(call.output());

        Step step{call, handler.method, world_.objects};
        if (way.owner != Interface::none) {
            if (!find_self(step, way)) return;
            check_object_arguments(call, handler.object_arguments);
            world_.observer.on_call(step);
            if (step.self == step.device && !allowed_after_failed_reset(step.method)) {
                step.device->loss.failed_reset.reset();
            }
        }
        if (handler.act) handler.act(world_, step);
    }

    bool find_self(Step& step, const Route& way) {
        const ObjectTable::Entry* entry = world_.objects.entry(step.call.address(0));
        if (entry && implements(entry->kind, way.owner)) {
            step.self = entry->object.lock();
            if (!step.self) {
                world_.observer.on_destroyed_object(step.call, *entry);
                return false;
            }
            step.device = step.self->device.lock();
            if (step.device || entry->kind == Kind::factory) return true;
        } else if (way.owner == Interface::factory) {
            // Nothing rests on how a factory was made, so one that the capture does not show will do.
            step.self = make_stand_in(Kind::factory, step);
            return true;
        }
        if (way.direct3d9) ++extent_.unchecked_calls;
        return false;
    }

    void check_object_arguments(const Call& call, std::uint16_t arguments) {
        for (std::size_t index = 1; arguments >> index != 0; ++index) {
            const auto* entry = (arguments >> index & 1) != 0 ? world_.objects.entry(call.address(index)) : nullptr;
            if (entry && entry->object.expired()) return world_.observer.on_destroyed_object(call, *entry);
        }
    }

    Error no_direct3d9(const Ending& ending) const {
        if (!other_apis_.empty()) {
            return Error{fmt::format("this is a capture of {}, and has no Direct3D 9 call", listed(other_apis_)),
                         file_.location(), "record a Direct3D 9 program with `apitrace trace --api d3d9`"};
        }
        if (ending.kind == Ending::Kind::damaged) {
            return Error{"the capture is damaged before any Direct3D 9 call: " + ending.damage, file_.location()};
        }
        return Error{fmt::format("the capture {} at byte {}, after {}, with no Direct3D 9 call",
                                 ending.kind == Ending::Kind::cut ? "is cut off" : "ends", file_.size(),
                                 counted(extent_.calls, "call")),
                     file_.location()};
    }

    const InputFile& file_;
    World world_;
    TraceReader reader_;
    std::vector<std::optional<Route>> routes_;
    CaptureExtent extent_;
    bool seen_direct3d9_ = false;
    std::vector<std::string> other_apis_;
};

}  // namespace

CaptureExtent replay(const InputFile& file, Observer& observer, const CaptureProgress& progress) {
    return Player{file, observer}.play(progress);
}

}  // namespace vbproc::capture
