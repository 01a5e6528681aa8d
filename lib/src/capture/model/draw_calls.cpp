// The Draw calls and ProcessVertices: what each reads, and what it leaves in use or computed.
#include <algorithm>
#include <array>
#include <iterator>
#include <limits>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

constexpr std::size_t user_indices_argument = 5;
constexpr std::uint64_t whole_blob = std::numeric_limits<std::uint64_t>::max();

Draw& begin_draw(World& world, const Step& step) {
    std::vector<StreamInput> reused = std::move(world.draw.streams);
    reused.clear();
    const Settings& settings = step.device->settings;
    Draw& draw = world.draw = {.format = settings.declaration[0].get(), .streams = std::move(reused)};
    if (settings.vertex_shader[0]) {
        draw.work = VertexWork::shader;
    } else if (draw.format && draw.format->pretransformed) {
        draw.work = VertexWork::pretransformed;
    }
    return draw;
}

void set_primitives(Draw& draw, std::uint32_t type, std::uint32_t count) {
    if (type < static_cast<std::uint32_t>(Topology::point_list)) return;
    if (type > static_cast<std::uint32_t>(Topology::triangle_fan)) return;
    draw.topology = static_cast<Topology>(type);
    draw.corners = static_cast<std::int64_t>(corner_count(draw.topology, count));
}

void set_vertices(Draw& draw, std::int64_t first, std::int64_t count) {
    draw.vertices = {first, first + count};
    if (!draw.indexed) draw.named = {draw.vertices};
}

void set_index_range(Draw& draw, std::uint32_t format, std::int64_t first) {
    const std::int64_t size = format == format_index32 ? 4 : 2;
    draw.indices.footprint = {.stride = size, .size = size, .items = {{first, first + draw.corners}}};
}

/// Of indices that pass the buffer's end, those inside count. If any is not known, none does.
VertexSet named_by_buffer(World& world, DataBuffer& buffer, const Footprint& indices) {
    const Range bytes = indices.extent().within(buffer.bytes());
    const bool being_written = buffer.open_locks > 0 && buffer.lock.writes() && buffer.lock.range.overlaps(bytes);
    if (bytes.empty() || being_written || !buffer.contents.known().contains(bytes)) return {};

    const auto scan = [&] {
        world.index_bytes.resize(bytes.size());
        buffer.contents.read(bytes.begin, world.index_bytes);
        return world.index_scanner.scan(world.index_bytes, static_cast<std::uint32_t>(indices.size));
    };
    constexpr std::int64_t worth_remembering = 128;
    if (bytes.size() < worth_remembering) return scan();
    if (const VertexSet* remembered = buffer.scans.find(bytes)) return *remembered;
    VertexSet named = scan();
    buffer.scans.add(bytes, named);
    return named;
}

StreamInput stream_input(const Draw& draw, const Declaration::Stream& format, const StreamSource& source) {
    // Past any buffer's end at once, and small enough that no product overflows.
    constexpr std::uint32_t max_stride = 1U << 28;
    const std::int64_t stride = std::min(source.stride, max_stride);
    const Footprint footprint{.origin = source.offset + draw.base_vertex * stride + format.bytes.begin,
                              .stride = stride,
                              .size = format.bytes.size(),
                              .items = draw.named};
    return {{.buffer = source.buffer.get(), .footprint = footprint}, &format, source.stride};
}

/// Such a stream steps once for every few instances, whatever the indices are.
void read_per_instance(StreamInput& stream, const Draw& draw, const Settings& settings) {
    const std::uint32_t geometry = settings.stream_frequencies[0];
    const bool instanced = draw.indexed && (geometry & frequency::indexed_data) != 0;
    const std::int64_t instances = instanced ? geometry & frequency::count_mask : 1;
    const std::int64_t step = std::max(settings.stream_frequencies[stream.format->number] & frequency::count_mask, 1U);
    stream.per_instance = true;
    stream.footprint.origin -= draw.base_vertex * stream.footprint.stride;
    stream.footprint.items = {{0, draw.vertices.empty() ? 0 : (instances + step - 1) / step}};
}

/// A frequency with neither flag makes a shader's stream step once for every few vertices, unless they are indexed.
void read_divided(StreamInput& stream, const Draw& draw, std::int64_t divider) {
    const std::int64_t first = draw.vertices.begin / divider;
    stream.footprint.items = {{first, first + (draw.vertices.size() + divider - 1) / divider}};
}

void resolve_streams(Draw& draw, const Settings& settings) {
    if (!draw.format) return;
    for (const Declaration::Stream& format : draw.format->streams) {
        StreamInput& stream = draw.streams.emplace_back(stream_input(draw, format, settings.streams[format.number]));
        const std::uint32_t setting = settings.stream_frequencies[format.number];
        if ((setting & frequency::instance_data) != 0) {
            read_per_instance(stream, draw, settings);
        } else if (setting > 1 && setting <= frequency::count_mask && draw.work == VertexWork::shader &&
                   !draw.indexed) {
            read_divided(stream, draw, setting);
        }
    }
}

/// The vertices are the argument before the stride, and stand in for stream 0.
void resolve_user_streams(Draw& draw, const Step& step, std::size_t stride_argument) {
    resolve_streams(draw, step.device->settings);
    if (draw.streams.empty() || draw.streams.front().format->number != 0) return;
    StreamInput& stream = draw.streams.front();
    stream = stream_input(draw, *stream.format, {.stride = step.call.dword(stride_argument)});
    stream.user_memory = true;
    stream.user_bytes = step.call.blob(stride_argument - 1);
    const Value& blob = step.call.argument(stride_argument - 1);
    if (blob.kind == ValueKind::blob) stream.user_size = static_cast<std::int64_t>(blob.number);
}

