//! What changes when the release of k8s-openapi is newer than any in the table.

use super::tables::can_be_named;
use crate::codegen::model::{Body, Model};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{K8sOpenapi, Options};

pub(super) fn warn(options: &Options, report: &mut Report) {
    let release = options.k8s_openapi;
    if release.is_known() {
        return;
    }
    let (known, kube, rust) = (release.nearest_known(), release.kube, release.rust);
    let [oldest, .., newest] = release.offered();
    let versions = Diagnostic::warning(format!(
        "this crdsmith knows k8s-openapi up to {known}, so it guesses that {release} offers Kubernetes \
         {oldest} to {newest}, and goes with kube {kube}, schemars 1 and Rust {rust}"
    ));
    report.push(versions.with_hint(
        "check with `cargo check --all-features`; `dependencies.kube` and `rust-version` overrule those guesses",
    ));
    if options.built_in_types || options.named_crates().contains_key("k8s_openapi") {
        let types = Diagnostic::warning(format!(
            "schemas are checked against the structs of k8s-openapi {known}, not {release}, and reading \
             does not check which fields a CRD requires or lacks inside those structs"
        ));
        report.push(types.with_hint(
            "a resource still writes back every field that it read, and `validate()` still checks all of the CRD",
        ));
    }
}

/// Leaves out the aliases of types that the release may lack.
pub(super) fn omit_aliases(model: &mut Model, release: K8sOpenapi) {
    for id in model.ids() {
        if matches!(model[id].body, Body::BuiltIn(ty) if !can_be_named(release, ty)) {
            model[id].body = Body::Omitted;
        }
    }
}
