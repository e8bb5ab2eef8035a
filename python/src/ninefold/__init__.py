"""Does this Sudoku have exactly one solution? A SAT solver and a SIMD engine must agree.

>>> import ninefold
>>> ninefold.verify("1..4..1..3..4..3").verdict
'unique'
>>> ninefold.verify(["1..4..1..3..4..3", "1...............", "1..4"]).verdict.tolist()
['unique', 'multiple', 'invalid']

`verify`, `solve`, `count`, `rate` and `canon` take one puzzle or a batch, and answer a batch with arrays.
`audit` and `score` take files and data frames too, and `ninefold.dask` runs `audit` across a cluster.
`read` gives the puzzles of files, also of PDFs and pictures. `generate` makes puzzles, and `book` prints them.
`fuzz` tries a solver of your own on boards that find bugs.
"""

from ._audit import Audit, audit
from ._batch import Batch, VerdictName
from ._book import Book, book
from ._canon import CanonicalForms, canon
from ._count import Count, Counts, count
from ._explain import Explanation, Step, explain
from ._fuzz import Failure, Fuzzed, fuzz
from ._generate import Generated, generate
from ._hint import Hint, hint
from ._native import VERSION, DisagreementError
from ._options import AuditOptions, BookOptions, Options, ReadOptions, RuleOptions
from ._puzzle import Puzzle
from ._rate import Rating, Ratings, rate
from ._read import Record, read
from ._score import Score, Scores, score
from ._setter import Candidates, Needless, candidates, needless
from ._table import Table
from ._verify import Solutions, Suggestion, Verdict, Verdicts, solve, verify
from ._warn import ReadWarning

__version__ = VERSION

__all__ = [
    "Audit",
    "AuditOptions",
    "Batch",
    "Book",
    "BookOptions",
    "Candidates",
    "CanonicalForms",
    "Count",
    "Counts",
    "DisagreementError",
    "Explanation",
    "Failure",
    "Fuzzed",
    "Generated",
    "Hint",
    "Needless",
    "Options",
    "Puzzle",
    "Rating",
    "Ratings",
    "ReadOptions",
    "ReadWarning",
    "Record",
    "RuleOptions",
    "Score",
    "Scores",
    "Solutions",
    "Step",
    "Suggestion",
    "Table",
    "Verdict",
    "VerdictName",
    "Verdicts",
    "audit",
    "book",
    "candidates",
    "canon",
    "count",
    "explain",
    "fuzz",
    "generate",
    "hint",
    "needless",
    "rate",
    "read",
    "score",
    "solve",
    "verify",
]
