use std::fmt;

/// One of the independent ways to reach a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest native engine for the puzzle: SIMD lanes for a batch of classic 9x9, else Crook's.
    Native,
    /// The CNF encoder with varisat, and for most classic 9x9 of a set, ninefold's own batch SAT solver.
    Sat,
    /// Crook's algorithm.
    Crook,
    /// Plain backtracking: the reference, and very slow on some grids.
    Backtrack,
    /// The proof checker. It solves nothing: it confirms SAT's answer when no other engine finished.
    Proof,
}

impl Engine {
    /// The engines that can be asked for.
    #[doc(hidden)]
    pub const SOLVERS: &[Self] = &[Self::Native, Self::Sat, Self::Crook, Self::Backtrack];

    /// The name used on the command line and in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Sat => "sat",
            Self::Crook => "crook",
            Self::Backtrack => "backtrack",
            Self::Proof => "proof",
        }
    }

    /// The one of [`Engine::SOLVERS`] with that name.
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        Self::SOLVERS.iter().copied().find(|engine| engine.name() == name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Different engines in the order they were added, without an allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Engines {
    list: [Engine; 5],
    len: u8,
}

impl Engines {
    pub const NONE: Self = Self { list: [Engine::Native; 5], len: 0 };

    #[inline]
    pub fn add(&mut self, engine: Engine) {
        if !self.contains(&engine) {
            self.list[usize::from(self.len)] = engine;
            self.len += 1;
        }
    }
}

impl FromIterator<Engine> for Engines {
    fn from_iter<I: IntoIterator<Item = Engine>>(engines: I) -> Self {
        let mut list = Self::NONE;
        engines.into_iter().for_each(|engine| list.add(engine));
        list
    }
}

impl std::ops::Deref for Engines {
    type Target = [Engine];

    #[inline]
    fn deref(&self) -> &[Engine] {
        &self.list[..self.len.into()]
    }
}

impl fmt::Debug for Engines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
