//! From the many ways to say a thing to one.

use crate::prose::words::Words;

/// A full stop after these ends no sentence.
pub const ABBREVIATIONS: &str = "i.e e.g i e g ie eg mr mrs ms dr vs cf approx";

/// Where a clause may end.
pub static BREAKS: Words = Words::new(", ; : ( ) and while whereas but ie");
/// Where a heading may end.
pub static STOPS: Words = Words::new("; : ( )");

/// Words that change the meaning of no rule.
pub static FILLERS: Words = Words::new(
    "a an the is are be been being will shall must should do does to of in on at into onto along within inside with by \
     from for as it its they them their this that thats these those which whose where when whenever wherever then so \
     such also additionally addition furthermore moreover finally likewise similarly please note always simply just \
     here you your has have having had need needs needed required respective respectively themselves itself course \
     somewhere together well upon per told however already immediately directly absolute clarity usually actually opaque \
     thin thinner thicker theyre etc respect among",
);

/// Words that are often mistyped. One slip is forgiven.
pub const MISTYPED: &str = "sudoku valid respect thermometer thermometers separated repeat backwards forwards magenta respective \
    respectively orthogonally adjacent palindrome palindromes consecutive indicated necessarily corresponding";

/// On each line, the word that stands for the others.
pub const SYNONYMS: &str = "
and: & plus
not: no cannot cant never dont doesnt mustnt isnt arent wont nor neither none
may: can could might allowed permitted permissible
each: every
1: one
2: two
3: three
4: four
5: five
6: six
7: seven
8: eight
9: nine
10: ten
digit: digits number numbers value values numeral numerals entries integer integers
cell: cells
square: squares
row: rows
column: columns
box: boxes block blocks subgrid subgrids
region: regions area areas zone zones shape shapes
grid: board puzzle
rule: rules ruleset constraint constraints restriction restrictions condition conditions
apply: applies applied effect
normal: standard classic classical regular usual ordinary traditional basic vanilla default
contain: contains containing contained hold holds holding include includes including appear appears appearing occur
contain: occurs form forms forming make makes consist consists lie lies lying sit sits use uses using used present create creates
place: placed placing put enter entered entering insert write fill filled filling complete
show: shows shown showing give gives giving indicate indicates indicating indicated tell tells denote denotes denoted
show: represent represents mean means displayed written printed stated specified provided drawn listed signify signifies
show: represented described defined constitutes chosen
marked: mark marks marking markings highlighted labelled labeled
shaded: coloured colored
colour: grey gray green purple pink blue red orange yellow teal brown gold golden peach lavender violet magenta cyan
colour: turquoise beige dark light pale
line: lines path paths stripe stripes
dot: dots ◯ ○ ●
circle: circles circled
cage: cages caged
clue: clues
killer: killers
arrow: arrows
thermo: thermos thermometer thermometers
bulb: bulbs
end: ends tip tips endpoint endpoints
diagonal: diagonals
sum: sums summing summed total totals totalling totaling add adds adding added
equal: equals =
same: identical matching
different: distinct unique
differ: differs differing difference differences
repeat: repeats repeated repeating repetition repetitions duplicate duplicates duplicated
increase: increases increasing ascend ascends ascending rise rises rising grow grows
decrease: decreases decreasing descend descending fall falls
greater: larger higher bigger greatest largest highest
less: smaller lower smallest lowest
nearest: closest
possible: existing
adjacent: neighbouring neighboring neighbour neighbours neighbor neighbors adjoining next successive contiguous sequential
orthogonal: orthogonally horizontally vertically
joined: join bordering connected connecting connects connect separated separating separates linked joining joins attached
touch: touches touching
surround: surrounds surrounding around
start: starts starting beginning begins
pair: pairs
set: sets sequence sequences run string group groups
ratio: ratios
double: twice
knight: knights
king: kings
move: moves
apart: away
position: positions location locations places spot
corresponding: associated relevant relative
palindrome: palindromes palindromic
read: reads reading
forwards: forward
backwards: backward reverse reversed
direction: directions way ways
whisper: whispers
maximum: max
minimum: min
renban: renbans
clone: clones cloned copy copies
quadruple: quadruples quad quads
sandwich: sandwiches sandwiched
skyscraper: skyscrapers
building: buildings
height: heights
see: seen sees visible
hide: hides hidden hiding obscure obscures obscured blocked blocking
point: points pointing pointed
segment: segments section sections part parts portion piece pieces
border: borders boundary boundaries
divide: divides divided dividing split splits cut cuts
pass: passes passing visits visited visit crosses enters goes
middle: centre center central midpoint
diamond: diamonds
pill: pills oval ovals
side: sides edge edges
sign: signs symbol symbols
inequality: inequalities
window: windows
outlined: bold bolded thick boldly bordered
x: xs
v: vs
example: instance eg
obey: obeys follow follows satisfy
index: indexes indexing indexer indexers
remainder: remainders residue residues
zipper: zippers
reveal: reveals revealed clear clears cleared clearing lift lifts uncover uncovers remove removes illuminate
correct: correctly
";

