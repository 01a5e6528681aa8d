// Arithmetic on one vector of vertices. For the same bits on every target, the stages use only what IEEE 754 defines
// exactly (no fused multiply-add, no estimates), and a lane's result never depends on its neighbours.

namespace vbproc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, max_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

constexpr FloatTag float_tag;
constexpr IntTag int_tag;
constexpr std::size_t lanes = hn::MaxLanes(float_tag);

// Always initialise these with braces: on ARM, an implicit constructor is compiled for the wrong instruction set.
struct Floats3 {
    Floats x, y, z;
};

struct Floats4 {
    Floats x, y, z, w;
};

HWY_INLINE Floats splat(float value) {
    return hn::Set(float_tag, value);
}
HWY_INLINE Ints splat_int(std::int32_t value) {
    return hn::Set(int_tag, value);
}
HWY_INLINE Floats3 splat3(const Vec3& v) {
    return {splat(v[0]), splat(v[1]), splat(v[2])};
}
HWY_INLINE Floats3 splat3(const Vec4& v) {
    return {splat(v[0]), splat(v[1]), splat(v[2])};
}
HWY_INLINE Floats4 splat4(const Vec4& v) {
    return {splat(v[0]), splat(v[1]), splat(v[2]), splat(v[3])};
}
HWY_INLINE Ints as_ints(Floats value) {
    return hn::BitCast(int_tag, value);
}
HWY_INLINE Floats as_floats(Ints value) {
    return hn::BitCast(float_tag, value);
}
HWY_INLINE Floats3 xyz(const Floats4& v) {
    return {v.x, v.y, v.z};
}

HWY_INLINE Floats load(const Row& row, std::size_t i) {
    return hn::Load(float_tag, row.data() + i);
}
HWY_INLINE void store(Floats value, Row& row, std::size_t i) {
    hn::Store(value, float_tag, row.data() + i);
}

template <class Rows>
HWY_INLINE Floats3 load3(const Rows& rows, std::size_t i) {
    return {load(rows[0], i), load(rows[1], i), load(rows[2], i)};
}

HWY_INLINE Floats4 load4(const Rows4& rows, std::size_t i) {
    return {load(rows[0], i), load(rows[1], i), load(rows[2], i), load(rows[3], i)};
}

template <class Rows>
HWY_INLINE void store(const Floats3& v, Rows& rows, std::size_t i) {
    store(v.x, rows[0], i);
    store(v.y, rows[1], i);
    store(v.z, rows[2], i);
}

HWY_INLINE void store(const Floats4& v, Rows4& rows, std::size_t i) {
    store(xyz(v), rows, i);
    store(v.w, rows[3], i);
}

HWY_INLINE Floats3 operator+(const Floats3& a, const Floats3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Floats3 operator-(const Floats3& a, const Floats3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Floats3 operator*(const Floats3& a, const Floats3& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Floats3 operator*(const Floats3& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Floats dot(const Floats3& a, const Floats3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Floats length(const Floats3& v) {
    return hn::Sqrt(dot(v, v));
}
HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(float_tag, mask);
}
/// True for NaN too, which `!=` is not on every target.
HWY_INLINE Mask nonzero(Floats value) {
    return hn::Not(value == splat(0));
}

/// 1 / `size`, and 0 for 0, so that the unit of the zero vector is zero.
HWY_INLINE Floats reciprocal_or_zero(Floats size) {
    return hn::IfThenZeroElse(size == splat(0), splat(1) / size);
}
HWY_INLINE Floats3 unit(const Floats3& v) {
    return v * reciprocal_or_zero(length(v));
}

// These two give `b` if either is NaN, as x86's instructions do and others' do not.
constexpr bool has_x86_min_max = HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_EMU128;

HWY_INLINE Floats larger(Floats a, Floats b) {
    return has_x86_min_max ? hn::Max(a, b) : hn::IfThenElse(a > b, a, b);
}
HWY_INLINE Floats smaller(Floats a, Floats b) {
    return has_x86_min_max ? hn::Min(a, b) : hn::IfThenElse(a < b, a, b);
}

/// CPUs differ in the sign and payload of the NaN that they compute.
HWY_INLINE Floats with_standard_nan(Floats value) {
    return hn::IfThenElse(hn::IsNaN(value), as_floats(splat_int(0x7fc00000)), value);
}

HWY_INLINE Floats4 with_standard_nan(const Floats4& v) {
    return {with_standard_nan(v.x), with_standard_nan(v.y), with_standard_nan(v.z), with_standard_nan(v.w)};
}

/// `constant + linear·x + quadratic·x²`, kept above zero so that it can divide.
HWY_INLINE Floats falloff_divisor(const Floats3& coefficients, Floats x) {
    return larger(splat(1e-20F), coefficients.x + (coefficients.y + coefficients.z * x) * x);
}

/// A matrix for each lane, by columns.
struct LaneMatrix {
    Floats4 x, y, z, w;
};

HWY_INLINE LaneMatrix splat(const Matrix& matrix) {
    const auto& [a, b, c, d] = matrix.rows;
    return {splat4({a[0], b[0], c[0], d[0]}), splat4({a[1], b[1], c[1], d[1]}), splat4({a[2], b[2], c[2], d[2]}),
            splat4({a[3], b[3], c[3], d[3]})};
}

/// A point's w is 1.
HWY_INLINE Floats dot4(const Floats3& point, const Floats4& b) {
    return (point.x * b.x + point.y * b.y) + (point.z * b.z + b.w);
}

HWY_INLINE Floats dot4(const Floats4& a, const Floats4& b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

template <class Point>
HWY_INLINE Floats4 transformed(const Point& point, const LaneMatrix& m) {
    return {dot4(point, m.x), dot4(point, m.y), dot4(point, m.z), dot4(point, m.w)};
}

/// Through the upper-left 3x3.
HWY_INLINE Floats3 rotated(const Floats3& v, const LaneMatrix& m) {
    return {dot(v, xyz(m.x)), dot(v, xyz(m.y)), dot(v, xyz(m.z))};
}

}  // namespace vbproc::HWY_NAMESPACE
