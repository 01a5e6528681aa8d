#include "io/ply/ply_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "core/bytes.h"
#include "core/rules/model_files.h"
#include "core/topology.h"
#include "io/geometry/color_range.h"
#include "io/geometry/vertex_limit.h"

namespace vbproc::ply {
namespace {

constexpr std::uint64_t usual_least_face_bytes = std::string_view("3 0 1 2\n").size();

bool is_index_list(const Property& property) {
    return property.count_type && (property.name == "vertex_indices" || property.name == "vertex_index");
}

bool holds_triangles(const Element& element) {
    return element.name == "face" || element.name == "tristrips";
}

bool has_property(const Element& element, std::string_view name) {
    return std::ranges::any_of(element.properties, [&](const Property& property) { return property.name == name; });
}

}  // namespace

Builder::Builder(const InputFile& file, const Header& header, Findings& warnings) : file_(file), warnings_(warnings) {
    for (const Element& element : header.elements) {
        if (element.count == 0) continue;
        if (holds_triangles(element) && std::ranges::none_of(element.properties, is_index_list)) {
            throw Error{"these faces have no list named vertex_indices or vertex_index", locate(file, element)};
        }
        const Field indices = element.name == "face" ? face : strips;
        ElementPlan plan{.element = &element, .is_vertex = element.name == "vertex"};
        for (const Property& property : element.properties) {
            plan.steps.push_back({property.type, property.count_type.value_or(Type::uint8),
                                  property.count_type.has_value(),
                                  holds_triangles(element) && is_index_list(property) ? indices : unused});
        }
        if (plan.is_vertex) plan_vertices(plan);
        if (element.name == "face") faces_.reserve(std::min(element.count, file.size() / usual_least_face_bytes));
        if (!plan.steps.empty()) plans_.push_back(std::move(plan));
    }
    if (mesh_.vertices.empty()) throw Error{"the file has no vertices", file.location()};
    warn_of_unread_geometry();
}

void Builder::warn_of_unread_geometry() {
    const auto warn_of_first = [&](auto is_unread, const char* message, const char* help) {
        const auto found =
            std::ranges::find_if(plans_, [&](const ElementPlan& plan) { return is_unread(*plan.element); });
        if (found == plans_.end()) return;
        warnings_.push_back({.rule = &rules::mesh_ignored_data,
                             .message = message,
                             .location = locate(file_, *found->element),
                             .help = help});
    };
    warn_of_first(
        [](const Element& element) {
            return element.name == "edge" ||
                   (!holds_triangles(element) && std::ranges::any_of(element.properties, is_index_list));
        },
        "this element joins vertices, but is not read", "triangles come only from the elements 'face' and 'tristrips'");
    warn_of_first(
        [&](const Element& element) {
            return texcoord_offset_ == 0 && element.name == "face" && has_property(element, "texcoord");
        },
        "texcoords that are stored with the faces are not read",
        "export them for each vertex, or export the model as OBJ");
}

/// A spelling counts only if it is whole: by itself, `t` may be a time and `r` a radius.
void Builder::name_vertex_fields(ElementPlan& plan) {
    struct Spelling {
        Field first;
        std::array<std::string_view, 4> names;  ///< The fourth, alpha, may be missing.
    };
    constexpr std::array spellings{
        Spelling{x, {"x", "y", "z"}},
        Spelling{nx, {"nx", "ny", "nz"}},
        Spelling{nx, {"normal_x", "normal_y", "normal_z"}},
        Spelling{red, {"red", "green", "blue", "alpha"}},
        Spelling{red, {"diffuse_red", "diffuse_green", "diffuse_blue", "diffuse_alpha"}},
        Spelling{red, {"r", "g", "b", "a"}},
        Spelling{u, {"texture_u", "texture_v"}},
        Spelling{u, {"texture_s", "texture_t"}},
        Spelling{u, {"u", "v"}},
        Spelling{u, {"s", "t"}},
    };
    const std::vector<Property>& properties = plan.element->properties;
    const auto is_there = [&](std::string_view name) { return name.empty() || has_property(*plan.element, name); };
    Field named = unused;
    for (const Spelling& spelling : spellings) {
        if (spelling.first == named || !std::ranges::all_of(std::span{spelling.names}.first(3), is_there)) continue;
        named = spelling.first;
        for (std::size_t i = 0; i < properties.size(); ++i) {
            const auto place = std::ranges::find(spelling.names, properties[i].name) - spelling.names.begin();
            if (place < 4 && !plan.steps[i].is_list) plan.steps[i].field = static_cast<Field>(named + place);
        }
    }
}

void Builder::plan_vertices(ElementPlan& plan) {
    name_vertex_fields(plan);
    const Element& element = *plan.element;
    std::array<std::optional<Type>, unused + 1> types;
    for (const Step& step : plan.steps) types[step.field] = step.type;
    const auto has = [&](Field first, Field last) {
        return std::ranges::all_of(std::span{types}.subspan(first, last + 1 - first), &std::optional<Type>::has_value);
    };
    if (!mesh_.vertices.empty()) throw Error{"the header has a second vertex element", locate(file_, element)};
    if (!has(x, z)) throw Error{"these vertices lack one of the properties x, y and z", locate(file_, element)};
    if (element.count > max_vertices) throw too_many_vertices(locate(file_, element));

    VertexLayout& layout = mesh_.info.layout;
    layout.append(DeclType::float3, DeclUsage::position);
    if (has(nx, nz)) normal_offset_ = layout.append(DeclType::float3, DeclUsage::normal);
    if (has(red, blue)) color_offset_ = layout.append(DeclType::d3dcolor, DeclUsage::color);
    if (has(u, v)) texcoord_offset_ = layout.append(DeclType::float2, DeclUsage::texcoord);
    mesh_.vertices.resize(element.count * layout.stride);
    vertex_count_ = static_cast<double>(element.count);

    fields_[alpha] = absent_channel;
    for (std::size_t channel = 0; channel < full_color_.size(); ++channel) {
        const Type type = types[red + channel].value_or(Type::uint8);
        if (!is_real(type)) full_color_[channel] = type == Type::uint16 ? 65535 : 255;
        colors_are_real_ = colors_are_real_ || (is_real(type) && color_offset_ != 0);
    }
    if (colors_are_real_) real_colors_.resize(element.count);
}

void Builder::store_vertex() {
    std::byte* const vertex = mesh_.vertices.data() + row_ * mesh_.info.layout.stride;
    // One float at a time: a wider load would wait for the stores that have just filled `fields_`.
    const auto store = [&](std::uint32_t offset, auto... fields) {
        ((store_as(vertex + offset, fields_[fields]), offset += 4), ...);
    };
    store(0, x, y, z);
    if (normal_offset_ != 0) store(normal_offset_, nx, ny, nz);
    if (texcoord_offset_ != 0) store(texcoord_offset_, u, v);
    if (color_offset_ == 0) return;
    const Color color{fields_[red] / full_color_[0], fields_[green] / full_color_[1], fields_[blue] / full_color_[2],
                      fields_[alpha] / full_color_[3]};
    if (colors_are_real_) {
        real_colors_[row_] = color;
    } else {
        store_as(vertex + color_offset_, pack_color(color));
    }
}

void Builder::add_strips() {
    constexpr double restart = -1;
    for (auto start = strip_indices_.begin(); start != strip_indices_.end();) {
        const auto end = std::find(start, strip_indices_.end(), restart);
        const std::span<const double> strip{start, end};
        append_triangles(
            Topology::triangle_strip, strip.size(), [&](std::size_t corner) { return vertex_index(strip[corner]); },
            corners_);
        face_sizes_.resize(face_sizes_.size() + triangle_count(Topology::triangle_strip, strip.size()), 3);
        start = end == strip_indices_.end() ? end : end + 1;
        if (corners_.size() >= corners_per_batch) flush_faces();
    }
}

void Builder::flush_faces() {
    faces_.add(corners_, face_sizes_);
    corners_.clear();
    face_sizes_.clear();
}

Mesh Builder::finish() {
    flush_faces();
    const std::size_t stride = mesh_.info.layout.stride;
    const Buffer<PackedColor> colors = pack_real_colors(real_colors_, file_.location(), warnings_);
    for (std::size_t i = 0; i < colors.size(); ++i) store_as(&mesh_.vertices[i * stride + color_offset_], colors[i]);
    mesh_.indices = std::move(faces_).triangulate(
        [&](std::span<const std::uint32_t> vertices, std::span<Vec3> points) {
            for (std::size_t i = 0; i < points.size(); ++i)
                points[i] = load_as<Vec3>(&mesh_.vertices[vertices[i] * stride]);
        },
        [&](std::size_t) { return file_.location(); });
    return std::move(mesh_);
}

float Builder::narrowed(double value) {
    const auto narrow = static_cast<float>(value);
    if (std::isinf(narrow) && !std::isinf(value))
        throw RowProblem{fmt::format("{} is too large for a 32-bit float", value)};
    return narrow;
}

void Builder::refuse_length(double length) {
    throw RowProblem{is_whole_below(length, 3) ? fmt::format("a face needs at least 3 corners, but this has {}", length)
                                               : fmt::format("{} is not the length of a list", length)};
}

void Builder::refuse_index(double index) const {
    throw RowProblem{
        fmt::format("this face names vertex {}, but the file's vertices run from 0 to {}", index, vertex_count_ - 1)};
}

}  // namespace vbproc::ply
