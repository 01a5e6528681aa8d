#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule mesh_partial_element{
    .id = "mesh-partial-element",
    .severity = Severity::warning,
    .summary = "only some vertices have a normal, a texcoord or a colour",
    .why =
        "All vertices of a buffer share one layout, so the rest get zeros, or white for a colour. A zero normal "
        "receives only ambient light.",
    .fix = "Export every object with the same elements. --gen-normals fills in the missing normals.",
};

inline constexpr Rule mesh_ignored_data{
    .id = "mesh-ignored-data",
    .severity = Severity::warning,
    .summary = "part of a model file was not read",
    .why =
        "The file holds something that is no triangle mesh, such as lines or curved surfaces, or that its format does "
        "not define. It does not reach the dump.",
    .fix = "If that part matters, convert it to polygons when you export the model.",
};

inline constexpr Rule mesh_color_range{
    .id = "mesh-color-range",
    .severity = Severity::warning,
    .summary = "vertex colours go far past 1",
    .why =
        "The format does not say what full intensity is. Most programs write 1 and some write 255, so colours that go "
        "past 2 are all read as running to 255.",
    .fix = "Export colours from 0 to 1, or ignore this if they do run to 255.",
};

inline constexpr Rule obj_missing_mtl{
    .id = "obj-missing-mtl",
    .severity = Severity::warning,
    .summary = "an OBJ's material library was not found",
    .why = "Unless the state has a material, faces whose own is missing are lit with white diffuse and ambient.",
    .fix = "Put the MTL file beside the OBJ, or correct the mtllib line.",
};

inline constexpr Rule obj_unknown_material{
    .id = "obj-unknown-material",
    .severity = Severity::warning,
    .summary = "an OBJ uses a material that none of its libraries defines",
    .why = "Unless the state has a material, those faces are lit with white diffuse and ambient.",
    .fix = "Make the usemtl line match a newmtl line, letter case included, and name that file with mtllib.",
};

inline constexpr Rule csv_unknown_column{
    .id = "csv-unknown-column",
    .severity = Severity::warning,
    .summary = "a CSV file has a column that is no part of a vertex",
    .why = "The column is not read. That is right for notes, and wrong for an element under another name.",
    .fix = "Rename the column to one of x, y, z, rhw, nx, ny, nz, psize, diffuse, specular, u0, v0, ...; or remove it.",
};

inline constexpr std::array model_files_group{&mesh_partial_element, &mesh_ignored_data,    &mesh_color_range,
                                              &obj_missing_mtl,      &obj_unknown_material, &csv_unknown_column};

}  // namespace vbproc::rules
