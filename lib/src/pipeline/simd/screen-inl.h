// Clip codes, the viewport transform and the totals.

namespace vbproc::HWY_NAMESPACE {

HWY_INLINE Ints bit_where(Mask mask, ClipCode bit) {
    return hn::IfThenElseZero(hn::RebindMask(int_tag, mask), splat_int(bit));
}

HWY_INLINE Mask is_zero(Ints codes) {
    return hn::RebindMask(float_tag, codes == splat_int(0));
}

/// Of the box from `low` to `high`, in which y grows downward.
HWY_INLINE Ints box_codes(const Floats3& p, const Floats3& low, const Floats3& high) {
    return bit_where(p.x < low.x, clip_bits::left) | bit_where(p.x > high.x, clip_bits::right) |
           bit_where(p.y < low.y, clip_bits::top) | bit_where(p.y > high.y, clip_bits::bottom) |
           bit_where(p.z < low.z, clip_bits::front) | bit_where(p.z > high.z, clip_bits::back);
}

HWY_INLINE Ints frustum_codes(const Floats4& clip) {
    const Floats minus_w = hn::Neg(clip.w);
    return box_codes({clip.x, hn::Neg(clip.y), clip.z}, {minus_w, minus_w, splat(0)}, {clip.w, clip.w, clip.w});
}

HWY_NOINLINE inline void user_planes(const Program& program, const Block& block) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const Floats4 world = load4(block.positions(Space::world), i);
        Ints codes = splat_int(0);
        for (const UserPlane& plane : program.user_planes) {
            codes = codes | bit_where(dot4(world, splat4(plane.equation)) < splat(0), plane.bit);
        }
        store(as_floats(codes), block.rows.plane_codes, i);
    }
}

/// Stores one block's clip codes, and adds it to the totals.
class Tally {
public:
    HWY_INLINE explicit Tally(const Block& block) : codes_out_(block.clip_codes), count_(block.count) {
        const LaneTotals& before = block.rows.totals;
        if (block.totals.vertex_count == 0) return;
        low_x_ = hn::Load(float_tag, before.low[0].data());
        low_y_ = hn::Load(float_tag, before.low[1].data());
        high_x_ = hn::Load(float_tag, before.high[0].data());
        high_y_ = hn::Load(float_tag, before.high[1].data());
    }

    /// A full vector of vertices with code 0 and finite coordinates.
    HWY_INLINE void add_visible(const Floats4& screen, std::size_t i) {
        store_codes(splat_int(0), i);
        all_ = splat_int(0);
        extend(screen.x, screen.y, screen.x, screen.y);
    }

    HWY_INLINE void add(const Floats4& screen, Ints codes, std::size_t i) {
        store_codes(codes, i);
        const Mask real = hn::FirstN(float_tag, std::min(count_ - i, lanes));
        any_ = any_ | hn::IfThenElseZero(hn::RebindMask(int_tag, real), codes);
        all_ = all_ & hn::IfThenElse(hn::RebindMask(int_tag, real), codes, all_);
        outside_count_ += hn::CountTrue(float_tag, hn::AndNot(is_zero(codes & splat_int(clip_bits::frustum)), real));

        const Mask finite = hn::And(hn::IsFinite(screen.x), hn::IsFinite(screen.y));
        const Mask counts = hn::And(hn::And(real, is_zero(codes)), finite);
        extend(hn::IfThenElse(counts, screen.x, low_x_), hn::IfThenElse(counts, screen.y, low_y_),
               hn::IfThenElse(counts, screen.x, high_x_), hn::IfThenElse(counts, screen.y, high_y_));
    }

    HWY_INLINE void finish(Block& block) const {
        LaneTotals& after = block.rows.totals;
        const bool first = block.totals.vertex_count == 0;
        hn::Store(low_x_, float_tag, after.low[0].data());
        hn::Store(low_y_, float_tag, after.low[1].data());
        hn::Store(high_x_, float_tag, after.high[0].data());
        hn::Store(high_y_, float_tag, after.high[1].data());
        hn::Store(first ? any_ : any_ | hn::Load(int_tag, after.any.data()), int_tag, after.any.data());
        hn::Store(first ? all_ : all_ & hn::Load(int_tag, after.all.data()), int_tag, after.all.data());
        block.totals.vertex_count += count_;
        block.totals.outside_count += outside_count_;
    }

private:
    HWY_INLINE void store_codes(Ints codes, std::size_t i) {
        const hn::Rebind<ClipCode, IntTag> code_tag;
        hn::StoreU(hn::DemoteTo(code_tag, codes), code_tag, codes_out_ + i);
    }

    HWY_INLINE void extend(Floats low_x, Floats low_y, Floats high_x, Floats high_y) {
        low_x_ = hn::Min(low_x_, low_x);
        low_y_ = hn::Min(low_y_, low_y);
        high_x_ = hn::Max(high_x_, high_x);
        high_y_ = hn::Max(high_y_, high_y);
    }

