#include "io/ply/ply_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/bytes.h"
#include "core/rules/model_files.h"
#include "core/topology.h"
#include "io/geometry/color_range.h"

namespace vbproc::ply {
namespace {

constexpr std::uint64_t usual_least_face_bytes = std::string_view("3 0 1 2\n").size();

}  // namespace

Builder::Field Builder::field_of(const Element& element, const Property& property) {
    if (property.count_type) {
        if (property.name != "vertex_indices" && property.name != "vertex_index") return unused;
        if (element.name == "tristrips") return strips;
        return element.name == "face" ? face : unused;
    }
    // In the order of Field, each name between spaces.
    constexpr std::array<std::string_view, v + 1> names{" x ",
                                                        " y ",
                                                        " z ",
                                                        " nx normal_x ",
                                                        " ny normal_y ",
                                                        " nz normal_z ",
                                                        " red r diffuse_red ",
                                                        " green g diffuse_green ",
                                                        " blue b diffuse_blue ",
                                                        " alpha a diffuse_alpha ",
                                                        " u s texture_u texture_s ",
                                                        " v t texture_v texture_t "};
    if (element.name != "vertex") return unused;
    const std::string spaced = ' ' + property.name + ' ';
    for (std::size_t field = 0; field < names.size(); ++field) {
        if (names[field].find(spaced) != std::string_view::npos) return static_cast<Field>(field);
    }
    return unused;
}

Builder::Builder(const InputFile& file, const Header& header, Findings& warnings) : file_(file), warnings_(warnings) {
    for (const Element& element : header.elements) {
        if (element.count == 0) continue;
        ElementPlan plan{.element = &element, .is_vertex = element.name == "vertex"};
        bool has_triangles = false;
        for (const Property& property : element.properties) {
            const Field field = field_of(element, property);
            plan.steps.push_back(
                {property.type, property.count_type.value_or(Type::uint8), property.count_type.has_value(), field});
            has_triangles = has_triangles || field == face || field == strips;
        }
        if (plan.is_vertex) plan_vertices(plan);
        if (!has_triangles && (element.name == "face" || element.name == "tristrips")) {
            throw Error{"these faces have no list named vertex_indices or vertex_index", locate(file, element)};
        }
        if (element.name == "face") faces_.reserve(std::min(element.count, file.size() / usual_least_face_bytes));
        if (!plan.steps.empty()) plans_.push_back(std::move(plan));
    }
    if (mesh_.vertices.empty()) throw Error{"the file has no vertices", file.location()};

    for (const ElementPlan& plan : plans_) {
        const bool has_corner_texcoords =
            std::ranges::count(plan.element->properties, "texcoord", &Property::name) != 0;
        if (plan.element->name == "face" && has_corner_texcoords && texcoord_offset_ == 0) {
            warnings.push_back({.rule = &rules::mesh_ignored_data,
                                .message = "texcoords that are stored with the faces are not read",
                                .location = locate(file, *plan.element),
                                .help = "export them for each vertex, or export the model as OBJ"});
            break;
        }
    }
}

void Builder::plan_vertices(const ElementPlan& plan) {
    const Element& element = *plan.element;
    std::array<std::optional<Type>, unused + 1> types;
    for (const Step& step : plan.steps) types[step.field] = step.type;
    const auto has = [&](Field first, Field last) {
        return std::ranges::all_of(std::span{types}.subspan(first, last + 1 - first), &std::optional<Type>::has_value);
    };
    if (!mesh_.vertices.empty()) throw Error{"the header has a second vertex element", locate(file_, element)};
    if (!has(x, z)) throw Error{"these vertices lack one of the properties x, y and z", locate(file_, element)};
    if (element.count > max_vertices) {
        throw Error{fmt::format("the mesh has more than the limit of {} vertices", max_vertices),
                    locate(file_, element)};
    }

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

void Builder::refuse_length(double length) {
    throw RowProblem{is_whole_below(length, 3) ? fmt::format("a face needs at least 3 corners, but this has {}", length)
                                               : fmt::format("{} is not the length of a list", length)};
}

void Builder::refuse_index(double index) const {
    throw RowProblem{
        fmt::format("this face names vertex {}, but the file's vertices run from 0 to {}", index, vertex_count_ - 1)};
}

}  // namespace vbproc::ply
