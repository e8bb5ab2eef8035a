//! No certificate makes the checker panic, and whatever it accepts is true.
//!
//! Input that starts with `{` is a manifest, a formula and a proof, separated by `|`. Any other input makes a small board
//! with constraints of any kinds, whose certificate must pass, and then damages that certificate.

#![no_main]

use arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use ninefold::{ProofError, Verdict, Verifier, check_proof, decode_model};
use ninefold_fuzz::{TIMEOUT, any_board};

fuzz_target!(|data: &[u8]| {
    let verifier = Verifier::new().timeout(TIMEOUT);
    if data.starts_with(b"{") {
        let mut files = data.splitn(3, |&byte| byte == b'|');
        accepts_only_truth(&verifier, [(); 3].map(|()| files.next().unwrap_or_default()));
    } else {
        let _ = prove_and_damage(&verifier, &mut Unstructured::new(data));
    }
});

fn prove_and_damage(verifier: &Verifier, input: &mut Unstructured<'_>) -> arbitrary::Result<()> {
    let edits: [Option<(u8, u32, Option<u8>)>; 3] = input.arbitrary()?;
    let puzzle = any_board(input)?;
    let certificate = match verifier.prove(&puzzle) {
        Err(ProofError::Undecided(_) | ProofError::TooLarge(_) | ProofError::Unsupported(_)) => return Ok(()),
        other => other.unwrap(),
    };
    let intact = [certificate.manifest(), certificate.formula(), certificate.proof()];
    let (proven, verdict) = check_proof(intact[0], intact[1], intact[2]).unwrap();
    assert_eq!((&proven, &verdict), (&puzzle, certificate.verdict()));

    let mut files = intact.map(<[u8]>::to_vec);
    for (file, place, byte) in edits.into_iter().flatten() {
        let file = &mut files[usize::from(file) % 3];
        if let Some(place) = (place as usize).checked_rem(file.len()) {
            file.splice(place..=place, byte);
        }
    }
    accepts_only_truth(verifier, files.each_ref().map(Vec::as_slice));
    Ok(())
}

fn accepts_only_truth(verifier: &Verifier, [manifest, formula, proof]: [&[u8]; 3]) {
    let Ok((puzzle, proven)) = check_proof(manifest, formula, proof) else { return };
    let found = verifier.verify(&puzzle).unwrap().into_verdict();
    assert!(matches!(found, Verdict::Undecided(_)) || found.name() == proven.name(), "{puzzle:?} is not {proven:?}");
    // A claim of several solutions leaves the other files unread, so they can serve as a solver's output.
    if let Ok(grid) = decode_model(&puzzle, &String::from_utf8_lossy(formula)) {
        assert!(ninefold::internal::is_solution(&puzzle, &grid));
    }
}
