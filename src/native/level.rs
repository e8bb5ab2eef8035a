use fearless_simd::Level;
use std::fmt;

/// A set of vector instructions that this machine has. Every level gives the same results.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// The fastest level of this machine.
    pub fn best() -> Self {
        Self::descending().next().expect("every machine has a baseline")
    }

    /// Every level of this machine, fastest first.
    pub fn available() -> Vec<Self> {
        Self::descending().collect()
    }

    fn descending() -> impl Iterator<Item = Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = {
            let best = Level::new();
            [
                ("avx512", best.as_avx512().map(Level::Avx512)),
                ("avx2", best.as_avx2().map(Level::Avx2)),
                ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
                ("sse2", best.as_sse2().map(Level::Sse2)),
            ]
        };
        #[cfg(target_arch = "aarch64")]
        let levels = [("neon", Level::new().as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let levels = [("baseline", Some(Level::baseline()).filter(|level| !level.is_fallback()))];
        #[cfg(not(feature = "fallback"))]
        let fallback = Some(Level::baseline()).filter(|level| level.is_fallback());
        #[cfg(feature = "fallback")]
        let fallback = Some(Level::fallback());
        let levels = levels.into_iter().chain([("fallback", fallback)]);
        levels.filter_map(|(name, level)| Some(Self { name, level: level? }))
    }

    /// `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, or `fallback` on a machine with none of them.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
