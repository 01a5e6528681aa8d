// Powers by short minimax polynomials. They end in 8-bit colours, and libm's would differ between systems.

namespace vbproc::HWY_NAMESPACE {

/// For x > 0, with a relative error below 3e-5, and exact at 1.
HWY_INLINE Floats approximate_log2(Floats x) {
    // Splits x into 2^exponent times a mantissa between sqrt(1/2) and sqrt(2).
    const Ints exponent = hn::ShiftRight<23>(as_ints(x) - splat_int(0x3f3504f3));
    const Floats mantissa = as_floats(as_ints(x) - hn::ShiftLeft<23>(exponent));
    const Floats s = (mantissa - splat(1)) / (mantissa + splat(1));
    return hn::ConvertTo(float_tag, exponent) + s * (splat(2.88532572F) + splat(0.979146701F) * (s * s));
}

/// With a relative error below 4e-6, and exact at whole numbers. The result stays between 2^-100 and 2^127, so that
/// it never slows later products down with denormals; NaN gives the former.
HWY_INLINE Floats approximate_exp2(Floats x) {
    const Floats bounded = smaller(larger(x, splat(-100)), splat(127));
    // Adding 1.5 * 2^23 rounds to a whole number and leaves it in the low bits.
    const Floats shifted = bounded + splat(0x1.8p23F);
    const Floats f = bounded - (shifted - splat(0x1.8p23F));
    const Floats square = f * f;
    const Floats polynomial =
        (splat(1) + splat(0.693124162F) * f) +  // NOLINT(modernize-use-std-numbers): fitted, and not ln 2
        square * ((splat(0.240240984F) + splat(0.055906706F) * f) + splat(0.00958296607F) * square);
    return as_floats(as_ints(polynomial) + hn::ShiftLeft<23>(as_ints(shifted)));
}

/// For a base above 0.
HWY_INLINE Floats approximate_pow(Floats base, Floats exponent) {
    return approximate_exp2(exponent * approximate_log2(base));
}

}  // namespace vbproc::HWY_NAMESPACE
