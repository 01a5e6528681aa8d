// apitrace captures of Direct3D 9 programs. Each function reads its file once, as a stream, and throws Error if the
// file is no capture or has no Direct3D 9 call. One that is cut off or damaged is used as far as it is whole.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vbproc/finding.h"
#include "vbproc/mesh.h"
#include "vbproc/render_state.h"

namespace vbproc {

/// Told now and then how many of the file's bytes have been read.
using CaptureProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// How much of a capture was read.
struct CaptureExtent {
    std::uint64_t calls = 0;
    std::uint64_t frames = 0;                    ///< Present calls.
    std::uint64_t unchecked_calls = 0;           ///< Those on objects whose creation the capture does not show.
    bool cut = false;                            ///< The file ends early, as after a crash.
    std::optional<std::string> damage;           ///< What stopped the reading, and at which byte.
    std::optional<std::string> unfinished_call;  ///< The first that never returned: "call 7 (NAME)".
};

/// What transforms a call's vertices.
enum class VertexWork : std::uint8_t { fixed_function, pretransformed, shader };

/// What the program did. Calls that failed count as draws, but create and lock nothing.
struct CaptureSummary {
    struct Buffers {
        std::uint64_t count = 0;
        std::uint64_t bytes = 0;
    };
    static constexpr std::size_t max_listed_frames = 1'000'000;

    std::array<std::uint64_t, 3> draws{};  ///< By VertexWork.
    std::uint64_t process_vertices_calls = 0;
    std::array<Buffers, 4> buffers{};  ///< Vertex and index buffers, by D3DPOOL.

    // Bytes of those buffers that were locked.
    std::uint64_t locked_bytes = 0;
    std::uint64_t most_locked_bytes = 0;  ///< In one frame...
    std::uint64_t most_locked_frame = 0;  ///< ...which is this one.
    std::vector<std::uint64_t> locked_bytes_by_frame;
};

/// Findings in the order of their calls, up to 100 of each rule.
struct CappedFindings {
    Findings findings;
    std::map<const Rule*, std::uint64_t> omitted;
};

struct CaptureAudit {
    CaptureExtent extent;
    CaptureSummary summary;
    CappedFindings each;    ///< One for each rule and call.
    CappedFindings folded;  ///< One for each fault, with a note on how often it repeats.
};

/// Replays the capture, and judges each call by its arguments, whatever it returned.
[[nodiscard]] CaptureAudit audit_capture(const std::filesystem::path& path, const CaptureProgress& progress = {});

/// A ProcessVertices call or a fixed-function draw.
struct ExtractableCall {
    std::uint64_t call = 0;
    std::uint64_t frame = 0;
    std::string method;  ///< "DrawIndexedPrimitive".
    std::uint64_t vertex_count = 0;
    std::optional<Fvf> fvf;  ///< Empty for a declaration that has none.
};

/// Calls `found` with each call that `extract_call` takes.
CaptureExtent list_extractable_calls(const std::filesystem::path& path,
                                     const std::function<void(const ExtractableCall&)>& found,
                                     const CaptureProgress& progress = {});

/// One call as a test case.
struct ExtractedCall {
    ExtractableCall source;
    Mesh mesh;  ///< Just the call's vertices, from 0, with the streams interleaved.
    RenderState state;
    /// What the state cannot say, such as an illegal value; by path, as in RenderState::origins.
    std::map<std::string, std::string, std::less<>> state_comments;
    std::optional<Mesh> expected;    ///< What the runtime's ProcessVertices wrote, if the program read it back.
    std::optional<Mesh> dest;        ///< What that range held before, if all of it is known.
    std::vector<std::string> notes;  ///< Where the files depart from the call.
    CaptureExtent extent;
};

/// Also throws Error if there is no such call, or if it is not one that `list_extractable_calls` gives.
[[nodiscard]] ExtractedCall extract_call(const std::filesystem::path& path, std::uint64_t call,
                                         const CaptureProgress& progress = {});

}  // namespace vbproc
