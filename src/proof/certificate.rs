//! Making and checking certificates in memory.

use super::ProofError;
use super::manifest::{self, Claim};
use crate::check::is_solution;
use crate::check::proof::{Flaw, FormulaCheck, TOO_LARGE, beyond_proof};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Abandoned, Formula, FormulaTooLarge};
use crate::verify::{Disagreement, Verdict, Verifier, prove};
use std::io::{self, BufRead, BufReader, Read};

/// More than the rules that any record can state take.
const LONGEST_MANIFEST: u64 = 1 << 26;

/// A verdict with its evidence, in files that [`check_proof`] and outside LRAT checkers can check.
///
/// ```
/// use ninefold::{Puzzle, Verifier, check_proof};
///
/// let puzzle: Puzzle = "1..4..1..3..4..3".parse()?;
/// let certificate = Verifier::new().prove(&puzzle)?;
/// let (proven, verdict) = check_proof(certificate.manifest(), certificate.formula(), certificate.proof())?;
/// assert_eq!((proven, verdict.name()), (puzzle, "unique"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate {
    puzzle: Puzzle,
    verdict: Verdict,
    unread: Vec<String>,
    manifest: String,
    formula: String,
    proof: Vec<u8>,
}

impl Certificate {
    /// The file names of the manifest, the formula and the proof in a certificate's folder.
    #[doc(hidden)]
    pub const FILES: [&str; 3] = ["certificate.json", "formula.cnf", "proof.lrat"];

    /// What is proven. Never [`Verdict::Undecided`].
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The same certificate with a note of what its puzzle's reader could not read, as in `Record::unread`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_unread(self, unread: Vec<String>) -> Self {
        Self { manifest: manifest::write(&self.puzzle, &self.verdict, &unread), unread, ..self }
    }

    /// What [`Certificate::with_unread`] noted.
    #[doc(hidden)]
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// JSON text that states the puzzle, its rules, the claim and the witnesses.
    pub fn manifest(&self) -> &[u8] {
        self.manifest.as_bytes()
    }

    /// DIMACS text whose models would be further solutions. Empty for [`Verdict::Multiple`].
    pub fn formula(&self) -> &[u8] {
        self.formula.as_bytes()
    }

    /// LRAT text that shows the formula to have no model. Empty for [`Verdict::Multiple`].
    pub fn proof(&self) -> &[u8] {
        &self.proof
    }
}

impl Verifier {
    /// Verifies the puzzle and proves the verdict. The proof has the timeout to itself, and is checked as it is made.
    pub fn prove(&self, puzzle: &Puzzle) -> Result<Certificate, ProofError> {
        let verdict = self.verify(puzzle)?.into_verdict();
        let mut proof = Vec::new();
        let formula = match &verdict {
            Verdict::Undecided(limit) => return Err(ProofError::Undecided(*limit)),
            Verdict::Multiple(..) => String::new(),
            Verdict::Unique(_) | Verdict::Unsolvable => {
                if let Some(constraint) = beyond_proof(puzzle.rules().constraints()) {
                    return Err(ProofError::Unsupported(constraint.name()));
                }
                let (solution, deadline) = (verdict.solutions().next(), self.query(2).deadline());
                let formula = Formula::new(puzzle, solution, &deadline).map_err(|abandoned| match abandoned {
                    Abandoned::TooLarge => ProofError::TooLarge(FormulaTooLarge),
                    Abandoned::OutOfTime => ProofError::Undecided(self.limit_reached()),
                })?;
                let proven = prove(puzzle, solution, &formula, &deadline, &mut proof);
                let failure = |flaw: Flaw| {
                    if flaw.ends_with(TOO_LARGE) {
                        return ProofError::TooLarge(FormulaTooLarge);
                    }
                    let reason = format!("the proof of \"{}\" fails: {flaw}", verdict.name());
                    Disagreement::new(puzzle, reason, Vec::new()).into()
                };
                proven.map_err(failure)?.ok_or_else(|| ProofError::Undecided(self.limit_reached()))?
            }
        };
        let manifest = manifest::write(puzzle, &verdict, &[]);
        if manifest.len() as u64 > LONGEST_MANIFEST {
            return Err(ProofError::TooLarge(FormulaTooLarge));
        }
        Ok(Certificate { puzzle: puzzle.clone(), verdict, unread: Vec::new(), manifest, formula, proof })
    }
}

/// Checks a [`Certificate`] without any engine or the encoder, and returns what it proves.
///
/// Compare the puzzle with the one that you care about: a certificate for another puzzle is valid too. The formula and
/// the proof are not read when the claim is [`Verdict::Multiple`].
pub fn check_proof(manifest: impl Read, formula: impl Read, proof: impl Read) -> Result<(Puzzle, Verdict), ProofError> {
    check_with(manifest, || Ok((formula, proof))).map(|(puzzle, verdict, _)| (puzzle, verdict))
}

/// As [`check_proof`], asking for the formula and the proof only if the claim needs them.
pub(super) fn check_with<F: Read, P: Read>(
    manifest: impl Read,
    evidence: impl FnOnce() -> Result<(F, P), ProofError>,
) -> Result<Claim, ProofError> {
    let [manifest_name, formula_name, proof_name] = Certificate::FILES;
    let mut text = Vec::new();
    manifest.take(LONGEST_MANIFEST + 1).read_to_end(&mut text).map_err(ProofError::file(manifest_name))?;
    if text.len() as u64 > LONGEST_MANIFEST {
        return Err(ProofError::Rejected("the manifest is too long".into()));
    }
    let (puzzle, verdict, unread) = manifest::read(&text)?;
    if let Verdict::Multiple(first, second) = &verdict {
        check_witnesses(&puzzle, first, second).map_err(ProofError::Rejected)?;
    } else {
        let mut formula_check = FormulaCheck::new(&puzzle, verdict.solutions().next()).map_err(ProofError::Rejected)?;
        let (formula, proof) = evidence()?;
        pour(formula, formula_name, |bytes| formula_check.feed(bytes))?;
        let mut proof_check = formula_check.finish().map_err(ProofError::Rejected)?;
        pour(proof, proof_name, |bytes| proof_check.feed(bytes))?;
        proof_check.finish().map_err(ProofError::Rejected)?;
    }
    Ok((puzzle, verdict, unread))
}

fn check_witnesses(puzzle: &Puzzle, first: &Grid, second: &Grid) -> Result<(), Flaw> {
    match (is_solution(puzzle, first), is_solution(puzzle, second)) {
        (false, _) => Err("the first witness does not solve the puzzle".into()),
        (_, false) => Err("the second witness does not solve the puzzle".into()),
        _ if first.is_same_solution(second) => Err("the two witnesses are the same grid".into()),
        _ => Ok(()),
    }
}

fn pour(source: impl Read, name: &str, mut feed: impl FnMut(&[u8]) -> Result<(), Flaw>) -> Result<(), ProofError> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    loop {
        match source.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(bytes) => feed(bytes).map_err(ProofError::Rejected)?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(ProofError::file(name)(error)),
        }
        source.consume(source.buffer().len());
    }
}
