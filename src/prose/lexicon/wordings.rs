//! The words in which setters state each kind of rule, in the vocabulary of `plain`.

use crate::prose::words::Words;

/// One way to state something that is true of certain rules. Each list has spaces between its words.
pub struct Wording {
    /// The condition for `facts::meets`.
    pub when: &'static str,
    /// What the kind is called.
    pub names: &'static str,
    /// How it is drawn. If there are any, a clause needs one of these or of the names.
    pub marks: &'static str,
    /// A clause needs a word of each of these lists. `#` is a number that was read for the kind.
    pub says: &'static [&'static str],
    /// What else it may have, besides [`COMMON`] words and the numbers that were read.
    pub also: &'static str,
}

const fn wording(
    when: &'static str,
    [names, marks]: [&'static str; 2],
    says: &'static [&'static str],
    also: &'static str,
) -> Wording {
    Wording { when, names, marks, says, also }
}

/// Any wording may have these.
pub static COMMON: Words = Words::new(
    "digit cell grid each all any contain place show given if there some sudoku rule apply normal eachother",
);
/// What may stand around the names of kinds.
pub static NAMING: Words = Words::new(
    "normal sudoku rule apply there some grid gridsized region colour line clue other extra contain following",
);
/// What an example may have besides the words of its kind.
pub static EXAMPLE: Words = Words::new(
    "example would may valid possible only or first second third fourth rightmost leftmost row column + equal range \
     extremes like okay ok fine either",
);

