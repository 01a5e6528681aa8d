// Times a whole job through the public API, on all threads: a mesh is read, processed, and written to nowhere.
#include <fmt/core.h>

#include <iostream>

#include "../best_seconds.h"
#include "vbproc/mesh_io.h"
#include "vbproc/pipeline.h"
#include "vbproc/state_io.h"

namespace {

using namespace vbproc;

class Nowhere final : public Sink {
public:
    void write(std::span<const std::byte>) override {}
};

double measure(const std::vector<std::string>& arguments) {
    const std::optional<DumpFormat> format = arguments.size() == 4 ? dump_format_of(arguments[3]) : std::nullopt;
    if (!format) throw Error{"usage: vbproc_library_bench STATE MESH FVF_IF_RAW DUMP_NAME"};
    Findings warnings;
    const RenderState state = read_state(std::array{std::filesystem::path{arguments[0]}}, {}, warnings);
    const ReadOptions options{.raw_layout = VertexLayout{parse_fvf(arguments[2], FvfUse::source, {}, warnings)}};
    return best_seconds(2, [&] {
        const std::unique_ptr<MeshStream> mesh = open_mesh(arguments[1], options, warnings);
        Nowhere dump;
        write_mesh(*open_processed(*mesh, state), *format, dump);
    });
}

}  // namespace

int main(int argc, char** argv) {
    try {
        fmt::print("{}\n", measure({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
