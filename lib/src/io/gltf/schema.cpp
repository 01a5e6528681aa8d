#include "io/gltf/schema.h"

#include <array>

namespace vbproc::gltf {
namespace {

constexpr Property text_of(std::string_view name) {
    return {name, ValueKind::text};
}
constexpr Property count_of(std::string_view name) {
    return {name, ValueKind::count};
}
constexpr Property numbers_of(std::string_view name, std::size_t length) {
    return {name, ValueKind::number, length};
}
constexpr Property index_into(std::string_view list, std::string_view name) {
    return {name, ValueKind::index, Property::single, list};
}
constexpr Property object_of(std::string_view name, std::span<const Property> members) {
    return {name, ValueKind::object, Property::single, {}, members};
}
constexpr Property many(Property property) {
    property.length = Property::any_length;
    return property;
}
constexpr Property required(Property property) {
    property.required = true;
    return property;
}

constexpr std::array buffer_schema{required(count_of("byteLength")), text_of("uri")};
constexpr std::array view_schema{required(index_into("buffers", "buffer")), count_of("byteOffset"),
                                 required(count_of("byteLength")), count_of("byteStride")};

constexpr std::array sparse_index_schema{required(index_into("bufferViews", "bufferView")), count_of("byteOffset"),
                                         required(count_of("componentType"))};
constexpr std::array sparse_value_schema{required(index_into("bufferViews", "bufferView")), count_of("byteOffset")};
constexpr std::array sparse_schema{required(count_of("count")), required(object_of("indices", sparse_index_schema)),
                                   required(object_of("values", sparse_value_schema))};
constexpr std::array accessor_schema{
    index_into("bufferViews", "bufferView"), count_of("byteOffset"),      required(count_of("componentType")),
    Property{"normalized", ValueKind::flag}, required(count_of("count")), required(text_of("type")),
    object_of("sparse", sparse_schema)};

// Under their own name, tinygltf refuses indices that are sparse with no buffer view.
constexpr Property primitive_indices{
    .name = "indices", .kind = ValueKind::index, .list = "accessors", .passed_as = "extras"};
constexpr std::array attribute_schema{index_into("accessors", "*")};
constexpr std::array primitive_schema{required(object_of("attributes", attribute_schema)), primitive_indices,
                                      index_into("materials", "material"), count_of("mode")};
constexpr std::array mesh_schema{text_of("name"), required(many(object_of("primitives", primitive_schema)))};

constexpr std::array texture_schema{count_of("index")};
constexpr std::array metallic_schema{numbers_of("baseColorFactor", 4)};
constexpr std::array glossy_schema{numbers_of("diffuseFactor", 4)};
constexpr std::array material_extension_schema{object_of("KHR_materials_pbrSpecularGlossiness", glossy_schema)};
constexpr std::array material_schema{text_of("name"), object_of("pbrMetallicRoughness", metallic_schema),
                                     numbers_of("emissiveFactor", 3), object_of("emissiveTexture", texture_schema),
                                     object_of("extensions", material_extension_schema)};

constexpr std::array skin_schema{required(many(index_into("nodes", "joints"))),
                                 index_into("accessors", "inverseBindMatrices")};
constexpr std::array node_extension_schema{object_of("EXT_mesh_gpu_instancing", {})};
constexpr std::array node_schema{text_of("name"),
                                 many(index_into("nodes", "children")),
                                 index_into("meshes", "mesh"),
                                 index_into("skins", "skin"),
                                 numbers_of("matrix", 16),
                                 numbers_of("translation", 3),
                                 numbers_of("rotation", 4),
                                 numbers_of("scale", 3),
                                 object_of("extensions", node_extension_schema)};
constexpr std::array scene_schema{many(index_into("nodes", "nodes"))};

constexpr std::array top_level_schema{
    many(object_of("buffers", buffer_schema)),
    many(object_of("bufferViews", view_schema)),
    many(object_of("accessors", accessor_schema)),
    many(object_of("meshes", mesh_schema)),
    many(object_of("materials", material_schema)),
    many(object_of("skins", skin_schema)),
    many(object_of("nodes", node_schema)),
    many(object_of("scenes", scene_schema)),
    index_into("scenes", "scene"),
};

}  // namespace

const Property& document_schema() {
    static constexpr Property document = object_of("glTF", top_level_schema);
    return document;
}

}  // namespace vbproc::gltf
