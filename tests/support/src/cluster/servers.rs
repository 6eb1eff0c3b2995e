//! Runs etcd and kube-apiserver on loopback.

use std::fs::{self, File};
use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::programs::Binaries;

/// Both processes and their files, which all go when this is dropped.
pub(super) struct Servers {
    processes: Vec<(Child, PathBuf)>,
    pub kubeconfig: PathBuf,
    dir: TempDir,
}

impl Servers {
    pub fn spawn(binaries: &Binaries, has_cbor: bool) -> io::Result<Self> {
        let dir = tempfile::Builder::new()
            .prefix("crdsmith-cluster-")
            .tempdir()?;
        let mut servers = Self {
            processes: Vec::new(),
            kubeconfig: dir.path().join("kubeconfig"),
            dir,
        };
        let [api_port, client_port, peer_port] = free_ports()?;
        servers.write_credentials(api_port)?;

        let client = format!("http://127.0.0.1:{client_port}");
        let peer = format!("http://127.0.0.1:{peer_port}");
        servers.run(
            "etcd.log",
            Command::new(&binaries.etcd)
                .args(["--data-dir=etcd", "--unsafe-no-fsync"])
                .args([
                    "--listen-client-urls",
                    &client,
                    "--advertise-client-urls",
                    &client,
                ])
                .args([
                    "--listen-peer-urls",
                    &peer,
                    "--initial-advertise-peer-urls",
                    &peer,
                ])
                .arg(format!("--initial-cluster=default={peer}")),
        )?;
        servers.run(
            "apiserver.log",
            Command::new(&binaries.apiserver)
                .args(["--etcd-servers", &client, "--secure-port", &api_port.to_string()])
                .args([
                    "--bind-address=127.0.0.1",
                    "--advertise-address=127.0.0.1",
                    "--endpoint-reconciler-type=none",
                    "--service-cluster-ip-range=127.1.0.0/24",
                    "--tls-cert-file=cert.pem",
                    "--tls-private-key-file=key.pem",
                    "--token-auth-file=tokens.csv",
                    "--authorization-mode=RBAC",
                    "--service-account-issuer=https://localhost",
                    "--service-account-key-file=cert.pem",
                    "--service-account-signing-key-file=key.pem",
                    "--disable-admission-plugins=ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
                ]).arg(format!("--feature-gates=CBORServingAndStorage={has_cbor}")),
        )?;
        Ok(servers)
    }

    pub fn has_exited(&mut self) -> bool {
        self.processes
            .iter_mut()
            .any(|(process, _)| !matches!(process.try_wait(), Ok(None)))
    }

    /// The last lines that each process wrote.
    pub fn log_tails(&self) -> String {
        let tail = |log: &PathBuf| {
            let text = fs::read_to_string(log).unwrap_or_default();
            let lines: Vec<_> = text.lines().collect();
            lines[lines.len().saturating_sub(5)..].join("\n")
        };
        self.processes
            .iter()
            .map(|(_, log)| tail(log))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn write_credentials(&self, port: u16) -> io::Result<()> {
        let file = |name| self.dir.path().join(name);
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])
            .map_err(io::Error::other)?;
        let token = format!("{:032x}", fastrand::u128(..));
        fs::write(file("cert.pem"), identity.cert.pem())?;
        fs::write(file("key.pem"), identity.signing_key.serialize_pem())?;
        fs::write(
            file("tokens.csv"),
            format!("{token},admin,admin,system:masters\n"),
        )?;
        let cluster = json!({"server": format!("https://127.0.0.1:{port}"), "certificate-authority": file("cert.pem")});
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin", "namespace": "default"}}],
        });
        fs::write(&self.kubeconfig, kubeconfig.to_string())
    }

    fn run(&mut self, log_name: &str, command: &mut Command) -> io::Result<()> {
        let log = self.dir.path().join(log_name);
        let output = File::create(&log)?;
        command
            .current_dir(&self.dir)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        self.processes.push((command.spawn()?, log));
        Ok(())
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        for (process, _) in self.processes.iter_mut().rev() {
            // These fail only for a process that has already gone.
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

fn free_ports() -> io::Result<[u16; 3]> {
    let bind = || TcpListener::bind("127.0.0.1:0");
    // All are held at once, so that they differ.
    let [a, b, c] = [bind()?, bind()?, bind()?];
    Ok([
        a.local_addr()?.port(),
        b.local_addr()?.port(),
        c.local_addr()?.port(),
    ])
}
