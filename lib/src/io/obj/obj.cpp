// The serial half of reading an OBJ: chunks are joined in order while later ones are still being scanned.
#include "io/obj/obj.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <utility>

#include "core/rules/model_files.h"
#include "core/words.h"
#include "io/geometry/color_range.h"
#include "io/geometry/face_list.h"
#include "io/geometry/growth.h"
#include "io/geometry/vertex_limit.h"
#include "io/obj/material_table.h"
#include "io/obj/obj_model.h"
#include "io/text/line_scanner.h"
#include "io/text/text_file.h"
#include "system/parallel.h"

namespace vbproc::obj {
namespace {

constexpr std::size_t shortest_position_line = std::string_view("v 0 0 0").size();

class Assembler {
public:
    explicit Assembler(const InputFile& file) : file_(file), merger_(file.size() / shortest_position_line) {
        model_.positions.assign(1, Vec3{});
        model_.texcoords.assign(1, Vec2{});
        model_.normals.assign(1, Vec3{});
    }

    void add(Chunk& chunk) {
        const std::size_t to_come = chunk.text.chunks_to_come();
        resolve_relative_indices(chunk);
        if (!chunk.colors.empty()) colors_.resize(model_.positions.size(), absent_color);
        append_batch(colors_, chunk.colors, to_come);
        append_batch(model_.positions, chunk.positions, to_come);
        append_batch(model_.texcoords, chunk.texcoords, to_come);
        append_batch(model_.normals, chunk.normals, to_come);
        if (std::max(merger_.keys().positions.size() + chunk.corners.size(), std::ranges::max(counts())) >
            max_vertices) {
            throw too_many_vertices(file_.location());
        }
        add_faces(chunk, to_come);
        for (NameLine& library : chunk.libraries) materials_.add_library(std::move(library));
        colored_positions_ += chunk.colored_positions;
        other_geometry_.add(chunk.other_geometry);
        unknown_.add(chunk.unknown);
    }

    Model finish(const ReadOptions& options, Findings& warnings) {
        model_.vertices = merger_.take_keys();
        if (model_.vertices.positions.empty()) {
            model_.vertices.positions.resize(counts()[position]);
            std::ranges::iota(model_.vertices.positions, 1U);
        }
        if (model_.vertices.positions.empty())
            throw Error{"the file has no vertices: no line starts with 'v'", file_.location()};

        const Usage usage = survey();
        require_in_range(usage);
        choose_layout(usage, warnings);
        warn_of(other_geometry_, "is not a polygon", warnings);
        warn_of(unknown_, "is not an OBJ keyword", warnings);
        materials_.fill_subsets(file_, options, faces_.indices().size(), model_, warnings);
        model_.indices = std::move(faces_).triangulate(
            [&](std::span<const std::uint32_t> vertices, std::span<Vec3> points) {
                for (std::size_t i = 0; i < points.size(); ++i)
                    points[i] = model_.positions[model_.vertices.positions[vertices[i]]];
            },
            [&](std::size_t triangle) { return locate_triangle(triangle); });
        return std::move(model_);
    }

private:
    /// The range of indices that vertices have, for each Attribute.
    struct Usage {
        Corner least;
        Corner greatest;
    };

    std::array<std::size_t, 3> counts() const {
        return {model_.positions.size() - 1, model_.texcoords.size() - 1, model_.normals.size() - 1};
    }

    void resolve_relative_indices(Chunk& chunk) const {
        const std::array before = counts();
        for (const RelativeIndex& relative : chunk.relative_indices) {
            const std::int64_t index = static_cast<std::int64_t>(before[relative.attribute]) + relative.index;
            if (index < 1) {
                LineScanner(chunk.text)
                    .fail(relative.text,
                          fmt::format("this index counts back past the first {}", attribute_names[relative.attribute]));
            }
            chunk.corners[relative.corner][relative.attribute] = static_cast<std::uint32_t>(index);
        }
    }

    void add_faces(Chunk& chunk, std::size_t to_come) {
        const std::size_t first_triangle = faces_.indices().size() / 3;
        first_triangles_.push_back(first_triangle);
        corner_vertices_.resize(chunk.corners.size());
        std::size_t corners_done = 0;
        std::size_t faces_done = 0;
        const auto merge_up_to = [&](std::size_t corners, std::size_t faces) {
            if (corners == corners_done) return;
            const std::size_t triangle = first_triangle + corners_done - 2 * faces_done;
            merger_.merge({.corners = std::span{chunk.corners}.subspan(corners_done, corners - corners_done),
                           .material = materials_.start_faces(3 * triangle, merger_.keys().positions.size()),
                           .positions_only = chunk.positions_only,
                           .batches_to_come = to_come},
                          corner_vertices_.data() + corners_done);
            corners_done = corners;
            faces_done = faces;
        };
        for (NameLine& use : chunk.material_uses) {
            merge_up_to(use.corners_before, use.faces_before);
            materials_.use(std::move(use));
        }
        merge_up_to(chunk.corners.size(), chunk.face_sizes.size());
        faces_.add(corner_vertices_, chunk.face_sizes, to_come);
    }

