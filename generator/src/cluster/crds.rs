//! Fetches CRDs, and takes out what the API server put in.

use kube::api::ListParams;

use super::connection::{Cluster, RequestError};
use super::{Files, is_plain_name, yaml};
use crate::diagnostic::{Diagnostic, Error, Report, misspelling_of};
use crate::read::catalog::portable;
use crate::read::json::{Data, Json};

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// A CRD may take megabytes, and a page has to arrive within the time-out.
const PAGE_SIZE: u32 = 25;
const MAX_PAGES: usize = 4000;

pub(super) fn fetch(cluster: &Cluster, names: &[String]) -> Result<Files, Error> {
    let mut files = Files::new();
    let mut groups = Vec::new();
    for name in names {
        // Getting one needs no right to list them all.
        match is_plain_name(name).then(|| cluster.get(CRDS, name)) {
            Some(Ok(crd)) => files.extend([file(cluster, &crd)?]),
            None
            | Some(Err(RequestError {
                code: Some(403 | 404),
                ..
            })) => groups.push(name.as_str()),
            Some(Err(failure)) => return Err(failure.into()),
        }
    }
    if groups.is_empty() && !names.is_empty() {
        return Ok(files);
    }

    let mut report = Report::default();
    let mut known = Vec::new();
    let listing = list(cluster, |crd| {
        let names = CrdNames::of(crd);
        let is_wanted = groups.is_empty() || groups.iter().any(|group| names.matches(group));
        Ok((names, is_wanted.then(|| file(cluster, crd)).transpose()?))
    });
    let listing = listing.map(|all| {
        for (names, file) in all {
            known.push(names);
            files.extend(file);
        }
    });
    if let Err(failure) = listing {
        if let (Some(403), Some(name)) = (failure.code, groups.first()) {
            report.push(cluster.error(format_args!(
                "has no CRD `{name}` that you may read, and finding a group's CRDs takes a list"
            )));
        }
        report.push(failure.diagnostic);
    } else if names.is_empty() && known.is_empty() {
        report.push(cluster.error("has no CRD").with_hint(NO_CRD));
    } else {
        groups.retain(|group| !known.iter().any(|names| names.matches(group)));
        groups
            .iter()
            .for_each(|name| report.push(unknown(cluster, name, &known)));
    }
    report.finish()?;
    Ok(files)
}

const NO_CRD: &str = "built-in and aggregated APIs have none; save their schemas with `--openapi`";

/// The token for the next page expires with the status 410, and then the list starts again.
fn list<T>(
    cluster: &Cluster,
    read: impl Fn(&Json) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, RequestError> {
    const MAX_RESTARTS: usize = 3;
    for _ in 0..MAX_RESTARTS {
        match all_pages(cluster, &read) {
            Err(failure) if failure.code == Some(410) => {}
            outcome => return outcome,
        }
    }
    all_pages(cluster, &read)
}

fn all_pages<T>(
    cluster: &Cluster,
    read: impl Fn(&Json) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, RequestError> {
    let mut all = Vec::new();
    let mut parameters = ListParams::default().limit(PAGE_SIZE);
    for _ in 0..MAX_PAGES {
        let page = cluster.list(CRDS, &parameters)?;
        if page.text("kind") != Some("CustomResourceDefinitionList") {
            return Err(cluster.unexpected("a list of CRDs").into());
        }
        for crd in page.list("items") {
            all.push(read(crd)?);
        }
        match page
            .get("metadata")
            .and_then(|metadata| metadata.text("continue"))
        {
            None | Some("") => return Ok(all),
            Some(token) if parameters.continue_token.as_deref() == Some(token) => break,
            Some(token) => parameters = parameters.continue_token(token),
        }
    }
    Err(cluster.unexpected("a list that ends").into())
}

/// The names by which a user may ask for a CRD.
struct CrdNames {
    full: String,
    group: String,
    kind: String,
}

impl CrdNames {
    fn of(crd: &Json) -> Self {
        let text = |keys| text_at(crd, keys).unwrap_or_default().to_owned();
        Self {
            full: text(&["metadata", "name"]),
            group: text(&["spec", "group"]),
            kind: text(&["spec", "names", "kind"]),
        }
    }

    fn matches(&self, name: &str) -> bool {
        self.full == name || self.group == name
    }
}

fn unknown(cluster: &Cluster, name: &str, known: &[CrdNames]) -> Diagnostic {
    let shortened = known.iter().find(|names| {
        names.kind.eq_ignore_ascii_case(name) || names.full.split('.').next() == Some(name)
    });
    let candidates = known.iter().flat_map(|names| [&*names.full, &*names.group]);
    let meant = shortened
        .map(|names| &*names.full)
        .or_else(|| misspelling_of(name, candidates));
    let error = cluster.error(format_args!(
        "has no CRD and no group of CRDs called `{name}`"
    ));
    error.with_hint(match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("`kubectl get crd` lists them; {NO_CRD}"),
    })
}

fn text_at<'a>(json: &'a Json, keys: &[&str]) -> Option<&'a str> {
    keys.iter()
        .try_fold(json, |json, key| json.get(key))?
        .as_str()
}

fn file(cluster: &Cluster, crd: &Json) -> Result<(String, String), Diagnostic> {
    let name = text_at(crd, &["metadata", "name"]);
    let (Some(name), Some(spec)) = (name, crd.get("spec")) else {
        return Err(cluster.unexpected("a CRD"));
    };
    if !is_plain_name(name) {
        return Err(cluster.unexpected(&format!("a CRD: {name:?} cannot be the name of one")));
    }
    // The items of a list do not say what they are.
    let crd = crd
        .with("apiVersion", "apiextensions.k8s.io/v1")
        .with("kind", "CustomResourceDefinition")
        .with("spec", without_defaults(spec));
    let text = yaml::write(&portable(&crd))
        .map_err(|error| Diagnostic::error(format!("cannot write {name} as YAML: {error}")))?;
    Ok((format!("{name}.yaml"), text))
}

/// Leaves out what the API server fills in again when the file is applied.
fn without_defaults(spec: &Json) -> Json {
    let kind = text_at(spec, &["names", "kind"]).unwrap_or_default();
    let defaults: [(&[&str], Json); 4] = [
        (&["conversion"], Json::object([("strategy", "None".into())])),
        (
            &["conversion", "webhook", "clientConfig", "service", "port"],
            Data::Number(443.into()).into(),
        ),
        (
            &["names", "listKind"],
            format!("{kind}List").as_str().into(),
        ),
        (&["names", "singular"], kind.to_lowercase().as_str().into()),
    ];
    defaults.iter().fold(spec.clone(), |spec, (keys, value)| {
        without_value(&spec, keys, value)
    })
}

fn without_value(json: &Json, keys: &[&str], value: &Json) -> Json {
    let Some((key, child)) = keys.first().and_then(|key| Some((*key, json.get(key)?))) else {
        return json.clone();
    };
    if keys.len() == 1 && child == value {
        return json.without(&[key]);
    }
    json.with(key, without_value(child, &keys[1..], value))
}
