//! Downloads behind proxies, and from servers that want credentials or patience.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::project::{CONFIG, LOCK, Project, widget};
use crate::server::{Request, Server, response};

fn file() -> String {
    response("200 OK", &widget(&["size"]))
}

/// Its programs see just these proxy variables.
fn downloading(server: &Server, variables: &[(&'static str, &str)]) -> Project {
    let mut project = Project::with_source(&format!("{{ url = \"{}/a/crd\" }}", server.url));
    let cleared = [
        "NO_PROXY",
        "no_proxy",
        "HTTP_PROXY",
        "http_proxy",
        "all_proxy",
    ];
    let all = cleared
        .map(|name| (name, ""))
        .into_iter()
        .chain(variables.iter().copied());
    project.variables = all.map(|(name, value)| (name, value.to_owned())).collect();
    project
}

/// A SOCKS5 proxy that leads every request for an IPv4 address to `server`.
fn socks_to(server: &Server) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("socks5://{}", listener.local_addr().unwrap());
    let behind = server.url.replace("http://", "");
    thread::spawn(move || -> io::Result<u64> {
        let (mut client, _) = listener.accept()?;
        let mut greeting = [0; 2];
        client.read_exact(&mut greeting)?;
        client.read_exact(&mut vec![0; greeting[1].into()])?;
        client.write_all(&[5, 0])?;
        client.read_exact(&mut [0; 10])?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        let mut server = TcpStream::connect(behind)?;
        let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        io::copy(&mut server, &mut client)
    });
    address
}

#[test]
fn the_proxy_of_the_scheme_comes_before_all_proxy_which_may_be_socks() {
    let [origin, proxy, behind_socks] = [(); 3].map(|()| Server::start(|_| file()));
    let socks = socks_to(&behind_socks);
    let counts = || [&origin, &proxy, &behind_socks].map(|server| server.targets().len());
    let both = [("all_proxy", &*socks), ("http_proxy", &proxy.url)];
    downloading(&origin, &both).crdsmith("generate").exits(0);
    assert_eq!(counts(), [0, 1, 0]);
    let other = [("all_proxy", &*socks), ("https_proxy", &proxy.url)];
    downloading(&origin, &other).crdsmith("generate").exits(0);
    assert_eq!(counts(), [0, 1, 1]);
}

#[test]
fn a_proxy_that_cannot_be_used_is_never_passed_by() {
    let origin = Server::start(|_| file());
    let project = downloading(&origin, &[("http_proxy", "gopher://me:secret@127.0.0.1")]);
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("http_proxy is not the address");
    assert!(origin.targets().is_empty() && !outcome.stderr.contains("secret"));
}

#[test]
fn no_proxy_is_asked_at_each_step_of_a_redirect() {
    let [store, proxy] = [(); 2].map(|()| Server::start(|_| file()));
    let moved = format!("302 Found\r\nLocation: {}/stored", store.url);
    let origin = Server::start(move |_| response(&moved, ""));
    let list = format!("a.test , {},", origin.url.replace("http://", ""));
    let project = downloading(&origin, &[("http_proxy", &proxy.url), ("NO_PROXY", &list)]);
    project.crdsmith("generate").exits(0);
    assert_eq!(origin.targets(), ["/a/crd"]);
    assert_eq!(proxy.targets(), [format!("{}/stored", store.url)]);
}

#[test]
fn a_server_is_asked_again_when_it_says() {
    let busy = |seconds: u32| {
        Server::start(move |request| match request.number {
            0 => response(&format!("429 Busy\r\nRetry-After: {seconds}"), ""),
            _ => file(),
        })
    };
    let start = Instant::now();
    downloading(&busy(2), &[]).crdsmith("generate").exits(0);
    assert!(start.elapsed() >= Duration::from_secs(2));
    let outcome = downloading(&busy(86400), &[]).crdsmith("generate");
    outcome.exits(2).says("try again in 86400 s");
}

fn guarded(
    credentials: &'static str,
    answer: impl Fn(Request) -> String + Send + Sync + 'static,
) -> Server {
    Server::start(move |request| match &request.authorization {
        given if given.as_deref().unwrap_or_default() == credentials => answer(request),
        _ => response("401 Unauthorized", ""),
    })
}

#[test]
fn a_password_is_sent_without_its_escapes() {
    // This is `me:p@ss/w` in Base64.
    let project = downloading(&guarded("Basic bWU6cEBzcy93", |_| file()), &[]);
    project.crdsmith("generate").exits(2).says("401");
    project.edit(CONFIG, "http://", "http://me:p%40ss%2Fw@");
    project.crdsmith("generate").exits(0);
}

#[test]
fn a_token_goes_to_its_own_server_and_into_no_file() {
    let store = guarded("", |_| file());
    let origin = guarded("Bearer s3cret", move |request| match &*request.target {
        "/a/crd" => response("302 Found\r\nLocation: ../b?key={1}", ""),
        "/b?key={1}" => response(&format!("302 Found\r\nLocation: {}", store.url), ""),
        _ => response("404 Not Found", ""),
    });
    let mut project = downloading(&origin, &[]);
    project.edit(CONFIG, "url =", "token-env = 'WIDGETS_TOKEN', url =");
    project.crdsmith("generate").exits(2).says("holds no token");
    project.variables.push(("WIDGETS_TOKEN", "s3cret\n".into()));
    project.crdsmith("generate").exits(0);
    for file in [LOCK, "generated/widgets/Cargo.toml"] {
        assert!(!project.read(file).contains("s3cret"), "{file}");
    }
    project.variables.pop();
    project.crdsmith("generate --check").exits(0);
}

#[test]
fn a_proxy_is_asked_for_a_whole_http_address_and_for_a_tunnel_to_https() {
    let origin = Server::start(|_| file());
    let host = origin.url.replace("http://", "");
    let expected =
        [&*host, "Basic bWU6cEBzcy93", "Basic dTpw"].map(|header| Some(header.to_owned()));
    let proxy = Server::start(move |request| {
        match [
            request.host,
            request.proxy_authorization,
            request.authorization,
        ] == expected
        {
            true => file(),
            false => response("403 Forbidden", ""),
        }
    });
    let with_password = proxy.url.replace("://", "://me:p%40ss%2Fw@");
    let variables = ["http_proxy", "https_proxy"].map(|name| (name, &*with_password));
    let project = downloading(&origin, &variables);
    project.edit(CONFIG, "http://", "http://u:p@");
    project.edit(CONFIG, "/crd", "/crd?raw");
    project.crdsmith("generate").exits(0);
    project.edit(CONFIG, "http://", "https://");
    project.crdsmith("generate").exits(2);
    assert_eq!(
        proxy.targets()[..2],
        [format!("{}/a/crd?raw", origin.url), host]
    );
    assert!(origin.targets().is_empty());
}

#[test]
fn spaces_in_an_address_and_in_a_redirect_are_escaped() {
    let origin = Server::start(|request| match &*request.target {
        "/a/my%20crd" => response("302 Found\r\nLocation: new name/é.yaml?as=a b", ""),
        "/a/new%20name/%C3%A9.yaml?as=a%20b" => file(),
        _ => response("404 Not Found", ""),
    });
    let project = downloading(&origin, &[]);
    project.edit(CONFIG, "/crd", "/my crd");
    project.crdsmith("generate").exits(0);
}
