#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule draw_while_locked{
    .id = "draw-while-locked",
    .severity = Severity::warning,
    .summary = "a draw reads a buffer that is locked",
    .why =
        "The documentation demands an Unlock first. Windows draws, but need not see what was written since the Lock.",
    .fix = "Unlock the buffer before the draw.",
};

inline constexpr Rule draw_no_format{
    .id = "draw-no-format",
    .severity = Severity::error,
    .summary = "there is no FVF and no vertex declaration",
    .why = "Nothing says how the vertices are laid out. Windows gives D3DERR_INVALIDCALL for a draw.",
    .fix = "Call SetFVF or SetVertexDeclaration first, and again after each Reset.",
};

inline constexpr Rule draw_no_indices{
    .id = "draw-no-indices",
    .severity = Severity::error,
    .summary = "an indexed draw has no index buffer",
    .why = "Reset and DrawIndexedPrimitiveUP both unbind it. The documentation says that the draw fails.",
    .fix = "Call SetIndices first, and again after each Reset or DrawIndexedPrimitiveUP.",
};

inline constexpr Rule draw_no_stream{
    .id = "draw-no-stream",
    .severity = Severity::warning,
    .summary = "the vertex format names a stream that has no buffer",
    .why =
        "The call has nothing to read there, although it may succeed. Reset unbinds every stream, and UP draws unbind "
        "stream 0.",
    .fix = "Call SetStreamSource for each stream of the format, and again after each Reset or UP draw.",
};

inline constexpr Rule fvf_mismatch{
    .id = "fvf-mismatch",
    .severity = Severity::warning,
    .summary = "the buffer was created with another FVF than SetFVF gave",
    .why =
        "The device's FVF decides how the bytes are read, so normals turn into colours or colours into texture "
        "coordinates.",
    .fix = "Call SetFVF with the buffer's own FVF; create a buffer that serves several formats with FVF 0.",
};

inline constexpr Rule stride_too_small{
    .id = "stride-too-small",
    .severity = Severity::error,
    .summary = "a stream's stride is less than the format reads from it",
    .why = "Each vertex then overlaps the next. A stride of 0 repeats one vertex and is legal, except in a UP draw.",
    .fix = "Pass the size of one whole vertex as the stride; `vbproc fvf CODE` gives it for an FVF.",
};

inline constexpr Rule stride_not_fvf_size{
    .id = "stride-not-fvf-size",
    .severity = Severity::warning,
    .summary = "the stride is more than the size of the FVF",
    .why =
        "Under SetFVF the two must be equal. More often than padding, the cause is a field that the struct has and the "
        "FVF lacks.",
    .fix =
        "Make the FVF match the struct (`vbproc fvf --stride N` lists codes), or use a declaration for padded "
        "vertices.",
};

inline constexpr Rule draw_out_of_range{
    .id = "draw-out-of-range",
    .severity = Severity::error,
    .summary = "a draw reads past the end of a buffer",
    .why = "What it gets depends on the driver: zeros, other data or a crash.",
    .fix = "Check the start, the base vertex and the count, which is of primitives and not of vertices.",
};

inline constexpr Rule index_out_of_range{
    .id = "index-out-of-range",
    .severity = Severity::error,
    .summary = "an index is outside the range that the draw declares",
    .why =
        "Software processing transforms only NumVertices vertices from MinVertexIndex, so such a draw works on some "
        "devices and not on others.",
    .fix = "Pass the least index as MinVertexIndex, and the greatest minus the least plus 1 as NumVertices.",
};

inline constexpr Rule draw_undefined_data{
    .id = "draw-undefined-data",
    .severity = Severity::error,
    .summary = "a call reads bytes that were never written, or were discarded",
    .why = "A new buffer holds anything, and DISCARD throws away all of a buffer, whatever range is locked.",
    .fix = "Fill the range first. After D3DLOCK_DISCARD, write again all that is still to be drawn.",
};

inline constexpr Rule donotclip_with_clipping{
    .id = "donotclip-with-clipping",
    .severity = Severity::warning,
    .summary = "a DONOTCLIP buffer is used while CLIPPING is on",
    .why = "Such a buffer has no room for clip codes, so the documentation demands that clipping be off.",
    .fix = "Set D3DRS_CLIPPING to FALSE for this call, or create the buffer without D3DUSAGE_DONOTCLIP.",
};

inline constexpr Rule software_usage_missing{
    .id = "software-usage-missing",
    .severity = Severity::warning,
    .summary = "software processing on a mixed device reads a buffer without SOFTWAREPROCESSING",
    .why =
        "Without the usage the buffer may lie in video memory, which the CPU reads slowly or not at all. "
        "ProcessVertices always runs in software.",
    .fix = "Create the buffer with D3DUSAGE_SOFTWAREPROCESSING.",
};

inline constexpr Rule process_dest_not_fvf{
    .id = "process-dest-not-fvf",
    .severity = Severity::error,
    .summary = "the destination of ProcessVertices has no format",
    .why = "With FVF 0 and no output declaration, nothing says what to write.",
    .fix =
        "Create the destination with an XYZRHW FVF, which `vbproc check` derives, or pass a declaration for a shader's "
        "outputs.",
};

inline constexpr Rule process_out_of_range{
    .id = "process-out-of-range",
    .severity = Severity::error,
    .summary = "ProcessVertices passes the end of a source or of the destination",
    .why = "It reads or writes memory that is not the buffer's.",
    .fix =
        "Check SrcStartIndex, DestIndex and VertexCount against the lengths; an output vertex is often larger than its "
        "source.",
};

inline constexpr std::array capture_draws_group{
    &draw_while_locked,    &draw_no_format,      &draw_no_indices,         &draw_no_stream,
    &fvf_mismatch,         &stride_too_small,    &stride_not_fvf_size,     &draw_out_of_range,
    &index_out_of_range,   &draw_undefined_data, &donotclip_with_clipping, &software_usage_missing,
    &process_dest_not_fvf, &process_out_of_range};

}  // namespace vbproc::rules
