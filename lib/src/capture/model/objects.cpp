#include "capture/model/objects.h"

#include <algorithm>
#include <array>
#include <utility>

#include "capture/model/device.h"

namespace vbproc::capture {
namespace {

/// Not make_shared, whose one block the address table's weak pointers would keep.
template <class T>
std::shared_ptr<Object> new_object() {
    return std::make_unique<T>();
}

std::shared_ptr<Object> new_object_of(Kind kind) {
    if (DataBuffer::is(kind)) return new_object<DataBuffer>();
    if (Image::is(kind)) return new_object<Image>();
    if (Declaration::is(kind)) return new_object<Declaration>();
    if (StateBlock::is(kind)) return new_object<StateBlock>();
    if (Query::is(kind)) return new_object<Query>();
    if (SwapChain::is(kind)) return new_object<SwapChain>();
    if (Device::is(kind)) return new_object<Device>();
    if (Factory::is(kind)) return new_object<Factory>();
    return new_object<Object>();
}

}  // namespace

std::string_view to_string(Kind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"vertex buffer", "index buffer", "texture", "cube texture", "volume texture", "surface", "volume",
         "vertex declaration", "shader", "state block", "query", "swap chain", "device", "IDirect3D9", "object"});
    static_assert(names.size() == static_cast<std::size_t>(Kind::other) + 1);
    return names[std::to_underlying(kind)];
}

std::shared_ptr<Object> make_object(Kind kind, const CallRecord& origin, std::weak_ptr<Device> device) {
    std::shared_ptr<Object> object = new_object_of(kind);
    object->kind = kind;
    object->lifetime = std::make_shared<Lifetime>(Lifetime{origin});
    object->device = std::move(device);
    return object;
}

Image& Image::level(std::uint32_t face, std::uint32_t number) {
    std::unique_ptr<Image>& made = levels[std::uint64_t{face} << 32 | number];
    if (!made) {
        made = std::make_unique<Image>();
        static_cast<Resource&>(*made) = *this;
        made->kind = kind == Kind::volume_texture ? Kind::volume : Kind::surface;
        made->texture = this;
        made->width = std::max(width >> std::min(number, 31U), 1U);
        made->height = std::max(height >> std::min(number, 31U), 1U);
    }
    return *made;
}

void Declaration::add(std::uint32_t stream_number, const VertexElement& element) {
    auto stream = std::ranges::lower_bound(streams, stream_number, {}, &Stream::number);
    if (stream == streams.end() || stream->number != stream_number) stream = streams.insert(stream, {stream_number});
    stream->elements.push_back(element);
    stream->bytes = stream->bytes.joined({element.offset, element.offset + byte_size(element.type)});
    pretransformed = pretransformed || (element.usage == DeclUsage::positiont && element.usage_index == 0);
}

std::shared_ptr<Image> SwapChain::back_buffer(std::uint32_t index) {
    std::shared_ptr<Image>& surface = back_buffers[index];
    if (!surface) {
        surface = make_surface(usage::render_target, parameters.format);
        surface->lockable = (parameters.flags & PresentParameters::lockable_back_buffer) != 0;
    }
    return surface;
}

std::shared_ptr<Image> SwapChain::make_surface(std::uint32_t usage, std::uint32_t format) const {
    auto surface = make<Image>(Kind::surface, lifetime->origin, device);
    static_cast<Description&>(*surface) = {.usage = usage,
                                           .format = format,
                                           .width = parameters.width,
                                           .height = parameters.height,
                                           .multisample = parameters.multisample};
    surface->described = described;
    return surface;
}

}  // namespace vbproc::capture
