//! Certificates on disk.

use super::certificate::check_with;
use super::manifest::{self, Claim};
use super::{Certificate, ProofError};
use crate::puzzle::Puzzle;
use crate::verify::Verdict;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

impl Certificate {
    /// Writes the [files](Self::FILES) into the folder, which is made if need be, in place of any certificate there.
    ///
    /// A manifest only ever stands beside its own complete formula and proof, and a failed write leaves the earlier
    /// certificate as it was.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), ProofError> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder).map_err(ProofError::file(folder.display()))?;
        let mut drafts = Vec::new();
        for (name, bytes) in Self::FILES.iter().zip([self.manifest(), self.formula(), self.proof()]) {
            let path = folder.join(name);
            if !bytes.is_empty() {
                drafts.push((draft(folder, bytes).map_err(ProofError::file(path.display()))?, path));
            }
        }
        Self::remove(folder)?;
        drafts.into_iter().rev().try_for_each(|(draft, path)| {
            draft.persist(&path).map(drop).map_err(|failure| ProofError::file(path.display())(failure.error))
        })
    }

    /// As [`check_proof_in`], and also what the manifest lists as [unread](Self::with_unread).
    #[doc(hidden)]
    pub fn check_in(folder: impl AsRef<Path>) -> Result<(Puzzle, Verdict, Vec<String>), ProofError> {
        check_folder(folder.as_ref())
    }

    /// Whether the folder holds the manifest of a certificate, valid or not.
    #[doc(hidden)]
    pub fn is_in(folder: impl AsRef<Path>) -> bool {
        let path = folder.as_ref().join(Self::FILES[0]);
        path.is_file() && fs::read(path).is_ok_and(|text| manifest::is_manifest(&text))
    }

    /// Deletes the [files](Self::FILES) of a certificate from the folder, if there are any, and nothing else.
    #[doc(hidden)]
    pub fn remove(folder: impl AsRef<Path>) -> Result<(), ProofError> {
        Self::FILES.iter().map(|name| folder.as_ref().join(name)).try_for_each(|path| match fs::remove_file(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(ProofError::file(path.display())(error)),
            _ => Ok(()),
        })
    }
}

fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // A plain new file, because a temporary one would be readable by its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok(draft)
}

/// As [`check_proof`](super::check_proof), for the certificate that is [saved](Certificate::save) in the folder.
pub fn check_proof_in(folder: impl AsRef<Path>) -> Result<(Puzzle, Verdict), ProofError> {
    check_folder(folder.as_ref()).map(|(puzzle, verdict, _)| (puzzle, verdict))
}

fn check_folder(folder: &Path) -> Result<Claim, ProofError> {
    let [manifest, formula, proof] = Certificate::FILES;
    let open = |name: &str| {
        let path = folder.join(name);
        match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && folder.is_dir() => {
                Err(ProofError::Rejected(format!("{name} is missing")))
            }
            // A pipe or a device might never end.
            Ok(metadata) if !metadata.is_file() => Err(ProofError::Rejected(format!("{name} is not a plain file"))),
            _ => File::open(&path).map_err(ProofError::file(path.display())),
        }
    };
    check_with(open(manifest)?, || Ok((open(formula)?, open(proof)?)))
}
