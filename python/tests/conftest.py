import json

import pytest
from support import CLASH, MULTIPLE, UNIQUE, disguised

import ninefold


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    """Files of three layouts: 600 different puzzles, 200 disguises and 50 copies of those in other files, 3 faults."""
    folder = tmp_path_factory.mktemp("planted")
    made = [str(puzzle) for puzzle in ninefold.generate(600, seed=9, engines="native")]
    first = made[:300] + [disguised(puzzle, seed) for seed, puzzle in enumerate(made[300:400])] + [MULTIPLE]
    second = made[300:] + [disguised(puzzle, seed) for seed, puzzle in enumerate(made[:100])] + [CLASH]
    (folder / "a.txt").write_text("\n".join(first) + "\n")
    (folder / "b.csv").write_text("id,puzzle\n" + "".join(f"p{at},{puzzle}\n" for at, puzzle in enumerate(second)))
    (folder / "more").mkdir()
    third = [json.dumps({"givens": puzzle}) for puzzle in [*made[250:300], UNIQUE[1:]]]
    (folder / "more" / "c.jsonl").write_text("\n".join(third) + "\n")
    (folder / ".hidden").write_text(UNIQUE)
    return folder
