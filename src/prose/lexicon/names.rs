//! The names of variants, in lower case and run together.

use crate::puzzle::NamedRule;
use Nature::{Board, Clues, Named, Overlapping};

#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    /// Its name states it in full.
    Named(NamedRule),
    /// It adds clues to a classic grid.
    Clues,
    /// It changes the board, or has some other rule for all of it.
    Board,
    Overlapping,
}

pub struct Entry {
    pub name: &'static str,
    pub nature: Nature,
    /// The condition for `facts::meets`; `None` if no rules of ours can have it.
    pub met_by: Option<&'static str>,
    pub sure: &'static str,
    /// Words that name it only alone, or with one of [`NOUNS`].
    pub everyday: &'static str,
}

const fn entry(
    name: &'static str,
    nature: Nature,
    met_by: &'static str,
    sure: &'static str,
    everyday: &'static str,
) -> Entry {
    Entry { name, nature, met_by: if met_by.is_empty() { None } else { Some(met_by) }, sure, everyday }
}

#[rustfmt::skip]
pub const VARIANTS: &[Entry] = &[
    entry("anti-knight", Named(NamedRule::AntiKnight), "anti-knight",
        "antiknight antiknights knight knights knightsmove knightmove noknight noknights noknightstep antispringer \
         anticavalier anticaballo anticavallo", ""),
    entry("anti-king", Named(NamedRule::AntiKing), "anti-king",
        "antiking antikings kingsmove kingmove kingsudoku kingssudoku nokingsudoku notouch touchless antikönig antiroi \
         antirey", ""),
    entry("non-consecutive", Named(NamedRule::NonConsecutive), "no-difference=1",
        "nonconsecutive nonconsec noconsecutive notconsecutive anticonsecutive nonconsécutif nonconsecutif \
         noconsecutivo nonconsecutivo nichtkonsekutiv discontinuous", ""),
    entry("disjoint-group", Named(NamedRule::DisjointGroups), "disjoint-groups",
        "disjoint disjointgroup disjointgroups disjointsets offsetsudoku", ""),
    entry("windoku", Named(NamedRule::Windoku), "windows", "windoku windowsudoku fenstersudoku nrcsudoku", "hyper"),
    entry("diagonal", Named(NamedRule::Diagonals), "main-diagonal|anti-diagonal",
        "diagonal diagonals diagonale diagonalen diagonales diagonaal диагональное", ""),
    entry("X", Named(NamedRule::Diagonals), "main-diagonal anti-diagonal", "sudokux xsudoku xsudokus killerx", ""),
    entry("anti-diagonal", Board, "anti-diagonal", "antidiagonal", ""),

    entry("jigsaw", Board, "regions",
        "jigsaw jigsaws irregular squiggly nonomino irrégulier irregulier irregolare freiform chaossudoku", ""),
    entry("extra-region", Board, "distinct",
        "extraregion extraregions asterisksudoku girandola centerdot centredot", ""),
    entry("Latin square", Board, "latin", "latinsquare latinsquares lateinischesquadrat carrélatin", ""),
    entry("futoshiki", Board, "latin greater-than", "futoshiki", ""),
    entry("miracle", Board, "anti-knight anti-king no-difference=1", "themiracle", "miracle"),
    entry("anti-queen", Board, "", "antiqueen queensmove queensudoku", ""),
    entry("toroidal", Board, "", "toroidal", "torus"),
    entry("argyle", Board, "", "argylesudoku", ""),
    entry("chaos construction", Board, "", "chaosconstruction", ""),
    entry("Schrödinger", Board, "", "schrödinger schrodinger schroedinger", ""),
    entry("liar", Board, "", "wrogn liarsudoku", ""),
    entry("KenKen", Board, "", "kenken calcudoku mathdoku kendoku", ""),
    entry("kakuro", Board, "", "kakuro", ""),

    entry("samurai", Overlapping, "samurai", "samurai samouraï samourai", ""),
    entry("butterfly", Overlapping, "butterfly", "butterfly", ""),
    entry("twodoku", Overlapping, "twodoku|twodoku-ne", "twodoku twinsudoku twinne twinnw", ""),
    entry("flower", Overlapping, "flower", "flowersudoku", "flower"),
    entry("windmill", Overlapping, "windmill", "kazaguruma", "windmill"),
    entry("sohei", Overlapping, "sohei", "sohei", ""),
    entry("shogun", Overlapping, "shogun", "shogunsudoku", "shogun"),
    entry("sumo", Overlapping, "sumo", "sumosudoku", ""),
    entry("overlapping", Overlapping, "overlap",
        "overlappingsudoku overlappinggrids multisudoku multidoku gattai doubledoku tripledoku senseisudoku", ""),

    entry("killer", Clues, "cage|distinct|sum|little-killer",
        "killer killers cage cages sumdoku sumoku samunamupure summensudoku sudokuasesino", ""),
    entry("little killer", Clues, "little-killer",
        "littlekiller littlekillers littlekillersum littlekillerdiagonal littlekillerdiagonals", ""),
    entry("thermo", Clues, "thermo|slow-thermo",
        "thermo thermos thermometer thermometers thermomètre termómetro termometro", ""),
    entry("arrow", Clues, "arrow|double-arrow|little-killer|minimum|maximum", "arrow arrows pfeilsudoku", "flèches flechas"),
    entry("kropki", Clues, "difference|ratio|no-difference|no-ratio", "kropki", ""),
    entry("consecutive", Clues, "difference=1|renban", "consecutivepairs", "consecutive consécutif consecutivo"),
    entry("XV", Clues, "xv|no-xv", "xv", ""),
    entry("sandwich", Clues, "sandwich", "sandwich sandwiches sandwichsum sandwichsums", ""),
    entry("whisper", Clues, "whisper", "whisper whispers germanwhispers dutchwhispers", ""),
    entry("renban", Clues, "renban", "renban renbans", ""),
    entry("nabner", Clues, "nabner", "nabner", ""),
    entry("palindrome", Clues, "palindrome", "palindrome palindromes palindrom", ""),
    entry("odd-even", Clues, "odd|even|modular|marks|pairs", "oddeven evenodd parity pairimpair parimpar geradeungerade", ""),
    entry("inequality", Clues, "greater-than|minimum|maximum",
        "inequality inequalities greaterthan vergleichssudoku comparisonsudoku", ""),
    entry("fortress", Clues, "minimum|maximum", "fortresssudoku", ""),
    entry("entropic", Clues, "entropic", "entropic entropylines", ""),
    entry("modular", Clues, "modular", "modularline modularlines", ""),
    entry("zipper", Clues, "zipper", "zipper zippers", ""),
    entry("lockout", Clues, "lockout", "lockout", ""),
    entry("between-line", Clues, "between", "betweenline betweenlines", ""),
    entry("region-sum", Clues, "region-sum", "regionsum regionsums", ""),
    entry("X-sum", Clues, "x-sum", "xsum xsums", ""),
    entry("skyscraper", Clues, "skyscraper", "skyscraper skyscrapers hochhaussudoku wolkenkratzer", ""),
    entry("quadruple", Clues, "quadruple", "quadruples quadruplesudoku", ""),
    entry("clone", Clues, "clone|same-values", "clonesudoku", ""),
    entry("counting-circle", Clues, "counting-circles", "countingcircles", ""),
];

/// What a flag's name may start with.
pub const PREFIXES: &[&str] = &["is", "has", "use", "with"];
/// What a name may end with.
pub const NOUNS: &[&str] = &[
    "sudoku",
    "sudokus",
    "constraints",
    "constraint",
    "rules",
    "rule",
    "lines",
    "line",
    "cages",
    "cage",
    "dots",
    "clues",
];

pub const DENIALS: &str = "no not non without ohne kein keine sans sin senza";
pub const ARTICLES: &str = "a an the any";
pub const SURNAMES: &str = "knight knights cage";
pub const BEFORE_A_PERSON: &str = "mr mrs ms miss dr prof sir by thanks author";
pub const SYMMETRY: &str = "symmetry symmetries symmetric symmetrical sym symm mirror mirrored reflection reflected flip flipped symmetrie symétrie";
pub const BEFORE_AN_AXIS: &str = "about across along around over in on";
pub const AFTER_A_LITTLE_KILLERS_DIAGONAL: &str = "sum sums total totals clue clues arrow arrows";
pub const AFTER_A_FIGURE_OF_SPEECH: &str = "move step app feature key keys";
