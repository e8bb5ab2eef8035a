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

/// The names of the marks whose absence says nothing.
pub const ONE_WAY: &str = "kropki xv odd even";
/// Any wording may have these.
pub static COMMON: Words =
    Words::new("digit cell grid each all any contain place show given if there some sudoku rule apply normal");
/// What may stand around the names of kinds, and says nothing by itself.
pub static PLAIN_NAMING: Words = Words::new("normal sudoku rule apply there some grid gridsized following , and");
/// What may stand there only beside a name.
pub static NAMING: Words = Words::new("region colour line clue white black sum everywhere outside side");
/// What an example may have besides the words of its kind.
pub static EXAMPLE: Words = Words::new(
    "example would may valid possible only or first second third fourth rightmost leftmost row column + equal range \
     extremes like okay ok fine either not invalid 1s because since length read start set clue line sum adjacent top left \
     corner topright box region same anywhere through pass between norepeat different",
);

#[rustfmt::skip]
pub const WORDINGS: &[Wording] = &[
    // The board.
    wording("boxes|regions", ["", ""], &["row column box region", "norepeat range different"],
        "or empty blank remaining gridsized outlined square exactly same solve set leastonce"),
    wording("", ["", ""], &["place", "range"], "empty blank remaining gridsized square solve"),
    wording("", ["", ""], &["place solve", "grid"], "empty blank remaining gridsized"),
    wording("", ["", ""], &["not", "other extra additional special", "rule"], ""),
    wording("latin", ["latinsquare", ""], &["row column", "norepeat range different"], "or empty gridsized exactly same"),
    wording("regions", ["irregular jigsaw", "region"], &["norepeat range different"],
        "row column or marked outlined irregularly shaped empty gridsized same"),
    wording("", ["", ""], &["given", "some"], ""),
    wording("", ["", ""], &["empty blank blanks", "0 0s zero zeros dot"], "marked or"),
    wording("", ["", ""], &["otherwise"], ""),
    wording("latin", ["", ""], &["not", "region box"], "or"),
    wording("", ["", ""], &["straight cross overlap", "line may straight"], "diagonal colour"),
    wording("", ["fog", "fog"], &["reveal covered covers cover hide war"],
        "partially parts segment touch orthogonal diagonally may extra 3x3 boxsized correct surround adjacent more clue region nearby initially most up colour"),

    // Rules for the whole grid.
    wording("main-diagonal anti-diagonal", ["", "diagonal"], &["norepeat range different"],
        "marked main both long colour line or either major row column box"),
    wording("main-diagonal|anti-diagonal !little-killer", ["", "diagonal"], &["norepeat range different", "marked show colour"],
        "main long line"),
    wording("main-diagonal", ["", "diagonal"], &["norepeat range different", "negative corner"], "marked main colour bottomcorner"),
    wording("anti-diagonal", ["", "diagonal"], &["norepeat range different", "positive topright"], "marked main colour bottomcorner"),
    wording("anti-knight", ["antiknight", "knightmove knight"], &["norepeat differ different"],
        "chess apart joined pair"),
    wording("anti-king", ["antiking", "kingmove king"], &["norepeat differ different"], "chess apart joined pair touch diagonally"),
    wording("anti-king", ["antiking", "touch adjacent joined"], &["norepeat differ different", "diagonally corner"], "or orthogonal even equal same"),
    wording("anti-knight anti-king", ["", "knightmove kingmove"], &["norepeat differ different"],
        "knight king or chess apart joined single"),
    wording("disjoint-groups", ["disjoint", "position"], &["norepeat differ different", "box region"],
        "same corresponding set range across other than multiple 2"),
    wording("no-difference=1", ["nonconsecutive", "adjacent orthogonal"], &["nonconsecutive"], "pair or touch"),
    wording("no-difference", ["", "adjacent orthogonal"], &["not", "differ", "#"], "pair exactly"),
    wording("no-ratio", ["", "adjacent orthogonal"], &["not", "ratio", "#"], "pair 1"),
    wording("no-xv", ["", "adjacent orthogonal"], &["not", "sum", "#"], "pair or"),

    // Regions and single cells.
    wording("cage", ["killer cage", "dashed dotted"], &["sum"],
        "norepeat different corner small little equal clue marked outlined region corresponding line"),
    wording("sum !cage", ["killer cage", "region line"], &["sum"], "mayrepeat otherwise corner small equal clue marked"),
    wording("distinct", ["", "cage shaded colour extra marked"], &["norepeat different", "region cage line"], ""),
    wording("extra-houses", ["", "cage shaded colour extra additional marked"], &["norepeat range different"],
        "region line set box square 2 3 4"),
    wording("windows", ["windoku hyper", "window shaded colour"], &["norepeat range different"], "marked region cage box 4 extra boxsized"),
    wording("marks", ["pencilmarks", "pencil candidates"], &["only 1"], "marked small"),
    wording("odd even", ["", "circle"], &["oddeven"], "square shaded colour marked"),
    wording("odd", ["odd", "circle shaded colour"], &["odd"], "marked only"),
    wording("even", ["even", "square shaded colour"], &["even"], "marked only"),
    wording("maximum", ["maximum fortress max", "shaded colour arrow"], &["greater", "adjacent orthogonal surround"],
        "than square white unshaded outward outwards facing point marked 4 directly"),
    wording("minimum", ["minimum min", "shaded colour arrow"], &["less", "adjacent orthogonal surround"],
        "than square white unshaded inward inwards facing point marked 4 directly"),
    wording("minimum maximum", ["", "minimum"], &["beyond"], "maximum than adjacent orthogonal sign joined"),
    wording("maximum", ["", "maximum"], &["greater"], ""),
    wording("minimum", ["", "minimum"], &["less"], ""),
    wording("minimum|maximum", ["", ""], &["direction", "show"], ""),
    wording("quadruple", ["quadruple", "circle"], &["surround touch adjacent joined meet"],
        "white 4 1 corner anyorder leastonce atleast small clue intersection 2x2 square large"),
    wording("quadruple", ["quadruple", "circle"], &["double", "surround"], "white 4 atleast many times"),
    wording("counting-circles", ["counting", "circle"], &["many count counts"], "how exactly times"),
    wording("clone", ["clone", "shaded colour"], &["clone same", "clone position order arrangement"],
        "region exact exactly corresponding 2 3 4 5 marked both"),
    wording("same-values", ["", "shaded colour line"], &["same", "set anyorder"], "region"),
    wording("column-index", ["index 159", "namedhouses column shaded colour marked"], &["position column", "row position"],
        "everywhere 1 5 9 1s 5s 9s same x y"),
    wording("row-index", ["index", "namedhouses row shaded colour marked"], &["position row", "column"], "1 5 9 same x y"),
    wording("box-index", ["index", "shaded colour marked"], &["position", "box"], "same x y"),

    // Marks on edges.
    wording("difference=1|no-difference=1", ["kropki", "dot circle"], &["consecutive"],
        "white joined between bothsides adjacent orthogonal pair differ exactly marked small"),
    wording("difference", ["kropki", "dot circle"], &["differ", "# given show"],
        "both white joined between bothsides adjacent orthogonal pair exactly marked small"),
    wording("ratio=2|no-ratio=2", ["kropki", "dot circle"], &["double half"],
        "black joined between bothsides adjacent orthogonal pair ratio 1 other exactly marked small"),
    wording("ratio|no-ratio", ["kropki", "dot circle"], &["ratio times", "# given show"],
        "black joined between bothsides adjacent orthogonal pair 1 other exactly marked small"),
    wording("xv=10|no-xv=10", ["xv", "x"], &["sum", "#"], "joined between bothsides adjacent orthogonal pair marked"),
    wording("xv=5|no-xv=5", ["xv", "v"], &["sum", "#"], "joined between bothsides adjacent orthogonal pair marked"),
    wording("xv=5|no-xv=5 xv=10|no-xv=10", ["xv", "xv"], &["xvsums"], "joined between adjacent pair marked"),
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
    wording("no-xv=10", ["", "x"], &["sum", "#"], "marked joined between adjacent orthogonal pair"),
    wording("no-xv=5", ["", "v"], &["sum", "#"], "marked joined between adjacent orthogonal pair"),
    wording("no-difference=1", ["", "dot circle"], &["consecutive"], "white marked joined between adjacent orthogonal pair"),
    wording("no-ratio=2", ["", "dot circle"], &["ratio double"], "black marked joined between adjacent orthogonal pair 1 other"),
    // That they are not.
    wording("!no-difference !no-ratio !no-xv", ["", ""], &["notall"], "possible dot circle kropki white black x v xv or clue sign marked arrow line"),
    wording("!no-difference !no-ratio !no-xv", ["", ""], &["may maybe", "without other unmarked notall"],
        "dot circle white black x v or pair adjacent orthogonal joined between marked consecutive ratio differ sum \
         relationship whether about still xv letter either obey 1 2 3 4 5 10"),
    wording("!no-difference !no-ratio", ["", ""], &["notall", "circle square line"], "possible colour"),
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
        "adjacent colour joined pair between mayrepeat otherwise marked"),
    wording("renban", ["renban", "line"], &["consecutive", "set anyorder norepeat"], "colour norepeat anyorder arranged marked outlined different single may"),
    wording("nabner", ["nabner", "line"], &["nonconsecutive", "norepeat regardless anywhere"], "colour or position adjacent anypair"),
    wording("palindrome", ["palindrome", "line"], &["palindrome read"],
        "colour same forwards backwards or both either direction set end marked mayrepeat"),
    wording("between", ["betweenline", "line"], &["between", "circle end"],
        "strictly joined colour numerically either filled 2 both mayrepeat otherwise"),
    wording("between", ["betweenline", "line"], &["notall"], "possible"),
    wording("lockout", ["lockout", "line diamond"], &["not outside", "between outside"],
        "end colour or equal strictly joined 2 range mayrepeat otherwise"),
    wording("lockout", ["lockout", "diamond end"], &["differ", "atleast", "#"], "line joined colour"),
    wording("region-sum", ["regionsum", "line"], &["sum", "same equal", "box region"],
        "colour segment border divide pass through individual separately particular n mayrepeat otherwise"),
    wording("region-sum", ["regionsum", "line"], &["segment", "sum", "separately"], "pass box region individual n"),
    wording("region-sum", ["regionsum", "line"], &["pass divide", "box region"], "colour segment border through more than 1 multiple"),
    wording("region-sum", ["regionsum", "line"], &["may maybe", "sumsdiffer"], "colour different"),
    wording("zipper", ["zipper", "line"], &["sum", "middle"], "colour equal same distance equidistant pair apart equally far opposite side exact"),
    wording("double-arrow", ["doublearrow", "line"], &["sum", "circle", "end between"], "equal same joined colour both mayrepeat otherwise"),
    wording("modular", ["modular", "line"], &["remainder modulo mod", "#"], 
        "colour set adjacent consecutive different divide 1 147 258 369 mayrepeat otherwise"),
    wording("modular=3", ["modular", "line"], &["147"], "258 369 colour set adjacent consecutive 1 mayrepeat otherwise"),
    wording("entropic", ["entropic", "entropic"], &["not", "same", "low", "high"], "line length 2 middle or rank set"),
    wording("entropic", ["entropic entropy", "line"], &["low", "high"],
        "middle medium mid colour set adjacent consecutive 1 3 123 456 789 mayrepeat otherwise"),
    // What a line of pairs allows is a table, which no sentence can be held against.
    wording("pairs|all-pairs", ["", "line"], &["pair", "table"], "adjacent colour"),

    // Sums, and clues outside the grid.
    wording("arrow", ["arrow", "shaft"], &["sum", "circle bulb pill"],
        "equal line joined adjacent corresponding body colour mayrepeat otherwise start base"),
    wording("pills", ["arrow", "pill bulb"], &["multidigit leftright"], "sum read or circle corresponding adjacent equal"),
    wording("little-killer", ["littlekiller", "diagonal"], &["sum"],
        "clue outside marked arrow point equal corresponding direction either small towards adjacent mayrepeat otherwise"),
    wording("sandwich", ["sandwich", "outside"], &["sum", "between sandwich", "extremes"],
        "clue row column or corresponding equal position located"),
    wording("sandwich little-killer", ["", "outside"], &["sum", "diagonal", "extremes"],
        "clue either or sandwich between row column"),
    wording("x-sum", ["xsum", "outside"], &["sum", "first nearest", "x n"],
        "clue row column or corresponding equal start adjacent continuing counting apart direction side see"),
    wording("x-sum", ["xsum", "x"], &["first nearest adjacent"], "clue row column or"),
    wording("skyscraper", ["skyscraper", "outside building"], &["see height hide"],
        "clue row column or corresponding direction how many taller shorter greater less behind ones looking side may count point view box before"),
];
