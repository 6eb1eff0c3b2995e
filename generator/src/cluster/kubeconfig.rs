//! Reads a kubeconfig as kubectl does.
//!
//! kube's own loader fails on a file of `KUBECONFIG` that does not exist, and on forms of `NO_PROXY`
//! that kubectl takes.

use std::env;
use std::path::{Path, PathBuf};

use kube::Config;
use kube::config::{Context, ExecAuthCluster, Kubeconfig, KubeconfigError};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use crate::diagnostic::Diagnostic;
use crate::project::sources::proxy::{self, Convention};

pub(super) fn client_config(
    file: Option<&Path>,
    context: Option<&str>,
) -> Result<Config, Diagnostic> {
    let kubeconfig = read(file).map_err(|error| {
        let message = match error {
            // The parser's own message quotes the file, which holds secrets.
            KubeconfigError::Parse(error) => match error.location() {
                Some(place) => format!("the kubeconfig is not valid at line {}", place.line()),
                None => "the kubeconfig is not valid".to_owned(),
            },
            _ => error.to_string(),
        };
        Diagnostic::error(message)
            .with_hint("name a kubeconfig with `--kubeconfig`, or set KUBECONFIG")
    })?;
    config_of(&kubeconfig, chosen_context(&kubeconfig, context)?)
}

fn read(file: Option<&Path>) -> Result<Kubeconfig, KubeconfigError> {
    let listed = env::var_os("KUBECONFIG").unwrap_or_default();
    let found = Vec::from_iter(env::split_paths(&listed).filter(|path| path.exists()));
    let merge = |all: Kubeconfig, path: &PathBuf| all.merge(Kubeconfig::read_from(path)?);
    match file {
        Some(file) => Kubeconfig::read_from(file),
        // This reads the default where none is listed, and otherwise names a missing file.
        None if found.is_empty() => Kubeconfig::read(),
        None => found.iter().try_fold(Kubeconfig::default(), merge),
    }
}

fn chosen_context<'a>(
    kubeconfig: &'a Kubeconfig,
    given: Option<&str>,
) -> Result<&'a Context, Diagnostic> {
    let chosen = given.or(kubeconfig.current_context.as_deref());
    let chosen = chosen.filter(|name| !name.is_empty());
    let found = (kubeconfig.contexts.iter()).find(|named| Some(&*named.name) == chosen);
    found
        .and_then(|named| named.context.as_ref())
        .ok_or_else(|| {
            let names = Vec::from_iter(kubeconfig.contexts.iter().map(|named| named.name.as_str()));
            let error = Diagnostic::error(match chosen {
                Some(name) => format!("the kubeconfig has no context `{name}`"),
                None => "the kubeconfig has no current context".to_owned(),
            });
            error.with_hint(match names[..] {
                [] => "it has no contexts at all; name another with `--kubeconfig`".to_owned(),
                _ => format!("choose one with `--context`: {}", names.join(", ")),
            })
        })
}

fn config_of(kubeconfig: &Kubeconfig, context: &Context) -> Result<Config, Diagnostic> {
    let name = &context.cluster;
    let cluster = kubeconfig.clusters.iter().find(|named| named.name == *name);
    let cluster = cluster.and_then(|named| named.cluster.as_ref());
    let cluster = cluster.ok_or_else(|| unusable(format!("it has no cluster `{name}`")))?;
    let server = cluster.server.as_deref().unwrap_or_default().parse();
    let server = server.map_err(|error| unusable(format!("the `server` of `{name}`: {error}")))?;
    // It has the authority's certificates, whether they are given as a file or as data.
    let resolved = ExecAuthCluster::try_from(cluster).map_err(unusable)?;
    let certificates = resolved.certificate_authority_data.as_deref().map(|pem| {
        let all = CertificateDer::pem_slice_iter(pem).map(|der| der.map(|der| der.to_vec()));
        all.collect::<Result<Vec<_>, _>>().map_err(unusable)
    });

    let mut config = Config::new(server);
    config.root_cert = certificates.transpose()?;
    config.accept_invalid_certs = cluster.insecure_skip_tls_verify.unwrap_or_default();
    config.disable_compression = cluster.disable_compression.unwrap_or_default();
    config.tls_server_name = cluster.tls_server_name.clone();
    config.proxy_url = match cluster.proxy_url.as_deref() {
        None | Some("") => proxy::for_address(&config.cluster_url, Convention::Kubectl)?,
        Some(own) => Some(proxy::parse("the kubeconfig's `proxy-url`", own)?),
    };
    let mut users = kubeconfig.auth_infos.iter();
    let user = users.find(|named| Some(&named.name) == context.user.as_ref());
    config.auth_info = user
        .and_then(|named| named.auth_info.clone())
        .unwrap_or_default();
    if let Some(plugin) = &mut config.auth_info.exec {
        plugin.cluster = plugin.provide_cluster_info.then_some(resolved);
    }
    Ok(config)
}

fn unusable(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot use the kubeconfig: {cause}"))
        .with_hint("check the context's cluster and user")
}
