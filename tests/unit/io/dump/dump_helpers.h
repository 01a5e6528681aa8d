#pragma once

#include <string>
#include <string_view>

#include "io/mesh_reader.h"
#include "support/helpers.h"

namespace vbproc::test {

inline std::string written(const Mesh& mesh, DumpFormat format) {
    StringSink out;
    write_mesh(*stream_of(mesh), format, out);
    return out.text;
}

inline Mesh read_back(const std::string& name, std::string_view contents, const ReadOptions& options = {}) {
    Findings warnings;
    return load(*open_mesh(InputFile{name, contents}, options, warnings));
}

/// "file:line:column: message" of the Error that reading gives.
inline std::string refusal(const std::string& name, std::string_view contents) {
    return error_from([&] { read_back(name, contents); }).what();
}

}  // namespace vbproc::test
