#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/geometry/face_list.h"
#include "io/ply/ply_header.h"
#include "vbproc/finding.h"
#include "vbproc/mesh.h"

namespace vbproc::ply {

/// What is wrong with a row. The reader that met it knows where that is.
struct RowProblem {
    std::string message;
};

/// Turns rows into a mesh, whichever encoding they come from. A `Row` has `double next(Type)`, which gives the next
/// value, and `void require(count, Type)`, which throws RowProblem unless that many can follow.
class Builder {
public:
    /// Both must outlive it. Throws Error if the header describes no mesh.
    Builder(const InputFile& file, const Header& header, Findings& warnings);

    /// The element that the next row belongs to; null after the last row.
    [[nodiscard]] const Element* element() const {
        return element_ < plans_.size() ? plans_[element_].element : nullptr;
    }
    /// How many of its rows have been read.
    [[nodiscard]] std::uint64_t row() const { return row_; }

    /// Throws RowProblem.
    template <class Row>
    void read_row(Row& row) {
        const ElementPlan& plan = plans_[element_];
        for (const Step& step : plan.steps) {
            if (step.is_list) {
                read_list(step, row);
            } else {
                const double value = row.next(step.type);
                const bool may_overflow = step.type == Type::float64 && step.field != unused;
                fields_[step.field] = may_overflow ? narrowed(value) : static_cast<float>(value);
            }
        }
        if (plan.is_vertex) store_vertex();
        if (++row_ == plan.element->count) {
            ++element_;
            row_ = 0;
        }
    }

    [[nodiscard]] Mesh finish();

private:
    enum Field : std::uint8_t { x, y, z, nx, ny, nz, red, green, blue, alpha, u, v, face, strips, unused };
    struct Step {
        Type type;
        Type count_type;
        bool is_list;
        Field field;
    };
    struct ElementPlan {
        const Element* element;
        std::vector<Step> steps;
        bool is_vertex;
    };

    template <class Row>
    void read_list(const Step& step, Row& row) {
        const double length = row.next(step.count_type);
        if (!is_whole_below(length, max_vertices)) refuse_length(length);
        const auto count = static_cast<std::uint32_t>(length);
        row.require(count, step.type);
        if (step.field == face) {
            if (count < 3) refuse_length(length);
            for (std::uint32_t i = 0; i < count; ++i) corners_.emplace_back() = vertex_index(row.next(step.type));
            face_sizes_.emplace_back() = count;
            if (corners_.size() >= corners_per_batch) flush_faces();
        } else if (step.field == strips) {
            strip_indices_.resize(count);
            for (double& value : strip_indices_) value = row.next(step.type);
            add_strips();
        } else {
            for (std::uint32_t i = 0; i < count; ++i) row.next(step.type);
        }
    }

    static bool is_whole_below(double value, double limit) {
        return value >= 0 && value < limit && static_cast<std::uint32_t>(value) == value;
    }
    std::uint32_t vertex_index(double value) const {
        if (!is_whole_below(value, vertex_count_)) refuse_index(value);
        return static_cast<std::uint32_t>(value);
    }

    static void name_vertex_fields(ElementPlan& plan);
    void plan_vertices(ElementPlan& plan);
    void warn_of_unread_geometry();
    static float narrowed(double value);
    void store_vertex();
    void add_strips();
    void flush_faces();
    [[noreturn]] static void refuse_length(double length);
    [[noreturn]] void refuse_index(double index) const;

    static constexpr std::size_t corners_per_batch = 4096;

    const InputFile& file_;
    Findings& warnings_;
    std::vector<ElementPlan> plans_;  ///< For the elements that have rows to read.
    std::size_t element_ = 0;
    std::uint64_t row_ = 0;

    Mesh mesh_;
    double vertex_count_ = 0;
    std::array<float, unused + 1> fields_{};
    /// Where the vertex has them; 0 if it does not.
    std::uint32_t normal_offset_ = 0;
    std::uint32_t color_offset_ = 0;
    std::uint32_t texcoord_offset_ = 0;
    Color full_color_{1, 1, 1, 1};
    bool colors_are_real_ = false;
    Buffer<Color> real_colors_;  ///< Their scale is known only at the end.

    FaceList faces_;
    Buffer<std::uint32_t> corners_;
    Buffer<std::uint32_t> face_sizes_;
    Buffer<double> strip_indices_;
};

}  // namespace vbproc::ply
