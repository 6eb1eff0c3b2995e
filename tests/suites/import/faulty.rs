//! Kubeconfigs and servers that do not work.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;
use std::time::{Duration, Instant};

use crdsmith_tests::Outcome;
use serde_json::{Value, json};

use crate::Workplace;

fn listen() -> (TcpListener, Value) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let kubeconfig = json!({
        "current-context": "local",
        "clusters": [{"name": "local", "cluster": {"server": server}}],
        "users": [{"name": "local", "user": {}}],
        "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
    });
    (listener, kubeconfig)
}

/// A server that gives these answers in turn, and then repeats the last.
fn serving(answers: Vec<(u16, String)>) -> Workplace {
    let (listener, kubeconfig) = listen();
    thread::spawn(move || {
        for (turn, stream) in listener.incoming().enumerate() {
            let mut stream = stream.unwrap();
            BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .find(String::is_empty);
            let (code, body) = &answers[turn.min(answers.len() - 1)];
            let length = body.len();
            write!(
                stream,
                "HTTP/1.1 {code} X\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
            )
            .unwrap();
        }
    });
    Workplace::new(&kubeconfig)
}

fn page(name: &str, token: &str) -> (u16, String) {
    let item = json!({"metadata": {"name": name}, "spec": {"group": "example.com"}});
    let list = json!({"kind": "CustomResourceDefinitionList", "metadata": {"continue": token}, "items": [item]});
    (200, list.to_string())
}

#[test]
fn a_server_that_hangs_up_cannot_be_reached() {
    let (listener, kubeconfig) = listen();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || listener.incoming().for_each(drop));
    Workplace::new(&kubeconfig).assert_refused(&[], &format!("{address} cannot be reached"));
}

#[test]
fn a_silent_server_is_given_up_on() {
    let (_listener, kubeconfig) = listen();
    let start = Instant::now();
    Workplace::new(&kubeconfig).assert_refused(&["--timeout", "1"], "did not answer within 1 s");
    assert!(start.elapsed() < Duration::from_secs(20));
}

#[test]
fn a_busy_server_is_asked_again_but_not_for_ever() {
    let busy = || (503, "starting up".to_owned());
    let recovering = serving(vec![busy(), page("as.example.com", "")]);
    assert_eq!(recovering.saved(&[]), ["as.example.com.yaml"]);
    serving(vec![busy()]).assert_refused(&[], "status 503: starting up");
}

#[test]
fn answers_that_no_api_server_gives_are_refused() {
    for (answer, words) in [
        (
            (200, "<html>Sign in</html>".to_owned()),
            "other than a JSON object",
        ),
        ((200, "{}".to_owned()), "other than a list of CRDs"),
        (
            page("as.example.com", "again"),
            "other than a list that ends",
        ),
    ] {
        serving(vec![answer]).assert_refused(&[], words);
    }
}

#[test]
fn a_name_from_the_server_cannot_lead_out_of_the_folder() {
    for name in [
        "../outside",
        "a/../../outside",
        "..\\outside",
        ".hidden",
        "",
    ] {
        let server = serving(vec![page("as.example.com", "next"), page(name, "")]);
        server.assert_refused(&[], "cannot be the name of one");
    }
    let index = json!({"paths": {"apis/../v1": {}, "apis/a/../../b/v1": {}, "apis/good/v1": {}}});
    let server = serving(vec![
        (200, index.to_string()),
        (200, json!({"openapi": "3.0.0"}).to_string()),
    ]);
    assert_eq!(server.saved(&["--openapi"]), ["good_v1.json"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_replaced_and_other_files_stay() {
    let place = serving(vec![page("as.example.com", "")]);
    fs::create_dir(place.path("out")).unwrap();
    fs::write(place.path("out/notes.md"), "mine").unwrap();
    fs::write(place.path("outside"), "mine").unwrap();
    std::os::unix::fs::symlink("../outside", place.path("out/as.example.com.yaml")).unwrap();
    assert_eq!(place.saved(&[]), ["as.example.com.yaml", "notes.md"]);
    assert_eq!(fs::read_to_string(place.path("outside")).unwrap(), "mine");
}

#[test]
fn a_faulty_kubeconfig_is_explained_without_quoting_it() {
    let (_listener, mut kubeconfig) = listen();
    let message =
        Workplace::new(&kubeconfig).assert_refused(&["--context", "lokal"], "no context `lokal`");
    assert!(message.contains("`--context`: local"), "{message}");
    kubeconfig["current-context"].take();
    Workplace::new(&kubeconfig).assert_refused(&[], "no current context");
    kubeconfig["users"] = json!("s3cret");
    let message = Workplace::new(&kubeconfig).assert_refused(&[], "not valid at line 1");
    assert!(!message.contains("s3cret"), "{message}");
}

#[test]
fn no_proxy_exempts_a_cluster_from_the_proxy() {
    let (proxy, _) = listen();
    let place = serving(vec![page("as.example.com", "")]);
    let mut command = place.isolated(place.0.crdsmith_command("import --out out"));
    command.env(
        "HTTPS_PROXY",
        format!("http://{}", proxy.local_addr().unwrap()),
    );
    command
        .env("NO_PROXY", "127.0.0.1")
        .env("KUBECONFIG", place.path("kubeconfig"));
    Outcome::of(&mut command).exits(0);
}
