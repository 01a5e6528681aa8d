// FVFData and DeclData: the vertex elements that have no template of their own, as the DWORDs of a vertex buffer.
#pragma once

#include "io/x/mesh_object.h"

namespace vbproc::x {

void read_fvf_data(Scanner& scanner, const Object& object, MeshObject& mesh);
void read_decl_data(Scanner& scanner, const Object& object, MeshObject& mesh);

}  // namespace vbproc::x