void finish_draw(World& world, const Step& step) {
    world.observer.on_draw(step, world.draw);
    if (!step.call.succeeded()) return;
    const Device& device = *step.device;
    world.draw.for_each_input([&](const Input& input) {
        if (!input.buffer || world.draw.corners == 0) return;
        input.buffer->drawn_since_lock = true;
        if (device.reads_in_place(*input.buffer)) {
            input.buffer->uses.add({input.footprint, step.call.number}, device.done_before);
        }
    });
}

void draw_primitive(World& world, const Step& step) {
    Draw& draw = begin_draw(world, step);
    set_primitives(draw, step.call.dword(1), step.call.dword(3));
    set_vertices(draw, step.call.dword(2), draw.corners);
    resolve_streams(draw, step.device->settings);
    finish_draw(world, step);
}

void draw_indexed_primitive(World& world, const Step& step) {
    const Call& call = step.call;
    Draw& draw = begin_draw(world, step);
    draw.indexed = true;
    draw.base_vertex = static_cast<std::int32_t>(call.dword(2));
    set_primitives(draw, call.dword(1), call.dword(6));
    set_vertices(draw, call.dword(3), call.dword(4));
    if (DataBuffer* buffer = step.device->settings.indices[0].get()) {
        draw.indices.buffer = buffer;
        set_index_range(draw, buffer->format, call.dword(5));
        draw.named = named_by_buffer(world, *buffer, draw.indices.footprint);
    }
    resolve_streams(draw, step.device->settings);
    finish_draw(world, step);
}

void draw_primitive_up(World& world, const Step& step) {
    Draw& draw = begin_draw(world, step);
    set_primitives(draw, step.call.dword(1), step.call.dword(2));
    set_vertices(draw, 0, draw.corners);
    resolve_user_streams(draw, step, 4);
    finish_draw(world, step);
    if (step.call.succeeded()) step.device->settings.streams.set(0, {});
}

void draw_indexed_primitive_up(World& world, const Step& step) {
    const Call& call = step.call;
    Draw& draw = begin_draw(world, step);
    draw.indexed = true;
    set_primitives(draw, call.dword(1), call.dword(4));
    set_vertices(draw, call.dword(2), call.dword(3));
    draw.indices = {.user_memory = true, .user_bytes = call.blob(user_indices_argument)};
    set_index_range(draw, call.dword(6), 0);
    const Footprint& indices = draw.indices.footprint;
    const std::int64_t recorded = std::min(indices.extent().size(), std::int64_t{std::ssize(draw.indices.user_bytes)});
    draw.named =
        world.index_scanner.scan(draw.indices.user_bytes.first(recorded), static_cast<std::uint32_t>(indices.size));
    resolve_user_streams(draw, step, 8);
    finish_draw(world, step);
    if (!call.succeeded()) return;
    step.device->settings.streams.set(0, {});
    step.device->settings.indices.set(0, nullptr);
}

std::int64_t dest_stride(const Draw& draw) {
    const bool by_fvf = draw.dest->fvf.code() != 0 && (draw.work != VertexWork::shader || !draw.dest_format);
    if (by_fvf) return draw.dest->fvf.stride();
    return draw.dest_format && !draw.dest_format->streams.empty() ? draw.dest_format->streams.front().bytes.end : 0;
}

void process_vertices(World& world, const Step& step) {
    const Call& call = step.call;
    Draw& draw = begin_draw(world, step);
    draw.process = true;
    set_vertices(draw, call.dword(1), call.dword(3));
    resolve_streams(draw, step.device->settings);
    draw.dest = object_to_bind<DataBuffer>(step, 4, Kind::vertex_buffer);
    draw.dest_format = object_to_bind<Declaration>(step, 5, Kind::declaration);
    draw.flags = call.dword(6);
    if (draw.dest) {
        const std::int64_t stride = dest_stride(draw);
        draw.dest_bytes = {call.dword(2) * stride, (call.dword(2) + draw.vertices.size()) * stride};
    }
    world.observer.on_draw(step, draw);

    if (draw.dest && call.succeeded()) {
        apply_lock_flags(step, *draw.dest, draw.flags);
        draw.dest->contents.write_unrecorded(draw.dest_bytes.within(draw.dest->bytes()));
    }
    // These would keep objects alive that the program releases.
    draw.dest.reset();
    draw.dest_format.reset();
}

std::uint64_t keep_user_data(const World& world, const Call& call, std::size_t argument) {
    return argument == user_indices_argument || world.observer.wants_user_vertices(call.number) ? whole_blob : 0;
}

}  // namespace

void Input::read(std::int64_t offset, std::span<std::byte> into) const {
    if (buffer) return buffer->contents.read(offset, into);
    std::ranges::fill(into, std::byte{0});
    const Range there = Range{offset, offset + std::ssize(into)}.within({0, std::ssize(user_bytes)});
    if (!there.empty())
        std::ranges::copy(user_bytes.subspan(there.begin, there.size()), into.begin() + (there.begin - offset));
}

std::span<const Handler> draw_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {device, "DrawPrimitive", draw_primitive},
        {device, "DrawIndexedPrimitive", draw_indexed_primitive},
        {.owner = device, .name = "DrawPrimitiveUP", .act = draw_primitive_up, .keep_blob = keep_user_data},
        {.owner = device,
         .name = "DrawIndexedPrimitiveUP",
         .act = draw_indexed_primitive_up,
         .keep_blob = keep_user_data},
        {device, "ProcessVertices", process_vertices, Method::other, objects_at<4, 5>},
    });
    return rows;
}

}  // namespace vbproc::capture
