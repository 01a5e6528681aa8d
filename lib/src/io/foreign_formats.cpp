#include "io/foreign_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/words.h"

namespace vbproc {
namespace {

struct ForeignFormat {
    std::string_view what;
    std::string_view extension;
    /// Its first bytes. Only those that no binary STL, whose header is free, would start with.
    std::string_view magic;
    std::string_view help = "export it as glTF or OBJ, as Blender or `assimp export` can";
};

constexpr std::string_view unpack_first = "unpack it first";

constexpr std::array foreign_formats{
    ForeignFormat{"an FBX model", ".fbx", "Kaydara FBX Binary"},
    ForeignFormat{"an FBX model", ".fbx", "; FBX "},
    ForeignFormat{"a COLLADA model", ".dae"},
    ForeignFormat{"a 3D Studio model", ".3ds"},
    ForeignFormat{"a 3ds Max scene", ".max", {}, "export it from 3ds Max as glTF or OBJ"},
    ForeignFormat{"a Maya scene", ".ma", "//Maya ASCII", "export it from Maya as OBJ"},
    ForeignFormat{"a Maya scene", ".mb", {}, "export it from Maya as OBJ"},
    ForeignFormat{"a Blender scene", ".blend", {}, "export it from Blender as glTF or OBJ"},
    ForeignFormat{"a USD scene", ".usd"},
    ForeignFormat{"a USD scene", ".usda", "#usda "},
    ForeignFormat{"a USD scene", ".usdc", "PXR-USDC"},
    ForeignFormat{"a USD scene", ".usdz"},
    ForeignFormat{"an Alembic scene", ".abc"},
    ForeignFormat{"a 3MF model", ".3mf"},
    ForeignFormat{"a LightWave model", ".lwo"},
    ForeignFormat{"a MilkShape model", ".ms3d", "MS3D000000"},
    ForeignFormat{"a Quake II model", ".md2"},
    ForeignFormat{"a Quake III model", ".md3"},
    ForeignFormat{"a Doom 3 model", ".md5mesh"},
    ForeignFormat{"an OFF model", ".off"},
    ForeignFormat{"a VRML scene", ".wrl", "#VRML V"},
    ForeignFormat{"an X3D scene", ".x3d"},
    ForeignFormat{"a DirectX SDK mesh", ".sdkmesh", {}, "use the .x or OBJ file that it was made from"},
    ForeignFormat{"an OBJ material library", ".mtl", {}, "give the .obj file that names it"},
    ForeignFormat{"an apitrace capture", ".trace", {}, "`vbproc extract` takes a mesh out of it"},
    ForeignFormat{"an Excel workbook", ".xlsx", {}, "save the sheet as CSV"},
    ForeignFormat{"an Excel workbook", ".xls", {}, "save the sheet as CSV"},
    ForeignFormat{"an OpenDocument spreadsheet", ".ods", {}, "save the sheet as CSV"},
    ForeignFormat{"a ZIP archive", ".zip", "PK\x03\x04", "unpack it first; if it is a workbook, save the sheet as CSV"},
    ForeignFormat{"gzip-compressed data", ".gz", "\x1f\x8b\x08", unpack_first},
    ForeignFormat{"a 7-Zip archive", ".7z", "7z\xbc\xaf\x27\x1c", unpack_first},
    ForeignFormat{"a web page", ".html", "<!DOCTYPE html", "download the file itself, not the page that shows it"},
    ForeignFormat{"a web page", ".htm", "<!doctype html", "download the file itself, not the page that shows it"},
};

const ForeignFormat* foreign_by_extension(const std::filesystem::path& path) {
    const std::string extension = to_lower(path.extension().string());
    const auto* const found =
        std::ranges::find(foreign_formats, std::string_view{extension}, &ForeignFormat::extension);
    return found == foreign_formats.end() ? nullptr : found;
}

[[noreturn]] void refuse_as(const ForeignFormat& format, const InputFile& file) {
    throw Error{fmt::format("this is {}, which vbproc does not read as a mesh", format.what), file.location(),
                std::string(format.help)};
}

}  // namespace

bool is_lfs_pointer(const InputFile& file) {
    constexpr std::string_view first_line = "version https://git-lfs.github.com/spec/";
    constexpr std::uint64_t largest_pointer = 1024;
    return file.size() <= largest_pointer && file.head(first_line.size()) == first_line;
}

void refuse_lfs_pointer(const InputFile& file) {
    if (!is_lfs_pointer(file)) return;
    throw Error{"this is a Git LFS pointer, not the file that it stands for", file.location(),
                "run `git lfs pull` in its repository"};
}

std::string_view foreign_format_of(const std::filesystem::path& path) {
    const ForeignFormat* format = foreign_by_extension(path);
    return format ? format->what : std::string_view{};
}

void refuse_foreign_contents(const InputFile& file) {
    const std::string head = file.head(64);
    for (const ForeignFormat& format : foreign_formats) {
        if (!format.magic.empty() && trim(head).starts_with(format.magic)) refuse_as(format, file);
    }
}

void refuse_foreign_format(const InputFile& file) {
    if (const ForeignFormat* format = foreign_by_extension(file.path())) refuse_as(*format, file);
    refuse_foreign_contents(file);
}

}  // namespace vbproc
