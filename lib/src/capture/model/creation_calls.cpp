// The calls that create a device's objects.
#include <array>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

/// The new object, for the caller to fill in; null if the call failed.
template <class T = Object>
std::shared_ptr<T> create(World& world, const Step& step, Kind kind) {
    if (!step.call.succeeded() || step.call.output() == 0) return nullptr;
    auto object = make<T>(kind, step.call, step.device);
    world.objects.add_new(step.call.output(), object, step.call);
    return object;
}

std::shared_ptr<Resource> create_resource(World& world, const Step& step, Kind kind, const Description& description) {
    world.observer.on_create(step, kind, description);
    auto resource = create<Resource>(world, step, kind);
    if (resource) static_cast<Description&>(*resource) = description;
    return resource;
}

template <Kind Sort>
void create_buffer(World& world, const Step& step) {
    const Call& call = step.call;
    Description buffer{.usage = call.dword(2), .pool = Pool{call.dword(4)}, .length = call.dword(1)};
    if (Sort == Kind::vertex_buffer) {
        buffer.fvf = Fvf{call.dword(3)};
    } else {
        buffer.format = call.dword(3);
    }
    const auto made = as<DataBuffer>(create_resource(world, step, Sort, buffer));
    // Another device or process may fill a buffer that has a shared handle.
    if (made && call.argument(6).indirect) made->contents.write_unrecorded(made->bytes());
}

/// The three calls differ in how many sizes come first.
template <Kind Sort, std::size_t Sizes>
void create_texture(World& world, const Step& step) {
    const Call& call = step.call;
    create_resource(world, step, Sort,
                    {.usage = call.dword(Sizes + 2),
                     .pool = Pool{call.dword(Sizes + 4)},
                     .format = call.dword(Sizes + 3),
                     .width = call.dword(1),
                     .height = call.dword(Sizes == 1 ? 1 : 2)});
}

template <std::uint32_t Usage>
void create_target(World& world, const Step& step) {
    const Call& call = step.call;
    create_resource(world, step, Kind::surface,
                    {.usage = Usage,
                     .format = call.dword(3),
                     .width = call.dword(1),
                     .height = call.dword(2),
                     .multisample = call.dword(4),
                     .lockable = Usage == usage::render_target && call.dword(6) != 0});
}

void create_plain_surface(World& world, const Step& step) {
    const Call& call = step.call;
    create_resource(
        world, step, Kind::surface,
        {.pool = Pool{call.dword(4)}, .format = call.dword(3), .width = call.dword(1), .height = call.dword(2)});
}

void create_declaration(World& world, const Step& step) {
    struct Element {
        std::uint32_t stream, offset, type, method, usage, usage_index;
    };
    constexpr std::uint32_t end_stream = 0xff;
    constexpr std::size_t element_words = sizeof(Element) / sizeof(std::uint32_t);

    const auto declaration = create<Declaration>(world, step, Kind::declaration);
    if (!declaration) return;
    for (auto words = step.call.words(1); words.size() >= element_words; words = words.subspan(element_words)) {
        const auto element = load_as<Element>(words.data());
        if (element.stream == end_stream) break;
        if (element.stream >= max_streams || element.type >= decl_type_count || element.usage >= decl_usage_count)
            continue;
        declaration->add(element.stream,
                         {element.offset & 0xffff, static_cast<DeclType>(element.type),
                          static_cast<DeclUsage>(element.usage), static_cast<std::uint8_t>(element.usage_index)});
    }
}

void create_shader(World& world, const Step& step) {
    create(world, step, Kind::shader);
}

void create_query(World& world, const Step& step) {
    constexpr std::uint32_t event_type = 8;
    if (const auto query = create<Query>(world, step, Kind::query)) query->event = step.call.dword(1) == event_type;
}

void create_swap_chain(World& world, const Step& step) {
    const auto chain = create<SwapChain>(world, step, Kind::swap_chain);
    if (!chain) return;
    chain->additional = true;
    chain->parameters = step.call.structure<PresentParameters>(1).value_or(PresentParameters{});
}

void create_state_block(World& world, const Step& step) {
    if (const auto block = create<StateBlock>(world, step, Kind::state_block)) {
        block->settings = step.device->settings.part(BlockType{step.call.dword(1)});
    }
}

void end_state_block(World& world, const Step& step) {
    const auto block = create<StateBlock>(world, step, Kind::state_block);
    if (block) block->settings = std::exchange(step.device->recording, std::nullopt).value_or(Settings{});
}

}  // namespace

std::span<const Handler> creation_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {device, "CreateVertexBuffer", create_buffer<Kind::vertex_buffer>},
        {device, "CreateIndexBuffer", create_buffer<Kind::index_buffer>},
        {device, "CreateCubeTexture", create_texture<Kind::cube_texture, 1>},
        {device, "CreateTexture", create_texture<Kind::texture, 2>},
        {device, "CreateVolumeTexture", create_texture<Kind::volume_texture, 3>},
        {device, "CreateRenderTarget", create_target<usage::render_target>},
        {device, "CreateDepthStencilSurface", create_target<usage::depth_stencil>},
        {device, "CreateOffscreenPlainSurface", create_plain_surface},
        {device, "CreateVertexDeclaration", create_declaration},
        {device, "CreateVertexShader", create_shader},
        {device, "CreatePixelShader", create_shader},
        {device, "CreateQuery", create_query},
        {device, "CreateAdditionalSwapChain", create_swap_chain},
        {device, "CreateStateBlock", create_state_block, Method::create_state_block},
        {device, "EndStateBlock", end_state_block, Method::end_state_block},
    });
    return rows;
}

}  // namespace vbproc::capture