/// Phrases of the words above and what stands for them, replaced in this order. `a|b` is either word and `a?` may be
/// missing. `#` is any number and `N` the size of the grid. `*` is a few words, which are kept.
pub const IDIOMS: &str = "
little killer => littlekiller
i e => ie
e g => example
other words => ie
orthogonal or|and orthogonal => orthogonal
row|column or row|column => row column
x and|or v * sum up? 10 and|or 5 => xv xvsums
v and|or x * sum up? 5 and|or 10 => xv xvsums
x and|or v => xv
v and|or x => xv
dot ,|and|or xv => dot xv
white|black and|or white|black => white black
circle square * odd even => circle square oddeven
square circle * even odd => circle square oddeven
minimum maximum * less than? or greater => minimum maximum beyond
minimum maximum * greater than? or less => minimum maximum beyond
between line|rule => betweenline line
disjoint set => disjoint
1 5 9 sudoku|rule => 159 rule
2|3 digit digit => multidigit
2|3 digit sum show => multidigit sum show
less|greater than sign => inequality sign
odd even : => :
complete|place set remainder => remainder
left right => leftright
top bottom => leftright
N cell => cell
N box => box
N region => region
anti knight => antiknight
anti king => antiking
slow thermo => slowthermo
double arrow => doublearrow
sumline => regionsum
region sum line => regionsum line
x sum clue|rule|sudoku|: => xsum :
latin square => latinsquare
sub grid => box
non consecutive => nonconsecutive
non repeat => norepeat
3 x? 3 box|region|square => box
1 through? N inclusive? => range
1 ,? 2 ,? 3 ) => 123 )
1 3 ) => 123 )
4 ,? 5? ,? 6 ) => 456 )
7 ,? 8? ,? 9 ) => 789 )
1 , 4 , 7 => 147
2 , 5 , 8 => 258
3 , 6 , 9 => 369
1 , 2 , 3 , 4 , 5 , 6 , 7 , 8 ,? and? N => range
N different? digit => range
1 and N => extremes
1 and digit N => extremes
row|column|box # , # ,? and|or? # => namedhouses
row|column|box # and|or # => namedhouses
row|column|box # => namedhouses
marked|outlined outlined? boxsized? box => box
marked|outlined boxsized region|square|grid => box
boxsized box|region|square|grid => box
not taller building before => hide
top|upper left hand? corner? => corner
top|upper right hand? corner? => topright
bottom|less left|right hand? corner? => bottomcorner
sum up => sum
if show|given|present|any ) => )
if 1? clue|sum|digit? show|given|present => show
may or may not => maybe
not necessarily? all|each * necessarily? given|show|marked => notall
not all possible digit contain => notall
not negative kropki|xv? rule => notall
negative rule not apply => notall
all possible? * given|show|marked => allgiven
negative rule => allgiven
not know anything? => maybe
not joined|marked => unmarked
not white|black? dot|x|v|xv => unmarked
without allgiven => notall
not necessarily consecutive|consecutively|1 => gapsallowed
not necessarily order => anyorder
any|some|indeterminate|arbitrary|random order => anyorder
not necessarily => maybe
may not => not
may only repeat => may repeat
may only => only
not may => not
if may other|normal? sudoku? rule => otherwise
if other|normal? sudoku? rule allow|permit => otherwise
long|if|show obey all? other|normal? sudoku? rule => otherwise
long other? sudoku? rule not contradict|prevent|forbid => otherwise
long not break|violate other|normal? sudoku? rule => otherwise
subject other|normal? sudoku? rule => otherwise
not digit may repeat => digit norepeat
may contain? repeat => mayrepeat
repeat digit? may => mayrepeat
more than once => double
only contain|place? once => contain once
only once|1 time? => exactly once
exactly 1 time => exactly once
once and exactly once => exactly once
exactly|most once => norepeat
least once => leastonce
once => norepeat
pass through same? box|region double => pass box
not * same digit double => norepeat
not|without * repeat => norepeat
not * contain double => contain norepeat
not contain? same|equal digit? => norepeat
not touch ,? even? diagonally => touch diagonally norepeat
not digit may see => norepeat
same digit not contain? double? => digit norepeat
not 2 * contain same digit => norepeat
all? different digit => norepeat digit
all different => norepeat
not 2 digit * may? consecutive or equal|same => nonconsecutive norepeat
not contain? consecutive => nonconsecutive
consecutive digit not contain|place? => digit nonconsecutive
not 2? digit|adjacent|orthogonal * may? contain? consecutive => adjacent nonconsecutive
greater than or equal => atleast
or more|greater => atleast
least => atleast
minimum differ => atleast differ
not decrease => notdecrease
stay|remain same|equal => stay
knight move => knightmove
king move => kingmove
single|1 chess? knightmove => knightmove
single|1 chess? kingmove => kingmove
any 2 digit|cell colour? line => anypair line
2 joined diamond => joined diamond
2 cell => cell
2 digit => digit
2 circle => circle
2 end => end
2 diamond => diamond
2 adjacent => adjacent
2 orthogonal => orthogonal
2 marked => marked
2 main => main
2 diagonal => diagonal
1 another => each
each other => each
either|both|each side => bothsides
either , not , or both => either
, or not => or
or not ,|( => ,
or not ) => )
not inclusive => strictly
range show 2? digit => between
non circle => cell
share|sharing side => orthogonal adjacent
not contain extremes => extremes
excluding extremes => extremes
cage sum norepeat|different => cage sumsdiffer
different|norepeat sum => sumsdiffer
increase towards|end bulb => decrease
any|all diagonal => alldiagonals
";
