#include "capture/model/replay.h"

#include <fmt/core.h>

#include <algorithm>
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

/// What a method is called on.
struct Receiver {
    std::shared_ptr<Object> self;
    std::shared_ptr<Device> device;
};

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
        while (signature.index >= routes_.size()) add_route(reader_.signature(routes_.size()));
        return routes_[signature.index];
    }

    void add_route(const Signature& signature) {
        routes_.push_back(route_of(signature));
        seen_direct3d9_ = seen_direct3d9_ || routes_.back().direct3d9;
        const std::string api{other_api_of(signature)};
        if (!api.empty() && !std::ranges::contains(other_apis_, api)) other_apis_.push_back(api);
    }

    void play(const Call& call) {
        const Route& way = route(*call.signature);
        // A call that is not modelled may put a new object where a destroyed one was.
        if (!way.handler.act && call.output() != 0) world_.objects.forget_if_destroyed(call.output());

        if (way.owner == Interface::none) {
            if (way.handler.act) way.handler.act(world_, {call, way.handler.method, world_.objects, nullptr, nullptr});
        } else if (way.owner == Interface::device && usual_.device && call.address(0) == usual_address_) {
            play_method(call, way.handler, usual_);
        } else if (Receiver receiver = receiver_of(call, way); receiver.self) {
            play_method(call, way.handler, receiver);
            if (receiver.self == receiver.device) {
                usual_ = std::move(receiver);
                usual_address_ = call.address(0);
            }
        }
        // Only these can destroy a device, or give its address to another object.
        if (way.handler.method == Method::release || (way.owner == Interface::factory && call.output() != 0))
            usual_ = {};
    }

    void play_method(const Call& call, const Handler& handler, const Receiver& receiver) {
        const Step step{call, handler.method, world_.objects, receiver.self, receiver.device};
        check_object_arguments(call, handler.object_arguments);
        world_.observer.on_call(step);
        if (step.self == step.device && !allowed_after_failed_reset(step.method))
            step.device->loss.failed_reset.reset();
        if (handler.act) handler.act(world_, step);
    }

    /// Empty if the call cannot be played.
    Receiver receiver_of(const Call& call, const Route& way) {
        const ObjectTable::Entry* entry = world_.objects.entry(call.address(0));
        if (entry && implements(entry->kind, way.owner)) {
            Receiver receiver{entry->object.lock()};
            if (!receiver.self) {
                if (way.handler.method != Method::release || !entry->lifetime->is_overtaken(call))
                    world_.observer.on_destroyed_object(call, *entry);
                return {};
            }
            receiver.device = receiver.self->device.lock();
            if (receiver.device || entry->kind == Kind::factory) return receiver;
        } else if (way.owner == Interface::factory) {
            // Nothing rests on how a factory was made, so one that the capture does not show will do.
            return {make_stand_in(Kind::factory, call, nullptr)};
        }
        if (way.direct3d9) ++extent_.unchecked_calls;
        return {};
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
    std::vector<Route> routes_;
    Receiver usual_;  ///< The device that was called last, as most calls are to the same.
    std::uint64_t usual_address_ = 0;
    CaptureExtent extent_;
    bool seen_direct3d9_ = false;
    std::vector<std::string> other_apis_;
};

}  // namespace

CaptureExtent replay(const InputFile& file, Observer& observer, const CaptureProgress& progress) {
    return Player{file, observer}.play(progress);
}

}  // namespace vbproc::capture
