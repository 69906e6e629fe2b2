//! Help for the rater's hottest loops: newer instructions, and fewer branches to predict.

/// Runs `work` with AVX2 and the bit-counting instructions, if the CPU has them. The result is the same
/// either way. Only what is inlined gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn entry<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: the CPU was just seen to have each of these features.
        return unsafe { entry(work) };
    }
    work()
}

/// `Vec::retain`, for answers that the CPU cannot predict.
#[inline(always)]
pub(crate) fn retain_without_branches<T: Copy>(
    items: &mut Vec<T>,
    mut keeps: impl FnMut(T) -> bool,
) {
    let (all, mut kept) = (&mut items[..], 0);
    for at in 0..all.len() {
        let item = all[at];
        all[kept] = item;
        kept += usize::from(keeps(item));
    }
    items.truncate(kept);
}

/// `Iterator::filter` into a list, for answers that the CPU cannot predict.
#[inline(always)]
pub(crate) fn filter_without_branches<T: Copy>(
    items: impl Iterator<Item = T>,
    keeps: impl FnMut(T) -> bool,
) -> Vec<T> {
    let mut kept = items.collect();
    retain_without_branches(&mut kept, keeps);
    kept
}
