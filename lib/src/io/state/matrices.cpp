#include "io/state/matrices.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/words.h"
#include "io/json/fields.h"
#include "io/json/values.h"

namespace vbproc {
namespace {

using Numbers = std::span<const float>;

Vec3 vector_in(Numbers numbers, std::size_t index = 0) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

template <Axis axis>
Matrix build_rotation(Numbers numbers) {
    return rotation(axis, numbers[0]);
}

template <Handedness hand>
Matrix build_look_at(Numbers numbers) {
    return look_at(hand, vector_in(numbers, 0), vector_in(numbers, 1), vector_in(numbers, 2));
}

template <Matrix (*project)(Handedness, float, float, float, float), Handedness hand>
Matrix build_projection(Numbers numbers) {
    return project(hand, numbers[0], numbers[1], numbers[2], numbers[3]);
}

std::vector<float> read_arguments(const MatrixBuilder& builder, const JsonNode& node) {
    std::vector<float> numbers;
    const auto read = [&](const JsonNode& argument) {
        numbers.resize(numbers.size() + builder.floats);
        if (builder.floats == 1) {
            numbers.back() = argument.as_float();
        } else {
            read_floats(argument, std::span{numbers}.last(builder.floats));
        }
    };
    if (builder.parameters.empty()) {
        read(node);
        return numbers;
    }
    if (!node.is_object()) {
        const std::vector<std::string> names(builder.parameters.begin(), builder.parameters.end());
        throw node.mismatch("an object with " + listed(names));
    }
    const std::string noun = fmt::format("{} argument", builder.name);
    const JsonFields arguments{node, noun, builder.parameters};
    for (const std::string_view name : builder.parameters) read(arguments.at(name));
    return numbers;
}

const MatrixBuilder& builder_called(const JsonNode& member) {
    std::vector<std::string_view> names;
    for (const MatrixBuilder& builder : matrix_builders()) {
        const std::string key = name_key(builder.name);
        if (name_key(member.key) == key || name_key(member.key) == "d3dxmatrix" + key) return builder;
        names.push_back(builder.name);
    }
    throw Error{"unknown matrix builder " + in_quotes(member.key), member.key_location(),
                suggest_name(member.key, names)};
}

Matrix read_builder(const JsonNode& node) {
    if (node.children.empty())
        throw Error{"this object names no matrix builder", node.location(), "write null for the identity"};
    const JsonNode& call = node.children[0];
    const MatrixBuilder& builder = builder_called(call);
    if (node.children.size() > 1) {
        if (&builder_called(node.children[1]) == &builder) throw name_given_twice(node.children[1], call);
        throw Error{"an object holds one matrix builder, since its members have no order",
                    node.children[1].key_location(),
                    R"(list them, the first to act first: [{"scaling": ...}, {"translation": ...}])"};
    }
    const std::vector<float> numbers = read_arguments(builder, call);
    try {
        return builder.build(numbers);
    } catch (const Error& error) {
        throw Error{fmt::format("{}: {}", builder.name, error.message()), call.whole_location(), error.help()};
    }
}

/// Whether a list's item is a matrix of its own, and not a number or a row.
bool is_factor(const JsonNode& item) {
    return item.is_object() || item.children.size() == 16 ||
           (!item.children.empty() && !item.children[0].children.empty());
}

}  // namespace

std::span<const MatrixBuilder> matrix_builders() {
    using enum Handedness;
    static const std::vector<std::string_view> camera{"eye", "at", "up"};
    static const std::vector<std::string_view> frustum{"fov_y_degrees", "aspect", "near", "far"};
    static const std::vector<std::string_view> box{"width", "height", "near", "far"};
    static const std::vector<MatrixBuilder> builders{
        {"scaling", "[x, y, z]", {}, 3, [](Numbers numbers) { return scaling(vector_in(numbers)); }},
        {"translation", "[x, y, z], in row 4", {}, 3, [](Numbers numbers) { return translation(vector_in(numbers)); }},
        {"translation_2d",
         "[u, v], in row 3, which moves 2-D texture coordinates",
         {},
         2,
         [](Numbers numbers) { return translation_2d(numbers[0], numbers[1]); }},
        {"rotation_x", "degrees about x", {}, 1, build_rotation<Axis::x>},
        {"rotation_y", "degrees about y", {}, 1, build_rotation<Axis::y>},
        {"rotation_z", "degrees about z", {}, 1, build_rotation<Axis::z>},
        {"look_at_lh", "a camera that looks along +z", camera, 3, build_look_at<left>},
        {"look_at_rh", "a camera that looks along -z", camera, 3, build_look_at<right>},
        {"perspective_fov_lh", "perspective, for look_at_lh", frustum, 1, build_projection<perspective_fov, left>},
        {"perspective_fov_rh", "perspective, for look_at_rh", frustum, 1, build_projection<perspective_fov, right>},
        {"ortho_lh", "parallel projection, for look_at_lh", box, 1, build_projection<ortho, left>},
        {"ortho_rh", "parallel projection, for look_at_rh", box, 1, build_projection<ortho, right>},
    };
    return builders;
}

Matrix read_matrix(const JsonNode& node) {
    if (node.is_object()) return read_builder(node);
    if (std::ranges::none_of(node.children, is_factor)) return read_matrix_numbers(node);
    Matrix product = read_matrix(node.children[0]);
    for (const JsonNode& factor : node.as_array().subspan(1)) product = product * read_matrix(factor);
    return product;
}

}  // namespace vbproc
