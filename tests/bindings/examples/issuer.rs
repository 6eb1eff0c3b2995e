//! Builds an Issuer, checks it, and prints it. It needs no cluster: `cargo run -p crdsmith-test-bindings --example issuer`.

use cert_manager_crds::cert_manager_io::v1::Issuer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let issuer = Issuer::builder()
        .name("letsencrypt")
        .spec_with(|spec| {
            spec.acme_with(|acme| {
                acme.server("https://acme.example.com/directory")
                    .private_key_secret_ref_with(|key| key.name("account-key"))
                    .add_solvers_with(|solver| {
                        solver.http01_with(|http| {
                            http.ingress_with(|ingress| ingress.ingress_class_name("nginx"))
                        })
                    })
            })
        })
        .build()?;
    issuer.validate()?;
    println!("{}", serde_json::to_string_pretty(&issuer)?);
    Ok(())
}
