"""Does this Sudoku have exactly one solution? A SAT solver and a SIMD engine must agree.

>>> import ninefold
>>> ninefold.verify("1..4..1..3..4..3").verdict
'unique'
>>> ninefold.verify(["1..4..1..3..4..3", "1...............", "1..4"]).verdict.tolist()
['unique', 'multiple', 'invalid']

`verify`, `solve`, `count`, `rate` and `canon` take one puzzle or a batch, and answer a batch with arrays.
`ninefold.dask` runs `audit` across a cluster.
"""

from ._audit import Audit, audit
from ._batch import Batch
from ._canon import CanonicalForms, canon
from ._count import Count, Counts, count
from ._explain import Explanation, Step, explain
from ._generate import Generated, generate
from ._native import VERSION, DisagreementError
from ._options import AuditOptions, Options, ReadOptions, RuleOptions
from ._puzzle import Puzzle
from ._rate import Rating, Ratings, rate
from ._read import ReadWarning, Record, read
from ._verify import Solutions, Suggestion, Verdict, Verdicts, solve, verify

__version__ = VERSION

__all__ = [
    "Audit",
    "AuditOptions",
    "Batch",
    "CanonicalForms",
    "Count",
    "Counts",
    "DisagreementError",
    "Explanation",
    "Generated",
    "Options",
    "Puzzle",
    "Rating",
    "Ratings",
    "ReadOptions",
    "ReadWarning",
    "Record",
    "RuleOptions",
    "Solutions",
    "Step",
    "Suggestion",
    "Verdict",
    "Verdicts",
    "audit",
    "canon",
    "count",
    "explain",
    "generate",
    "rate",
    "read",
    "solve",
    "verify",
]
