//! Says how an Issuer proves control of its domains. It needs no cluster: `cargo run -p crdsmith-test-bindings --example solvers`.

use cert_manager_crds::cert_manager_io::v1::issuer::{
    Issuer, IssuerAcmeSolvers, IssuerAcmeSolversChoice as Solver,
    IssuerAcmeSolversDns01Choice as Dns, IssuerAcmeSolversHttp01Choice as Http,
    IssuerSpecChoice as Backend,
};
use cert_manager_crds::runtime::{ChoiceError, MissingFields};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in solvers(&sample()?)? {
        println!("{line}");
    }
    Ok(())
}

/// An Issuer with a solver of each type.
pub fn sample() -> Result<Issuer, MissingFields> {
    let mut issuer = Issuer::builder()
        .name("letsencrypt")
        .spec_with(|spec| {
            spec.acme_with(|acme| {
                acme.server("https://acme.example.com/directory")
                    .private_key_secret_ref_with(|key| key.name("account-key"))
            })
        })
        .build()?;
    let acme = issuer.spec.acme_mut();
    acme.solvers_push()
        .http01_mut()
        .ingress_mut()
        .ingress_class_name = Some("nginx".into());
    acme.solvers_push().dns01_mut().rfc2136_mut().nameserver = "ns.example.com".into();
    Ok(issuer)
}

/// A line for each solver. Only an ACME issuer has any.
pub fn solvers(issuer: &Issuer) -> Result<Vec<String>, ChoiceError> {
    match issuer.spec.choice()? {
        Backend::Acme(acme) => acme.solvers_list().iter().map(describe).collect(),
        _ => Ok(Vec::new()),
    }
}

fn describe(solver: &IssuerAcmeSolvers) -> Result<String, ChoiceError> {
    Ok(match solver.choice()? {
        Solver::Http01(http) => match http.choice()? {
            Http::Ingress(ingress) => match ingress.ingress_class_name() {
                Ok(class) => format!("HTTP, through an Ingress of the class {class}"),
                Err(_) => "HTTP, through an Ingress".to_owned(),
            },
            Http::GatewayHttpRoute(route) => {
                format!("HTTP, through {} Gateways", route.parent_refs_list().len())
            }
            _ => "HTTP".to_owned(),
        },
        Solver::Dns01(dns) => match dns.choice()? {
            Dns::Rfc2136(server) => format!("DNS, by updates to {}", server.nameserver),
            Dns::Webhook(webhook) => format!("DNS, by the webhook {}", webhook.solver_name),
            _ => "DNS, by a provider's API".to_owned(),
        },
        _ => "another challenge".to_owned(),
    })
}
