//! A real Cargo registry on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crdsmith_tests::corpus::workspace_root;
use serde_json::{Value, json};

use crate::project::Project;
use crate::server::{Request, Server, response};

const NAME: &str = "cargo-http-registry";

/// From the PATH, or else installed under `target`.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = workspace_root().join("target/tools");
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([root.join("bin")]);
    let mut programs = folders.map(|folder| folder.join(NAME));
    programs
        .find(|program| program.exists())
        .unwrap_or_else(|| {
            let mut install = Command::new(env!("CARGO"));
            install.args(["install", "--debug", "--locked", "--version=0.1.8", NAME]);
            install.env("CARGO_PROFILE_DEV_DEBUG", "false");
            let status = install.arg("--root").arg(&root).status().unwrap();
            assert!(status.success(), "cannot install {NAME}");
            root.join("bin").join(NAME)
        })
});

pub struct Registry {
    process: Child,
    /// Its index, a git repository, which also holds the crates.
    store: Arc<Project>,
    address: String,
}

impl Registry {
    pub fn start() -> Self {
        let store = Arc::new(Project::empty());
        let process = Command::new(&*PROGRAM).arg(store.path("")).spawn().unwrap();
        let address = String::new();
        let mut registry = Self {
            process,
            store,
            address,
        };
        // It commits this link last, when it is already listening.
        let deadline = Instant::now() + Duration::from_secs(60);
        let has_started = || {
            registry
                .store
                .run("git", "", "ls-tree HEAD")
                .stdout
                .contains("index")
        };
        while !has_started() {
            assert!(Instant::now() < deadline, "the registry did not start");
            thread::sleep(Duration::from_millis(50));
        }
        let config: Value = serde_json::from_str(&registry.store.read("config.json")).unwrap();
        registry.address = config["api"].as_str().unwrap().replace("http://", "");
        registry
    }

    /// Makes it known to Cargo in the project, as `loopback`.
    pub fn introduce_to(&self, project: &mut Project) {
        let index = toml::Value::from(format!("file://{}", self.store.path("").display()));
        project.write(
            ".cargo/config.toml",
            format!("[registries.loopback]\nindex = {index}\n"),
        );
        let token = ("CARGO_REGISTRIES_LOOPBACK_TOKEN", "any".to_owned());
        project.variables.push(token);
    }

    /// Makes `loopback` a sparse index of the same crates, which answers only with a token.
    pub fn introduce_as_sparse_to(&self, project: &Project) -> Server {
        let store = self.store.clone();
        store.edit("config.json", "\"api\"", "\"auth-required\": true, \"api\"");
        let server = Server::start(move |request| {
            match fs::read_to_string(store.path(&request.target[1..])) {
                _ if request.authorization.is_none() => response("401 Unauthorized", ""),
                Ok(text) => response("200 OK", &text),
                Err(_) => response("404 Not Found", ""),
            }
        });
        let index = format!("index = 'sparse+{}/'", server.url);
        let config =
            format!("[registries.loopback]\n{index}\ncredential-provider = 'cargo:token'\n");
        project.write(".cargo/config.toml", config);
        server
    }

    /// The file names of the published crates.
    pub fn crates(&self) -> Vec<String> {
        let files = fs::read_dir(self.store.path("")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.filter(|name| name.ends_with(".crate")).collect();
        names.sort();
        names
    }

    /// The text of a file in a published crate.
    pub fn file(&self, release: &str, path: &str) -> String {
        let outcome = self.store.run(
            "tar",
            "",
            &format!("-xzOf {release}.crate {release}/{path}"),
        );
        outcome.exits(0).stdout.clone()
    }

    /// What `tar` lists of a published crate, with each file's mode.
    pub fn listing(&self, release: &str) -> String {
        let outcome = self.store.run("tar", "", &format!("-tvzf {release}.crate"));
        outcome.exits(0).stdout.clone()
    }

    /// Enters someone's crate under a path in small letters, as Cargo expects and this registry does not.
    pub fn enter(&self, name: &str) {
        self.enter_versions(name, &[("3.0.0", json!({}))]);
    }

    /// Enters versions that cannot be downloaded, each with the fields in which its entry is special.
    pub fn enter_versions(&self, name: &str, versions: &[(&str, Value)]) {
        let line = |(version, fields): &(&str, Value)| {
            let mut entry = json!({"name": name, "vers": version, "deps": [], "cksum": "0", "features": {}, "yanked": false});
            json_patch::merge(&mut entry, fields);
            format!("{entry}\n")
        };
        self.store.write(
            &index_path(name),
            String::from_iter(versions.iter().map(line)),
        );
        self.store.git("add --all");
        self.store.git("commit --message=enter");
    }

    /// Yanks a crate's first version. This registry has no request for it.
    pub fn yank(&self, name: &str) {
        let entry = index_path(name);
        self.store
            .edit(&entry, "\"yanked\":false", "\"yanked\":true");
        self.store.git("commit --all --message=yank");
    }

    /// Sends uploads through a server that answers those for which `refuse` has a response.
    pub fn behind(
        &self,
        refuse: impl Fn(&Request) -> Option<String> + Send + Sync + 'static,
    ) -> Server {
        let (address, store) = (self.address.clone(), self.store.clone());
        let server = Server::start(move |request| {
            refuse(&request).unwrap_or_else(|| {
                let answer = forward(&request, &address);
                // With each crate, the registry commits its own address again.
                store.git("commit --all --allow-empty --message=api");
                answer
            })
        });
        let api = format!("\"http://{}\"", self.address);
        // The space changes the file's size, as git may miss an edit within the same second.
        let gate = format!(" \"{}\"", server.url);
        self.store.edit("config.json", &api, &gate);
        self.store.git("commit --all --message=api");
        server
    }
}

fn index_path(name: &str) -> String {
    format!("{}/{}/{name}", &name[..2], &name[2..4]).to_lowercase()
}

fn forward(request: &Request, address: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let (target, length) = (&request.target, request.body.len());
    let headers = format!("Host: {address}\r\nConnection: close\r\nContent-Length: {length}");
    write!(stream, "PUT {target} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    stream.write_all(&request.body).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

impl Drop for Registry {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
