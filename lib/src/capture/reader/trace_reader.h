#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "capture/reader/byte_stream.h"
#include "capture/reader/call.h"
#include "capture/reader/event_parser.h"
#include "system/input_file.h"

namespace vbproc::capture {

/// Reads an apitrace capture of any API, one call at a time, and reuses its memory from call to call.
class TraceReader {
public:
    /// Throws Error if the file does not start as a capture does.
    TraceReader(const InputFile& file, BlobPolicy keep_blob);

    /// Calls come in the order in which they returned, and then those that never did. Null at the end, or at the
    /// first damage. The call lasts until the next one is asked for.
    [[nodiscard]] Call* next();

    /// One that has been read, by its index.
    [[nodiscard]] const Signature& signature(std::size_t index) const { return parser_.signature(index); }
    /// Final once `next` has given null.
    [[nodiscard]] Ending ending() const { return ending_.value_or(Ending{}); }
    [[nodiscard]] std::uint64_t file_offset() const { return stream_.file_offset(); }

private:
    /// Null for an event that completes no call.
    Call* read_event();
    void read_enter();
    Call* read_leave();
    /// The first slot past the open calls, emptied.
    Call& fresh_slot();
    Call* close(std::size_t slot);

    ByteStream stream_;
    std::uint64_t version_;
    EventParser parser_;
    std::vector<std::unique_ptr<Call>> slots_;  ///< The open calls in order, then spare ones.
    std::size_t open_count_ = 0;
    std::uint64_t next_number_ = 0;
    std::optional<Ending> ending_;
};

}  // namespace vbproc::capture
