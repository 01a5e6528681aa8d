#include "io/geometry/triangulate.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "support/catch.h"

namespace vbproc {
namespace {

using Polygon = std::vector<Vec3>;
using Indices = std::vector<std::uint32_t>;

Indices triangles_of(const Polygon& polygon) {
    Indices triangles(3 * (polygon.size() - 2));
    REQUIRE(triangulate(polygon, triangles));
    return triangles;
}

double signed_area(const Vec3& a, const Vec3& b, const Vec3& c) {
    return ((double{b[0]} - a[0]) * (double{c[1]} - a[1]) - (double{b[1]} - a[1]) * (double{c[0]} - a[0])) / 2;
}

/// Triangles that overlap, stick out or wind the wrong way add up to more than the polygon. It must lie in z = 0.
bool tiles(const Polygon& polygon, const Indices& triangles) {
    double whole = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) whole += signed_area(polygon[0], polygon[i - 1], polygon[i]);
    double parts = 0;
    double signed_parts = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const double area =
            signed_area(polygon.at(triangles[i]), polygon.at(triangles[i + 1]), polygon.at(triangles[i + 2]));
        parts += std::abs(area);
        signed_parts += area;
    }
    return std::max(std::abs(parts - std::abs(whole)), std::abs(signed_parts - whole)) <= 1e-9 * std::abs(whole);
}

/// From every first corner, in both directions.
bool always_tiles(Polygon polygon) {
    for (std::size_t i = 0; i < 2 * polygon.size(); ++i) {
        if (i == polygon.size()) std::ranges::reverse(polygon);
        std::ranges::rotate(polygon, polygon.begin() + 1);
        if (!tiles(polygon, triangles_of(polygon))) return false;
    }
    return true;
}

template <class Radius>
Polygon round_polygon(std::size_t corners, Radius radius) {
    Polygon polygon(corners);
    for (std::size_t i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
        const double distance = radius(angle);
        const auto six_decimals = [](double value) { return static_cast<float>(std::round(value * 1e6) / 1e6); };
        polygon[i] = {six_decimals(distance * std::cos(angle)), six_decimals(distance * std::sin(angle)), 0};
    }
    return polygon;
}

}  // namespace

TEST_CASE("a convex polygon is a fan from its first corner", "[triangulate]") {
    CHECK(triangles_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}) == Indices{0, 1, 2});
    CHECK(triangles_of({{0, 0, 0}, {9, 0, 0}, {9, 1, 0}, {8, 1, 0}}) == Indices{0, 1, 2, 0, 2, 3});
    CHECK(triangles_of({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}}) == Indices{0, 1, 2, 0, 2, 3, 0, 3, 4});
}

TEST_CASE("concave polygons are covered exactly", "[triangulate]") {
    SECTION("a dart") {
        CHECK(always_tiles({{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 4, 0}}));
    }
    SECTION("an L whose inner corner is given twice") {
        CHECK(always_tiles({{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}}));
    }
    SECTION("a frame with a slit to its hole") {
        CHECK(always_tiles({{0, 0, 0},
                            {3, 0, 0},
                            {3, 3, 0},
                            {0, 3, 0},
                            {0, 0, 0},
                            {1, 1, 0},
                            {1, 2, 0},
                            {2, 2, 0},
                            {2, 1, 0},
                            {1, 1, 0}}));
    }
    SECTION("two squares that touch at a corner") {
        CHECK(always_tiles({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {2, 1, 0}, {2, 2, 0}, {1, 2, 0}, {1, 1, 0}, {0, 1, 0}}));
    }
}

TEST_CASE("random stars and skylines are covered exactly", "[triangulate]") {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        CHECK(always_tiles(
            round_polygon(5 + random() % 40, [&](double) { return 1.0 + static_cast<double>(random() % 9); })));
        // Whole numbers give many repeated corners, and corners on each other's diagonals.
        Polygon skyline{{0, 0, 0}};
        for (int x = 0; x < 10; ++x) {
            const auto height = static_cast<float>(1 + random() % 4);
            skyline.push_back({static_cast<float>(x), height, 0});
            skyline.push_back({static_cast<float>(x + 1), height, 0});
        }
        skyline.push_back({10, 0, 0});
        CHECK(always_tiles(skyline));
    }
}

TEST_CASE("a polygon is cut the same way in any plane", "[triangulate]") {
    const Polygon flat{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {2, 1, 0}, {0, 4, 0}};
    Polygon turned = flat;
    for (int axis = 0; axis < 3; ++axis) {
        for (Vec3& corner : turned) corner = {corner[2] + 7, corner[0], corner[1]};
        CHECK(tiles(flat, triangles_of(turned)));
    }
}

TEST_CASE("a polygon that makes no sense still gives n - 2 triangles", "[triangulate]") {
    std::mt19937 random(2);
    for (int round = 0; round < 200; ++round) {
        Polygon polygon(3 + random() % 40);
        for (Vec3& corner : polygon) corner = {static_cast<float>(random() % 4), static_cast<float>(random() % 4), 0};
        if (round % 10 == 0) polygon[1][0] = round % 20 == 0 ? NAN : INFINITY;
        Indices used = triangles_of(polygon);
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        CHECK(used.size() == polygon.size());
        CHECK(used.back() == polygon.size() - 1);
    }
}

TEST_CASE("only concave polygons have a limit, and rounding does not make one", "[triangulate]") {
    const auto kidney = [](double angle) { return 1 + 0.8 * std::cos(angle); };
    const Polygon at_limit = round_polygon(max_concave_corners, kidney);
    CHECK(tiles(at_limit, triangles_of(at_limit)));

    Indices triangles(3 * (max_concave_corners - 1));
    CHECK_FALSE(triangulate(round_polygon(max_concave_corners + 1, kidney), triangles));
    CHECK(triangles_of(round_polygon(3 * max_concave_corners, [](double) { return 1.0; })).front() == 0);
}

}  // namespace vbproc
