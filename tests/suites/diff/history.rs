//! Successive releases of real projects.

use crdsmith_tests::corpus;

use crate::{Report, run_on_paths};

/// Each pair of releases, with its bump under the settings of `init`. With no settings, every one is major.
const PAIRS: [(&str, &str, &str, &str); 11] = [
    ("cert-manager", "v1.12.17", "v1.18.6", "major"),
    ("cert-manager", "v1.18.6", "v1.19.6", "minor"),
    ("cert-manager", "v1.19.6", "v1.20.3", "minor"),
    ("cert-manager", "v1.20.3", "v1.21.1", "minor"),
    ("flux-source-controller", "v1.6.2", "v1.7.4", "major"),
    ("flux-source-controller", "v1.7.4", "v1.8.5", "major"),
    ("flux-source-controller", "v1.8.5", "v1.9.1", "minor"),
    ("gateway-api", "v1.0.0", "v1.1.1", "minor"),
    ("gateway-api", "v1.1.1", "v1.2.1", "major"),
    ("gateway-api", "v1.2.1", "v1.3.0", "major"),
    ("gateway-api", "v1.3.0", "v1.6.1", "major"),
];

#[test]
fn each_release_gets_its_bump() {
    let Some(root) = corpus::root() else {
        return;
    };
    for (project, old, new, lenient) in PAIRS {
        let [old, new] = [old, new].map(|tag| root.join("history").join(project).join(tag));
        let bumps = [
            &["--format=json"][..],
            &[
                "--format=json",
                "--non-exhaustive",
                "--built-in-types",
                "--layout=shared",
            ],
        ]
        .map(|flags| {
            Report::read(&run_on_paths(&old, &new, flags))
                .bump()
                .to_owned()
        });
        assert_eq!(bumps, ["major", lenient], "{}", new.display());
    }
}