    Corner key_of(std::size_t vertex) const {
        const VertexKeys& keys = model_.vertices;
        if (keys.details.empty()) return {keys.positions[vertex], 0, 0};
        return {keys.positions[vertex], keys.details[vertex].texcoord, keys.details[vertex].normal};
    }

    Usage survey() const {
        Usage usage{key_of(0), key_of(0)};
        const auto include = [&](Attribute attribute, std::uint32_t index) {
            usage.least[attribute] = std::min(usage.least[attribute], index);
            usage.greatest[attribute] = std::max(usage.greatest[attribute], index);
        };
        for (const std::uint32_t index : model_.vertices.positions) include(position, index);
        for (const VertexDetail& detail : model_.vertices.details) {
            include(texcoord, detail.texcoord);
            include(normal, detail.normal);
        }
        return usage;
    }

    /// This waits for the end because a face may come before the lines that it names.
    void require_in_range(const Usage& usage) const {
        const std::array limits = counts();
        const auto past_limit = [&](const Corner& key) {
            return std::ranges::mismatch(key, limits, std::less_equal{}).in1 - key.begin();
        };
        if (past_limit(usage.greatest) == std::ssize(limits)) return;
        std::size_t vertex = 0;
        while (past_limit(key_of(vertex)) == std::ssize(limits)) ++vertex;
        const std::size_t attribute = past_limit(key_of(vertex));
        throw Error{fmt::format("this face names {} {}, but the file has {}", attribute_names[attribute],
                                key_of(vertex)[attribute], counted(limits[attribute], attribute_names[attribute])),
                    locate_vertex(vertex)};
    }

    void choose_layout(const Usage& usage, Findings& warnings) {
        VertexLayout& layout = model_.info.layout;
        layout.append(DeclType::float3, DeclUsage::position);
        if (usage.greatest[normal] > 0) layout.append(DeclType::float3, DeclUsage::normal);
        if (!colors_.empty()) {
            layout.append(DeclType::d3dcolor, DeclUsage::color);
            pack_colors(warnings);
        }
        if (usage.greatest[texcoord] > 0) layout.append(DeclType::float2, DeclUsage::texcoord);

        for (const Attribute attribute : {texcoord, normal}) {
            if (usage.least[attribute] > 0 || usage.greatest[attribute] == 0) continue;
            std::size_t vertex = 0;
            while (key_of(vertex)[attribute] != 0) ++vertex;
            warnings.push_back(
                {.rule = &rules::mesh_partial_element,
                 .message = fmt::format("only some corners have a {}; the rest get zeros", attribute_names[attribute]),
                 .location = locate_vertex(vertex),
                 .label = "the first face with a corner that has none"});
        }
    }

    void pack_colors(Findings& warnings) {
        colors_.resize(model_.positions.size(), absent_color);
        model_.colors = pack_real_colors(colors_, file_.location(), warnings);
        if (colored_positions_ == counts()[position]) return;
        warnings.push_back(
            {.rule = &rules::mesh_partial_element,
             .message = fmt::format("the file gives a colour for only {} of its {} positions; the rest are white",
                                    colored_positions_, counts()[position]),
             .location = file_.location()});
    }

    void warn_of(const SkippedLines& lines, std::string_view reason, Findings& warnings) const {
        if (lines.count == 0) return;
        warnings.push_back({.rule = &rules::mesh_ignored_data,
                            .message = fmt::format("{} {}; skipped {}", in_quotes(lines.first_keyword), reason,
                                                   lines.count == 1 ? "this line" : counted(lines.count, "such line")),
                            .location = locate(file_, lines.first.offset, lines.first.length)});
    }

    Location locate_triangle(std::size_t triangle) const {
        const auto chunk = std::ranges::upper_bound(first_triangles_, triangle) - 1;
        return locate_face(file_, chunk - first_triangles_.begin(), triangle - *chunk);
    }

    /// The first face that names it.
    Location locate_vertex(std::size_t vertex) const {
        const std::span indices = faces_.indices();
        return locate_triangle((std::ranges::find(indices, vertex) - indices.begin()) / 3);
    }

    const InputFile& file_;
    Model model_;
    CornerMerger merger_;
    FaceList faces_;
    MaterialTable materials_;
    Buffer<Color> colors_;
    std::size_t colored_positions_ = 0;
    Buffer<std::uint32_t> corner_vertices_;
    std::vector<std::size_t> first_triangles_;  ///< For each chunk.
    SkippedLines other_geometry_;
    SkippedLines unknown_;
};

}  // namespace
}  // namespace vbproc::obj

namespace vbproc {

std::unique_ptr<MeshStream> read_obj(const InputFile& file, const ReadOptions& options, Findings& warnings) {
    const InputFile text = as_utf8(file);
    obj::Assembler assembler(text);
    parallel_in_order<obj::Chunk>(
        TextChunk::count(text), [&](std::size_t index, obj::Chunk& chunk) { obj::scan_chunk(text, index, chunk); },
        [&](std::size_t, obj::Chunk& chunk) { assembler.add(chunk); });
    return obj::stream_of(assembler.finish(options, warnings));
}

}  // namespace vbproc