#[rustfmt::skip]
pub const WORDINGS: &[Wording] = &[
    // The board.
    wording("boxes|regions", ["", ""], &["row column box region", "norepeat range different"],
        "or empty blank remaining gridsized outlined square exactly same solve set 9 6 4 leastonce"),
    wording("", ["", ""], &["place", "range"], "empty blank remaining gridsized square solve"),
    wording("", ["", ""], &["place solve", "grid"], "empty blank remaining gridsized"),
    wording("", ["", ""], &["not", "other extra additional special", "rule"], ""),
    wording("latin", ["latinsquare", ""], &["row column", "norepeat range different"], "or empty gridsized exactly"),
    wording("regions", ["irregular jigsaw", "region"], &["norepeat range different"],
        "row column or marked outlined irregularly shaped empty gridsized 9 6"),
    wording("", ["fog", "fog"], &["reveal covered covers partially war"],
        "correct surround adjacent more clue region nearby initially most up colour"),

    // Rules for the whole grid.
    wording("main-diagonal anti-diagonal", ["", "diagonal"], &["norepeat range different"],
        "marked main both long colour line or either major row column box"),
    wording("main-diagonal|anti-diagonal !little-killer", ["", "diagonal"], &["norepeat range different", "marked show colour"],
        "main long line"),
    wording("main-diagonal", ["", "diagonal"], &["norepeat range different", "negative corner"], "marked main colour bottomcorner"),
    wording("anti-diagonal", ["", "diagonal"], &["norepeat range different", "positive topright"], "marked main colour bottomcorner"),
    wording("anti-knight", ["antiknight", "knightmove knight"], &["norepeat differ different"],
        "chess apart joined single 1 pair"),
    wording("anti-king", ["antiking", "kingmove king"], &["norepeat differ different"], "chess apart joined single 1 pair touch diagonally"),
    wording("anti-king", ["antiking", "touch adjacent"], &["norepeat differ different", "diagonally corner"], "or orthogonal even"),
    wording("anti-knight anti-king", ["", "knightmove kingmove"], &["norepeat differ different"],
        "knight king or chess apart joined single"),
    wording("disjoint-groups", ["disjoint", "position"], &["norepeat differ different", "box region"],
        "same corresponding set 2 range across"),
    wording("no-difference=1", ["nonconsecutive", "adjacent orthogonal"], &["nonconsecutive"], "pair or touch"),
    wording("no-difference", ["", "adjacent orthogonal"], &["not", "differ", "#"], "pair exactly"),
    wording("no-ratio", ["", "adjacent orthogonal"], &["not", "ratio", "#"], "pair 1"),
    wording("no-xv", ["", "adjacent orthogonal"], &["not", "sum", "#"], "pair or"),

    // Regions and single cells.
    wording("cage", ["killer cage", "dashed dotted"], &["sum"],
        "norepeat different corner small little equal clue marked outlined region corresponding"),
    wording("sum !cage", ["killer cage", "region line"], &["sum"], "mayrepeat otherwise corner small equal clue marked"),
    wording("distinct", ["", "cage shaded colour extra marked"], &["norepeat range different", "region cage line"], "set 9 box square"),
    wording("windows", ["windoku hyper", "window shaded colour"], &["norepeat range different"], "marked region box 4 extra boxsized"),
    wording("marks", ["pencilmarks", "pencil candidates"], &["only 1"], "marked small"),
    wording("odd", ["", "circle shaded colour"], &["odd"], "marked only"),
    wording("even", ["", "square shaded colour"], &["even"], "marked only"),
    wording("maximum", ["maximum fortress max", "shaded colour arrow"], &["greater", "adjacent orthogonal surround"],
        "than square white unshaded outward outwards facing point marked 4 directly"),
    wording("minimum", ["minimum min", "shaded colour arrow"], &["less", "adjacent orthogonal surround"],
        "than square white unshaded inward inwards facing point marked 4 directly"),
    wording("quadruple", ["quadruple", "circle"], &["surround touch adjacent"],
        "white 4 1 corner anyorder leastonce atleast small clue intersection 2x2 square large"),
    wording("counting-circles", ["counting", "circle"], &["many count counts"], "how exactly times"),
    wording("clone", ["clone", "shaded colour"], &["clone same", "clone position order arrangement"],
        "region exact exactly corresponding 2 3 4 5 marked both"),
    wording("same-values", ["", "shaded colour line"], &["same", "set anyorder"], "region"),
    wording("column-index", ["index", "namedhouses column shaded colour marked"], &["position column", "row"], "1 5 9 same x y"),
    wording("row-index", ["index", "namedhouses row shaded colour marked"], &["position row", "column"], "1 5 9 same x y"),
    wording("box-index", ["index", "shaded colour marked"], &["position", "box"], "same x y"),

    // Marks on edges.
    wording("difference=1|no-difference=1", ["kropki", "dot circle"], &["consecutive"],
        "white joined between bothsides adjacent orthogonal pair differ exactly marked small"),
    wording("difference", ["kropki", "dot circle"], &["differ", "# given show"],
        "white joined between bothsides adjacent orthogonal pair exactly marked small"),
    wording("ratio=2|no-ratio=2", ["kropki", "dot circle"], &["double half"],
        "black joined between bothsides adjacent orthogonal pair ratio 1 other exactly marked small"),
    wording("ratio|no-ratio", ["kropki", "dot circle"], &["ratio times", "# given show"],
        "black joined between bothsides adjacent orthogonal pair 1 other exactly marked small"),
    wording("xv=10|no-xv=10", ["xv", "x"], &["sum", "#"], "joined between bothsides adjacent orthogonal pair marked"),
    wording("xv=5|no-xv=5", ["xv", "v"], &["sum", "#"], "joined between bothsides adjacent orthogonal pair marked"),
    wording("greater-than", ["inequality", "sign < > chevron"], &["less greater"], "point than between adjacent towards joined"),

    // That the marks on edges are all given.
    wording("no-difference no-ratio", ["", ""], &["allgiven"], "dot circle kropki white black or"),
    wording("no-difference !ratio", ["", ""], &["allgiven", "dot circle"], "kropki"),
    wording("no-ratio !difference", ["", ""], &["allgiven", "dot circle"], "kropki"),
    wording("no-difference", ["", ""], &["allgiven", "white"], "dot circle kropki"),
    wording("no-ratio", ["", ""], &["allgiven", "black"], "dot circle kropki"),
    wording("no-xv=5 no-xv=10", ["", ""], &["allgiven", "x v xv"], "or marked pair clue sign"),
    wording("no-xv=5 no-xv=10 !difference !ratio", ["", ""], &["allgiven"], ""),
    wording("no-xv=10", ["", ""], &["allgiven", "x"], "marked"),
    wording("no-xv=5", ["", ""], &["allgiven", "v"], "marked"),
    // That they are not.
    wording("!no-difference !no-ratio !no-xv", ["", ""], &["notall"], "possible dot circle kropki white black x v xv or clue sign marked arrow line"),
    wording("!no-difference !no-ratio !no-xv", ["", ""], &["may maybe", "not without other unmarked notall"],
        "dot circle white black x v or pair adjacent orthogonal joined between marked consecutive ratio differ sum \
         relationship whether about still 1 2 3 4 5 10"),
    wording("!no-difference !no-ratio", ["", ""], &["notall", "dot circle"], "possible kropki white black or"),
    wording("!no-difference", ["", ""], &["notall", "white"], "possible dot circle kropki"),
    wording("!no-ratio", ["", ""], &["notall", "black"], "possible dot circle kropki"),
    wording("!no-xv", ["", ""], &["notall", "x v xv"], "possible or clue sign marked"),

    // Lines.
    wording("thermo", ["thermo", "line bulb"], &["increase"],
        "strictly start end round rounded flat colour gapsallowed norepeat set towards region order apart move circle other"),
    wording("slow-thermo", ["slowthermo", "thermo line bulb"], &["stay notdecrease"],
        "increase or start end round colour mayrepeat otherwise either"),
    wording("whisper", ["whisper german dutch", "line"], &["differ apart", "atleast", "#"],
        "adjacent colour joined directly pair between mayrepeat otherwise marked"),
    wording("renban", ["renban", "line"], &["consecutive", "set anyorder norepeat"], "colour norepeat anyorder arranged marked"),
    wording("nabner", ["nabner", "line"], &["nonconsecutive", "norepeat regardless anywhere"], "colour or position adjacent"),
    wording("palindrome", ["palindrome", "line"], &["palindrome read"],
        "colour same forwards backwards or both either direction set end marked mayrepeat"),
    wording("between", ["", "line"], &["between", "circle end"],
        "strictly joined colour numerically both mayrepeat otherwise"),
    wording("lockout", ["lockout", "line diamond"], &["not outside", "between outside"],
        "end colour or equal strictly joined range mayrepeat otherwise"),
    wording("lockout", ["lockout", "diamond end"], &["differ", "atleast", "#"], "line joined colour"),
    wording("region-sum", ["regionsum", "line"], &["sum", "same equal", "box region"],
        "colour segment border divide pass through individual separately n mayrepeat otherwise"),
    wording("region-sum", ["regionsum", "line"], &["pass divide", "box region"], "colour segment border through more than 1 multiple"),
    wording("region-sum", ["regionsum", "line"], &["different", "may", "sum"], "colour"),
    wording("zipper", ["zipper", "line"], &["sum", "middle"], "colour equal same distance equidistant pair apart equally far opposite side"),
    wording("double-arrow", ["doublearrow", "line"], &["sum", "circle", "end between"], "equal same joined colour both mayrepeat otherwise"),
    wording("modular", ["modular", "line"], &["remainder modulo mod", "#"], "colour set adjacent consecutive different norepeat divide"),
    wording("modular=3", ["modular", "line"], &["147"], "258 369 colour set adjacent consecutive 1"),
    wording("entropic", ["entropic entropy", "line"], &["low", "high"],
        "middle medium mid colour set adjacent consecutive sequential 1 2 3 4 5 6 7 8 9 123 456 789"),
    // What a line of pairs allows is a table, which no sentence can be held against.
    wording("pairs|all-pairs", ["", "line"], &["pair", "table"], "adjacent colour"),

    // Sums, and clues outside the grid.
    wording("arrow", ["arrow", "shaft"], &["sum", "circle bulb pill"],
        "equal line joined adjacent corresponding body colour mayrepeat otherwise start base"),
    wording("little-killer", ["littlekiller", "diagonal"], &["sum"],
        "clue outside marked arrow point equal corresponding direction small mayrepeat otherwise"),
    wording("sandwich", ["sandwich", "outside"], &["sum", "extremes between"],
        "clue row column or corresponding equal position located"),
    wording("x-sum", ["xsum", "outside"], &["sum", "first", "x n"],
        "clue row column or corresponding equal start adjacent continuing apart direction side nearest closest see"),
    wording("skyscraper", ["skyscraper", "outside building"], &["see height hide"],
        "clue row column or corresponding direction how many taller shorter greater less behind ones looking side may count"),
];
