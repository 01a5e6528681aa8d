#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "io/geometry/id_table.h"
#include "io/obj/mtl.h"
#include "io/obj/obj_model.h"
#include "vbproc/mesh_io.h"

namespace vbproc::obj {

/// Follows an OBJ's `mtllib` and `usemtl` lines. Each run of faces with one material becomes a subset.
class MaterialTable {
public:
    void add_library(NameLine line) { libraries_.push_back(std::move(line)); }
    void use(NameLine line);
    /// Notes that faces follow, after this many indices and vertices. Returns the number of their material.
    std::uint32_t start_faces(std::size_t first_index, std::size_t first_vertex);

    /// Reads the libraries, and sets the model's subsets and material runs.
    void fill_subsets(const InputFile& file, const ReadOptions& options, std::size_t index_count, Model& model,
                      Findings& warnings) const;

private:
    struct FaceRun {
        std::uint32_t material;
        std::size_t first_index;
        std::size_t first_vertex;
    };

    /// For each material, its first definition; null if there is none.
    [[nodiscard]] std::vector<const Material*> definitions_in(const MaterialLibrary& library) const;

    std::vector<NameLine> libraries_;
    /// The first use of each material. Number 0, with no name, is that of faces before any `usemtl`.
    std::vector<NameLine> materials_{1};
    IdTable numbers_;
    std::uint32_t current_ = 0;
    std::vector<FaceRun> runs_;
};

}  // namespace vbproc::obj
