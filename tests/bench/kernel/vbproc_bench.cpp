// Times the pipeline alone: one thread, buffers in memory, through the public API. The peers take the same arguments.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "../best_seconds.h"
#include "vbproc/mesh_io.h"
#include "vbproc/pipeline.h"
#include "vbproc/state_io.h"

namespace {

using namespace vbproc;

void measure(const std::vector<std::string>& arguments) {
    if (arguments.size() < 3 || arguments.size() > 5) throw Error{"usage: vbproc_bench STATE RAW FVF [RUNS [OUT]]"};
    if (const char* target = std::getenv("VBPROC_TARGET")) use_simd_target(target);
    Findings warnings;
    const RenderState state = read_state(std::array{std::filesystem::path{arguments[0]}}, {}, warnings);
    const VertexLayout layout{parse_fvf(arguments[2], FvfUse::source, {}, warnings)};
    const std::unique_ptr<MeshStream> file = open_mesh(arguments[1], {.raw_layout = layout}, warnings);
    const Mesh mesh = load(*file);
    const int runs = arguments.size() > 3 ? std::max(1, std::stoi(arguments[3])) : 10;

    const Pipeline pipeline(mesh.info.layout, state, mesh.info.subsets, file->material_runs());
    const std::size_t count = mesh.vertex_count();
    Buffer<std::byte> dest(count * pipeline.dest_fvf().stride(), std::byte{});
    Buffer<ClipCode> clip_codes(state.clipping ? count : 0);
    // The clock costs as much as a call on a few vertices, so those are timed many at a time.
    const std::size_t calls = std::max<std::size_t>(1, 4096 / count);
    const auto run = [&] {
        for (std::size_t call = 0; call < calls; ++call) pipeline.run(mesh.vertices, dest, clip_codes);
    };
    const double seconds = best_seconds(runs, run) / static_cast<double>(calls);

    if (arguments.size() > 4) {
        std::ofstream out(arguments[4], std::ios::binary);
        out.write(reinterpret_cast<const char*>(dest.data()), static_cast<std::streamsize>(dest.size()));
        if (!out.flush()) throw Error{"cannot write " + arguments[4]};
    }
    // The floor for any implementation: a copy that reads and writes as many bytes in all.
    const std::size_t copied = (mesh.vertices.size() + dest.size()) / 2;
    Buffer<std::byte> from(copied, std::byte{1});
    dest.resize(std::max(dest.size(), copied));
    const double copy_seconds = best_seconds(runs, [&] { std::ranges::copy(from, dest.begin()); });

    fmt::print(R"({{"peer":"vbproc","clock":"wall","vertices":{},"runs":{},"seconds":{},"mvertices_per_s":{},)"
               R"("memcpy_seconds":{}}})"
               "\n",
               count, runs, seconds, static_cast<double>(count) / seconds / 1e6, copy_seconds);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        measure({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputc('\n', stderr);
        return 2;
    }
}
