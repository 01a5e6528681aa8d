#include "jobs/output.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "io/foreign_formats.h"
#include "io/mesh_formats.h"

namespace vbproc {

Output::Output(PlannedOutput planned, const FileGuard& guard, Console& console)
    : planned_(std::move(planned)), guard_(guard), console_(console) {
    guard_.require_no_input(planned_);
    if (!planned_.is_stdout) file_.emplace(planned_.path, planned_.status);
}

void Output::write(std::span<const std::byte> bytes) {
    if (file_) {
        file_->write(bytes);
    } else {
        console_.write(Channel::out, bytes);
    }
}

void Output::finish() {
    guard_.require_no_input(planned_);
    if (file_) file_->finish();
}

bool Output::commit() {
    guard_.require_no_input(planned_);
    return !file_ || file_->commit();
}

DumpFormat dump_format_for(std::optional<DumpFormat> asked, const std::optional<std::filesystem::path>& output,
                           const Console& console) {
    if (asked) return *asked;
    if (!output) return DumpFormat::vbd;
    if (*output == "-" && console.is_terminal(Channel::out)) return DumpFormat::text;
    return dump_format_of(*output).value_or(DumpFormat::vbd);
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error) throw Error{"cannot create this folder: " + error.message(), {.file = folder.string()}};
}

std::filesystem::path index_path_beside(const PlannedOutput& dump) {
    if (dump.is_direct()) throw Error{"--write-indices puts a file beside the output, so that must be a file too"};
    return std::filesystem::path{dump.path}.replace_extension(".ib");
}

std::string misnamed_dump_note(const std::filesystem::path& path, DumpFormat format) {
    if (!has_model_extension(path) && foreign_format_of(path).empty() && path.extension() != ".png") return {};
    return fmt::format("note: despite its name, {} is in the {} format; a dump is vbd, raw, json, csv or text\n",
                       printable(path.string()), to_string(format));
}

}  // namespace vbproc
