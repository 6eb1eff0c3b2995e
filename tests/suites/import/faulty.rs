//! Kubeconfigs and servers that do not work.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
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

fn import_with(place: &Workplace, variables: &[(&str, &str)]) -> Outcome {
    let mut command = place.isolated(place.0.crdsmith_command("import --out out --timeout 5"));
    let command = command.env("KUBECONFIG", "kubeconfig");
    Outcome::of(command.envs(variables.iter().copied()))
}

#[test]
fn a_cluster_on_loopback_is_reached_directly() {
    let (proxy, _) = listen();
    let proxy = format!("http://{}", proxy.local_addr().unwrap());
    let place = serving(vec![page("as.example.com", "")]);
    import_with(&place, &[("HTTPS_PROXY", &proxy), ("HTTP_PROXY", &proxy)]).exits(0);
}

#[test]
fn a_proxy_needs_no_scheme_and_no_proxy_may_end_in_a_comma() {
    let (proxy, _) = listen();
    let address = proxy.local_addr().unwrap().to_string();
    let asked = thread::spawn(move || BufReader::new(proxy.accept().unwrap().0).lines().next());
    let (_listener, kubeconfig) = listen();
    let place = Workplace::new(&kubeconfig);
    // The name is one of loopback, but not one that kubectl exempts.
    (place.0).edit("kubeconfig", "http://127.0.0.1", "http://cluster.localhost");
    let variables = [
        ("HTTPS_PROXY", &*address),
        ("HTTP_PROXY", &address),
        ("NO_PROXY", "a.test,"),
    ];
    import_with(&place, &variables)
        .exits(2)
        .says("cannot be reached");
    let _ = TcpStream::connect(&address);
    let line = asked.join().unwrap().unwrap().unwrap();
    assert!(line.starts_with("CONNECT cluster.localhost:"), "{line}");
}

#[cfg(unix)]
#[test]
fn a_missing_file_of_kubeconfig_is_passed_over_unless_all_are() {
    let place = serving(vec![page("as.example.com", "")]);
    import_with(&place, &[("KUBECONFIG", "absent::kubeconfig")]).exits(0);
    import_with(&place, &[("KUBECONFIG", "absent")])
        .exits(2)
        .says("absent");
}

#[test]
fn a_list_whose_token_expires_starts_again() {
    let expired = || (410, json!({"kind": "Status", "code": 410}).to_string());
    let first = || page("gone.example.com", "next");
    let place = serving(vec![first(), expired(), page("as.example.com", "")]);
    assert_eq!(place.saved(&[]), ["as.example.com.yaml"]);
    serving(vec![first(), expired()]).assert_refused(&[], "status 410");
}

#[test]
fn a_group_that_is_down_is_an_error_unless_it_is_not_wanted() {
    let index = |paths| (200, json!({"paths": paths}).to_string());
    let both = || index(json!({"apis/down/v1": {}, "apis/up/v1": {}}));
    let down = || (503, "no endpoints".to_owned());
    let document = || (200, json!({"openapi": "3.0.0"}).to_string());
    let answers = vec![both(), down(), down(), down(), document()];
    serving(answers.clone()).assert_refused(&["--openapi"], "down/v1");
    serving(answers).assert_refused(&["--openapi", "down", "up"], "status 503");

    let groups = ["down/v1", "up/v1"].map(|name| json!({"versions": [{"groupVersion": name}]}));
    let discovery = (200, json!({"groups": groups}).to_string());
    let answers = vec![index(json!({"apis/up/v1": {}})), document(), discovery];
    serving(answers.clone()).assert_refused(&["--openapi"], "serves down/v1");
    assert_eq!(serving(answers).saved(&["--openapi", "up"]), ["up_v1.json"]);
}

#[cfg(unix)]
#[test]
fn what_a_credential_plugin_prints_is_not_quoted() {
    for (script, words) in [
        ("echo token-2468; exit 3", "exit status: 3"),
        ("echo '[token-2468'", "no ExecCredential"),
    ] {
        let (_listener, mut kubeconfig) = listen();
        let plugin = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", script], "interactiveMode": "Never"});
        kubeconfig["users"] = json!([{"name": "a", "user": {"exec": plugin}}]);
        kubeconfig["contexts"][0]["context"]["user"] = json!("a");
        let outcome = Workplace::new(&kubeconfig).import(&[]);
        assert!(!outcome.exits(2).says(words).stderr.contains("2468"));
    }
}
