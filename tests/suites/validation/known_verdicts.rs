//! Documents that the API server has judged before.

use crdsmith_runtime::validate::{Reason, Validator};
use crdsmith_tests::corpus::{self, CrdVersion, Project};

/// Returns how many documents were accepted and rejected.
fn assert_verdicts(projects: &[Project]) -> [usize; 2] {
    let mut wrong = Vec::new();
    for project in projects {
        let crds = project.crds();
        let compile = |version: CrdVersion| {
            Validator::new(version.crd, version.name())
                .unwrap()
                .strict()
        };
        let validators: Vec<_> = crds
            .iter()
            .flat_map(CrdVersion::served)
            .map(|version| (version, compile(version)))
            .collect();
        for path in project.accepted.iter().chain(&project.rejected) {
            let document = corpus::read_json(path);
            let is_valid = project.accepted.contains(path);
            let Some((_, validator)) = validators
                .iter()
                .find(|(version, _)| version.defines(&document))
            else {
                assert!(!is_valid, "no served version defines {}", path.display());
                continue;
            };
            match validator.validate(document) {
                Ok(_) if is_valid => {}
                Err(errors)
                    if !is_valid
                        && errors
                            .iter()
                            .any(|error| error.reason != Reason::NotEvaluated) => {}
                verdict => wrong.push(format!("{}: {:?}", path.display(), verdict.map(drop))),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    projects.iter().fold([0, 0], |[good, bad], project| {
        [good + project.accepted.len(), bad + project.rejected.len()]
    })
}

#[test]
fn valid_cases_pass_and_invalid_ones_fail() {
    let [accepted, rejected] = assert_verdicts(&corpus::cases());
    assert!(accepted > 0 && rejected > 0);
}

#[test]
fn upstream_examples_pass_and_rejected_ones_fail() {
    let Some(projects) = corpus::projects() else {
        return;
    };
    let [accepted, rejected] = assert_verdicts(&projects);
    assert!(accepted > 0 && rejected > 0);
}
