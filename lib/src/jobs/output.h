#pragma once

#include <optional>

#include "jobs/file_guard.h"
#include "system/output_file.h"
#include "vbproc/commands/console.h"
#include "vbproc/mesh_io.h"
#include "vbproc/sink.h"

namespace vbproc {

/// A planned output being written: stdout, or a file that stays as it was unless `commit` is reached.
class Output final : public Sink {
public:
    /// `guard` and `console` must outlive it. Throws Error, as do the rest.
    Output(PlannedOutput planned, const FileGuard& guard, Console& console);

    [[nodiscard]] bool is_stdout() const { return planned_.is_stdout; }
    [[nodiscard]] const PlannedOutput& planned() const { return planned_; }

    void write(std::span<const std::byte> bytes) override;
    /// Does all that can fail but the renaming, so that outputs which belong together can be committed together.
    void finish();
    /// Returns false if the file held these bytes already, and so was left untouched.
    bool commit();

private:
    PlannedOutput planned_;
    const FileGuard& guard_;
    Console& console_;
    std::optional<OutputFile> file_;
};

/// The format that was asked for; else that of the output's extension, text for a terminal, or vbd.
[[nodiscard]] DumpFormat dump_format_for(std::optional<DumpFormat> asked,
                                         const std::optional<std::filesystem::path>& output, const Console& console);

/// Makes the folder and those above it. Throws Error.
void make_folder(const std::filesystem::path& folder);

/// Where --write-indices puts the index buffer. Throws Error if the dump is no file.
[[nodiscard]] std::filesystem::path index_path_beside(const PlannedOutput& dump);

/// A line for whoever asks for x.obj or x.png, and gets a dump of that name; empty for any other name.
[[nodiscard]] std::string misnamed_dump_note(const std::filesystem::path& path, DumpFormat format);

}  // namespace vbproc
