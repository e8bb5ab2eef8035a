//! Words that tell a rule from other talk.

use crate::prose::words::Words;

/// A sentence in a place for rules that has one of these, as written or in its plain form, is no idle talk.
pub static TOPICS: Words = Words::new(
    "digit cell square row column box region line dot circle cage clue arrow thermo bulb diagonal diagonally sum differ \
     repeat norepeat mayrepeat increase decrease greater less adjacent orthogonal touch ratio double half knightmove \
     kingmove shaded marked unmarked joined corner corners odd parity prime primes evens odds consecutive nonconsecutive \
     multiply multiplied multiple multiples product products divisible equal range rule allgiven notall negative loop \
     snake domino dominoes diamond pill sign border segment outside wraps wrap symmetric symmetrical symmetry mirror \
     rotated magic zero clone palindrome middle position pair colour black white x v namedhouses namedcell boxsized \
     gridsized givens chess bishop bishops queens rook liar liars lying false wrong doubled doubler doublers halved < > + ≠",
);
/// Words with which a rule may be laid down.
pub static ORDERS: Words = Words::new(
    "must not may only each all any exactly same different even should always apply contain place grid knight king \
     queen everything nothing except instead",
);
/// Words that show a sentence to be English.
pub static ENGLISH: Words = Words::new(
    "the and that thats this it its is are of to for with by from you your i my we our be have has had if at were \
     very much but there who",
);
/// The words of greetings, thanks and remarks about solving.
pub static CHATTER: Words = Words::new(
    "good luck enjoy fun happy solving solve solved solver solvers thanks thank hope please all a an in on as so was me \
     puzzle puzzles sudoku set setter created made inspired dedicated testing testers tested feedback comments welcome \
     birthday christmas new year easy medium hard difficult difficulty tricky approachable gentle minutes time no not \
     guessing guess needed required necessary bifurcation logic logically solution unique one can may play online app \
     link here video channel series part first more like really everyone folks hello hi cheers rating stars out \
     copyright rights reserved should take about only just too answer check checker button trial error or day today \
     daily best wishes congratulations well done try dont worry but what looks",
);

/// What a rule beside a grid is about.
pub static SUBJECTS: Words = Words::new(
    "digit digits number numbers value values cell cells square squares row rows column columns box boxes region regions \
     diagonal diagonals corner corners cage cages line lines dot dots circle circles arrow arrows thermo thermos \
     thermometer thermometers neighbours neighbors outside knight king evens odds primes pair pairs",
);
pub static FOREIGN_SUBJECTS: Words = Words::new(
    "ziffer ziffern zahl zahlen zelle zellen feld felder feldern zeile spalte regeln diagonalen chiffre chiffres \
     cellules ligne colonne règles diagonales cifra cifras dígitos digitos números numeros casilla casillas celda celdas \
     fila reglas cifre numeri caselle celle regole cijfers vakjes regels células regras цифры числа клетки клетках",
);
pub static FOREIGN_COMMANDS: Words = Words::new(
    "muss müssen darf dürfen doit doivent peuvent debe deben pueden deve devono possono moet moeten mogen devem podem \
     должны могут",
);
pub static COMMANDS: Words = Words::new("must cannot mustn mustnt never shall forbidden prohibited allowed");
/// Without one of these or a command, words are a label and no statement.
pub static VERBS: Words = Words::new(
    "is are be no not may can don contain contains hold holds have has differ differs add adds increase \
     increases decrease decreases rise rises multiply form forms read reads show shows give gives indicate indicates \
     appear appears repeat match",
);
/// What a rule says of digits.
pub static RELATIONS: Words = Words::new(
    "odd prime differ differs different difference distinct same identical equal equals match repeat repeats repeated \
     consecutive consecutively sum sums total add adds product multiply multiple divisible ratio double twice greater \
     larger higher bigger smaller lower increase increases increasing decrease decreases decreasing ascending descending \
     rise rises palindrome adjacent touch apart once magic parity",
);
/// After these, "even" is said of digits.
pub static BEFORE_EVEN: Words = Words::new("are be all contain contains hold holds only an is");
/// The words of a solver's log or hint.
pub static SOLVING: Words = Words::new(
    "because therefore thus hence since naked hidden candidate candidates eliminate eliminates eliminated elimination \
     wing swordfish chain pointing claiming locked stuck hint hints step backtracking solver algorithm function return \
     returns error file dataset solution puzzles spaces commas characters",
);
pub static PERSONAL: Words = Words::new("i im ive me my we anyone someone thanks");
