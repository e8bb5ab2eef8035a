use super::{assortment, blank, with_each_verdict};
use crate::support::puzzle;
use ninefold::{ModelError, Rules, Verifier, decode_model, to_dimacs};
use std::fs;
use std::process::Command;

const MODEL: &str = "1 6 11 16 19 24 25 30 34 39 44 45 52 53 58 63";

fn decode(output: &str) -> Result<String, ModelError> {
    decode_model(&puzzle("1..4............"), output).map(|grid| grid.to_string())
}

#[test]
fn variables_have_their_documented_numbers() {
    // r2c3 holds 4: (1 * 4 + 2) * 4 + 4. Then 16 cells of 7 clauses, 32 lines of 7 and 16 boxes of 3.
    let formula = to_dimacs(&puzzle("......4........."));
    assert!(formula.contains("c variable (row * 4 + column) * 4 + digit"));
    assert!(formula.contains("\np cnf 64 385\n28 0\n1 2 3 4 0\n-1 -2 0\n"), "{formula}");
}

#[test]
fn the_usual_output_forms_are_read() {
    let wrapped = MODEL.replace(" 25 ", " -26\r\nv 25 ");
    for output in
        [format!("c hello\ns SATISFIABLE\nv {wrapped} 70\nv 0\nc bye"), format!("SAT\n{MODEL} 0\n"), MODEL.into()]
    {
        assert_eq!(decode(&output).as_deref(), Ok("1234341223414123"));
    }
    assert_eq!(decode("UNSAT\n"), Err(ModelError::Unsatisfiable));
}

#[test]
fn each_fault_of_a_model_is_named() {
    for (output, fault) in [
        ("SATISFIABLE".into(), "there is no model"),
        ("s UNKNOWN".into(), "the solver gave up"),
        (format!("{MODEL} 0\n{MODEL} 0"), "line 2: more follows"),
        (format!("{MODEL} -6"), "variable 6 is both true and false"),
        (format!("{MODEL} 7"), "r1c2 holds both 2 and 3"),
        (MODEL.replace(" 63", " -9223372036854775808"), "r4c4 holds no digit"),
        (MODEL.replace(" 63", " 64"), "1234341223414124 breaks a rule"),
    ] {
        let found = decode(&output).unwrap_err().to_string();
        assert!(found.contains(fault), "{output}: {found}");
    }
}

/// What CaDiCaL and MiniSat make of a formula.
fn outside_answers(formula: &[u8]) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    let (cnf, result) = (folder.path().join("formula.cnf"), folder.path().join("result"));
    fs::write(&cnf, formula).unwrap();
    let cadical = Command::new("cadical").arg("--strict").arg(&cnf).output().expect("cadical is installed");
    Command::new("minisat").args([&cnf, &result]).output().expect("minisat is installed");
    [String::from_utf8(cadical.stdout).unwrap(), fs::read_to_string(result).unwrap()]
}

#[test]
#[ignore = "needs cadical and minisat"]
fn outside_solvers_agree_on_exported_formulas() {
    for (puzzle, verdict) in assortment().into_iter().chain(with_each_verdict(blank(Rules::classic(16).unwrap()))) {
        let certificate = Verifier::new().prove(&puzzle).unwrap();
        for output in outside_answers(to_dimacs(&puzzle).as_bytes()) {
            match (verdict, decode_model(&puzzle, &output)) {
                ("unique", Ok(grid)) => assert_eq!(Some(&grid), certificate.verdict().solutions().next()),
                ("multiple", Ok(_)) | ("unsolvable", Err(ModelError::Unsatisfiable)) => {}
                (_, other) => panic!("{puzzle:?} is {verdict}: {other:?}"),
            }
        }
        if verdict == "unique" {
            for output in outside_answers(certificate.formula()) {
                assert_eq!(decode_model(&puzzle, &output), Err(ModelError::Unsatisfiable), "{puzzle:?}");
            }
        }
    }
}