    Floats low_x_ = splat(ClipTotals::infinity);
    Floats low_y_ = splat(ClipTotals::infinity);
    Floats high_x_ = splat(-ClipTotals::infinity);
    Floats high_y_ = splat(-ClipTotals::infinity);
    Ints any_ = splat_int(0);
    Ints all_ = splat_int(0xffff);
    ClipCode* codes_out_;
    std::size_t count_;
    std::size_t outside_count_ = 0;
};

HWY_NOINLINE inline void reduce_totals(Block& block) {
    const LaneTotals& by_lane = block.rows.totals;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        block.totals.low[axis] = hn::GetLane(hn::MinOfLanes(float_tag, hn::Load(float_tag, by_lane.low[axis].data())));
        block.totals.high[axis] =
            hn::GetLane(hn::MaxOfLanes(float_tag, hn::Load(float_tag, by_lane.high[axis].data())));
    }
    std::int32_t in_any = 0;
    std::int32_t in_all = 0xffff;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        in_any |= by_lane.any[lane];
        in_all &= by_lane.all[lane];
    }
    block.totals.any = static_cast<ClipCode>(in_any);
    block.totals.all = static_cast<ClipCode>(in_all);
}

template <bool Clipping, class Points>
HWY_NOINLINE void project_points(Points points, const Program& program, Block& block, std::size_t lookahead) {
    const LaneMatrix m = splat(program.transform_to(Space::clip).matrix);
    const Floats3 scale = splat3(program.screen.scale);
    const Floats3 offset = splat3(program.screen.offset);
    const Row* plane_codes = program.user_planes.empty() ? nullptr : &block.rows.plane_codes;
    const std::size_t count = block.count;
    const Interleaved source = source_element(program, block, 0);
    std::byte* const dest = block.dest;
    const std::size_t stride = program.dest.stride;

    Tally tally(block);
    for (std::size_t i = 0; i < count; i += lanes) {
        if (lookahead != 0) {
            prefetch(source, i + lookahead, lanes);
            prefetch({dest, stride}, i + lookahead, lanes);
        }
        const Floats4 clip = transformed(points.at(i), m);
        const Floats rhw = splat(1) / clip.w;
        const Floats3 mapped = xyz(clip) * rhw * scale + offset;
        Floats4 screen{mapped.x, mapped.y, mapped.z, rhw};

        // Most vectors are finite and wholly inside, and one cheap test settles both. An rhw that is not finite
        // shows in the sum.
        Mask plain = hn::Abs(mapped.x + mapped.y + mapped.z) < splat(ClipTotals::infinity);
        const bool finite = hn::AllTrue(float_tag, plain);
        if (Clipping) {
            const Floats farthest = hn::Max(hn::Max(hn::Abs(clip.x), hn::Abs(clip.y)), clip.z);
            plain = hn::And(plain, hn::And(farthest <= clip.w, clip.z >= splat(0)));
        }
        if (HWY_LIKELY(hn::AllTrue(float_tag, plain) && i + lanes <= count && !(Clipping && plane_codes))) {
            tally.add_visible(screen, i);
        } else {
            Ints codes = splat_int(0);
            if (Clipping) {
                codes = frustum_codes(clip);
                const Mask inside = is_zero(codes);
                screen = {hn::IfThenElse(inside, screen.x, clip.x), hn::IfThenElse(inside, screen.y, clip.y),
                          hn::IfThenElse(inside, screen.z, clip.z), hn::IfThenElse(inside, screen.w, clip.w)};
                if (plane_codes) codes = codes | as_ints(load(*plane_codes, i));
            }
            if (!finite) screen = with_standard_nan(screen);
            tally.add(screen, codes, i);
        }
        store_interleaved(screen, dest + i * stride, stride);
    }
    tally.finish(block);
}

template <class Points>
HWY_INLINE void project_from(Points points, const Program& program, Block& block, std::size_t lookahead) {
    const auto variant = program.clipping ? project_points<true, Points> : project_points<false, Points>;
    variant(points, program, block, lookahead);
}

/// Also prefetches the vertices `lookahead` further on, unless that is 0.
HWY_INLINE void project(const Program& program, Block& block, std::size_t lookahead) {
    const Space from = program.transform_to(Space::clip).from;
    if (from == Space::source) {
        project_from(source_points(program, block), program, block, lookahead);
    } else {
        project_from(RowPoints{&block.positions(from)}, program, block, lookahead);
    }
}

HWY_NOINLINE inline void pass_position(const Program& program, Block& block) {
    const Interleaved positions = source_element(program, block, program.source.position);
    const Floats3 low = splat3(program.screen.low);
    const Floats3 high = splat3(program.screen.high);
    Tally tally(block);
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const Floats4 screen = positions.load4(i);
        tally.add(screen, program.clipping ? box_codes(xyz(screen), low, high) : splat_int(0), i);
    }
    tally.finish(block);
    copy_strided<sizeof(Vec4)>(positions.first, positions.stride, block.dest, program.dest.stride, block.count);
}

}  // namespace vbproc::HWY_NAMESPACE
